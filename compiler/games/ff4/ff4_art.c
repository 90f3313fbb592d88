#include "ff4_art.h"

#include <string.h>

#include "drawn_tiles.h"
#include "snes_graphics.h"

enum {
    LOADED_PIECES = 384,
    FIRST_ANIMATED_PIECE = 0x120,
    ANIMATIONS = 4, /* Of a tileset. Each has four frames of one tile. */
    ANIMATION_PIECES = 4 * SNES_CORNERS,
    HALF_ROW_BYTES = SNES_ROW_BYTES / 2, /* The 8 colours that three planes can name. */
    PALETTE_BYTES = SNES_PALETTE_ROWS * HALF_ROW_BYTES,
    SPRITE_BYTES = 0x7FE0,
    SPRITE_PALETTE_COUNT = 36,
    FIRST_NPC_PALETTE = 13
};

typedef struct Sprites {
    uint8_t pieces[SPRITE_BYTES];
    uint8_t palettes[SPRITE_PALETTE_COUNT][HALF_ROW_BYTES];
} Sprites;

struct Ff4Graphics {
    const Ff4Tables *tables;
    GHashTable *tilesets; /* DrawnTiles, by tileset, palette and translucency. */
    DrawnTiles *sprites;  /* Or NULL. */
};

/* Copies as much as the table has. */
static void copy_from(const Ff4Item *table, size_t offset, void *to, size_t size)
{
    if (offset < table->size)
        memcpy(to, table->bytes + offset, MIN(size, table->size - offset));
}

/* ---- Maps ---- */

/* LoadBGGfx always takes 384 pieces, so a short set runs on into those stored after it. */
static void load_pieces(SnesTileset *set, const Ff4Tables *tables, int tileset)
{
    static const Ff4Extra firsts[FF4_TILESETS] = {
        FF4_SHIP,          FF4_LUNAR,    FF4_CAVE_1, FF4_CASTLE,      FF4_TOWN,  FF4_HOUSE,
        FF4_CASTLE_INSIDE, FF4_CRYSTAL,  FF4_TOWER,  FF4_UNDERGROUND, FF4_TOWER, FF4_TOWER,
        FF4_LUNAR,         FF4_MOUNTAIN, FF4_CAVE_2, FF4_SHIP};
    if (firsts[tileset] == FF4_SHIP) { /* The one set with four planes. */
        copy_from(&tables->extras[FF4_SHIP], 0, set->pieces, ff4_extra_places[FF4_SHIP].size);
        return;
    }
    int count = 0;
    for (const Ff4Item *from = &tables->extras[firsts[tileset]]; from < &tables->extras[FF4_SHIP];
         from++)
        for (size_t at = 0; at + SNES_3BPP_PIECE_BYTES <= from->size && count < LOADED_PIECES;
             at += SNES_3BPP_PIECE_BYTES)
            snes_widen_piece(from->bytes + at, set->pieces[count++]);
}

/* LoadBGAnimGfx. Torches and water get their first frame. */
static void load_animated_pieces(SnesTileset *set, const Ff4Tables *tables, int tileset)
{
    static const uint8_t firsts[FF4_TILESETS] = {0,  0,  0,  2,  3,  6,  7,  10,
                                                 10, 10, 10, 10, 13, 13, 13, 16};
    for (int i = 0; i < ANIMATIONS * SNES_CORNERS; i++) {
        size_t piece = (size_t)(firsts[tileset] + i / SNES_CORNERS) * ANIMATION_PIECES +
                       (size_t)i % SNES_CORNERS;
        uint8_t narrow[SNES_3BPP_PIECE_BYTES] = {0};
        copy_from(&tables->extras[FF4_ANIMATED], piece * sizeof narrow, narrow, sizeof narrow);
        snes_widen_piece(narrow, set->pieces[FIRST_ANIMATED_PIECE + i]);
    }
}

