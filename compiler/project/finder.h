/* Turns files, folders and patterns into a project's list of sources. */
#ifndef MAPC_FINDER_H
#define MAPC_FINDER_H

#include "settings.h"

typedef struct Finder Finder;

/* `settings` are those in force. `output` is the folder that this run writes to, or NULL. */
Finder *finder_new(Project *project, const SettingsFile *settings, const char *output,
                   Diags *diags);
void finder_free(Finder *finder);

/* Adds a file or folder that the user named at `loc` (zeroed: on the command line). */
void finder_add(Finder *finder, const char *path, Loc loc);

/* The settings file that `path` is, or that the folder `path` holds; or NULL. Interned. */
const char *finder_settings_at(const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Finder, finder_free)

#endif
