/* Runs the checks. Each adds its findings to a map's report. See docs/proof.md. */
#ifndef MAPC_CHECK_H
#define MAPC_CHECK_H

#include "finding.h"
#include "parallel.h"

typedef struct CheckOptions {
    const MpPack *pack;
    MpPlayer player;     /* With the abilities that it always has. */
    MpAbilities without; /* Those that it never has. The rest are tried both ways. */
    bool any_npc;    /* Look for pins of a supposed walker in each region, not of the real ones. */
    uint64_t budget; /* States for one search for soft-locks; 0 for the default. */
    WorkCount *progress; /* Counts the maps of check_game; or NULL. */
} CheckOptions;

/* Every check. It looks at the whole game, and reports on the maps that are `selected`. */
void check_game(const CheckOptions *options, const bool *selected, int jobs, Report *report);

/* Checks an edited map for traps, soft-locks, walkers and tiles, taking the rest of the game
 * to be as it was. `questions` are from the report of the original. */
void check_map(const MpMap *map, const CheckOptions *options, const GPtrArray *questions,
               MapReport *report);

#endif
