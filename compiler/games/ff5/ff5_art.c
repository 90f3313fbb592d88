#include "ff5_art.h"

#include <string.h>

#include "drawn_tiles.h"

enum {
    FIRST_ANIMATED_PIECE = 0x2E0,
    ANIMATIONS = 8,       /* Of a tileset. Each is one tile's pieces. */
    ANIMATION_SLOTS = 12, /* A tileset has this many flag bytes, and then as many words. */
    ANIMATION_HAS_OWN_PIECES = 0x80
};

/* The game takes a fixed amount, so a short set runs on into those stored after it. */
static bool load_set(Ff5Tables *tables, int set, uint8_t *pieces, Diags *diags)
{
    size_t filled = 0;
    for (; set < ff5_table_places[FF5_GRAPHICS].count && filled < FF5_SET_BYTES; set++) {
        const Ff5Item *item = ff5_item(tables, FF5_GRAPHICS, set, diags);
        if (!item)
            break;
        size_t size = MIN(item->size, FF5_SET_BYTES - filled);
        memcpy(pieces + filled, item->bytes, size);
        filled += size;
    }
    return filled > 0;
}

/* Gives each animated tile its first frame. One that has no pieces of its own keeps its set's. */
static void load_animations(Ff5Tables *tables, int tileset, SnesTileset *set, Diags *diags)
{
    const Ff5Item *animations = ff5_item(tables, FF5_ANIMATIONS, 0, diags);
    const Ff5Item *pieces = ff5_item(tables, FF5_ANIMATED_PIECES, 0, diags);
    for (size_t i = 0; animations && pieces && i < ANIMATIONS; i++) {
        const uint8_t *flags = animations->bytes + (size_t)tileset * 3 * ANIMATION_SLOTS;
        size_t start = snes_word(flags + ANIMATION_SLOTS + 2 * i);
        size_t size = (size_t)SNES_CORNERS * SNES_PIECE_BYTES;
        if ((flags[i] & ANIMATION_HAS_OWN_PIECES) && start + size <= pieces->size)
            memcpy((uint8_t *)set->pieces + (size_t)FIRST_ANIMATED_PIECE * SNES_PIECE_BYTES +
                       i * size,
                   pieces->bytes + start, size);
    }
}

SnesTileset *ff5_load_tileset(Ff5Tables *tables, const Ff5Map *map, Diags *diags)
{
    const Ff5Item *words = ff5_item(tables, FF5_TILESETS, map->tileset, diags);
    const Ff5Item *palette = ff5_item(tables, FF5_PALETTES, map->palette, diags);
    if (!words || !palette)
        return NULL;
    g_autofree SnesTileset *set = g_new0(SnesTileset, 1);
    snes_load_words(set, words->bytes, SNES_TILES);
    memcpy(set->palette, palette->bytes, sizeof set->palette);
    bool has_pieces = false;
    for (size_t i = 0; i < G_N_ELEMENTS(map->graphics); i++)
        has_pieces |=
            load_set(tables, map->graphics[i], (uint8_t *)set->pieces + i * FF5_SET_BYTES, diags);
    load_animations(tables, map->tileset, set, diags);
    return has_pieces ? g_steal_pointer(&set) : NULL;
}

GHashTable *ff5_tileset_cache_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)drawn_tiles_unref);
}

WorldArt *ff5_map_art(Ff5Tables *tables, const Ff5Map *map, GHashTable *cache, Diags *diags)
{
    int key = map->tileset << 6 | map->palette; /* Each part is below 64. */
    for (size_t i = 0; i < G_N_ELEMENTS(map->graphics); i++)
        key = key << 6 | map->graphics[i];
    DrawnTiles *tiles = g_hash_table_lookup(cache, GINT_TO_POINTER(key));
    if (!tiles) {
        SnesTileset *set = ff5_load_tileset(tables, map, diags);
        if (!set)
            return NULL;
        Loc loc = {tables->items[FF5_TILESETS][map->tileset].file, 0};
        tiles = drawn_tiles_new(SNES_TILE_SIDE, snes_draw_cell, set, loc);
        g_hash_table_insert(cache, GINT_TO_POINTER(key), tiles);
    }
    uint32_t keys[FF5_CELLS];
    for (int i = 0; i < FF5_CELLS; i++)
        keys[i] = snes_cell_key(map->tiles[i], map->has_backdrop ? map->backdrop[i] : -1);
    return drawn_tiles_art(tiles, keys, FF5_SIDE, FF5_SIDE);
}

WorldArt *ff5_world_art(Ff5Tables *tables, int world, const uint8_t *tiles, Diags *diags)
{
    int index = ff5_world_set(world);
    const Ff5Item *corners = ff5_item(tables, FF5_WORLD_CORNERS, index, diags);
    const Ff5Item *rows = ff5_item(tables, FF5_WORLD_PALETTE_ROWS, index, diags);
    const Ff5Item *palette = ff5_item(tables, FF5_WORLD_PALETTES, index, diags);
    const Ff5Item *pieces = ff5_item(tables, FF5_WORLD_PIECES, index, diags);
    if (!corners || !rows || !palette || !pieces || snes_is_blank(palette->bytes, palette->size))
        return NULL;
    SnesTileset *set = g_new0(SnesTileset, 1);
    snes_load_mode_7(set, corners->bytes, FF5_WORLD_TILE_COUNT, pieces->bytes, pieces->size,
                     rows->bytes);
    memcpy(set->palette, palette->bytes, sizeof set->palette);

    g_autofree uint32_t *keys = g_new(uint32_t, FF5_WORLD_CELLS);
    for (int i = 0; i < FF5_WORLD_CELLS; i++)
        keys[i] = snes_cell_key(tiles[i], -1);
    g_autoptr(DrawnTiles) drawn =
        drawn_tiles_new(SNES_TILE_SIDE, snes_draw_cell, set, loc_at(pieces->file, 0));
    return drawn_tiles_art(drawn, keys, FF5_WORLD_SIDE, FF5_WORLD_SIDE);
}
