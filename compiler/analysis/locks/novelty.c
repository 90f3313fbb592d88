/* Keeps the best estimate met for each place and pair of places, in tables without keys. */
#include "novelty.h"

#include <string.h>

enum {
    PLACE_BITS = 13,
    PAIR_BITS = 16
};

/* Each slot holds how far below the greatest its best estimate is, below the number of the search.
 */
struct Novelty {
    uint32_t search;
    uint32_t places[1 << PLACE_BITS];
    uint32_t pairs[1 << PAIR_BITS];
};

Novelty *novelty_new(void)
{
    return g_new0(Novelty, 1);
}

void novelty_forget(Novelty *novelty)
{
    if (++novelty->search > UINT16_MAX)
        memset(novelty, 0, sizeof *novelty);
}

static uint64_t mix(uint64_t value)
{
    return (value ^ value >> 29) * 0x9E3779B97F4A7C15U;
}

static bool improve(uint32_t *slot, uint32_t merit)
{
    bool better = merit > *slot;
    *slot = MAX(*slot, merit);
    return better;
}

NoveltyRank novelty_rank(Novelty *novelty, const Joint *state, uint32_t estimate)
{
    uint32_t merit = novelty->search << 16 | (UINT16_MAX - MIN(estimate, UINT16_MAX - 1));
    uint64_t places[JOINT_MAX_WALKERS + 1];
    NoveltyRank rank = NOT_NOVEL;
    for (uint32_t i = 0; i <= state->count; i++) {
        places[i] = i < state->count ? mix((uint64_t)state->steps[i] << 48 |
                                           (uint64_t)(state->groups[i] + 1) << 32 | state->cells[i])
                                     : mix(state->vertex);
        if (improve(&novelty->places[places[i] >> (64 - PLACE_BITS)], merit))
            rank = NOVEL_PLACE;
        for (uint32_t j = 0; j < i; j++)
            if (improve(&novelty->pairs[mix(places[i] ^ places[j] >> 1) >> (64 - PAIR_BITS)],
                        merit))
                rank = MIN(rank, NOVEL_PAIR);
    }
    return rank;
}
