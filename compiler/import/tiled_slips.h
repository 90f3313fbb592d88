/* Names that are nearly ours. Passing over one in silence would change what is proved. */
#ifndef MAPC_TILED_SLIPS_H
#define MAPC_TILED_SLIPS_H

#include "tiled_terms.h"

/* Warns of what an object seems to say, and does not. */
void slips_in_object(const TiledObject *object, Role role, const Terms *terms, Diags *diags);

#endif
