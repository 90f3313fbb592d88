/* The output folder. Files are staged as they are made and replace the old ones only when the whole
 * build has succeeded, each in one step. */
#ifndef MAPC_OUTPUTS_H
#define MAPC_OUTPUTS_H

#include "emit.h"

typedef struct Outputs Outputs;

/* Makes the folder if need be, and waits for any other build of it. NULL after an error. */
Outputs *outputs_open(const char *folder, Diags *diags);

/* Stages a file, unless the one there has these bytes. Any thread may call it. `path` is relative
 * to the folder. */
bool outputs_write(Outputs *outputs, EmitKind kind, const char *path, const void *bytes,
                   size_t size, Diags *diags);

/* Counts a file of an earlier build as made by this one. False if it is no longer there. */
bool outputs_keep(Outputs *outputs, EmitKind kind, const char *path);

/* Puts the staged files in place. Then, for each bit EmitKind of `prune`, deletes the files of that
 * kind that an earlier build wrote and this one did not. */
bool outputs_commit(Outputs *outputs, unsigned prune, Diags *diags);

/* Drops whatever is still staged. */
void outputs_close(Outputs *outputs);

/* "folder/NAME.extension" for a map, with a name that cannot leave the folder and that no other
 * map's name gives. The caller frees it. */
char *outputs_map_path(const char *folder, const char *map_name, const char *extension);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outputs, outputs_close)

#endif
