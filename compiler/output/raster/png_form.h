/* The form in which a PNG holds its pixels, and the chunks that say so. */
#ifndef MAPC_PNG_FORM_H
#define MAPC_PNG_FORM_H

#include "palette.h"
#include "picture.h"

typedef struct PngForm {
    int width, height;
    Palette *palette; /* The pixels are indices, unless this has overflowed. */
    bool translucent; /* Some pixel is not opaque. Matters only without a palette. */
} PngForm;

/* 1, 3 or 4. */
int png_form_channels(const PngForm *form);

/* The bytes of a row, without its filter byte. */
size_t png_form_row_size(const PngForm *form);

/* Writes a row from its pixels or, under a palette, from their indices. `row` may lie over them, if
 * it starts no later. */
void png_form_pack_row(const PngForm *form, const Pixel *pixels, const uint8_t *indices,
                       uint8_t *row);

/* A file up to its first IDAT chunk. */
GByteArray *png_form_begin(const PngForm *form);

void png_append_chunk(GByteArray *file, const char *type, const void *data, size_t size);

#endif
