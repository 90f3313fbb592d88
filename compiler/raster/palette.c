/* A small open hash table from colours to indices. */
#include "palette.h"

#include <string.h>

enum {
    SLOT_MASK = (1 << PALETTE_SLOT_BITS) - 1,
    RUN = 8 /* Flat colour is common enough to test for, this many pixels at a time. */
};

#define GOLDEN_RATIO 0x9E3779B1U

/* -1 if the palette is full. */
static inline int find_or_add(Palette *palette, Pixel colour)
{
    uint32_t slot = colour * GOLDEN_RATIO >> (32 - PALETTE_SLOT_BITS);
    for (; palette->slots[slot]; slot = (slot + 1) & SLOT_MASK)
        if (palette->colours[palette->slots[slot] - 1] == colour)
            return palette->slots[slot] - 1;
    if (palette->count >= PALETTE_MAX) {
        palette->count = PALETTE_MAX + 1;
        return -1;
    }
    palette->colours[palette->count++] = colour;
    palette->slots[slot] = (uint16_t)palette->count;
    return palette->count - 1;
}

static inline bool repeats_previous(const Pixel *pixels)
{
    Pixel differences = 0;
    for (int i = 0; i < RUN; i++)
        differences |= pixels[i] ^ pixels[-1];
    return differences == 0;
}

bool palette_index(Palette *palette, const Pixel *pixels, size_t count, uint8_t *indices)
{
    for (size_t start = 0; start < count; start += RUN) {
        size_t end = MIN(start + RUN, count);
        if (start > 0 && end - start == RUN && repeats_previous(pixels + start)) {
            memset(indices + start, indices[start - 1], RUN);
            continue;
        }
        for (size_t i = start; i < end; i++) {
            int index = find_or_add(palette, pixels[i]);
            if (index < 0)
                return false;
            indices[i] = (uint8_t)index;
        }
    }
    return !palette_overflowed(palette);
}
