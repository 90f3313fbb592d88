/* What the engine's loop asks of its sprites. */
#ifndef MAPC_ENGINE_SPRITES_H
#define MAPC_ENGINE_SPRITES_H

#include "engine.h"

/* Puts the player down where the journey is, and every walker at home. */
void engine_place_sprites(Engine *engine);

/* One tick of a walk animation. */
void engine_animate(EngineSprite *sprite);

/* One pass of every walker. A step may begin only if `may_start`. */
void engine_move_walkers(Engine *engine, bool may_start);

/* Works out each sprite's image index and grass priority. */
void engine_draw_sprites(Engine *engine);

#endif
