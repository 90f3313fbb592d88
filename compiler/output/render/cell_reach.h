/* How each cell of a map can be reached from the map's entries, for the pictures that show it. */
#ifndef MAPC_CELL_REACH_H
#define MAPC_CELL_REACH_H

#include "mappack.h"

typedef enum CellReach {
    REACH_NEVER,
    REACH_GATED, /* Only with an ability that the player lacks. */
    REACH_PASSES,
    REACH_STANDS
} CellReach;

/* Fills two zeroed bytes for each cell: its CellReach, and a bit for each level that the player can
 * be on there. `levels` may be NULL. */
void cell_reach_find(const MpMap *map, const MpPlayer *player, uint8_t *reach, uint8_t *levels);

/* Whether a cell looks like floor, but no ability takes the player there from any entry. */
bool cell_reach_is_filler(const MpMap *map, const uint8_t *reach, uint32_t cell);

#endif
