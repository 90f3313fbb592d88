#include "snes_graphics.h"

#include <string.h>

#include "snes_rom.h"

enum {
    PIECE_SIDE = 8,
    UPPER_PLANES = 16, /* Where planes 2 and 3 start in a piece. */
    WORD_PIECE = 0x3FF,
    WORD_ROW_SHIFT = 10,
    WORD_IN_FRONT = 0x2000,
    WORD_FLIP_X = 0x4000,
    WORD_FLIP_Y = 0x8000
};

static int plane_byte(int plane, int y)
{
    return plane / 2 * UPPER_PLANES + 2 * y + plane % 2;
}

void snes_load_words(SnesTileset *tileset, const uint8_t *runs, size_t count)
{
    for (size_t corner = 0; corner < SNES_CORNERS; corner++)
        for (size_t tile = 0; tile < count; tile++)
            tileset->words[tile][corner] = (uint16_t)snes_word(runs + 2 * (corner * count + tile));
}

void snes_load_mode_7(SnesTileset *tileset, const uint8_t *runs, size_t count,
                      const uint8_t *pieces, size_t size, const uint8_t rows[256])
{
    tileset->mode_7 = true;
    for (size_t i = 0; i < SNES_CORNERS * count; i++)
        tileset->words[i % count][i / count] =
            (uint16_t)(runs[i] | (rows[runs[i]] / 16 % SNES_PALETTE_ROWS) << WORD_ROW_SHIFT);
    for (size_t pixel = 0; pixel < 2 * MIN(size, (size_t)256 * SNES_PIECE_BYTES); pixel++) {
        unsigned value = pieces[pixel / 2] >> pixel % 2 * 4;
        uint8_t *piece = tileset->pieces[pixel / PIECE_SIDE / PIECE_SIDE];
        int x = (int)(pixel % PIECE_SIDE), y = (int)(pixel / PIECE_SIDE % PIECE_SIDE);
        for (int plane = 0; plane < 4; plane++)
            piece[plane_byte(plane, y)] |= (uint8_t)((value >> plane & 1) << (7 - x));
    }
}

void snes_widen_piece(const uint8_t *narrow, uint8_t wide[SNES_PIECE_BYTES])
{
    memcpy(wide, narrow, UPPER_PLANES);
    for (int y = 0; y < PIECE_SIDE; y++) {
        wide[plane_byte(2, y)] = narrow[UPPER_PLANES + y];
        wide[plane_byte(3, y)] = 0;
    }
}

unsigned snes_piece_value(const uint8_t piece[SNES_PIECE_BYTES], int x, int y)
{
    unsigned value = 0;
    for (int plane = 0; plane < 4; plane++)
        value |= (piece[plane_byte(plane, y)] >> (7 - x) & 1U) << plane;
    return value;
}

void snes_colour(const uint8_t *palette, size_t entry, uint8_t *rgba)
{
    unsigned colour = snes_word(palette + 2 * entry);
    for (int channel = 0; channel < 3; channel++) {
        unsigned five_bits = colour >> 5 * channel & 31;
        rgba[channel] = (uint8_t)(five_bits << 3 | five_bits >> 2);
    }
    rgba[3] = UINT8_MAX;
}

static unsigned word_at(const SnesTileset *tileset, unsigned tile, int pixel)
{
    int x = pixel % SNES_TILE_SIDE, y = pixel / SNES_TILE_SIDE;
    return tileset->words[tile][y / PIECE_SIDE * 2 + x / PIECE_SIDE];
}

void snes_tile_entries(const SnesTileset *tileset, unsigned tile, uint8_t entries[SNES_TILE_PIXELS])
{
    for (int pixel = 0; pixel < SNES_TILE_PIXELS; pixel++) {
        unsigned word = word_at(tileset, tile, pixel);
        int x = pixel % PIECE_SIDE, y = pixel / SNES_TILE_SIDE % PIECE_SIDE;
        unsigned value = snes_piece_value(tileset->pieces[word & WORD_PIECE],
                                          word & WORD_FLIP_X ? PIECE_SIDE - 1 - x : x,
                                          word & WORD_FLIP_Y ? PIECE_SIDE - 1 - y : y);
        unsigned row = (word >> WORD_ROW_SHIFT) % SNES_PALETTE_ROWS;
        entries[pixel] = value || tileset->mode_7 ? (uint8_t)(16 * row + value) : 0;
    }
}

void snes_draw_cell(const void *tileset, uint32_t key, uint8_t *rgba)
{
    const SnesTileset *set = tileset;
    const uint8_t *palette = (const uint8_t *)set->palette;
    unsigned first = key & UINT8_MAX, second = (key >> 8) - 1;
    uint8_t firsts[SNES_TILE_PIXELS], seconds[SNES_TILE_PIXELS] = {0};
    snes_tile_entries(set, first, firsts);
    if (second < SNES_TILES)
        snes_tile_entries(set, second, seconds);

    for (int pixel = 0; pixel < SNES_TILE_PIXELS; pixel++, rgba += 4) {
        /* From the back: the second layer, the first, and then their pieces that have priority. */
        bool second_shows =
            seconds[pixel] && (!firsts[pixel] || (word_at(set, second, pixel) &
                                                  ~word_at(set, first, pixel) & WORD_IN_FRONT));
        uint8_t entry = second_shows ? seconds[pixel] : firsts[pixel];
        rgba[3] = UINT8_MAX;
        if (entry || set->mode_7)
            snes_colour(palette, entry, rgba);
        if (second_shows && firsts[pixel] && set->translucent) {
            uint8_t behind[4];
            snes_colour(palette, firsts[pixel], behind);
            for (int channel = 0; channel < 3; channel++)
                rgba[channel] = (uint8_t)((rgba[channel] + behind[channel]) / 2);
        }
    }
}
