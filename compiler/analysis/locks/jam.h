/* Whether the walkers that a partial state leaves out could hold a cell against all shuffling.
 *
 * They can only as a jam: a set of cells, each with a walker on it whose every move leads to
 * another of them. If there is no jam, some chain of moves from the cell ends on an empty one, and
 * everyone along it can shuffle up by one. That is what lets a crowd be decided. */
#ifndef MAPC_JAM_H
#define MAPC_JAM_H

#include "matching.h"

typedef struct JamFinder JamFinder;

typedef struct JamScene {
    Matching *placed;      /* The walkers of the state. It is left as it was. */
    uint32_t player;       /* A cell. */
    const GArray *closed;  /* uint32_t: cells that no unplaced walker is on, or may enter. */
    const uint32_t *marks; /* By cell: `mark` for those. */
    uint32_t mark;
} JamScene;

JamFinder *jam_finder_new(WalkerGroups *groups);
void jam_finder_free(JamFinder *finder);

/* False only if no jam can hold `cell`. Adds the cells that it looked at to `work`. */
bool jam_could_hold(JamFinder *finder, const JamScene *scene, uint32_t cell, uint64_t *work);

#endif
