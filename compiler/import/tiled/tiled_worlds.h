/* From the places that a .world gives its maps to the connections between them. */
#ifndef MAPC_TILED_WORLDS_H
#define MAPC_TILED_WORLDS_H

#include "diag.h"

typedef struct TiledWorld {
    const char *path;
    GArray *placements; /* TiledPlacement */
} TiledWorld;

/* `maps` has each WorldMap by the real path of its file. */
void tiled_world_connect(const TiledWorld *world, GHashTable *maps, Diags *diags);

#endif
