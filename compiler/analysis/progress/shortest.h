/* Shortens solutions and witnesses, by a search over single moves where the game is small enough.
 */
#ifndef MAPC_SHORTEST_H
#define MAPC_SHORTEST_H

#include "moves.h"

typedef enum ShortestTarget {
    SHORTEST_TO_WON,
    SHORTEST_TO_LOST
} ShortestTarget;

/* The fewest moves from a start to such a state; or NULL if the budget runs out first. */
Moves *shortest_find(Solver *solver, ShortestTarget target);

/* Cuts off the moves after the first lost state, as far as the budget lets that be known. */
void shortest_cut_witness(Solver *solver, Moves *witness);

/* False too if the budget runs out. */
bool shortest_is_lost(Solver *solver, const Play *play);

#endif
