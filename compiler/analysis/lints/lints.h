/* The checks that need no search of the walkers' moves. Each adds its findings to a report. */
#ifndef MAPC_LINTS_H
#define MAPC_LINTS_H

#include "crowd.h"
#include "finding.h"

/* Where a map's warps, cutscenes and links land. */
void check_warps(const MpPack *pack, const MpMap *map, MapReport *report);

/* What cannot be reached from the start, and the warps that lead away from it for good. It looks at
 * the whole world, and reports on the maps that are `checked`. */
void check_reach(const MpPack *pack, int jobs, Report *report);

/* The graph is reversed, and `exits` is its graph_exit_distances. */
void check_traps(const Graph *graph, const uint32_t *exits, MapReport *report);

void check_walkers(const Crowd *crowd, MapReport *report);
void check_tiles(const MpMap *map, MapReport *report);

#endif
