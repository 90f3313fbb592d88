/* How many moves apart things are in the player's graph. Each function returns an array by vertex,
 * which the caller frees. It says nothing of a vertex that is not reached. */
#ifndef MAPC_DISTANCES_H
#define MAPC_DISTANCES_H

#include "graph.h"

/* To a way out that leaves from one of `ways_out` (MpNode, ascending), or with NULL to any. It is
 * at least 1, and MP_NONE in a trap. */
uint32_t *distances_to_ways_out(const Graph *graph, const GArray *ways_out);

/* To `goal`, or MP_NONE. */
uint32_t *distances_to(const Graph *graph, uint32_t goal);

/* From the nearest entry. */
uint32_t *distances_from_entries(const Graph *graph);

/* Whether the vertex is reached, and has no distance. It has room for any graph of the map. */
bool *distances_lacking(const Graph *graph, const uint32_t *distances);

#endif
