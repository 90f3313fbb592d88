/* One entry point for each kind of source. Each reports every fault that it can, not the first. */
#ifndef MAPC_IMPORTERS_H
#define MAPC_IMPORTERS_H

#include "project.h"
#include "world.h"

/* Shares tilesets, templates and class defaults between maps, and between threads. */
typedef struct TiledImporter TiledImporter;

/* NULL after an error in the settings, which must outlive it. */
TiledImporter *tiled_importer_new(const Settings *settings, Diags *diags);
void tiled_importer_free(TiledImporter *importer);

/* NULL after errors; or with none, for a source that was only `found` and is no map. */
WorldMap *import_tiled_map(TiledImporter *importer, const Source *source, Diags *diags);
WorldMap *import_diagram(const Source *source, Diags *diags);

/* Appends a Source for each map that a .world lists. */
void import_tiled_world(TiledImporter *importer, const Source *source, GArray *maps, Diags *diags);

/* Takes out each Source that was `found` and is an export of another, with one note. */
void tiled_drop_exports(GArray *sources, Diags *diags);

/* Called once all maps are in: places and connects those of each .world, and says which
 * conventions were found. Maps kept from an earlier import are among them, without connections. */
void tiled_importer_finish(TiledImporter *importer, World *world, Diags *diags);

/* These add a whole game's maps, and put the files that they read in the world's inputs. */
void import_gen1(const Source *source, const Settings *settings, World *world, Diags *diags);
void import_ff4(const Source *source, const Settings *settings, World *world, Diags *diags);

#endif
