/* The program's one copy of stb_image, behind a size limit and messages that name the cause. */
#include "image.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "file.h"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_MALLOC g_try_malloc
#define STBI_REALLOC g_try_realloc
#define STBI_FREE g_free
#include <stb_image.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static FILE *open_image(const char *path, Loc loc, Diags *diags)
{
    GStatBuf info;
    bool special = g_stat(path, &info) == 0 && !S_ISREG(info.st_mode);
    FILE *file = special ? NULL : g_fopen(path, "rb");
    if (!file) {
        diag_error(diags, loc, "missing-image", "cannot read the image '%s': %s", path,
                   special ? "it is not a regular file" : g_strerror(errno));
        diag_help(diags, "put the image there, or correct its path, which starts from the folder "
                         "of the file that names it");
    }
    return file;
}

static bool measure(FILE *file, const char *path, Loc loc, int *width, int *height, Diags *diags)
{
    if (!stbi_info_from_file(file, width, height, NULL) || *width < 1 || *height == 0) {
        diag_error(diags, loc, "bad-image", "'%s' is not a PNG, JPEG, BMP or GIF that can be read",
                   path);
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
    Loc loc = named_at.file ? named_at : loc_at(path, 0);
    g_autoptr(FILE) file = open_image(path, loc, diags);
    return file && measure(file, path, loc, width, height, diags);
}

uint8_t *image_decode(const char *path, Loc named_at, int *width, int *height, Diags *diags)
{
    Loc loc = named_at.file ? named_at : loc_at(path, 0);
    g_autoptr(FILE) file = open_image(path, loc, diags);
    if (!file || !measure(file, path, loc, width, height, diags))
        return NULL;
    uint8_t *pixels = stbi_load_from_file(file, width, height, NULL, STBI_rgb_alpha);
    if (!pixels) {
        diag_error(diags, loc, "bad-image", "cannot decode the image '%s': %s", path,
                   stbi_failure_reason());
        diag_help(diags, "save it again as a PNG");
    }
    return pixels;
}
