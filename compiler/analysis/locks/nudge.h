/* A second kind of progress: the player ends where they began, and a walker one step farther off.
 *
 * That cannot go on for ever, and whatever follows a dead state is dead. So if there is a lock,
 * there is one in which no walker can be nudged, and only such states need a plan. Five walkers
 * can stand in a long corridor in thousands of ways, but come to rest in only a few. */
#ifndef MAPC_NUDGE_H
#define MAPC_NUDGE_H

#include "joint_search.h"

typedef struct NudgeFinder NudgeFinder;

/* `exits` are as in LockProblem. */
NudgeFinder *nudge_finder_new(const WalkerGroups *groups, JointSearch *search,
                              const uint32_t *exits);
void nudge_finder_free(NudgeFinder *finder);

/* Looks for a placed walker that can step away while the player walks up to it and back. `cells`
 * (uint32_t) gets those that must be free of other walkers, the nearest first. */
bool nudge_find(NudgeFinder *finder, const Joint *state, GArray *cells);

#endif
