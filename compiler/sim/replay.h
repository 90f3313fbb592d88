/* Plays a list of moves, such as a soft-lock's witness, in an engine that is `scripted`. */
#ifndef MAPC_REPLAY_H
#define MAPC_REPLAY_H

#include "engine.h"

/* Plays one actor's move to its end: the player's if `walker` is MP_NONE. False if the engine
 * refuses it, or the actor ends anywhere but on the cell of `to`. */
bool replay_move(Engine *engine, uint32_t walker, const char *presses, MpNode to);

#endif
