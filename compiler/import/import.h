/* From a project's sources to a world. */
#ifndef MAPC_IMPORT_H
#define MAPC_IMPORT_H

#include "project.h"
#include "world.h"

/* Reads every source, and reports every one that is broken. NULL after errors.
 *
 * `earlier` is NULL, or the world of an earlier import with the same settings. Its Tiled maps and
 * diagrams that read none of the `changed` files (a set of interned paths) are moved over instead
 * of being read again; it is then fit only to be freed. A failed import moves none. */
World *import_world(const Project *project, World *earlier, GHashTable *changed, int jobs,
                    Diags *diags);

/* Whether the game of the chosen preset is checked with every ability that its cells ask for. */
bool import_preset_holds_every_ability(const Settings *settings);

#endif
