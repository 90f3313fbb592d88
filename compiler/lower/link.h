/* What can be known only once every map is lowered. */
#ifndef MAPC_LINK_H
#define MAPC_LINK_H

#include "lowering.h"

/* Fills each map's entries, sheet and MP_MAP_RETURNS. `maps` has one for each of the world's. */
void link_maps(Lowering *maps, uint32_t count);

/* The part of that which gives entries to the maps whose rules have `lands_by_edges`. */
void link_arrivals(Lowering *lowerings, uint32_t count);

#endif
