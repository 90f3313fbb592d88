/* Searches all that can follow from some states, with a sweep at each. It branches only on one-way
 * and dangerous moves, and skips a state that has no more than one that it has swept. */
#ifndef MAPC_SEARCH_H
#define MAPC_SEARCH_H

#include "sweep.h"

typedef struct SearchState {
    uint32_t zone, situation;
    uint32_t parent;  /* MP_NONE for one that the search began with. */
    Link link;        /* From the parent, once that is swept. */
    uint32_t gains;   /* Where they are in `bits`. */
    uint32_t swept;   /* Likewise its gains after the sweep, then its `home`; or MP_NONE. */
    uint32_t earlier; /* Another that was swept in this situation, or MP_NONE. */
} SearchState;

/* Where a sweep of one of the states led. */
typedef struct SearchSpot {
    uint32_t state; /* MP_NONE if there is no such spot. */
    SweepSpot spot;
} SearchSpot;

typedef struct Search {
    Solver *solver;
    const bool *working, *forbidden; /* As in Play. Set them before the first state. */
    GArray *states;                  /* SearchState */
    GArray *bits;
    GArray *open;
    GHashTable *latest; /* From a situation to 1 + its latest swept state. */
    Sightings seen;
    SearchSpot won, stuck; /* The first of each. */
} Search;

void search_init(Search *search, Solver *solver);
void search_clear(Search *search);

void search_add(Search *search, uint32_t zone, uint32_t situation, const uint64_t *gains);
void search_add_starts(Search *search);

/* Adds the state that `play` is in; or on a map with boulders, each in which that can be left. */
void search_add_play(Search *search, const Play *play);

/* Sweeps the next state. False if there is none, or the budget is spent. */
bool search_step(Search *search, SweepEnd end);

/* Runs to the end, and adds the loot to the things that were seen. */
void search_finish(Search *search);

/* Runs until it knows whether the game can be won. Everything must be working and allowed. */
bool search_can_win(Search *search);

/* A swept state of that situation whose `home` has the zone, or MP_NONE. */
uint32_t search_find(const Search *search, uint32_t zone, uint32_t situation);

/* Loads a state into the solver as it was before its sweep. */
void search_load(const Search *search, uint32_t state);

static inline const SearchState *search_state(const Search *search, uint32_t state)
{
    return &g_array_index(search->states, SearchState, state);
}

static inline const uint64_t *search_home(const Search *search, uint32_t state)
{
    return &g_array_index(search->bits, uint64_t,
                          search_state(search, state)->swept + search->solver->gain_words);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

#endif
