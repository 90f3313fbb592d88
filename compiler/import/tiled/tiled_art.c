/* Turns a map's visible layers into things to draw, on the canvas that Tiled would use. */
#include "tiled_art.h"

#include <math.h>

#include "tiled_art_objects.h"

enum {
    CHUNK_SIDE = 16 /* An infinite map's canvas ends on multiples of this. */
};

G_STATIC_ASSERT(TILED_FLIPS == (ART_FLIP_X | ART_FLIP_Y | ART_FLIP_DIAGONAL));

/* In pixels from the top left of the map's first cell. */
typedef struct Extent {
    double left, top, right, bottom;
} Extent;

static WorldImage image_of(const TiledPicture *picture)
{
    return (WorldImage){picture->path, picture->loc, picture->keyed, picture->key, NULL};
}

WorldTile tiled_art_tile(const TiledMap *map, const TiledTileset *tileset, uint32_t id)
{
    TiledPicture picture = tiled_tile_picture(tileset, id);
    WorldTile tile = {.image = image_of(&picture),
                      .x = picture.x,
                      .y = picture.y,
                      .width = picture.width,
                      .height = picture.height,
                      .draw_width = picture.width,
                      .draw_height = picture.height,
                      .offset_x = tileset->offset_x,
                      .offset_y = tileset->offset_y};
    if (!tileset->fits_grid)
        return tile;
    double across = (double)map->tile_width / tile.width;
    double down = (double)map->tile_height / tile.height;
    if (tileset->keeps_aspect)
        across = down = MIN(across, down);
    tile.draw_width = MAX((int)lround(tile.width * across), 1);
    tile.draw_height = MAX((int)lround(tile.height * down), 1);
    double x = tile.offset_x * across + (map->tile_width - tile.draw_width) / 2.0;
    double y = tile.offset_y * down - (map->tile_height - tile.draw_height) / 2.0;
    tile.offset_x = (int)lround(CLAMP(x, -TILED_MAX_OFFSET, TILED_MAX_OFFSET));
    tile.offset_y = (int)lround(CLAMP(y, -TILED_MAX_OFFSET, TILED_MAX_OFFSET));
    return tile;
}

/* The first cell of the chunk that holds `cell`. */
static double chunk_start(int cell)
{
    return floor((double)cell / CHUNK_SIDE) * CHUNK_SIDE;
}

/* The offset of images and objects counts from the author's cell 0,0, which may not be the first.
 */
static TiledPoint layer_corner(const TiledMap *map, const TiledLayer *layer)
{
    if (layer->kind == TILED_TILE_LAYER)
        return layer->offset;
    return (TiledPoint){layer->offset.x - (double)map->origin_x * map->tile_width,
                        layer->offset.y - (double)map->origin_y * map->tile_height};
}

static Extent find_extent(const TiledMap *map)
{
    Extent cells = {0, 0, map->width, map->height};
    if (map->infinite)
        cells = (Extent){chunk_start(map->origin_x) - map->origin_x,
                         chunk_start(map->origin_y) - map->origin_y,
                         chunk_start(map->origin_x + map->width - 1) + CHUNK_SIDE - map->origin_x,
                         chunk_start(map->origin_y + map->height - 1) + CHUNK_SIDE - map->origin_y};
    Extent box = {cells.left * map->tile_width, cells.top * map->tile_height,
                  cells.right * map->tile_width, cells.bottom * map->tile_height};
    Extent margin = {0};
    for (guint i = 0; i < map->layers->len; i++) {
        const TiledLayer *layer = tiled_layer(map, i);
        TiledPoint at = layer_corner(map, layer);
        if (layer->kind == TILED_TILE_LAYER)
            margin = (Extent){MIN(margin.left, at.x), MIN(margin.top, at.y),
                              MAX(margin.right, at.x), MAX(margin.bottom, at.y)};
        else if (layer->image.path && !layer->repeat_x && !layer->repeat_y)
            box = (Extent){MIN(box.left, at.x), MIN(box.top, at.y),
                           MAX(box.right, at.x + layer->image.width),
                           MAX(box.bottom, at.y + layer->image.height)};
    }
    /* No picture is this large; the bound only keeps the numbers within an int. */
    const double far = INT_MAX / 4;
    return (Extent){fmax(floor(box.left) + floor(margin.left), -far),
                    fmax(floor(box.top) + floor(margin.top), -far),
                    fmin(ceil(box.right) + ceil(margin.right), far),
                    fmin(ceil(box.bottom) + ceil(margin.bottom), far)};
}

