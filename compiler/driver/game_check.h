/* The stage between linking and emitting: runs the checks and sorts out what they found. */
#ifndef MAPC_GAME_CHECK_H
#define MAPC_GAME_CHECK_H

#include "game.h"
#include "parallel.h"

/* Zeroed: as the settings say. */
typedef struct CheckRequest {
    bool any_npc;     /* See CheckOptions. */
    uint64_t budget;  /* Likewise. */
    bool no_baseline; /* Report what the baseline holds too. */
    bool no_fixes;
    bool only_progress;  /* Leave out the checks of each map. */
    WorkCount *progress; /* Counts maps. */
} CheckRequest;

/* Fills `game->report` for the selected maps. The warnings that game_load left in `diags` move
 * there too. False after an error in the settings or baseline. */
bool game_check(Game *game, const CheckRequest *request, Diags *diags);

/* Whether a finding is at or above --fail-on. */
bool game_fails(const Game *game);

#endif
