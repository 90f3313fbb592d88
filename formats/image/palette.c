/* An open hash table from colours to indices, behind a cache of whole runs. */
#include "palette.h"

#include <string.h>

enum {
    SLOT_MASK = (1 << PALETTE_SLOT_BITS) - 1
};

#define GOLDEN_RATIO UINT64_C(0x9E3779B97F4A7C15)

/* -1 if the palette is full. */
static inline int find_or_add(Palette *palette, Pixel colour)
{
    uint32_t slot = colour * GOLDEN_RATIO >> (64 - PALETTE_SLOT_BITS);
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

static bool index_each(Palette *palette, const Pixel *pixels, size_t count, uint8_t *indices)
{
    for (size_t i = 0; i < count; i++) {
        int index = find_or_add(palette, pixels[i]);
        if (index < 0)
            return false;
        indices[i] = (uint8_t)index;
    }
    return true;
}

static inline PaletteRun *run_slot(Palette *palette, const Pixel *pixels)
{
    uint64_t hash = 0;
    for (int i = 0; i < PALETTE_RUN; i += 2) {
        uint64_t pair;
        memcpy(&pair, pixels + i, sizeof pair);
        hash += pair * (GOLDEN_RATIO * (i + 1)); /* No product waits for another. */
    }
    return &palette->runs[hash >> (64 - PALETTE_RUN_BITS)];
}

bool palette_index(Palette *palette, const Pixel *pixels, size_t count, uint8_t *indices)
{
    size_t done = 0;
    for (; done + PALETTE_RUN <= count; done += PALETTE_RUN) {
        PaletteRun *run = run_slot(palette, pixels + done);
        if (!run->known || memcmp(run->pixels, pixels + done, sizeof run->pixels) != 0) {
            memcpy(run->pixels, pixels + done, sizeof run->pixels);
            run->known = index_each(palette, run->pixels, PALETTE_RUN, run->indices);
            if (!run->known)
                return false;
        }
        memcpy(indices + done, run->indices, PALETTE_RUN);
    }
    return index_each(palette, pixels + done, count - done, indices + done);
}
