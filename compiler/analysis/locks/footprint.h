/* Which cells of a plan the walkers that it leaves out could spoil it from: those that it enters,
 * and from which they cannot always be shuffled away. */
#ifndef MAPC_FOOTPRINT_H
#define MAPC_FOOTPRINT_H

#include "joint_search.h"
#include "matching.h"

typedef struct Footprint Footprint;

Footprint *footprint_new(WalkerGroups *groups);
void footprint_free(Footprint *footprint);

/* Appends to `cells` (uint32_t) those that must be empty when `plan` (JointMove) begins in `state`.
 * `placed` has its walkers. Returns the number of cells that it looked at. */
uint64_t footprint_find(Footprint *footprint, const Joint *state, Matching *placed,
                        const GArray *plan, GArray *cells);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Footprint, footprint_free)

#endif
