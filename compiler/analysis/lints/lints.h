/* The checks that need no search of the walkers' moves. Each adds its findings to a report. */
#ifndef MAPC_LINTS_H
#define MAPC_LINTS_H

#include "finding.h"
#include "reach.h"

/* Where a map's warps, cutscenes and links land. */
void check_warps(const MpPack *pack, const MpMap *map, MapReport *report);

/* Gives each warp to a misspelt map its "did you mean". */
void suggest_map_names(const MpPack *pack, Report *report);

/* What cannot be reached from the start, and the warps that lead away from it for good. The world
 * is that of a player with every ability. It reports on the maps that are `checked`. */
void check_reach(const Reach *reached, Report *report);

/* The slips of editing that leave each map sound by itself: see slips.h. Likewise. */
void check_slips(const Reach *reach, Report *report);

typedef enum TrapKind {
    TRAP_ON_THE_MAP, /* It has no way out. */
    TRAP_ACROSS_MAPS /* Its ways out lead nowhere. */
} TrapKind;

/* Reports the vertices of a reversed graph that are `trapped`. Those that touch a trap which the
 * report has already are added to it. */
void check_traps(const Graph *graph, const bool *trapped, TrapKind kind, MapReport *report);

/* By place: it lies beyond a one-way move on its map, which costs the player the rest of the game.
 * The caller frees it. */
bool *find_doomed_places(const WorldGraph *world);

void check_walkers(const Crowd *crowd, MapReport *report);
void check_tiles(const MpMap *map, MapReport *report);

#endif
