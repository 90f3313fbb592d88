/* The vertices whose progress has to be proved. Most have a move towards a way out that no walker
 * can ever be in the way of, and need no proof. */
#ifndef MAPC_DOUBTFUL_H
#define MAPC_DOUBTFUL_H

#include "locks.h"

/* Those (uint32_t), or with `only_entries` the entries, in the graph's order. None is trapped. */
GArray *doubtful_vertices(const LockProblem *problem, bool only_entries);

#endif
