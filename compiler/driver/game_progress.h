/* The stage that proves a game's progress, and turns the result into findings. */
#ifndef MAPC_GAME_PROGRESS_H
#define MAPC_GAME_PROGRESS_H

#include "game.h"

/* False after an error, unless the game has a start and a goal. */
bool game_progress_is_possible(const Game *game, Diags *diags);

/* If the game has a goal, sets the report's `progress` and adds its findings. Unless it is `asked`
 * for, it is left out where only a part of the game is loaded. */
void game_progress(Game *game, uint64_t budget, bool asked, Diags *diags);

#endif
