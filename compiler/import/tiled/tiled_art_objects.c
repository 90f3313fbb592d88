/* Places each tile object as Tiled does, but turns it only to the nearest right angle. */
#include "tiled_art_objects.h"

#include <math.h>

#include "tiled_art.h"

/* A quarter turn clockwise is a diagonal flip and then a horizontal one. */
static uint32_t turn_quarter(uint32_t flips)
{
    return (flips & ART_FLIP_DIAGONAL ? 0 : ART_FLIP_DIAGONAL) |
           (flips & ART_FLIP_Y ? 0 : ART_FLIP_X) | (flips & ART_FLIP_X ? ART_FLIP_Y : 0);
}

static int to_pixels(double length)
{
    return (int)lround(CLAMP(length, -TILED_MAX_NUMBER, TILED_MAX_NUMBER));
}

static WorldArtObject place(const TiledObject *object, const WorldTile *tile, uint32_t square)
{
    const TiledTileset *set = object->tile.tileset;
    double width = object->width, height = object->height;
    double middle_x = width * (0.5 - set->anchor.x + (double)set->offset_x / tile->width);
    double middle_y = height * (0.5 - set->anchor.y + (double)set->offset_y / tile->height);
    if (set->keeps_aspect) {
        double scale = MIN(width / tile->width, height / tile->height);
        width = tile->width * scale;
        height = tile->height * scale;
    }
    uint32_t flips = object->flips;
    int quarters = (int)(lround(object->rotation / 90) & 3);
    for (int i = 0; i < quarters; i++) {
        double across = width;
        width = height;
        height = across;
        flips = turn_quarter(flips);
    }
    double angle = object->rotation * G_PI / 180;
    double x = object->x + middle_x * cos(angle) - middle_y * sin(angle);
    double y = object->y + middle_x * sin(angle) + middle_y * cos(angle);
    return (WorldArtObject){square | flips,
                            to_pixels(x - width / 2),
                            to_pixels(y - height / 2),
                            to_pixels(MIN(width, TILED_MAX_OFFSET)),
                            to_pixels(MIN(height, TILED_MAX_OFFSET)),
                            object->loc.line};
}

static int compare_y(const void *a, const void *b)
{
    double left = (*(const TiledObject *const *)a)->y, right = (*(const TiledObject *const *)b)->y;
    if (left == right)
        return 0;
    return left < right ? -1 : 1;
}

GArray *tiled_art_objects(WorldArt *art, const TiledMap *map, const TiledLayer *layer)
{
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (size_t i = 0; i < layer->object_count; i++) {
        const TiledObject *object = &layer->objects[i];
        if (object->tile.tileset && !object->hidden && object->width > 0 && object->height > 0)
            g_ptr_array_add(shown, (void *)object);
    }
    if (!layer->drawn_in_order)
        g_ptr_array_sort(shown, compare_y);

    g_autoptr(GArray) objects = g_array_new(FALSE, FALSE, sizeof(WorldArtObject));
    for (guint i = 0; i < shown->len; i++) {
        const TiledObject *object = shown->pdata[i];
        WorldTile tile = tiled_art_tile(map, object->tile.tileset, object->tile.id);
        if (!tile.image.path)
            continue;
        WorldArtObject placed = place(object, &tile, art->tiles->len + 1);
        tile.draw_width = MAX(placed.width, 1);
        tile.draw_height = MAX(placed.height, 1);
        g_array_append_val(art->tiles, tile);
        g_array_append_val(objects, placed);
    }
    return objects->len > 0 ? g_steal_pointer(&objects) : NULL;
}

static char *sprite_key(int line, const WorldTile *tile)
{
    return g_strdup_printf("%d %d %d %s", line, tile->x, tile->y, tile->image.path);
}

void tiled_art_drop_sprites(const WorldMap *map)
{
    g_autoptr(GHashTable) sprites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < map->objects->len; i++) {
        const WorldObject *object = world_object(map, i);
        if (object->sprite)
            g_hash_table_add(sprites, sprite_key(object->loc.line, object->sprite));
    }
    for (guint i = 0; map->art && i < map->art->layers->len; i++) {
        GArray *objects = g_array_index(map->art->layers, WorldArtLayer, i).objects;
        for (guint j = objects ? objects->len : 0; j-- > 0;) {
            const WorldArtObject *object = &g_array_index(objects, WorldArtObject, j);
            guint tile = (object->square & ART_TILE_MASK) - 1;
            g_autofree char *key =
                sprite_key(object->line, &g_array_index(map->art->tiles, WorldTile, tile));
            if (g_hash_table_contains(sprites, key))
                g_array_remove_index(objects, j);
        }
    }
}
