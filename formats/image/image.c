/* The program's one copy of stb_image, behind a size limit and messages that name the cause. */
#include "image.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "file.h"
#include "png_format.h"
#include "png_rgba.h"

enum {
    DEEPEST_PIXEL = 8, /* Bytes, at 16 bits a channel. */
    SLACK = 1 << 20
};

/* stb_image grows a PNG's data for as long as it inflates, and does not say why it stopped. */
static _Thread_local struct {
    size_t most;
    bool overgrown, exhausted;
} growth;

static void *grow(void *block, size_t size)
{
    if (block && size > growth.most) {
        growth.overgrown = true;
        return NULL;
    }
    void *grown = g_try_realloc(block, MAX(size, 1));
    growth.exhausted |= !grown;
    return grown;
}

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_MALLOC(size) grow(NULL, size)
#define STBI_REALLOC grow
#define STBI_FREE g_free
#include <stb_image.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static FILE *open_image(const char *path, Loc loc, Diags *diags)
{
    GStatBuf info;
    bool special = g_stat(path, &info) == 0 && !S_ISREG(info.st_mode);
    FILE *file = special ? NULL : g_fopen(path, "rb");
    if (!file) {
        diag_warning(diags, loc, "missing-image", "cannot read the image '%s': %s", path,
                     special ? "it is not a regular file" : g_strerror(errno));
        diag_help(diags,
                  "put the image there, or correct its path, which starts from this file's folder");
    }
    return file;
}

/* stb_image will not even measure a PNG that it could not hold. */
static bool measure_png(FILE *file, int *width, int *height)
{
    static const char start[16] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR";
    struct {
        char start[sizeof start];
        int32_t width, height;
    } header;
    bool found = fread(&header, sizeof header, 1, file) == 1 &&
                 memcmp(header.start, start, sizeof start) == 0;
    rewind(file);
    *width = found ? GINT32_FROM_BE(header.width) : 0;
    *height = found ? GINT32_FROM_BE(header.height) : 0;
    return found;
}

static bool measure(FILE *file, const char *path, Loc loc, int *width, int *height, Diags *diags)
{
    if (!(measure_png(file, width, height) || stbi_info_from_file(file, width, height, NULL)) ||
        *width < 1 || *height == 0) {
        diag_warning(diags, loc, "bad-image",
                     "'%s' is not a PNG, JPEG, BMP or GIF that can be read", path);
        if (file_has_extension(path, ".svg"))
            return diag_help(diags, "mapc does not draw SVG; export it as a PNG");
        return diag_help(diags, "save it again as a PNG; if it is a Git LFS pointer, pull it");
    }
    int64_t rows = llabs(*height); /* A BMP stored from the top has a negative height. */
    if (*width > IMAGE_MAX_SIDE || rows > IMAGE_MAX_SIDE || *width * rows > IMAGE_MAX_PIXELS) {
        diag_error(
            diags, loc, "limit",
            "'%s' is %d x %lld pixels, past the picture size limit of %d a side and %d in all",
            path, *width, (long long)rows, IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS);
        return diag_help(diags, "split it into several images");
    }
    *height = (int)rows;
    return true;
}

bool image_size(const char *path, Loc named_at, int *width, int *height, Diags *diags)
{
    Loc loc = loc_or_file(named_at, path);
    g_autoptr(FILE) file = open_image(path, loc, diags);
    return file && measure(file, path, loc, width, height, diags);
}

static void report_undecoded(const char *path, Loc loc, Diags *diags)
{
    if (growth.exhausted) {
        diag_error(diags, loc, "limit", "decoding the image '%s' is past the memory limit", path);
        diag_help(diags, "give mapc more memory, or split the image");
        return;
    }
    if (growth.overgrown)
        diag_error(
            diags, loc, "limit",
            "the image '%s' holds more data than pixels, past the inflated size limit of %zu", path,
            growth.most);
    else
        diag_warning(diags, loc, "bad-image", "the image '%s' is cut short or damaged", path);
    diag_help(diags, "save it again as a PNG");
}

static void limit_growth(int width, int height)
{
    /* Its buffers grow by doubling. */
    growth.most = 2 * ((size_t)width * height * DEEPEST_PIXEL + SLACK);
    growth.overgrown = growth.exhausted = false;
}

/* NULL, without a word, for whatever must be left to stb_image. */
static uint8_t *decode_rgba_png(FILE *file, const char *path)
{
    int width, height;
    if (!measure_png(file, &width, &height) || height < 1)
        return NULL;
    g_auto(Diags) ignored = {0};
    size_t size;
    g_autofree uint8_t *png = (uint8_t *)file_read(path, (Loc){0}, &size, &ignored);
    return png ? png_rgba_decode(png, size, width, height) : NULL;
}

uint8_t *image_decode(const char *path, Loc named_at, int *width, int *height, Diags *diags)
{
    Loc loc = loc_or_file(named_at, path);
    g_autoptr(FILE) file = open_image(path, loc, diags);
    if (!file || !measure(file, path, loc, width, height, diags))
        return NULL;
    uint8_t *pixels = decode_rgba_png(file, path);
    if (pixels)
        return pixels;
    limit_growth(*width, *height);
    pixels = stbi_load_from_file(file, width, height, NULL, STBI_rgb_alpha);
    if (!pixels)
        report_undecoded(path, loc, diags);
    return pixels;
}

/* stb_image always applies the palette. So this takes it out of the file's bytes, and leaves one
 * in which colour n is the grey of brightness n. stb_image tests no checksum. */
static void take_palette(uint8_t *png, size_t size, IndexedImage *image)
{
    for (PngChunk chunk = {0}; png_next_chunk(png, size, &chunk);) {
        if (memcmp(chunk.type, "PLTE", sizeof chunk.type) != 0)
            continue;
        image->is_grey = false;
        memcpy(image->palette, png + chunk.start, MIN(chunk.size, sizeof image->palette));
        for (size_t i = 0; i < chunk.size; i++)
            png[chunk.start + i] = (uint8_t)(i / 3);
    }
}

bool image_decode_indexed(const char *path, Loc named_at, IndexedImage *image, Diags *diags)
{
    size_t size;
    g_autofree uint8_t *png = image_size(path, named_at, &image->width, &image->height, diags)
                                  ? (uint8_t *)file_read(path, named_at, &size, diags)
                                  : NULL;
    if (!png)
        return false;
    image->is_grey = true;
    for (size_t i = 0; i < G_N_ELEMENTS(image->palette); i++)
        memset(image->palette[i], (int)i, sizeof image->palette[i]);
    take_palette(png, size, image);
    limit_growth(image->width, image->height);
    image->indices =
        stbi_load_from_memory(png, (int)size, &image->width, &image->height, NULL, STBI_grey);
    if (!image->indices)
        report_undecoded(path, loc_or_file(named_at, path), diags);
    return image->indices;
}

void indexed_image_clear(IndexedImage *image)
{
    g_free(image->indices);
}
