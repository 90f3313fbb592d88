/* The list of what a build read, in the syntax that Make and Ninja share. */
#ifndef MAPC_DEPFILE_H
#define MAPC_DEPFILE_H

#include "project.h"
#include "world.h"

/* The paths of the settings, the sources, all that they name, and the folders searched (which end
 * in "/"). Sorted, each once, and interned. `world` may be NULL. */
GPtrArray *depfile_inputs(const Project *project, const World *world);

/* Writes a rule that makes `target` depend on `inputs`, in one step, unless it is there already. */
bool depfile_write(const char *path, const char *target, const GPtrArray *inputs, Diags *diags);

#endif
