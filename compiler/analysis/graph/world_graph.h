/* Where a player with every ability can get to, across all maps. */
#ifndef MAPC_WORLD_GRAPH_H
#define MAPC_WORLD_GRAPH_H

#include "graph.h"

/* A way from one map to another: a warp, a connection, a cutscene or a script. */
typedef struct Crossing {
    uint32_t from, to; /* World vertices. A script that is tied to no cell is `from` the hub. */
    uint32_t map;
    uint32_t cell;   /* The one that it leaves from, or MP_NONE. */
    uint32_t object; /* Or MP_NONE. */
} Crossing;

/* The maps' graphs, end to end. Each is followed by a hub: a vertex that all of its own lead to. */
typedef struct WorldGraph {
    const MpPack *pack;
    MpMap *maps;
    Graph *graphs;
    uint32_t *first_vertex; /* By map, and one more. */
    GArray *crossings;      /* Crossing */
    GArray *starts;         /* uint32_t: world vertices. */
    GArray *unknown;        /* uint32_t: those with a warp to a map that is not loaded. */
} WorldGraph;

void world_graph_init(WorldGraph *world, const MpPack *pack, int jobs);
void world_graph_clear(WorldGraph *world);

/* MP_NONE if no entry leads there. */
uint32_t world_graph_vertex(const WorldGraph *world, uint32_t map, MpNode node);

uint32_t world_graph_map_of(const WorldGraph *world, uint32_t vertex);

/* By world vertex: whether it can be reached from `seeds`, or `backward` can reach one. It takes no
 * crossing to a vertex that `within` rules out, unless that is NULL. The caller frees it. */
bool *world_graph_flood(const WorldGraph *world, const GArray *seeds, bool backward,
                        const bool *within);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WorldGraph, world_graph_clear)

#endif
