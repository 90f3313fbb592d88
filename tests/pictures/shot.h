/* Pictures that tests make and look at. They last until the test ends. */
#ifndef MAPC_TESTS_SHOT_H
#define MAPC_TESTS_SHOT_H

#include "canvas.h"
#include "world_art.h"

/* Takes a PNG, checks its checksums, and decodes it. */
Canvas shot_of(GBytes *png);

/* From rows of letters, split by '/': r, g, b, y, w and k are colours, '.' is nothing, and 'h' is
 * white at half strength. */
Canvas shot_from_text(const char *rows);

/* The reverse, with '?' for any other colour. */
const char *shot_text(Canvas shot);

/* Writes rows of letters as a PNG file. */
WorldImage shot_save(const char *path, const char *rows);

size_t shot_count(Canvas shot, Box box, Pixel colour);

#endif
