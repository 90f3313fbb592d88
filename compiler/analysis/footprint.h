/* Which cells of a plan the walkers that it leaves out could spoil it from.
 *
 * Only by standing on a cell that the plan enters can one spoil it, and not even then if it has
 * room to step away: if it can reach more cells than there are walkers to fill them, one of those
 * is empty, and everyone between can shuffle along by one. That is what lets a crowd be decided. */
#ifndef MAPC_FOOTPRINT_H
#define MAPC_FOOTPRINT_H

#include "joint.h"

typedef struct Footprint Footprint;

Footprint *footprint_new(const Crowd *crowd);
void footprint_free(Footprint *footprint);

/* Appends to `cells` (uint32_t) those that must be empty when `plan` (JointMove) begins in `state`.
 * Returns the number of cells that it looked at. */
uint64_t footprint_find(Footprint *footprint, const Joint *state, const GArray *plan,
                        GArray *cells);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Footprint, footprint_free)

#endif
