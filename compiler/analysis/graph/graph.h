/* The player's graph on one map: every node that can be reached from its entries, with no walker
 * present. Vertices are numbered in the order that a breadth-first search meets them. */
#ifndef MAPC_GRAPH_H
#define MAPC_GRAPH_H

#include <glib.h>

#include "mappack.h"

/* A move. Arcs that stay on the map form the graph proper. */
typedef struct Arc {
    uint32_t to;  /* A vertex; MP_NONE if it leaves the map. */
    uint16_t nth; /* Its place among the node's moves: see graph_move. */
    uint8_t dir;  /* MP_NO_DIR for a link. */
    bool leaves : 1;
    bool plain : 1; /* One step, which needs just the cell of `to` free. */
    /* A slide that a walker cuts short. `nth` is then how many cells come before the walker's. */
    bool stopped : 1;
} Arc;

typedef struct Graph {
    const MpMap *map;
    MpPlayer player;
    bool has_stops; /* Some arc is `stopped`. */
    uint32_t count;
    uint32_t entry_count; /* The first vertices are the entries. */
    MpNode *nodes;        /* By vertex. */
    uint32_t *vertices;   /* By node: 1 + its vertex, or 0. */
    uint32_t *first_arc;  /* By vertex, and one more. */
    Arc *arcs;
    uint32_t *first_source; /* By vertex, and one more. NULL until graph_reverse. */
    uint32_t *sources;      /* The vertices with an arc to it that stays on the map. */
} Graph;

/* Zeroed: the whole graph. The lists are of MpNode, ascending. */
typedef struct GraphOptions {
    const GArray *entries;  /* Begin at only these of the map's. */
    const GArray *ways_out; /* Leave the map from only these. */
    bool stops;             /* Add the slides that a walker can cut short, and what lies beyond. */
} GraphOptions;

/* Orders two MpNode. */
int compare_nodes(const void *a, const void *b);

/* Whether the player can begin on a cell. */
bool entry_is_on(const MpMap *map, uint32_t cell);

/* Takes the marked cells that touch `cell`, at any remove, out of `marks` (by cell), and returns
 * them (uint32_t) with `cell` first. */
GArray *connected_component(const MpMap *map, bool *marks, uint32_t cell);

/* `map` must outlive the graph. */
void graph_build(Graph *graph, const MpMap *map, const MpPlayer *player);
/* The same with options, and reversed. */
void graph_build_with(Graph *graph, const MpMap *map, const MpPlayer *player,
                      const GraphOptions *options);
/* Fills `first_source` and `sources`. */
void graph_reverse(Graph *graph);
void graph_clear(Graph *graph);

/* A node's vertex, or MP_NONE if the player cannot get there. */
static inline uint32_t graph_vertex(const Graph *graph, MpNode node)
{
    return graph->vertices[node] - 1;
}

static inline uint32_t graph_cell(const Graph *graph, uint32_t vertex)
{
    return mp_node_cell(graph->nodes[vertex]);
}

/* A vertex's first arc. Its arcs end where the next vertex's begin. */
static inline const Arc *graph_arcs(const Graph *graph, uint32_t vertex)
{
    return &graph->arcs[graph->first_arc[vertex]];
}

/* Whether the player can get to a cell on any level. */
bool graph_has_cell(const Graph *graph, uint32_t cell);

/* The lowest vertex on a cell, or MP_NONE. */
static inline uint32_t graph_first_vertex(const Graph *graph, uint32_t cell)
{
    const uint32_t *levels = &graph->vertices[mp_node(cell, 0)];
    return MIN(MIN(levels[0] - 1, levels[1] - 1), MIN(levels[2] - 1, levels[3] - 1));
}

/* All that an arc of `vertex` does. */
MpMove graph_move(const Graph *graph, uint32_t vertex, const Arc *arc);

/* The cell on which a `stopped` arc of `vertex` needs a walker. */
uint32_t graph_stopper_cell(const Graph *graph, uint32_t vertex, const Arc *arc);

/* Whether a walker on `cell` would refuse an arc of `vertex`. */
bool graph_arc_needs(const Graph *graph, uint32_t vertex, const Arc *arc, uint32_t cell);

/* Each vertex's number of moves to a way out, at least 1; MP_NONE in a trap. Needs graph_reverse.
 * The caller frees it. */
uint32_t *graph_exit_distances(const Graph *graph);

/* The same, to only the `ways_out` that leave from these MpNode, which ascend. */
uint32_t *graph_distances_to_ways_out(const Graph *graph, const GArray *ways_out);

/* Each vertex's number of moves to `goal`, or MP_NONE. Needs graph_reverse. The caller frees it. */
uint32_t *graph_distances_to(const Graph *graph, uint32_t goal);

/* Each vertex's number of moves from the nearest entry. The caller frees it. */
uint32_t *graph_entry_distances(const Graph *graph);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Graph, graph_clear)

#endif