/* The square for a placed tile: 0 if it has no image. */
static uint32_t add_tile(WorldArt *art, const TiledMap *map, const TiledTileRef *ref)
{
    WorldTile tile = tiled_art_tile(map, ref->tileset, ref->id);
    if (ref->tile->animated) {
        WorldTile frame = tiled_art_tile(map, ref->tileset, ref->tile->first_frame);
        tile = frame.image.path ? frame : tile;
    }
    return tile.image.path ? g_array_append_val(art->tiles, tile)->len : 0;
}

/* Renumbers the layer's cells, so that tiles of hidden layers are never decoded. `squares` has
 * each placed tile's square plus 1, or 0 until it is met. */
static uint32_t *take_squares(WorldArt *art, const TiledMap *map, TiledLayer *layer,
                              uint32_t *squares)
{
    uint32_t *cells = g_steal_pointer(&layer->cells);
    for (int i = 0; i < map->width * map->height; i++) {
        if (!cells[i])
            continue;
        uint32_t index = (cells[i] & TILED_ID_MASK) - 1;
        if (!squares[index])
            squares[index] =
                1 + add_tile(art, map, &g_array_index(map->placed, TiledTileRef, index));
        cells[i] = squares[index] > 1 ? (squares[index] - 1) | (cells[i] & TILED_FLIPS) : 0;
    }
    return cells;
}

static bool lacks_every_image(const TiledMap *map)
{
    bool lacks_one = false;
    for (guint i = 0; i < map->placed->len; i++) {
        const TiledTileRef *ref = &g_array_index(map->placed, TiledTileRef, i);
        if (tiled_tile_picture(ref->tileset, ref->id).path)
            return false;
        lacks_one |= ref->tileset->sheet.exists || ref->tile->picture.exists;
    }
    return lacks_one;
}

WorldArt *tiled_art(TiledMap *map)
{
    if (lacks_every_image(map))
        return NULL;
    Extent canvas = find_extent(map);
    WorldArt *art = world_art_new();
    art->width = (int)(canvas.right - canvas.left);
    art->height = (int)(canvas.bottom - canvas.top);
    art->origin_x = (int)-canvas.left;
    art->origin_y = (int)-canvas.top;
    art->cell_width = art->square_width = map->tile_width;
    art->cell_height = art->square_height = map->tile_height;
    art->columns = map->width;
    art->rows = map->height;
    art->right_to_left = map->right_to_left;
    art->bottom_to_top = map->bottom_to_top;

    g_autofree uint32_t *squares = g_new0(uint32_t, map->placed->len + 1);
    for (guint i = 0; i < map->layers->len; i++) {
        TiledLayer *layer = tiled_layer(map, i);
        if (!layer->visible || layer->opacity <= 0)
            continue;
        GArray *objects = tiled_art_objects(art, map, layer);
        if (!layer->cells && !layer->image.path && !objects)
            continue;
        TiledPoint corner = layer_corner(map, layer);
        WorldArtLayer drawn = {
            .squares = layer->cells ? take_squares(art, map, layer, squares) : NULL,
            .objects = objects,
            .image = image_of(&layer->image),
            .repeat_x = layer->repeat_x,
            .repeat_y = layer->repeat_y,
            .x = corner.x - canvas.left,
            .y = corner.y - canvas.top,
            .opacity = layer->opacity,
            .tint = layer->tint,
            .blend = g_intern_string(layer->mode),
        };
        g_array_append_val(art->layers, drawn);
    }
    return art;
}
