/* The work on one Tiled map that is the same for every game: a WorldMap of its size, its art, and
 * the limits. The game's own reader fills in the cells and objects. */
#ifndef MAPC_TILED_IMPORT_H
#define MAPC_TILED_IMPORT_H

#include "tiled_art.h"
#include "tiled_cover.h"
#include "tiled_sources.h"

typedef struct TiledImport {
    const TiledMap *source;
    WorldMap *map;
    Cover cover;
    bool too_many_objects; /* That has been reported. */
    Diags *diags;
} TiledImport;

typedef struct TiledGame {
    void (*read)(void *context, TiledImport *import);
    void *context;
} TiledGame;

/* Reads each map of `sources` with the game's reader, and adds it to the world. */
void tiled_import_maps(const TiledSources *sources, TiledGame game, Diags *diags);

/* One map that is in memory already, without its art. NULL after errors. */
WorldMap *tiled_import_map(const TiledMap *source, TiledGame game, Diags *diags);

/* Adds an object as world_map_add_object does; or NULL past the limit, with one error. */
WorldObject *tiled_add_object(TiledImport *import, MpObjectKind kind, int x, int y, Loc loc);

/* As world_map_ability, with an error past the limit. */
uint8_t tiled_ability(const TiledImport *import, const char *name, Loc loc);

/* The map that a stem, file name or path means. Interned. */
const char *tiled_map_name(const char *reference);

/* What TOP_WORLD and topWorld have in common: "topworld". The caller frees it. */
char *tiled_loose_name(const char *name);

#endif
