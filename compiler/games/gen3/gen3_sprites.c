/* Finds an object's picture, by following four tables of src/data/object_events:
 *
 *     OBJ_EVENT_GFX_BOY -> gObjectEventGraphicsInfo_Boy -> sPicTable_Boy -> gObjectEventPic_Boy
 *
 * An object whose picture cannot be found is drawn as a symbol, and is no fault. */
#include <string.h>

#include "file.h"
#include "gen3_tree.h"
#include "image.h"

enum {
    CELL_SIDE = 16,
    MAX_SPRITE_SIDE = 128
};

typedef struct SpriteSheet {
    const char *path;
    int width, height; /* Of a frame. */
} SpriteSheet;

typedef struct Sprite {
    SpriteSheet sheet;
    bool turns;
    DrawnTiles *frames; /* NULL if it has no picture. */
} Sprite;

static void free_sprite(Sprite *sprite)
{
    g_clear_pointer(&sprite->frames, drawn_tiles_unref);
    g_free(sprite);
}

/* The frames lie in rows, and colour 0 is transparent. */
static void draw_frame(const void *graphics, uint32_t frame, uint8_t *rgba)
{
    const SpriteSheet *sheet = graphics;
    g_auto(Diags) ignored = {0};
    g_auto(IndexedImage) image = {0};
    if (!image_decode_indexed(sheet->path, (Loc){0}, &image, &ignored))
        return;
    int columns = MAX(image.width / sheet->width, 1), side = MAX(sheet->width, sheet->height);
    int shown = (int)frame < columns * (image.height / sheet->height) ? (int)frame : 0;
    int left = shown % columns * sheet->width, top = shown / columns * sheet->height;
    for (int y = 0; y < MIN(sheet->height, image.height); y++) {
        for (int x = 0; x < MIN(sheet->width, image.width); x++) {
            uint8_t index = image.indices[(size_t)(top + y) * image.width + left + x];
            uint8_t *pixel = rgba + (y * side + x) * 4;
            if (index == 0)
                continue;
            memcpy(pixel, image.palette[index], 3);
            pixel[3] = UINT8_MAX;
        }
    }
}

/* The first variable that `text` names, if it is not NULL. */
static const CDecl *first_variable(const Gen3Tree *tree, const char *text)
{
    while (text && *text) {
        size_t length = 0;
        while (cdecl_is_name_letter(text[length]))
            length++;
        g_autofree char *name = g_strndup(text, length);
        const CDecl *found = cdecl_variable(tree->decls, name);
        if (found)
            return found;
        text += MAX(length, 1);
    }
    return NULL;
}

static int side_of(const Gen3Tree *tree, GHashTable *members, GStrv items, const char *key,
                   guint place)
{
    const char *text = g_hash_table_lookup(members, key);
    if (!text && g_strv_length(items) > place) /* Older trees give the members in order. */
        text = items[place];
    int side = text ? gen3_constant(tree, text, 0) : 0;
    return side > 0 && side <= MAX_SPRITE_SIDE ? side : 0;
}

static void find_sprite(const Gen3Tree *tree, const CDecl *info, Sprite *sprite)
{
    g_autoptr(GHashTable) members = cdecl_members(info->value);
    g_auto(GStrv) items =
        g_hash_table_size(members) == 0 ? cdecl_items(info->value) : g_new0(char *, 1);
    sprite->sheet.width = side_of(tree, members, items, "width", 4);
    sprite->sheet.height = side_of(tree, members, items, "height", 5);
    sprite->turns = !strstr(info->value, "Inanimate");
    const CDecl *table = first_variable(tree, info->value);
    const CDecl *picture = table ? first_variable(tree, table->value) : NULL;
    g_autofree char *built = picture ? cdecl_first_string(picture->value) : NULL;
    if (!built || sprite->sheet.width == 0 || sprite->sheet.height == 0)
        return;
    built[strcspn(built, ".")] = '\0';
    g_autofree char *relative = g_strconcat(built, ".png", NULL);
    sprite->sheet.path = gen3_path(tree, relative);
    if (file_size(sprite->sheet.path) > 0)
        sprite->frames = drawn_tiles_new(MAX(sprite->sheet.width, sprite->sheet.height), draw_frame,
                                         g_memdup2(&sprite->sheet, sizeof sprite->sheet),
                                         (Loc){sprite->sheet.path, 0});
}

void gen3_read_sprites(Gen3Tree *tree)
{
    tree->sprites =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)free_sprite);
    if (tree->draws_nothing)
        return;
    gen3_read_c(tree, "src/data/object_events/object_event_graphics.h");
    gen3_read_c(tree, "src/data/object_events/object_event_pic_tables.h");
    gen3_read_c(tree, "src/data/object_events/object_event_graphics_info.h");
    gen3_read_c(tree, "src/data/object_events/object_event_graphics_info_pointers.h");
    const CDecl *table = cdecl_variable(tree->decls, "gObjectEventGraphicsInfoPointers");
    g_autoptr(GHashTable) pointers = cdecl_members(table ? table->value : "");
    GHashTableIter cursor;
    g_hash_table_iter_init(&cursor, pointers);
    for (void *id, *pointer; g_hash_table_iter_next(&cursor, &id, &pointer);) {
        const CDecl *info = first_variable(tree, pointer);
        Sprite *sprite = g_new0(Sprite, 1);
        if (info)
            find_sprite(tree, info, sprite);
        g_hash_table_insert(tree->sprites, g_strdup(id), sprite);
    }
}

WorldTile *gen3_sprite(Gen3Tree *tree, const char *graphics_id, MpDir facing, WorldMap *map)
{
    static const uint32_t frames[] = {[MP_DOWN] = 0, [MP_UP] = 1, [MP_LEFT] = 2, [MP_RIGHT] = 2};
    const Sprite *sprite = g_hash_table_lookup(tree->sprites, graphics_id);
    if (!sprite || !sprite->frames)
        return NULL;
    WorldTile tile = drawn_tiles_get(sprite->frames, sprite->turns ? frames[facing] : 0, map->art);
    tile.width = tile.draw_width = sprite->sheet.width;
    tile.height = tile.draw_height = sprite->sheet.height;
    tile.offset_x = (CELL_SIDE - tile.width) / 2;
    tile.mirrored = sprite->turns && facing == MP_RIGHT;
    world_add_input(map->inputs, sprite->sheet.path);
    return g_memdup2(&tile, sizeof tile);
}
