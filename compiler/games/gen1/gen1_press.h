/* What the two files of the `gen1` rules share. */
#ifndef MAPC_GEN1_PRESS_H
#define MAPC_GEN1_PRESS_H

#include "gen1_terrain.h"
#include "lowering.h"

/* The player's level on land. On water it is MP_AFLOAT. */
#define GEN1_ON_FOOT 1U

/* What stands on a cell, as 1 + an index; 0 for none. */
typedef struct Gen1CellEvents {
    uint16_t warp;    /* Among the objects: a warp or a hole. */
    uint16_t spinner; /* Among the spinners. */
} Gen1CellEvents;

typedef struct Gen1Lowering {
    Lowering *lowering;
    const WorldMap *map;
    const Gen1Terrain *gen1;
    Gen1CellEvents *cell_events; /* By cell. */
    GString *forced;             /* The steps that spinners have made in the press in hand. */
} Gen1Lowering;

/* Water that cannot also be walked on. */
static inline bool gen1_is_deep(const Gen1Cell *terrain)
{
    return (terrain->traits & (TRAIT_WATER | TRAIT_FREE)) == TRAIT_WATER;
}

/* The level after a step onto `spot`. */
static inline unsigned gen1_level_after(const Gen1Cell *terrain, unsigned level)
{
    bool afloat = gen1_is_deep(terrain) || (level == MP_AFLOAT && (terrain->traits & TRAIT_WATER));
    return afloat ? MP_AFLOAT : GEN1_ON_FOOT;
}

/* Adds the step or edge that a press makes from x, y, if it is not refused. */
void gen1_lower_press(const Gen1Lowering *rules, int x, int y, unsigned level, MpDir dir);

#endif
