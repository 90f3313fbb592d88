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
    uint32_t island;
    int x, y; /* From the top left of the whole layout. */
} LayoutPlace;

typedef struct Layout {
    int width, height;
    GArray *islands;     /* LayoutIsland */
    LayoutPlace *places; /* By map. */
} Layout;

void layout_world(Layout *layout, const MpPack *pack);
void layout_clear(Layout *layout);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)

#endif
