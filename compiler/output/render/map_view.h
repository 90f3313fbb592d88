/* One map at some size: its art or thumbnails, and what is marked on them. */
#ifndef MAPC_MAP_VIEW_H
#define MAPC_MAP_VIEW_H

#include "art.h"
#include "draw_list.h"
#include "emit.h"
#include "symbol.h"

/* What all the pictures of a build draw from. */
typedef struct RenderContext {
    const EmitInput *input;
    ImageCache *images;
    SymbolBitmaps *symbols;
} RenderContext;

typedef enum ViewDetail {
    DETAIL_OVERVIEW, /* Actors and findings, and little that would hide the art. */
    DETAIL_FULL
} ViewDetail;

/* What a cell shows beyond its own layer and flags. */
enum ViewNote {
    NOTE_TERRITORY = 1 << 0,
    NOTE_STUCK = 1 << 1,
    NOTE_WARNING = 1 << 2,
    NOTE_ERROR = 1 << 3,
    NOTE_FILLER = 1 << 4
};

typedef struct MapView {
    const RenderContext *render;
    MpMap map;
    const WorldMap *source; /* Or NULL. */
    ViewDetail detail;
    Zoom zoom; /* Pixels for cells. One of its two numbers is 1, the other a power of two. */
    int width, height;  /* In pixels. */
    Art *art;           /* Or NULL. */
    uint8_t *notes;     /* ViewNote, by cell. */
    DrawList *marks;    /* Over the cells. */
    GPtrArray *sprites; /* The bitmaps that `marks` borrows. */
    SymbolSet shown;    /* For a legend. */
} MapView;

/* The largest zoom, up to `cell_size` pixels a cell, at which `cells` take at most `room`. */
Zoom map_view_fit(int cell_size, int cells, int room);

/* A view with its cells, to which map_marks_add adds the rest. NULL after an error. */
MapView *map_view_new(const RenderContext *render, uint32_t map, Zoom zoom, ViewDetail detail,
                      Diags *diags);
void map_view_free(MapView *view);

/* The pixels of the cell at `x`, `y`: at least one. */
Box map_view_cell(const MapView *view, int x, int y);

/* A PicturePainter, whose subject is a MapView. */
void map_view_paint(const void *subject, const Canvas *canvas);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MapView, map_view_free)

#endif
