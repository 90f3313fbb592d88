/* Measures and decodes users' images: PNG, JPEG, BMP and GIF. Safe on any thread. */
#ifndef MAPC_IMAGE_H
#define MAPC_IMAGE_H

#include <stdint.h>

#include "diag.h"

enum {
    IMAGE_MAX_SIDE = 65536,
    IMAGE_MAX_PIXELS = 16384 * 16384
};

/* Reads only the file's header. An image that is missing or damaged costs only a picture, so it
 * gets a warning, at `named_at` (zeroed: the file itself). One past a limit is an error. */
bool image_size(const char *path, Loc named_at, int *width, int *height, Diags *diags);

/* Rows of R, G, B, A bytes from the top, not premultiplied; or NULL after a message. The caller
 * frees them with g_free. */
uint8_t *image_decode(const char *path, Loc named_at, int *width, int *height, Diags *diags);

/* A PNG as the numbers of its colours, for consoles that choose the palette later. */
typedef struct IndexedImage {
    uint8_t *indices; /* Row by row. */
    int width, height;
    bool is_grey; /* It has no palette, so an index is a brightness from 0 to 255. */
    uint8_t palette[256][3];
} IndexedImage;

/* `image` must be zeroed. False after a message. */
bool image_decode_indexed(const char *path, Loc named_at, IndexedImage *image, Diags *diags);
void indexed_image_clear(IndexedImage *image);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IndexedImage, indexed_image_clear)

#endif
