/* Whether a joint state can come about with every walker present, and how. */
#ifndef MAPC_WITNESS_H
#define MAPC_WITNESS_H

#include "finding.h"
#include "joint_search.h"

typedef struct WitnessFinder WitnessFinder;

WitnessFinder *witness_finder_new(const Crowd *crowd, JointSearch *search);
void witness_finder_free(WitnessFinder *finder);

/* Looks for moves from an entry to a state that agrees with `goal`. When it finds them, it has
 * replayed them with everyone present; `walkers` then says who is on each of its cells. */
JointResult witness_find(WitnessFinder *finder, const Joint *goal, Witness *witness,
                         uint32_t walkers[JOINT_MAX_WALKERS]);

/* The last walker to stop a slide in the witness just found, and where it ends. MP_NONE if none. */
FindingActor witness_last_stopper(const WitnessFinder *finder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WitnessFinder, witness_finder_free)

#endif
