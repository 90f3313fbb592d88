/* The checks. Each adds its findings to a map's report. See docs/findings.md. */
#ifndef MAPC_CHECK_H
#define MAPC_CHECK_H

#include "crowd.h"
#include "finding.h"

typedef struct CheckOptions {
    MpPlayer player;
    MpAbilities without; /* Never tried, though a map asks for them. */
    bool any_npc;    /* Look for pins of a supposed walker in each region, not of the real ones. */
    uint64_t budget; /* States for one map's soft-lock search; 0 for the default. */
} CheckOptions;

/* All that depends on the map alone: traps, soft-locks, pins, walkers and tiles. */
void check_map(const MpMap *map, const CheckOptions *options, MapReport *report);

/* Where a map's warps, cutscenes and links land. */
void check_warps(const MpPack *pack, const MpMap *map, MapReport *report);

/* What cannot be reached from the start, and the warps that lead away from it for good. It looks at
 * the whole world, and reports on the maps that are `checked`. */
void check_reach(const MpPack *pack, int jobs, Report *report);

/* ---- The parts of check_map. The graph is reversed; `exits` is graph_exit_distances. ---- */

void check_traps(const Graph *graph, const uint32_t *exits, MapReport *report);
void check_soft_locks(const Crowd *crowd, const uint32_t *exits, uint64_t budget,
                      MapReport *report);
void check_pins(const Crowd *crowd, bool any_npc, MapReport *report);
void check_walkers(const Crowd *crowd, MapReport *report);

#endif