/* LoadMapPal: the upper half of each row comes from the next palette. Row 0 is the windows'. */
static void load_palette(SnesTileset *set, const Ff4Tables *tables, int palette)
{
    for (size_t row = 1; row < SNES_PALETTE_ROWS; row++)
        for (size_t half = 0; half < 2; half++)
            copy_from(&tables->extras[FF4_PALETTES],
                      (palette + half) * PALETTE_BYTES + row * HALF_ROW_BYTES,
                      set->palette[row] + half * HALF_ROW_BYTES, HALF_ROW_BYTES);
}

static DrawnTiles *tileset_of(Ff4Graphics *graphics, const Ff4Map *map)
{
    void *key =
        GINT_TO_POINTER(map->tileset | map->palette << 8 | (map->translucent ? 1 << 16 : 0));
    DrawnTiles *tiles = g_hash_table_lookup(graphics->tilesets, key);
    if (tiles)
        return tiles;

    const Ff4Item *corners = &graphics->tables->extras[FF4_CORNERS];
    SnesTileset *set = g_new0(SnesTileset, 1);
    set->translucent = map->translucent;
    snes_load_words(set, corners->bytes + (size_t)map->tileset * FF4_TILES * SNES_CORNERS * 2,
                    FF4_TILES);
    load_pieces(set, graphics->tables, map->tileset);
    load_animated_pieces(set, graphics->tables, map->tileset);
    load_palette(set, graphics->tables, map->palette);
    tiles = drawn_tiles_new(SNES_TILE_SIDE, snes_draw_cell, set, corners->loc);
    g_hash_table_insert(graphics->tilesets, key, tiles);
    return tiles;
}

WorldArt *ff4_map_art(Ff4Graphics *graphics, const Ff4Map *map)
{
    if (!graphics->tables->has[FF4_PART_ART])
        return NULL;
    uint32_t keys[FF4_CELLS];
    for (int i = 0; i < FF4_CELLS; i++)
        keys[i] = snes_cell_key(map->tiles[i], map->has_backdrop ? map->backdrop[i] : -1);
    return drawn_tiles_art(tileset_of(graphics, map), keys, FF4_SIDE, FF4_SIDE);
}

/* LoadOverworld and TfrWorldGfx. */
WorldArt *ff4_world_art(const Ff4Tables *tables, int world, const uint8_t *tiles)
{
    if (!tables->has[FF4_PART_WORLD_ART])
        return NULL;
    const Ff4Item *extras = tables->extras, *pieces = &extras[FF4_WORLD_PIECES];
    size_t index = (size_t)world, first_piece = index * SNES_TILES * SNES_PIECE_BYTES;
    SnesTileset *set = g_new0(SnesTileset, 1);
    snes_load_mode_7(set, extras[FF4_WORLD_CORNERS].bytes + index * FF4_TILES * SNES_CORNERS,
                     FF4_TILES, pieces->bytes + first_piece, pieces->size - first_piece,
                     extras[FF4_WORLD_PALETTE_ROWS].bytes + index * SNES_TILES);
    copy_from(&extras[FF4_WORLD_PALETTES], index * PALETTE_BYTES, set->palette, PALETTE_BYTES);

    int side = ff4_world_side(world);
    g_autofree uint32_t *keys = g_new(uint32_t, (size_t)side * side);
    for (int i = 0; i < side * side; i++)
        keys[i] = snes_cell_key(tiles[i], -1);
    g_autoptr(DrawnTiles) drawn = drawn_tiles_new(SNES_TILE_SIDE, snes_draw_cell, set, pieces->loc);
    return drawn_tiles_art(drawn, keys, side, side);
}

/* ---- Sprites ---- */

