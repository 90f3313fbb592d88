/* From the Tiled files among a project's sources to the maps that are the game's.
 *
 * A game's `import_files` opens them, imports them with its own reader of one map, and connects
 * them. Worlds, exported copies, automapping rules and projects are dealt with here. */
#ifndef MAPC_TILED_SOURCES_H
#define MAPC_TILED_SOURCES_H

#include "import.h"
#include "tiled.h"

typedef struct TiledSources {
    const Import *import;
    TiledCache *cache;
    GArray *maps;    /* Source, each file once. */
    GArray *exports; /* TiledExport */
    GArray *worlds;  /* TiledWorld */
} TiledSources;

/* Without `takes_found_worlds`, only a .world that the user named is read. */
TiledSources *tiled_sources_open(const Import *import, const GArray *files, bool takes_found_worlds,
                                 Diags *diags);
void tiled_sources_free(TiledSources *sources);

/* Adds each map to the world, as import_map_files does. */
void tiled_sources_import(const TiledSources *sources, ImportMapFile read, void *context,
                          Diags *diags);

/* Places the maps of each .world, and connects those that touch. */
void tiled_sources_connect(const TiledSources *sources, Diags *diags);

bool tiled_is_world(const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TiledSources, tiled_sources_free)

#endif
