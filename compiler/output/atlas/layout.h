/* Where each map lies in a picture of the whole world. Lengths are in cells. */
#ifndef MAPC_LAYOUT_H
#define MAPC_LAYOUT_H

#include <glib.h>

#include "mappack.h"

/* Maps that are shown together: those stitched by connections or a .world, or those of a group. */
typedef struct LayoutIsland {
    const char *title; /* The group's name, or NULL. */
    bool stitched;     /* Its maps touch; else there is room for a name above each. */
    int x, y, width, height;
} LayoutIsland;

typedef struct LayoutPlace {
    uint32_t island; /* MP_NONE for a map that was left out. */
    int x, y;        /* From the top left of the whole layout. */
    int name_width;  /* The room for its name. */
} LayoutPlace;

typedef struct Layout {
    int width, height;
    int title_height;    /* The room for an island's title. */
    GArray *islands;     /* LayoutIsland */
    LayoutPlace *places; /* By map. */
} Layout;

enum {
    LAYOUT_LETTERING = 8 /* Pixels of lettering to a cell, unless a caller says otherwise. */
};

/* Lays out every map. An island's box has room at its top for the title, if it has one. */
void layout_world(Layout *layout, const MpPack *pack);

/* Lays out the maps that `chosen` marks (NULL: all), leaving room for names that are written with
 * `lettering` of the font's pixels to a cell. */
void layout_maps(Layout *layout, const MpPack *pack, const bool *chosen, int lettering);

void layout_clear(Layout *layout);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)

#endif
