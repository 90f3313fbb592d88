/* The one table of cell kinds, behind diagrams in both directions, legends and thumbnails. */
#ifndef MAPC_GLYPH_H
#define MAPC_GLYPH_H

#include "world.h"

typedef struct Glyph {
    char letter;
    const char *name; /* For legends. */
    WorldCell cell;   /* What the letter means in a diagram. */
    bool hides_layer; /* It can lie on any floor, so a diagram leaves that to its neighbours. */
} Glyph;

extern const Glyph glyphs[];
extern const size_t glyph_count;

/* NULL if no cell is written so. */
const Glyph *glyph_for_letter(char letter);

/* What says the most about a lowered cell. */
const Glyph *glyph_for_cell(const MpCell *cell);

#endif
