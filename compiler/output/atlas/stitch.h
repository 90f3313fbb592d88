/* Which maps lie together, by a .world or by their connections, and where. Lengths are in cells. */
#ifndef MAPC_STITCH_H
#define MAPC_STITCH_H

#include "canvas.h"
#include "mappack.h"

typedef struct PlacedMap {
    uint32_t map;
    Box box;
} PlacedMap;

/* The sets of two or more maps that lie together, each a GArray of PlacedMap that starts from 0,0.
 * Only the maps that `chosen` marks count; NULL means all. */
GPtrArray *stitch_maps(const MpPack *pack, const bool *chosen);

/* Where the map beyond one of `map`'s connections lies, from the corner of `map`. */
Box stitch_neighbour(const MpPack *pack, const MpMap *map, const MpConnection *connection);

/* The box around a set of placed maps, from 0,0. */
Box stitch_bounds(const GArray *placed_maps);

#endif
