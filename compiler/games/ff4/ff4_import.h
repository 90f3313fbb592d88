/* From a rip or ROM of Final Fantasy IV to its maps. */
#ifndef MAPC_FF4_IMPORT_H
#define MAPC_FF4_IMPORT_H

#include "ff4.h"
#include "project.h"

extern const RuleSet ff4_rules;

void import_ff4(const Source *source, const Settings *settings, World *world, Diags *diags);

/* Adds a warp or an event, whose cell is on the map and can fire. */
void ff4_add_trigger(WorldMap *map, const Ff4Tables *tables, const Ff4Trigger *trigger);

/* Adds the three world maps; or if the source lacks them, marks where their warps come in. `maps`
 * has the others by number, with NULL for one that is unused. */
void ff4_import_worlds(const Ff4Tables *tables, WorldMap **maps, World *world, Diags *diags);

#endif
