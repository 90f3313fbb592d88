/* A map's art: one layer of its tileset's 8-pixel tiles. */
#include "gen1_import.h"

enum {
    TILE_PIXELS = 8,
    TILES_IN_ROW = 16,
    WHITE = 0xFFFFFF
};

static uint32_t add_tile(WorldArt *art, const Gen1Tileset *tileset, int id)
{
    WorldTile tile = {
        .image = {.path = tileset->image, .loc = tileset->image_loc},
        .x = id % TILES_IN_ROW * TILE_PIXELS,
        .y = id / TILES_IN_ROW * TILE_PIXELS,
        .width = TILE_PIXELS,
        .height = TILE_PIXELS,
        .draw_width = TILE_PIXELS,
        .draw_height = TILE_PIXELS,
    };
    g_array_append_val(art->tiles, tile);
    return art->tiles->len;
}

static uint32_t *lay_squares(WorldArt *art, const Gen1Map *from)
{
    uint32_t square_of[GEN1_BYTE_VALUES] = {0};
    uint32_t *squares = g_new(uint32_t, (size_t)art->columns * art->rows), *square = squares;
    for (int row = 0; row < art->rows; row++) {
        const uint8_t *blocks = from->blocks + row / GEN1_BLOCK_SIDE * from->width;
        for (int x = 0; x < from->width; x++) {
            for (int column = 0; column < GEN1_BLOCK_SIDE; column++) {
                int id = gen1_block_tile(from->tileset, blocks[x], column, row % GEN1_BLOCK_SIDE);
                if (!square_of[id])
                    square_of[id] = add_tile(art, from->tileset, id);
                *square++ = square_of[id];
            }
        }
    }
    return squares;
}

void gen1_import_art(const Gen1Map *from, WorldMap *map)
{
    WorldArt *art = map->art = world_art_new();
    art->columns = from->width * GEN1_BLOCK_SIDE;
    art->rows = from->height * GEN1_BLOCK_SIDE;
    art->square_width = art->square_height = TILE_PIXELS;
    art->cell_width = art->cell_height = 2 * TILE_PIXELS;
    art->width = art->columns * TILE_PIXELS;
    art->height = art->rows * TILE_PIXELS;
    art->has_backdrop = true;
    art->backdrop = WHITE;
    WorldArtLayer layer = {.squares = lay_squares(art, from), .opacity = 1, .tint = UINT32_MAX};
    g_array_append_val(art->layers, layer);
}
