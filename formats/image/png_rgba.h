/* A fast way to decode the PNG that paint programs save: 8-bit RGBA, not interlaced. */
#ifndef MAPC_PNG_RGBA_H
#define MAPC_PNG_RGBA_H

#include <stddef.h>
#include <stdint.h>

/* The pixels of a file whose header gives this size, to be freed with g_free. NULL if it is of
 * another kind, or damaged, or memory is short. */
uint8_t *png_rgba_decode(const uint8_t *png, size_t size, int width, int height);

#endif
