/* The format in which a PNG holds its pixels, and the chunks that say so. */
#ifndef MAPC_PNG_FORMAT_H
#define MAPC_PNG_FORMAT_H

#include "palette.h"
#include "picture.h"

enum PngColourType {
    PNG_RGB = 2,
    PNG_INDEXED = 3,
    PNG_RGBA = 6
};

typedef struct PngFormat {
    int width, height;
    Palette *palette; /* The pixels are indices, unless this has overflowed. */
    bool translucent; /* Some pixel is not opaque. Matters only without a palette. */
} PngFormat;

/* 1, 3 or 4. */
int png_format_channels(const PngFormat *format);

/* The bytes of a row, without its filter byte. */
size_t png_format_row_size(const PngFormat *format);

/* Writes a filter byte and a row, from its pixels or, under a palette, from their indices. */
void png_format_pack_row(const PngFormat *format, const Pixel *pixels, const uint8_t *indices,
                         uint8_t *line);

/* A file up to its first IDAT chunk. */
GByteArray *png_format_begin(const PngFormat *format);

void png_append_chunk(GByteArray *file, const char *type, const void *data, size_t size);

typedef struct PngChunk {
    char type[4];
    size_t start, size; /* Of its data, as far as the file holds it. */
} PngChunk;

/* Moves on to a file's next chunk, or from a zeroed one to its first. False if there is none. */
bool png_next_chunk(const uint8_t *png, size_t size, PngChunk *chunk);

#endif