/* The key is a frame's number, and 256 × 256 times a palette's. */
static void draw_sprite(const void *graphics, uint32_t key, uint8_t *rgba)
{
    const Sprites *sprites = graphics;
    for (size_t corner = 0; corner < SNES_CORNERS; corner++) {
        size_t at = ((key & UINT16_MAX) * SNES_CORNERS + corner) * SNES_3BPP_PIECE_BYTES;
        uint8_t piece[SNES_PIECE_BYTES] = {0};
        if (at + SNES_3BPP_PIECE_BYTES <= SPRITE_BYTES)
            snes_widen_piece(sprites->pieces + at, piece);
        for (int i = 0; i < 64; i++) {
            size_t x = corner % 2 * 8 + i % 8, y = corner / 2 * 8 + i / 8;
            unsigned value = snes_piece_value(piece, i % 8, i / 8);
            if (value)
                snes_colour(sprites->palettes[key >> 16], value,
                            rgba + (y * SNES_TILE_SIDE + x) * 4);
        }
    }
}

/* LoadSpriteGfx: the later a sprite's number, the fewer frames it has. */
static unsigned first_frame(unsigned sprite)
{
    static const struct {
        unsigned end, frames;
    } sizes[] = {{0x11, 8}, {0x30, 4}, {0x46, 2}, {0x100, 1}};
    unsigned frame = 0, start = 0;
    for (size_t i = 0; start < sprite; start = sizes[i++].end)
        frame += (MIN(sprite, sizes[i].end) - start) * sizes[i].frames;
    return frame;
}

/* InitNPCs: a member of the party has its own colours, and anyone else one of the map's four. */
static unsigned sprite_palette(unsigned sprite, const Ff4Map *map, const Ff4Npc *npc)
{
    static const uint8_t party[] = {0, 0, 1, 2, 2, 2, 0, 1, 1, 3, 0, 1, 0, 0};
    if (sprite < sizeof party)
        return party[sprite];
    unsigned pair = npc->colours < 2 ? map->npc_palettes & 15 : map->npc_palettes >> 4;
    return MIN(FIRST_NPC_PALETTE + 2 * pair + npc->colours % 2, SPRITE_PALETTE_COUNT - 1);
}

WorldTile *ff4_npc_sprite(Ff4Graphics *graphics, const Ff4Map *map, const Ff4Npc *npc,
                          WorldArt *art)
{
    enum {
        FIRST_THAT_CANNOT_TURN = 0x2E,
        RAISED_BY = 3
    };
    static const unsigned frames[] = {
        [FF4_DOWN] = 0, [FF4_UP] = 1, [FF4_LEFT] = 2, [FF4_RIGHT] = 2};
    if (!graphics->sprites || !art)
        return NULL;
    unsigned sprite = graphics->tables->extras[FF4_NPC_SPRITES].bytes[npc->number];
    Ff4Facing facing = sprite < FIRST_THAT_CANNOT_TURN ? npc->facing : FF4_DOWN;
    uint32_t key = (first_frame(sprite) + frames[facing]) | sprite_palette(sprite, map, npc) << 16;
    WorldTile tile = drawn_tiles_get(graphics->sprites, key, art);
    tile.mirrored = facing == FF4_RIGHT;
    tile.offset_y = -RAISED_BY;
    return g_memdup2(&tile, sizeof tile);
}

Ff4Graphics *ff4_graphics_new(const Ff4Tables *tables)
{
    Ff4Graphics *graphics = g_new0(Ff4Graphics, 1);
    graphics->tables = tables;
    graphics->tilesets = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)drawn_tiles_unref);
    if (tables->has[FF4_PART_SPRITES]) {
        const Ff4Item *pieces = &tables->extras[FF4_SPRITES];
        Sprites *sprites = g_new0(Sprites, 1);
        copy_from(pieces, 0, sprites->pieces, sizeof sprites->pieces);
        copy_from(&tables->extras[FF4_SPRITE_PALETTES], 0, sprites->palettes,
                  sizeof sprites->palettes);
        graphics->sprites = drawn_tiles_new(SNES_TILE_SIDE, draw_sprite, sprites, pieces->loc);
    }
    return graphics;
}

void ff4_graphics_free(Ff4Graphics *graphics)
{
    g_hash_table_unref(graphics->tilesets);
    g_clear_pointer(&graphics->sprites, drawn_tiles_unref);
    g_free(graphics);
}
