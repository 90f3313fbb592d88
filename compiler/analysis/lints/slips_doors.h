/* A door is one warp or several side by side, as on a mat. */
#ifndef MAPC_SLIPS_DOORS_H
#define MAPC_SLIPS_DOORS_H

#include "slips.h"

/* A warp, and its map. */
typedef struct MapWarp {
    const SlipMap *on;
    const MpObject *warp; /* NULL for none. */
} MapWarp;

static inline uint32_t index_of(MapWarp door)
{
    return (uint32_t)(door.warp - door.on->map->objects);
}

bool are_one_door(MapWarp a, MapWarp b);

/* Whether the player can take this warp, or another of the same door. `taken` is by object. */
bool is_door_taken(MapWarp door, const bool *taken);

#endif
