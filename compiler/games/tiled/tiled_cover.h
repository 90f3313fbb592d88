/* Which cells a shape covers: those whose centres are in it. A centre on a top or left edge is in,
 * and one on a bottom or right edge is out. */
#ifndef MAPC_TILED_COVER_H
#define MAPC_TILED_COVER_H

#include "tiled.h"

enum {
    COVER_MAX_WORK = 1 << 26 /* Cells that all of a map's shapes may span. */
};

/* Takes (u, v) to (xx u + xy v + x, yx u + yy v + y). */
typedef struct Affine {
    double xx, xy, x, yx, yy, y;
} Affine;

typedef struct Cover {
    const TiledMap *map;
    GArray *cells;     /* uint32_t: the latest shape's, row by row. */
    GArray *crossings; /* Scratch. */
    double work;
    Diags *diags;
} Cover;

Cover cover_new(const TiledMap *map, Diags *diags);
void cover_clear(Cover *cover);

/* First `inner`, then `outer`. */
Affine affine_after(Affine outer, Affine inner);

/* From the map's pixels, moved by a layer's offset, to its cells. */
Affine cover_layer_space(const TiledMap *map, const TiledLayer *layer);
/* From an object's own pixels, which start at the top left of its box, to those around it. */
Affine cover_object_space(const TiledObject *object);
/* From the pixels of a tile's image to those of a box of that size, in which it is flipped. */
Affine cover_image_space(const TiledPicture *picture, uint32_t flips, double width, double height);

/* Whether it is a point, or a box of no size. */
bool cover_is_point(const TiledObject *object);

/* Counts cells against the limit. False once it is passed, with an error the first time. */
bool cover_spend(Cover *cover, double cells, Loc loc);
/* Fills `cells`. `space` leads from the object's own pixels to cells. */
void cover_shape(Cover *cover, const TiledObject *object, Affine space);
/* The cell that holds the middle of the object, or -1 off the map. */
int cover_middle(const Cover *cover, const TiledObject *object, Affine space);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cover, cover_clear)

#endif
