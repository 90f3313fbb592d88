/* What a map nearly says. Passing over it in silence would change what is proved. */
#ifndef MAPC_TILED_SLIPS_H
#define MAPC_TILED_SLIPS_H

#include "tiled_terms.h"
#include "world.h"

/* Warns of what an object seems to say, and does not. */
void slips_in_object(const TiledObject *object, Role role, const Terms *terms, Diags *diags);

/* Warns of each warp or exit that lies wholly on walls, where it can never be set off. */
void slips_in_walls(const WorldMap *map, Diags *diags);

#endif
