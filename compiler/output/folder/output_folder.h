/* The output folder. Files are staged as they are made and replace the old ones only when the whole
 * build has succeeded, each in one step. Any number of builds may share a folder: they take turns
 * only to commit. Only what the manifest lists, and is still as it says, is replaced or deleted. */
#ifndef MAPC_OUTPUT_FOLDER_H
#define MAPC_OUTPUT_FOLDER_H

#include "diag.h"

typedef struct OutputFolder OutputFolder;

/* Makes the folder if need be, and clears what killed builds left in it. NULL after an error.
 * `sources` are the paths that the build was asked for, ended by NULL: it will delete only files
 * that were built from the same. */
OutputFolder *output_folder_open(const char *path, const char *const *sources, int jobs,
                                 Diags *diags);

/* Stages a file. If the one there has these bytes, it will keep its time. Any thread may call it.
 * `name` is relative to the folder, and `kind` is one of --emit's. */
bool output_folder_write(OutputFolder *folder, const char *kind, const char *name, GBytes *bytes,
                         Diags *diags);

/* Counts a file of an earlier build as made by this one. False if it is no longer there as it was
 * written. Any thread may call it. */
bool output_folder_keep(OutputFolder *folder, const char *name);

/* Finds what is in the staged files' places. It returns the paths of the files there that are not
 * mapc's own, or NULL after an error. The folder stays locked from here until it is closed. */
GPtrArray *output_folder_prepare(OutputFolder *folder, Diags *diags);

/* After that, puts the staged files in place. It deletes those of the kinds in `prune`, a list
 * ended by NULL, that an earlier build wrote and that this one did not. */
bool output_folder_commit(OutputFolder *folder, const char *const *prune, Diags *diags);

/* Drops whatever is still staged, and the folder too if it was made for nothing. */
void output_folder_close(OutputFolder *folder);

/* "folder/NAME.extension" for a map, with a name that cannot leave the folder and that no other
 * map's name gives. The caller frees it. */
char *output_map_file_name(const char *folder, const char *map_name, const char *extension);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OutputFolder, output_folder_close)

#endif
