/* Which ways out of a map are a real escape.
 *
 * A door into a closet leaves the map, but gets the player nowhere. So for each transition in the
 * game that a map's walkers might cost the player, there is a question: counting only the ways out
 * that still lead to it, can the player always leave? Most maps need none, since all of their ways
 * out lead to the same places. */
#ifndef MAPC_QUESTIONS_H
#define MAPC_QUESTIONS_H

#include "world_graph.h"

/* Each list is of MpNode, ascending. */
typedef struct LockQuestion {
    MpAbilities abilities;
    GArray *entries; /* From which the transition can be taken. */
    GArray *open;    /* The ways out that lead to it despite the walkers, or out of the game. */
    GArray *wanted;  /* Those that would lead to it if there were no walkers. */
    MpNode lost;     /* One of `open` that leads to it, to name in a message. */
} LockQuestion;

/* An empty list of LockQuestion. */
GPtrArray *lock_questions_new(void);

/* Adds to each map's list, unless it is NULL, the questions that it lacks. `asked_for` has, by map,
 * the abilities that make a difference there. */
void lock_questions_add(const WorldGraph *world, MpAbilities abilities,
                        const MpAbilities *asked_for, GPtrArray *const *lists);

/* Adds the arcs from entries to the ways out that can be taken only once a walker has moved. False
 * if a search gave up, whose way out is then taken to be open. */
bool regions_add_escapes(Regions *regions, const Crowd *crowd, uint64_t budget);

#endif
