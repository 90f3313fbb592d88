/* The colours of a picture, while they are few enough to index. Tile art often has that few, and
 * then there is a third as much to compress. */
#ifndef MAPC_PALETTE_H
#define MAPC_PALETTE_H

#include "canvas.h"

enum {
    PALETTE_MAX = 256,
    PALETTE_SLOT_BITS = 12, /* Far more slots than colours, so that a look-up seldom misses. */
    PALETTE_RUN = 8,
    PALETTE_RUN_BITS = 11
};

/* Pixels that were indexed before. Tiles repeat, so most of a picture is such runs. */
typedef struct PaletteRun {
    Pixel pixels[PALETTE_RUN];
    uint8_t indices[PALETTE_RUN];
    bool known;
} PaletteRun;

/* Zeroed: empty. Too large for a small stack. */
typedef struct Palette {
    int count; /* PALETTE_MAX + 1 once there are too many. */
    Pixel colours[PALETTE_MAX];
    uint16_t slots[1 << PALETTE_SLOT_BITS]; /* A hash table of 1 + an index, or 0. */
    PaletteRun runs[1 << PALETTE_RUN_BITS]; /* By hash: the latest. */
} Palette;

static inline bool palette_overflowed(const Palette *palette)
{
    return palette->count > PALETTE_MAX;
}

/* Writes each pixel's index, adding colours in the order met. False if there are too many. */
bool palette_index(Palette *palette, const Pixel *pixels, size_t count, uint8_t *indices);

#endif
