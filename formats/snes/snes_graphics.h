/* Draws as the Super NES does: bit planes, tile words and palettes in; pixels out.
 *
 * A piece is the hardware's 8 × 8 pixels. A tile is a game's 16 × 16: four words, each of which
 * names a piece, a row of the palette, a priority and flips. */
#ifndef MAPC_SNES_GRAPHICS_H
#define MAPC_SNES_GRAPHICS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SNES_TILE_SIDE = 16,
    SNES_TILE_PIXELS = SNES_TILE_SIDE * SNES_TILE_SIDE,
    SNES_PIECES = 1024,
    SNES_PIECE_BYTES = 32,      /* With four planes. */
    SNES_3BPP_PIECE_BYTES = 24, /* With three. */
    SNES_PALETTE_ROWS = 8,
    SNES_ROW_BYTES = 32, /* 16 colours. */
    SNES_TILES = 256,
    SNES_CORNERS = 4 /* Top left, top right, bottom left, bottom right. */
};

/* Zeroed: every tile is transparent. */
typedef struct SnesTileset {
    uint8_t pieces[SNES_PIECES][SNES_PIECE_BYTES];
    uint8_t palette[SNES_PALETTE_ROWS][SNES_ROW_BYTES];
    uint16_t words[SNES_TILES][SNES_CORNERS];
    bool mode_7;      /* No value of a pixel is transparent. */
    bool translucent; /* Where the second layer is in front, it is averaged with the first. */
} SnesTileset;

/* Reads the words of `count` tiles, which are stored as a run of them for each corner. */
void snes_load_words(SnesTileset *tileset, const uint8_t *runs, size_t count);

/* Makes a tileset of mode 7, where a tile names its pieces by a byte each, in the same runs. A
 * piece has two pixels to a byte, and its byte in `rows` is 16 times its row of the palette. */
void snes_load_mode_7(SnesTileset *tileset, const uint8_t *runs, size_t count,
                      const uint8_t *pieces, size_t size, const uint8_t rows[256]);

/* Gives a piece of three planes an empty fourth. */
void snes_widen_piece(const uint8_t *narrow, uint8_t wide[SNES_PIECE_BYTES]);

/* A piece's pixel, from 0 to 15. */
unsigned snes_piece_value(const uint8_t piece[SNES_PIECE_BYTES], int x, int y);

/* Writes the R, G, B and A of a palette's entry. */
void snes_colour(const uint8_t *palette, size_t entry, uint8_t *rgba);

/* A tile's pixels as entries of the palette: 16 × row + value, or 0 where it is transparent. */
void snes_tile_entries(const SnesTileset *tileset, unsigned tile,
                       uint8_t entries[SNES_TILE_PIXELS]);

/* What a cell shows: a tile on the first layer, and one on the second, or -1 for none. */
static inline uint32_t snes_cell_key(int first, int second)
{
    return (uint32_t)first | (uint32_t)(second + 1) << 8;
}

/* Draws the cell of that key, over black. `tileset` is a SnesTileset. */
void snes_draw_cell(const void *tileset, uint32_t key, uint8_t *rgba);

#endif
