/* One map in the pack's terms, and what a rule file uses to fill it.
 *
 * lowering_run copies the cells and objects, calls the map's rule set for the moves, and then works
 * out the walkers. A rule set fills each cell's `steps`, `walks` and MP_CELL_GROUND, may change its
 * `levels`, and adds the edges. */
#ifndef MAPC_LOWERING_H
#define MAPC_LOWERING_H

#include "game_module.h"
#include "linker.h"
#include "string_table.h"

struct Lowering {
    const Linker *linker;
    const WorldMap *source;
    uint32_t index;

    MpMapHeader header; /* Its strings are in `strings`; its ranges are not filled. */
    StringTable strings;
    MpCell *cells;
    GArray *objects; /* MpObject, one for each of the source's, with destinations resolved. */
    GArray *edges, *entries, *walkers, *territories, *masks, *connections, *attributes, *encounters;
};

/* Lowers `source` as map `index` of the linker's world, which it is, or an edited copy of. Entries
 * are left empty, since they depend on every other map. `cells` is the caller's, and is filled. */
void lowering_run(Lowering *lowering, const Linker *linker, uint32_t index, const WorldMap *source,
                  MpCell *cells);
void lowering_clear(Lowering *lowering);

/* The map as the runtime and the analyses see it. It lasts until the lowering changes. */
MpMap lowering_view(const Lowering *lowering);

/* ---- For rule files ---- */

void lowering_add_walkers(Lowering *lowering);

static inline const MpObject *lowering_object(const Lowering *lowering, uint32_t index)
{
    return &g_array_index(lowering->objects, MpObject, index);
}

/* A `levels` byte that keeps the level, and one that always gives `level`. */
enum {
    LEVELS_KEPT = 0 | 1 << 2 | 2 << 4 | 3 << 6
};

static inline uint8_t levels_always(unsigned level)
{
    return (uint8_t)(level * 0x55);
}

/* An edge that so far goes nowhere. */
MpEdge lowering_edge(MpEdgeKind kind, MpNode from, MpDir dir);

/* Makes `edge` the warp or return of an object. It lands on the level of the cell there: 1 on a
 * bridge. An impossible destination leaves it leading outside; an obstacle makes it MP_EDGE_BAD. */
void lowering_aim(const Lowering *lowering, MpEdge *edge, uint32_t object);

/* Adds an edge, in any order. Those that share a press keep the order in which they were added. */
void lowering_add_edge(Lowering *lowering, const MpEdge *edge);

/* The neighbour that lies at x, y, which are off the map on `side` alone; and the cell in it. */
bool lowering_beyond(const Lowering *lowering, MpDir side, int x, int y, uint32_t *map,
                     uint32_t *cell);

/* Whether a stationary NPC that is not removable stands on that cell of any map. */
bool lowering_npc_blocks(const WorldMap *map, uint32_t cell);

#endif
