/* Whether unplaced walkers, the walkers that a partial state leaves out, could hold a cell against
 * all shuffling.
 *
 * They can only as a jam: a set of cells, each with an unplaced walker on it whose every move leads
 * to another of them. If there is no jam, some chain of moves from the cell ends on an empty one,
 * and everyone along it can shuffle up by one. That is what lets a crowd be decided. */
#ifndef MAPC_JAM_H
#define MAPC_JAM_H

#include "joint.h"

typedef struct JamFinder JamFinder;

typedef struct JamScene {
    const Joint *state; /* Who is placed, and so no unplaced walker. */
    uint32_t player;    /* A cell. */
    const uint32_t
        *closed; /* By cell: no unplaced walker is on, or may enter, those that hold `mark`. */
    uint32_t mark;
} JamScene;

JamFinder *jam_finder_new(const Crowd *crowd);
void jam_finder_free(JamFinder *finder);

/* False only if no jam can hold `cell`. Adds the cells that it looked at to `work`. */
bool jam_could_hold(JamFinder *finder, const JamScene *scene, uint32_t cell, uint64_t *work);

#endif
