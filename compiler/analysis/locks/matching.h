/* Whether there are walkers enough to go round: a different one for each of some places, where each
 * place takes only the members of certain groups. It is a bipartite matching, kept up to date by
 * augmenting paths as places are pushed and popped. */
#ifndef MAPC_MATCHING_H
#define MAPC_MATCHING_H

#include "joint.h"

enum {
    MATCHING_MAX_PLACES = 64,
    MATCHING_MAX_CHOICES = 8
};

typedef struct MatchedPlace {
    uint32_t choice_count;
    uint32_t choices[MATCHING_MAX_CHOICES]; /* Groups. */
    uint32_t chosen;                        /* A class. */
} MatchedPlace;

typedef struct Matching {
    const WalkerGroups *groups;
    uint32_t *spare; /* By class: how many of its members have no place. */
    uint32_t count;
    MatchedPlace places[MATCHING_MAX_PLACES];
} Matching;

void matching_init(Matching *matching, const WalkerGroups *groups);
void matching_clear(Matching *matching);

/* Makes the places those of a state's walkers. False if they cannot all be filled. */
bool matching_reset(Matching *matching, const Joint *state);

/* Adds a place for a member of any of `groups`, unless it cannot be filled. */
bool matching_push(Matching *matching, const uint32_t *groups, uint32_t count);
void matching_pop(Matching *matching);

#endif
