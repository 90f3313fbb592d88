/* The output folder. Files are staged as they are made and replace the old ones only when the whole
 * build has succeeded, each in one step. Any number of builds may share a folder: they take turns
 * only to commit, and the last to commit wins. */
#ifndef MAPC_OUTPUTS_H
#define MAPC_OUTPUTS_H

#include "emit.h"

typedef struct Outputs Outputs;

/* Makes the folder if need be, and clears what killed builds left in it. NULL after an error. */
Outputs *outputs_open(const char *folder, Diags *diags);

/* Stages a file. If the one there has these bytes, it will keep its time. Any thread may call it.
 * `path` is relative to the folder. */
bool outputs_write(Outputs *outputs, EmitKind kind, const char *path, const void *bytes,
                   size_t size, Diags *diags);

/* Counts a file of an earlier build as made by this one. False if it is no longer there as it was
 * written. Any thread may call it. */
bool outputs_keep(Outputs *outputs, EmitKind kind, const char *path);

/* The files that a commit would replace, but for those that an earlier build wrote. */
GPtrArray *outputs_displaced(Outputs *outputs);

/* Puts the staged files in place and, for each bit EmitKind of `prune`, deletes the files of that
 * kind that an earlier build wrote, that this one did not, and that nobody has changed since. */
bool outputs_commit(Outputs *outputs, unsigned prune, Diags *diags);

/* Drops whatever is still staged, and the folder too if it was made for nothing. */
void outputs_close(Outputs *outputs);

/* "folder/NAME.extension" for a map, with a name that cannot leave the folder and that no other
 * map's name gives. The caller frees it. */
char *outputs_map_path(const char *folder, const char *map_name, const char *extension);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outputs, outputs_close)

#endif
