/* The images of a build, each decoded when it is first asked for. Threads may share it. */
#ifndef MAPC_IMAGE_CACHE_H
#define MAPC_IMAGE_CACHE_H

#include "canvas.h"
#include "world_art.h"

typedef struct ImageCache ImageCache;

ImageCache *image_cache_new(void);
void image_cache_free(ImageCache *cache);

/* An image with its colour key applied, or NULL after an error. It lasts as long as the cache. */
const Canvas *image_cache_get(ImageCache *cache, const WorldImage *image, Diags *diags);

#endif
