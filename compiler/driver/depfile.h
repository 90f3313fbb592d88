/* The list of what a build read, in the syntax that Make and Ninja share. */
#ifndef MAPC_DEPFILE_H
#define MAPC_DEPFILE_H

#include "diag.h"

/* Writes a rule that makes `target` depend on `inputs`, in one step, unless it is there already.
 * If the build `failed`, the rule also keeps the target from counting as up to date. */
bool depfile_write(const char *path, const char *target, const GPtrArray *inputs, bool failed,
                   Diags *diags);

/* Whether `text` has the form that depfile_write gives. */
bool depfile_has_form(const char *text);

#endif
