/* The regions of every map, for one set of abilities, joined by warps, connections and scripts. */
#ifndef MAPC_WORLD_GRAPH_H
#define MAPC_WORLD_GRAPH_H

#include "regions.h"

/* The first two places. Then come each map's: those of its Regions, and two hubs. */
enum {
    PLACE_OUTSIDE, /* Beyond the loaded maps. */
    PLACE_UNKNOWN, /* Where a bad warp was meant to lead, or a script will send one. */
    FIRST_MAP_PLACE
};

typedef struct WorldGraph {
    const MpPack *pack;
    const MpMap *maps;
    Regions *const *regions; /* By map. */
    uint32_t *first_place;   /* By map, and one more. */
    uint32_t count;
    GArray *arcs;   /* LabelledArc, with Passage bits. */
    GArray *starts; /* uint32_t: places. */
} WorldGraph;

/* `maps` and `regions` must outlive it. */
void world_graph_init(WorldGraph *world, const MpPack *pack, const MpMap *maps,
                      Regions *const *regions);
void world_graph_clear(WorldGraph *world);

/* The place of a map's entry, or MP_NONE. */
uint32_t world_graph_entry(const WorldGraph *world, uint32_t map, MpNode node);

/* The map that a place is on, which must be one. */
uint32_t world_graph_map_of(const WorldGraph *world, uint32_t place);

/* Appends the place of each of a map's entries to `places` (uint32_t). */
void world_graph_list_entries(const WorldGraph *world, uint32_t map, GArray *places);

/* By place: whether `seeds` (uint32_t) lead to it by arcs with any of `passages`, or `backward` it
 * to them. The caller frees it. */
bool *world_graph_flood(const WorldGraph *world, const GArray *seeds, unsigned passages,
                        bool backward);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WorldGraph, world_graph_clear)

#endif
