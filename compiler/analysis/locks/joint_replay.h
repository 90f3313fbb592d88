/* Plays moves with every walker present. */
#ifndef MAPC_JOINT_REPLAY_H
#define MAPC_JOINT_REPLAY_H

#include "finding.h"
#include "joint_search.h"

typedef struct JointReplay {
    const Crowd *crowd;
    uint32_t end;        /* The caller's: the vertex that the moves are meant to end on. */
    uint32_t *positions; /* By walker. MP_NONE for one that is absent. */
    uint32_t *steps;     /* By walker: of its patrol. */
    uint32_t stopper;    /* The last walker to stop a slide, or MP_NONE. */
    uint32_t *occupants; /* By cell: how many walkers are on it. */
    GArray *moved;       /* uint32_t: the walkers that are not at home, some more than once. */
} JointReplay;

void joint_replay_init(JointReplay *replay, const Crowd *crowd);
void joint_replay_clear(JointReplay *replay);

/* Plays `moves` (JointMove) from the vertex `entry`, with everyone at home to begin. If they fail,
 * the witness has no steps, and it returns the cell of the walker in the way or MP_NONE. */
uint32_t joint_replay_run(JointReplay *replay, uint32_t entry, const GArray *moves,
                          Witness *witness);

void joint_replay_send_home(const JointReplay *replay);

/* MP_NONE if there is none. */
uint32_t joint_replay_walker_on(const JointReplay *replay, uint32_t cell);

/* Finds a different member of its class on each cell of `state`. False if there is none. */
bool joint_replay_identify(const JointReplay *replay, const Joint *state, uint32_t *walkers);

#endif
