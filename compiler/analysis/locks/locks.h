/* Proves that walkers cannot shut the player in, or shows how they can. */
#ifndef MAPC_LOCKS_H
#define MAPC_LOCKS_H

#include "crowd.h"
#include "finding.h"

/* The crowd's graph is reversed, and `exits` is its graph_exit_distances. */
void check_soft_locks(const Crowd *crowd, const uint32_t *exits, uint64_t budget,
                      MapReport *report);

#endif
