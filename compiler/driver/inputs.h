/* The files that a game was read from. `world` may be NULL. */
#ifndef MAPC_INPUTS_H
#define MAPC_INPUTS_H

#include "project.h"
#include "world.h"

/* The paths of the settings, the sources, all that they name, and the folders searched (which end
 * in "/"). Sorted, each once, and interned. */
GPtrArray *inputs_list(const Project *project, const World *world);

#endif
