/* Finds the .tiled-project that applies to the maps of a folder. Threads may share a finder. */
#ifndef MAPC_TILED_PROJECT_FINDER_H
#define MAPC_TILED_PROJECT_FINDER_H

#include <glib.h>

typedef struct TiledProjectFinder TiledProjectFinder;

/* Its strings are interned paths. */
typedef struct TiledProjectFile {
    const char *path;
    GPtrArray *folders;           /* Those that it lists. */
    const char *automapping_file; /* Or NULL. */
} TiledProjectFile;

TiledProjectFinder *tiled_project_finder_new(void);
void tiled_project_finder_free(TiledProjectFinder *finder);

/* Has it look in one more folder, wherever that lies. Call this before any search. */
void tiled_project_finder_add(TiledProjectFinder *finder, const char *folder);

/* The nearest project that lists `folder` or one above it; else the nearest that lies in or above
 * `folder`; else NULL. */
const TiledProjectFile *tiled_project_find(TiledProjectFinder *finder, const char *folder);

#endif
