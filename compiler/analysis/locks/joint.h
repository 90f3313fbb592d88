/* A joint state: where the player and some of the walkers stand.
 *
 * Walkers that a state leaves out are absent. Since a walker only ever removes moves, whatever is
 * impossible without them is impossible with them too. (Ice is the exception: see JointQuery.) */
#ifndef MAPC_JOINT_H
#define MAPC_JOINT_H

#include "groups.h"

enum {
    JOINT_MAX_WALKERS = 15,
    JOINT_MAX_STEP = UINT16_MAX
};

/* The walkers are sorted by group, then cell, so that equal states have equal bytes. */
typedef struct Joint {
    uint32_t vertex; /* The graph's limit, once the player has left. */
    uint32_t count;
    uint32_t groups[JOINT_MAX_WALKERS]; /* Each walker is some member of its WalkerGroup. */
    uint32_t cells[JOINT_MAX_WALKERS];
    uint16_t steps[JOINT_MAX_WALKERS]; /* Of each patrol; 0 at home, and for other walkers. */
} Joint;

static inline bool joint_can_hold(const WalkerClass *walker_class)
{
    return !walker_class->patrol || walker_class->patrol->len <= JOINT_MAX_STEP;
}

/* False if it is full. */
bool joint_add(Joint *joint, uint32_t group, uint32_t cell);
bool joint_add_at_step(Joint *joint, uint32_t group, uint32_t cell, uint32_t step);
Joint joint_without(const Joint *joint, uint32_t index);
/* With walker `index` known to be of a part of its group. */
Joint joint_narrowed(const Joint *joint, uint32_t index, uint32_t group);
bool joint_has_walker_on(const Joint *joint, uint32_t cell);
uint32_t joint_count_of(const Joint *joint, uint32_t group);

/* A class that stops slides, with a member that `joint` leaves out and that can be on `cell`, or
 * MP_NONE. */
uint32_t joint_unplaced_stopper_on(const Joint *joint, const Crowd *crowd, uint32_t cell);

/* A set of Joint. Adding says whether it was new. */
GHashTable *joint_set_new(void);
bool joint_set_add(GHashTable *set, const Joint *joint);
bool joint_set_has(GHashTable *set, const Joint *joint);

#endif
