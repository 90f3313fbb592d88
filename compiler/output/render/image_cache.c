/* Knows an image by its source and colour key. */
#include "image_cache.h"

#include "drawn_tiles.h"
#include "image.h"

typedef struct ImageRequest {
    const WorldImage *image;
    Diags *diags;
} ImageRequest;

static void free_canvas(void *canvas)
{
    canvas_clear(canvas);
    g_free(canvas);
}

ImageCache *image_cache_new(void)
{
    return once_cache_new(free_canvas);
}

static void *decode(void *context)
{
    const ImageRequest *request = context;
    const WorldImage *image = request->image;
    int width = 0, height = 0;
    size_t errors = request->diags->errors;
    Pixel *pixels =
        (void *)(image->drawn
                     ? drawn_tiles_draw(image->drawn, &width, &height, request->diags)
                     : image_decode(image->path, image->loc, &width, &height, request->diags));
    if (request->diags->errors > errors)
        return NULL;
    if (!pixels) { /* It is damaged, which has had its warning. Nothing of it is drawn. */
        width = height = 1;
        pixels = g_new0(Pixel, 1);
    }
    Pixel key = PIXEL_RGB(image->key);
    for (size_t i = 0; image->keyed && i < (size_t)width * height; i++)
        pixels[i] = pixels[i] == key ? 0 : pixels[i];
    return g_memdup2(&(Canvas){pixels, width, {0, 0, width, height}}, sizeof(Canvas));
}

/* An image past a limit is tried anew for each who asks, so that each gets an error at its own
 * line. */
const Canvas *image_cache_get(ImageCache *cache, const WorldImage *image, Diags *diags)
{
    g_autofree char *key = g_strdup_printf("%d %p %s", image->keyed ? (int)image->key : -1,
                                           (const void *)image->drawn, image->path);
    return once_cache_get(cache, key, decode, &(ImageRequest){image, diags});
}
