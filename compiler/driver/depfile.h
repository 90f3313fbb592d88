/* The list of what a build read, in the syntax that Make and Ninja share. */
#ifndef MAPC_DEPFILE_H
#define MAPC_DEPFILE_H

#include "diag.h"

/* Writes a rule that makes `target` depend on `inputs`, in one step, unless it is there already. */
bool depfile_write(const char *path, const char *target, const GPtrArray *inputs, Diags *diags);

#endif
