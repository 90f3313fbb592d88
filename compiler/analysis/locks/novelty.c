/* Keeps the best estimate met for each place and pair of places, in tables without keys. */
#include "novelty.h"

enum {
    PLACE_BITS = 14,
    PAIR_BITS = 18
};

/* Each slot holds how far below the greatest its best estimate is, so that 0 means unmet. */
struct Novelty {
    uint16_t places[1 << PLACE_BITS];
    uint16_t pairs[1 << PAIR_BITS];
};

Novelty *novelty_new(void)
{
    return g_new0(Novelty, 1);
}

static uint64_t mix(uint64_t value)
{
    return (value ^ value >> 29) * 0x9E3779B97F4A7C15U;
}

static bool improve(uint16_t *slot, uint16_t merit)
{
    bool better = merit > *slot;
    *slot = MAX(*slot, merit);
    return better;
}

NoveltyRank novelty_rank(Novelty *novelty, const Joint *state, uint32_t estimate)
{
    uint16_t merit = (uint16_t)(UINT16_MAX - MIN(estimate, UINT16_MAX - 1));
    uint64_t places[JOINT_MAX_WALKERS + 1];
    NoveltyRank rank = NOT_NOVEL;
    for (uint32_t i = 0; i <= state->count; i++) {
        places[i] = i < state->count
                        ? mix((uint64_t)state->steps[i] << 48 |
                              (uint64_t)(state->classes[i] + 1) << 32 | state->cells[i])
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
