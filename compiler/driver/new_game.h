/* Puts the NPCs whom scripts show and hide where a new game has them, for routes and bots.
 *
 * A pack is made for the checks, which assume that every such walker is there and no other such
 * NPC. Their attribute "new_game" says which are "shown" at first. */
#ifndef MAPC_NEW_GAME_H
#define MAPC_NEW_GAME_H

#include "game.h"

/* Changes `game->pack`, leaving out those of the setting `gone`. False after an error. */
bool new_game_place_npcs(Game *game, Diags *diags);

#endif
