/* Solves each map with boulders or holes alone, once for each value of the variables that it reads.
 *
 * Boulders go home when the player leaves, so all that the rest of the world needs to know is by
 * which ways, and with which counts, the player can leave; and whether they can get stuck. As
 * Sokoban solvers do, it keeps the player's *region* and not their cell. */
#ifndef MAPC_PUZZLES_H
#define MAPC_PUZZLES_H

#include "roles.h"

/* What can come of being in a region. */
typedef struct PuzzleSummary {
    uint32_t region;
    GArray *outcomes; /* Ways of leaving, for puzzles_leave. */
    GArray *met;      /* The things that fire, are noted or are paid on the way. */
    GArray *places;   /* All that can be stood on. */
    uint32_t won;     /* A region in which the game is won, or MP_NONE. */
    uint32_t stuck;   /* One from which the player can neither leave nor win, or MP_NONE. */
    uint32_t search;  /* For the caller: the last search that looked at it. */
} PuzzleSummary;

/* A press at a place of a region. */
typedef struct PuzzleMove {
    uint32_t region, place;
    Press press;
    uint32_t to;      /* A region, or MP_NONE if it leaves the map. */
    uint32_t outcome; /* If it leaves. */
} PuzzleMove;

typedef struct Puzzles Puzzles;

Puzzles *puzzles_new(Zones *zones, const Roles *roles);
void puzzles_free(Puzzles *puzzles);

/* The region of a player who is on such a map. */
uint32_t puzzles_region(Puzzles *puzzles, const Play *play);

/* It uses `play`, whose `working` must be as when the region was found, and leaves it unchanged.
 * Past the budget the summary is incomplete. */
PuzzleSummary *puzzles_solve(Puzzles *puzzles, uint32_t region, Play *play);

/* Gives `play` the counts of an outcome of the map that `place` is on. Returns where it leads. */
uint32_t puzzles_leave(Puzzles *puzzles, uint32_t place, uint32_t outcome, Play *play);

/* The fewest PuzzleMove from a solved region to the region `to`; or if that is MP_NONE, to an
 * outcome. The caller frees them. */
GArray *puzzles_path(Puzzles *puzzles, uint32_t region, uint32_t to, uint32_t outcome);

bool puzzles_region_has(const Puzzles *puzzles, uint32_t region, uint32_t place);

#endif
