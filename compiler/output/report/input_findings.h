/* Turns the warnings that reading a game gave into findings, so that they are counted, can fail a
 * build, and can be accepted. A warning at town.tmx:14 becomes a finding of the map "town"; one in
 * a tileset that several maps share becomes one finding of no map. */
#ifndef MAPC_INPUT_FINDINGS_H
#define MAPC_INPUT_FINDINGS_H

#include "finding.h"
#include "world.h"

/* Call it once the maps have their verdicts: a map from which something was skipped is no longer
 * `safe`. Only maps that are `checked` get findings. `world` is NULL for a built pack. */
void input_findings_add(Report *report, const MpPack *pack, const World *world,
                        const Diags *warnings);

/* Adds one to a list. `map` is NULL for Report.general. */
void input_finding_add(MapReport *report, const MpMap *map, const Diag *warning);

#endif
