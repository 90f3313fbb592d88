/* What stands on a map's cells: objects, sprites and findings. */
#ifndef MAPC_MAP_MARKS_H
#define MAPC_MAP_MARKS_H

#include "map_view.h"

enum {
    MARKS_MAX_NUMBERED = 9 /* The findings of a map that are numbered and acted out. */
};

/* Marks the map's objects and findings. False after an error. */
bool map_marks_add(MapView *view, Diags *diags);

/* The findings of a view's map, or NULL if it was not checked. */
const GArray *map_marks_findings(const MapView *view);

bool map_marks_has_error(const RenderContext *render, uint32_t map);

#endif
