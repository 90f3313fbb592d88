/* Pictures of ordinary size are held whole, and go through stb_image_write with libdeflate in
 * its compression hook. */
#include "picture.h"

#include <libdeflate.h>

#include "picture_rows.h"
#include "png_bands.h"
#include "png_format.h"

enum {
    WHOLE_MAX_PIXELS = 1 << 22, /* Far below the size at which stb_image_write overflows. */
    LEVEL = 4, /* On tile art, each level above saves a tenth of the bytes for a third more time. */
    STB_HEADER_SIZE = 33 /* The signature and IHDR. */
};

static unsigned char *compress_rows(const unsigned char *rows, int size, int *out_size, int level)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    size_t room = libdeflate_zlib_compress_bound(compressor, size);
    unsigned char *out = g_malloc(room);
    *out_size = (int)libdeflate_zlib_compress(compressor, rows, size, out, room);
    libdeflate_free_compressor(compressor);
    return out;
}

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS compress_rows
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#define STBIW_MALLOC g_malloc
#define STBIW_REALLOC g_realloc
#define STBIW_FREE g_free
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#include <stb_image_write.h>
#pragma GCC diagnostic pop

/* stb_image_write takes its options only as globals. */
static void set_stb_options(void)
{
    libdeflate_set_memory_allocator(g_malloc, g_free);
    stbi_write_force_png_filter = 0;
    stbi_write_png_compression_level = LEVEL;
}

/* Indices pass through stb as grey, so its opening chunks give way to ours. */
static GBytes *write_rows(const PngFormat *format, const uint8_t *rows, size_t stride)
{
    static gsize once;
    if (g_once_init_enter(&once)) {
        set_stb_options();
        g_once_init_leave(&once, 1);
    }
    int channels = png_format_channels(format), size = 0;
    g_autofree uint8_t *png =
        stbi_write_png_to_mem(rows, (int)stride, (int)png_format_row_size(format) / channels,
                              format->height, channels, &size);
    GByteArray *file = png_format_begin(format);
    g_byte_array_append(file, png + STB_HEADER_SIZE, size - STB_HEADER_SIZE);
    return g_byte_array_free_to_bytes(file);
}

/* NULL if it has too many colours. Only the indices are ever whole, a quarter of the pixels' size.
 */
static GBytes *write_indexed(const Picture *picture, const PngFormat *format)
{
    size_t width = picture->width, height = picture->height;
    g_autofree uint8_t *indices = g_malloc(width * height);
    g_auto(PictureRows) rows = picture_rows_open(picture, 0, picture->height);
    for (size_t y = 0; y < height; y++)
        if (!palette_index(format->palette, picture_rows_next(&rows), width, indices + y * width))
            return NULL;
    size_t stride = png_format_row_size(format);
    for (size_t y = 0; y < height; y++)
        png_format_pack_row(format, NULL, indices + y * width, indices + y * stride);
    return write_rows(format, indices, stride);
}

static GBytes *write_true_colour(const Picture *picture, PngFormat *format)
{
    size_t width = picture->width, height = picture->height;
    g_auto(Canvas) canvas = canvas_new((Box){0, 0, picture->width, picture->height});
    picture->paint(picture->subject, &canvas);
    format->translucent = !picture->opaque && !pixels_are_opaque(canvas.pixels, width * height);
    uint8_t *rows = (uint8_t *)canvas.pixels;
    size_t stride = png_format_row_size(format);
    for (size_t y = 0; y < height; y++)
        png_format_pack_row(format, canvas.pixels + y * width, NULL, rows + y * stride);
    return write_rows(format, rows, stride);
}

GBytes *picture_png(const Picture *picture, int jobs)
{
    if ((size_t)picture->width * picture->height > WHOLE_MAX_PIXELS)
        return png_from_bands(picture, jobs);
    g_autofree Palette *palette = g_new0(Palette, 1);
    PngFormat format = {.width = picture->width, .height = picture->height, .palette = palette};
    GBytes *png = write_indexed(picture, &format);
    return png ? png : write_true_colour(picture, &format);
}
