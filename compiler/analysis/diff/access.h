/* For each cell of a game: whether the player can get there, and with which abilities. */
#ifndef MAPC_ACCESS_H
#define MAPC_ACCESS_H

#include <glib.h>

#include "mappack.h"

/* Zeroed: not reached. */
typedef struct Access {
    bool reached;      /* With every ability. */
    bool is_free;      /* With none but those that the player always has. */
    MpAbilities needs; /* Those without which it is not. */
} Access;

typedef struct MapAccess {
    bool is_reached;
    /* By cell. For a map that is not reached but is led to, as if the player had come in: a script
     * most often opens such a way. */
    Access *cells;
} MapAccess;

/* A MapAccess for each map. The player never has the abilities of `without`. */
MapAccess *access_find(const MpPack *pack, MpPlayer player, MpAbilities without);
void access_free(MapAccess *maps, uint32_t count);

/* The access to a thing that either of two ways will do for. */
static inline Access access_either(Access a, Access b)
{
    if (!a.reached || !b.reached)
        return a.reached ? a : b;
    return (Access){true, a.is_free || b.is_free, a.needs & b.needs};
}

#endif
