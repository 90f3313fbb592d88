/* Turns the points of a patrol into its steps. */
#ifndef MAPC_PATROL_H
#define MAPC_PATROL_H

#include "world.h"

/* The steps as mp_patrol gives them, or "" if the NPC never moves. `map` has its `walks`, and the
 * NPC's home is on it. The caller frees them. */
char *patrol_steps(const MpMap *map, const WorldObject *npc);

#endif
