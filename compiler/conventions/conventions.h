/* Reads Tiled maps by a table of rules: tiles and objects in, cells, doors and NPCs out.
 *
 * Each map is read on its own, on any thread. Where its doors land depends on the other maps, so
 * that is settled by conventions_finish. */
#ifndef MAPC_CONVENTIONS_H
#define MAPC_CONVENTIONS_H

#include "tiled_import.h"

typedef struct Conventions Conventions;

/* The rules of the import's settings and preset. NULL after errors in them. */
Conventions *conventions_new(const Import *import, Diags *diags);
void conventions_free(Conventions *conventions);

/* The reader that fills a map's properties, cells and objects. */
TiledGame conventions_reader(Conventions *conventions);

/* Once every map is in the world and connected: aims the doors, and says what was not read. */
void conventions_finish(Conventions *conventions, World *world, Diags *diags);

/* Objects of one class, name or layer, or uses of one property, that mean nothing to mapc. */
typedef struct Leftover {
    const char *key; /* A condition of a rule: "class", "name", "object_layer" or "has". */
    const char *text;
    size_t count;
    bool is_object;
} Leftover;

/* After conventions_finish: Leftover, the commonest first. */
GArray *conventions_leftovers(const Conventions *conventions, const World *world);

/* ---- For a game that reads cells and objects in its own way ---- */

/* Reads only `rules`, `group`, `music` and the like. */
void conventions_read_map_properties(Conventions *conventions, TiledImport *import);

/* Adds the finding codes in an object's `accept` to its attributes. */
void conventions_read_accepted(Conventions *conventions, const TiledImport *import,
                               const TiledTraits *traits, GArray **attributes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Conventions, conventions_free)

#endif
