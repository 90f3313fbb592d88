/* What the parts of a diff share: one map as it was and as it is. */
#ifndef MAPC_MAP_PAIR_H
#define MAPC_MAP_PAIR_H

#include "access.h"
#include "diff.h"

typedef struct MapVersion {
    const MpPack *pack;
    MpMap map; /* Its `header` is NULL where that version lacks the map. */
    const MapAccess *access;
} MapVersion;

typedef struct MapPair {
    MapVersion before, after;
    int dx, dy; /* How far everything moved, if the map was resized. */
} MapPair;

/* Where a cell of the old map now is, or MP_NONE. */
static inline uint32_t pair_cell_after(const MapPair *pair, uint32_t cell)
{
    const MpMap *old = &pair->before.map;
    return mp_cell_at(&pair->after.map, mp_cell_x(old, cell) + pair->dx,
                      mp_cell_y(old, cell) + pair->dy);
}

/* Where a cell of the new map was, or MP_NONE. */
static inline uint32_t pair_cell_before(const MapPair *pair, uint32_t cell)
{
    const MpMap *now = &pair->after.map;
    return mp_cell_at(&pair->before.map, mp_cell_x(now, cell) - pair->dx,
                      mp_cell_y(now, cell) - pair->dy);
}

/* Whether the ground on a cell of the new map differs from what was there. */
bool pair_ground_differs(const MapPair *pair, uint32_t cell);

/* Appends the PlaceChange of a map that one version or both have. */
void diff_places(const MapPair *pair, GArray *changes);

/* Appends a DiffCause for each edit that bears on movement, to a map that both have. */
void diff_edits(const MapPair *pair, GArray *edits);

#endif
