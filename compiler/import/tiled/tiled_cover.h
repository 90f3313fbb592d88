/* Which cells a shape covers: those whose centres are in it. A centre on a top or left edge is in,
 * and one on a bottom or right edge is out. */
#ifndef MAPC_TILED_COVER_H
#define MAPC_TILED_COVER_H

#include "tiled.h"
#include "world.h"

enum {
    COVER_MAX_WORK = 1 << 26 /* Cells that all of a map's shapes may span. */
};

/* Takes (u, v) to (xx u + xy v + x, yx u + yy v + y). */
typedef struct Affine {
    double xx, xy, x, yx, yy, y;
} Affine;

/* A step to the right or down, between two cells. */
typedef struct CoverStep {
    uint32_t from, to;
    MpDir dir;
} CoverStep;

typedef struct Cover {
    const TiledMap *map;
    GArray *cells;     /* uint32_t: the latest shape's, row by row. */
    GArray *steps;     /* CoverStep */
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
/* How far a tile layer's offset moves it: a cell takes the square that lies on its centre. */
WorldPoint cover_layer_shift(const TiledMap *map, const TiledLayer *layer);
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
/* After cover_shape: fills `steps` with those that cross the shape but have no end in it. */
void cover_steps(Cover *cover, const TiledObject *object, Affine space);
/* Fills `cells` with the nearest to a shape that is too thin to cover any, or just off the map. */
void cover_nearest(Cover *cover, const TiledObject *object, Affine space);
/* The box around `cells`, of which there must be one. */
WorldBox cover_box(const Cover *cover);

/* The points of a polygon or line; or the corners of any other shape's box. */
size_t cover_point_count(const TiledObject *object);
TiledPoint cover_point(const TiledObject *object, Affine space, size_t index);

/* The cell that holds a point, or -1 off the map. */
int cover_cell_of(const Cover *cover, TiledPoint point);
/* The cell that holds the middle of the object, or -1 off the map. */
int cover_middle(const Cover *cover, const TiledObject *object, Affine space);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cover, cover_clear)

#endif
