/* The opening chunks of a PNG, and its rows. Rows are never filtered: tile art repeats exactly,
 * which filters only hide. */
#include "png_format.h"

#include <libdeflate.h>
#include <string.h>

int png_format_channels(const PngFormat *format)
{
    return !palette_overflowed(format->palette) ? 1 : format->translucent ? 4 : 3;
}

static int bit_depth(const PngFormat *format)
{
    return format->palette->count <= 4 ? 2 : format->palette->count <= 16 ? 4 : 8;
}

size_t png_format_row_size(const PngFormat *format)
{
    return ((size_t)format->width * png_format_channels(format) * bit_depth(format) + 7) / 8;
}

static inline void pack_bits(const uint8_t *indices, int count, int depth, uint8_t *row)
{
    int per_byte = 8 / depth, whole = count / per_byte;
    for (int i = 0; i < whole; i++) {
        unsigned byte = 0;
        for (int j = 0; j < per_byte; j++)
            byte = byte << depth | indices[i * per_byte + j];
        row[i] = (uint8_t)byte;
    }
    unsigned last = 0;
    for (int j = 0; j < count % per_byte; j++)
        last |= (unsigned)indices[whole * per_byte + j] << (8 - depth * (j + 1));
    if (count % per_byte)
        row[whole] = (uint8_t)last;
}

/* Each store but the last is a whole pixel, whose alpha the next one overwrites. */
static void drop_alpha(const Pixel *pixels, size_t count, uint8_t *row)
{
    for (size_t i = 0; i + 1 < count; i++)
        memcpy(row + 3 * i, &pixels[i], sizeof(Pixel));
    memcpy(row + 3 * (count - 1), &pixels[count - 1], 3);
}

void png_format_pack_row(const PngFormat *format, const Pixel *pixels, const uint8_t *indices,
                         uint8_t *line)
{
    line[0] = 0;
    uint8_t *row = line + 1;
    int channels = png_format_channels(format);
    if (channels == 3)
        drop_alpha(pixels, format->width, row);
    else if (bit_depth(format) == 2)
        pack_bits(indices, format->width, 2, row);
    else if (bit_depth(format) == 4)
        pack_bits(indices, format->width, 4, row);
    else
        memcpy(row, channels == 1 ? (const void *)indices : pixels, png_format_row_size(format));
}

static void append_word(GByteArray *bytes, uint32_t word)
{
    uint32_t big_endian = GUINT32_TO_BE(word);
    g_byte_array_append(bytes, (const uint8_t *)&big_endian, sizeof big_endian);
}

void png_append_chunk(GByteArray *file, const char *type, const void *data, size_t size)
{
    append_word(file, (uint32_t)size);
    size_t start = file->len;
    g_byte_array_append(file, (const uint8_t *)type, 4);
    g_byte_array_append(file, data, (guint)size);
    append_word(file, libdeflate_crc32(0, file->data + start, file->len - start));
}

bool png_next_chunk(const uint8_t *png, size_t size, PngChunk *chunk)
{
    enum {
        SIGNATURE_SIZE = 8
    };
    uint32_t length;
    size_t at = chunk->start ? chunk->start + chunk->size + sizeof(uint32_t) : SIGNATURE_SIZE;
    chunk->start = at + sizeof length + sizeof chunk->type;
    if (chunk->start > size)
        return false;
    memcpy(&length, png + at, sizeof length);
    memcpy(chunk->type, png + at + sizeof length, sizeof chunk->type);
    chunk->size = MIN(GUINT32_FROM_BE(length), size - chunk->start);
    return true;
}

static void append_palette(GByteArray *file, const Palette *palette)
{
    uint8_t colours[3 * PALETTE_MAX], alphas[PALETTE_MAX];
    size_t alpha_count = 0;
    drop_alpha(palette->colours, palette->count, colours);
    for (int i = 0; i < palette->count; i++) {
        alphas[i] = palette->colours[i] >> 24;
        if (!pixel_is_opaque(palette->colours[i]))
            alpha_count = i + 1;
    }
    png_append_chunk(file, "PLTE", colours, 3 * (size_t)palette->count);
    if (alpha_count)
        png_append_chunk(file, "tRNS", alphas, alpha_count);
}

GByteArray *png_format_begin(const PngFormat *format)
{
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    int channels = png_format_channels(format);
    uint8_t type = channels == 1 ? PNG_INDEXED : channels == 3 ? PNG_RGB : PNG_RGBA;
    const uint8_t coding[] = {bit_depth(format), type, 0, 0, 0};
    g_autoptr(GByteArray) header = g_byte_array_new();
    append_word(header, format->width);
    append_word(header, format->height);
    g_byte_array_append(header, coding, sizeof coding);

    GByteArray *file = g_byte_array_append(g_byte_array_new(), signature, sizeof signature);
    png_append_chunk(file, "IHDR", header->data, header->len);
    if (channels == 1)
        append_palette(file, format->palette);
    return file;
}
