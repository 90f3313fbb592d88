/* Draws a map's art as Tiled does, at its own size or any other. */
#ifndef MAPC_ART_H
#define MAPC_ART_H

#include "bitmap.h"
#include "image_cache.h"
#include "world.h"

/* So many pixels of the picture for so many of the art. */
typedef struct Zoom {
    int to, from;
} Zoom;

#define ZOOM_NONE ((Zoom){1, 1})

/* Rounds down. */
static inline int64_t zoom_apply(Zoom zoom, int64_t length)
{
    if (zoom.to == zoom.from)
        return length;
    int64_t scaled = length * zoom.to;
    return scaled / zoom.from - (scaled % zoom.from < 0);
}

typedef struct Art Art;

/* Gets ready to draw `map->art`, with its point `x`, `y` at 0,0. NULL after an error. */
Art *art_new(const WorldMap *map, int x, int y, Zoom across, Zoom down, ImageCache *images,
             Diags *diags);
void art_free(Art *art);

/* Has it draw the map's tile objects too, as pictures for people do. False after an error. */
bool art_add_objects(Art *art, ImageCache *images, Diags *diags);

/* A PicturePainter, whose subject is an Art. */
void art_paint(const void *subject, const Canvas *canvas);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Art, art_free)

#endif
