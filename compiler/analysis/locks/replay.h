/* Plays moves with every walker present. */
#ifndef MAPC_REPLAY_H
#define MAPC_REPLAY_H

#include "finding.h"
#include "joint_search.h"

typedef struct Replay {
    const Crowd *crowd;
    uint32_t end;        /* The caller's: the vertex that the moves are meant to end on. */
    uint32_t *positions; /* By walker. MP_NONE for one that is absent. */
    uint32_t *steps;     /* By walker: of its patrol. */
    uint32_t stopper;    /* The last walker to stop a slide, or MP_NONE. */
    uint32_t *occupants; /* By cell: how many walkers are on it. */
    GArray *moved;       /* uint32_t: the walkers that are not at home, some more than once. */
} Replay;

void replay_init(Replay *replay, const Crowd *crowd);
void replay_clear(Replay *replay);

/* Plays `moves` (JointMove) from the vertex `entry`, with everyone at home to begin. If they fail,
 * the witness has no steps, and it returns the cell of the walker in the way or MP_NONE. */
uint32_t replay_run(Replay *replay, uint32_t entry, const GArray *moves, Witness *witness);

void replay_send_home(const Replay *replay);

/* MP_NONE if there is none. */
uint32_t replay_walker_on(const Replay *replay, uint32_t cell);

/* Finds a different member of its class on each cell of `state`. False if there is none. */
bool replay_identify(const Replay *replay, const Joint *state, uint32_t *walkers);

#endif
