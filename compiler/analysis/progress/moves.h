/* Single moves for what a search found in zones and regions. */
#ifndef MAPC_MOVES_H
#define MAPC_MOVES_H

#include "search.h"

typedef struct Moves {
    uint32_t start;  /* A place. */
    GArray *presses; /* Press */
} Moves;

Moves *moves_new(uint32_t start);
void moves_free(Moves *moves);

/* Moves from a start to a spot of a search that began at the starts. They fetch all that its sweeps
 * did on the way, so they are seldom the fewest. */
Moves *moves_to(const Search *search, SearchSpot spot);

/* Starts `play` afresh and makes the first `count` moves, or fewer if the game is won. Gives how
 * many it made. It is our mistake if one is refused. */
guint moves_replay(const Moves *moves, guint count, const Zones *zones, Play *play);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Moves, moves_free)

#endif
