/* Tells a search which states show it something new.
 *
 * Among many actors, most states only combine positions that have each been tried. A state is novel
 * if one actor's place, or failing that one pair's, has not yet been met so near the goal. Taking
 * those first is best-first width search (Lipovetzky and Geffner, 2017). It changes only the order
 * of a search, so a chance collision in its table costs time at worst. */
#ifndef MAPC_NOVELTY_H
#define MAPC_NOVELTY_H

#include "joint.h"

typedef enum NoveltyRank {
    NOVEL_PLACE,
    NOVEL_PAIR,
    NOT_NOVEL
} NoveltyRank;

typedef struct Novelty Novelty;

/* The caller frees it with g_free. */
Novelty *novelty_new(void);

/* Begins another search. */
void novelty_forget(Novelty *novelty);

/* Ranks a state, and remembers it. */
NoveltyRank novelty_rank(Novelty *novelty, const Joint *state, uint32_t estimate);

#endif
