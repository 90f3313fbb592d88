/* Decoding tilesets with stb_image takes a fifth of the time of drawing a whole game. Here
 * libdeflate inflates the rows, and their filters are undone in the same buffer, a whole pixel at a
 * time. See "Filtering" in the PNG specification. */
#include "png_rgba.h"

#include <glib.h>
#include <libdeflate.h>
#include <stdbool.h>
#include <string.h>

#include "png_format.h"

typedef enum Filter {
    FILTER_NONE,
    FILTER_SUB,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH
} Filter;

enum {
    PIXEL_SIZE = 4,
    CODING_AT = 24 /* In the file: the bit depth, and the four bytes that follow it. */
};

typedef uint8_t Bytes __attribute__((vector_size(PIXEL_SIZE)));
/* A pixel's channels, with room for their sums. A comparison gives -1 or 0 in each. */
typedef int16_t Channels __attribute__((vector_size(2 * PIXEL_SIZE)));

static inline Channels load(const uint8_t *pixel)
{
    Bytes bytes;
    memcpy(&bytes, pixel, sizeof bytes);
    return __builtin_convertvector(bytes, Channels);
}

static inline Channels choose(Channels condition, Channels then, Channels otherwise)
{
    return (then & condition) | (otherwise & ~condition);
}

static inline Channels magnitude(Channels value)
{
    Channels negative = value < 0;
    return (value ^ negative) - negative;
}

/* Of the three neighbours, the one nearest to left + above - corner. */
static inline Channels paeth(Channels left, Channels above, Channels corner)
{
    Channels to_left = magnitude(above - corner), to_above = magnitude(left - corner);
    Channels to_corner = magnitude(left + above - corner - corner);
    return choose((to_left > to_above) | (to_left > to_corner),
                  choose(to_above > to_corner, corner, above), left);
}

/* For the filters in which each pixel depends on the one before. */
static inline void unfilter_pixels(Filter filter, uint8_t *row, const uint8_t *above, size_t size)
{
    Channels left = {0}, corner = {0};
    for (size_t i = 0; i < size; i += PIXEL_SIZE) {
        Channels up = load(above + i);
        /* Below a flat stretch, as most of a tileset is, Paeth's choice is the left. */
        bool is_flat = filter == FILTER_PAETH && (uint64_t)up == (uint64_t)corner;
        Channels guess = filter == FILTER_SUB || is_flat ? left
                         : filter == FILTER_AVERAGE      ? (left + up) >> 1
                                                         : paeth(left, up, corner);
        left = (load(row + i) + guess) & UINT8_MAX;
        corner = up;
        Bytes bytes = __builtin_convertvector(left, Bytes);
        memcpy(row + i, &bytes, sizeof bytes);
    }
}

static bool unfilter_row(Filter filter, uint8_t *row, const uint8_t *above, size_t size)
{
    if (filter == FILTER_UP)
        for (size_t i = 0; i < size; i++)
            row[i] += above[i];
    else if (filter != FILTER_NONE)
        unfilter_pixels(filter, row, above, size);
    return filter <= FILTER_PAETH;
}

/* Each row is a filter byte and then its pixels, which move back over those bytes. */
static bool unfilter(uint8_t *rows, size_t row_size, size_t height)
{
    g_autofree uint8_t *blank = g_malloc0(row_size);
    for (size_t y = 0; y < height; y++) {
        uint8_t *row = rows + y * row_size;
        Filter filter = row[y];
        memmove(row, row + y + 1, row_size);
        if (!unfilter_row(filter, row, y ? row - row_size : blank, row_size))
            return false;
    }
    return true;
}

static bool inflate_rows(const uint8_t *png, size_t size, uint8_t *rows, size_t rows_size)
{
    g_autoptr(GByteArray) stream = g_byte_array_new();
    for (PngChunk chunk = {0}; png_next_chunk(png, size, &chunk);)
        if (memcmp(chunk.type, "IDAT", sizeof chunk.type) == 0)
            g_byte_array_append(stream, png + chunk.start, (guint)chunk.size);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool whole = inflater && stream->len > 0 &&
                 libdeflate_zlib_decompress(inflater, stream->data, stream->len, rows, rows_size,
                                            NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return whole;
}

uint8_t *png_rgba_decode(const uint8_t *png, size_t size, int width, int height)
{
    static const uint8_t coding[] = {8, PNG_RGBA, 0, 0, 0};
    if (size < CODING_AT + sizeof coding || size > G_MAXINT ||
        memcmp(png + CODING_AT, coding, sizeof coding) != 0)
        return NULL;
    size_t row_size = (size_t)width * PIXEL_SIZE, rows_size = (1 + row_size) * height;
    g_autofree uint8_t *rows = g_try_malloc(rows_size);
    return rows && inflate_rows(png, size, rows, rows_size) && unfilter(rows, row_size, height)
               ? g_steal_pointer(&rows)
               : NULL;
}
