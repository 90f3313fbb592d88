/* The table of games. Only the driver sees it. */
#ifndef MAPC_GAMES_H
#define MAPC_GAMES_H

#include "game_module.h"

extern const GameModule *const all_games[];

#endif
