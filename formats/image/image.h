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

#endif
