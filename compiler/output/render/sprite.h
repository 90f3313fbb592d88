/* An object's own picture, as it looks where it stands. */
#ifndef MAPC_SPRITE_H
#define MAPC_SPRITE_H

#include "map_view.h"

/* Draws the sprite of an object on a map with art, at the art's size. Its box is in pixels from
 * cell 0,0. `sprite` stays zeroed if none of it shows. False after an error. */
bool sprite_draw(Canvas *sprite, const RenderContext *render, const MpMap *map,
                 const WorldObject *object, Diags *diags);

/* Adds the sprite of an object on the map to the view's marks. The view must have art. False after
 * an error. */
bool sprite_add(MapView *view, const WorldObject *object, Diags *diags);

#endif
