/* The files that a game was read from. In both functions `world` may be NULL. */
#ifndef MAPC_INPUTS_H
#define MAPC_INPUTS_H

#include "project.h"
#include "world.h"

/* The paths of the settings, the sources, all that they name, and the folders searched (which end
 * in "/"). Sorted, each once, and interned. */
GPtrArray *inputs_list(const Project *project, const World *world);

/* False, after an error, if writing to `paths` would replace any of them but the baseline. */
bool inputs_survive(const Project *project, const World *world, const char *const *paths,
                    size_t count, Diags *diags);

#endif
