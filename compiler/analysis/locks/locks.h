/* Proves that walkers cannot shut the player in, or shows how they can. */
#ifndef MAPC_LOCKS_H
#define MAPC_LOCKS_H

#include "finding.h"
#include "joint_search.h"

typedef struct LockProblem {
    const Crowd *crowd;    /* Its graph has just the entries and the ways out that count. */
    const uint32_t *exits; /* Its distances_to_ways_out. */
    const bool *trapped;   /* By vertex: being stuck here is no fault of the walkers. */
    uint32_t lost;         /* The cell of a way out that counts; MP_NONE where all of them do. */
    uint64_t budget;       /* In states. */
    /* By cell, or NULL. Bit dir: whoever is in the way of that step can always be shuffled aside.
     * That holds in every graph of the map, so each search adds to it for the next. */
    uint8_t *sure_steps;
} LockProblem;

/* Reports the soft-locks that `report` lacks. False if it gave up, so that there may be more. */
bool check_soft_locks(const LockProblem *problem, MapReport *report);

/* Whether the player can get from the vertex `entry` to a way out, with every walker at home to
 * begin. */
JointResult locks_can_leave(const Crowd *crowd, const uint32_t *exits, uint32_t entry,
                            uint64_t budget);

#endif
