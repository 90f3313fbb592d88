/* How each cell of a map can be reached from the game's start, for the pictures that show it. */
#ifndef MAPC_CELL_REACH_H
#define MAPC_CELL_REACH_H

#include "finding.h"

typedef enum CellReach {
    REACH_NEVER,
    REACH_GATED, /* Only with an ability that the player lacks. */
    REACH_PASSES,
    REACH_STANDS
} CellReach;

/* Fills two zeroed bytes for each cell: its CellReach, and a bit for each level that the player can
 * be on there. `levels` may be NULL. It starts from the entries that the checks saw the player get
 * to, since two sealed strips on maps that touch are each the other's entry. */
void cell_reach_find(const MpMap *map, const Report *report, const MpPlayer *player, uint8_t *reach,
                     uint8_t *levels);

/* Whether a cell looks like floor, but no ability takes the player there. */
bool cell_reach_is_filler(const MpMap *map, const uint8_t *reach, uint32_t cell);

/* Of a map that the player never gets to, no part is more out of reach than another. */
bool cell_reach_has_any(const MpMap *map, const uint8_t *reach);

#endif
