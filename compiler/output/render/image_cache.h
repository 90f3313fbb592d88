/* The images of a build, each decoded when it is first asked for. Threads may share it. */
#ifndef MAPC_IMAGE_CACHE_H
#define MAPC_IMAGE_CACHE_H

#include "canvas.h"
#include "once_cache.h"
#include "world_art.h"

typedef OnceCache ImageCache;

/* Freed with once_cache_free. */
ImageCache *image_cache_new(void);

/* An image with its colour key applied, or NULL after an error. It lasts as long as the cache. */
const Canvas *image_cache_get(ImageCache *cache, const WorldImage *image, Diags *diags);

#endif
