/* An object's own picture, as it looks where it stands. */
#ifndef MAPC_SPRITE_H
#define MAPC_SPRITE_H

#include "map_view.h"

/* Adds the sprite of an object on the map to the view's marks. The view must have art. False after
 * an error. */
bool sprite_add(MapView *view, const WorldObject *object, Diags *diags);

#endif
