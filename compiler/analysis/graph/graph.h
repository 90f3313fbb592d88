/* The player's graph on one map: every node that can be reached from its entries, with no walker
 * present.
 *
 * A vertex is a node's number, and is the same in every graph of the map. A cell's usual level has
 * the cell's own number; its other three, as under a bridge, follow `cell_count` apart. Most
 * vertices have only plain steps to the numbers around them, which take a bit each. Only the arcs
 * of the rest are listed. So the graph of the largest map takes six bytes a cell. */
#ifndef MAPC_GRAPH_H
#define MAPC_GRAPH_H

#include <glib.h>

#include "cells.h"

/* A move. Arcs that stay on the map form the graph proper. */
typedef struct Arc {
    uint32_t from;
    uint32_t to;  /* MP_NONE if it leaves the map. */
    uint32_t way; /* Names it among the arcs of `from`: see graph_arc. */
    uint8_t dir;  /* MP_NO_DIR for a link. */
    bool leaves;
    bool plain;   /* One step, which needs just the cell of `to` free. */
    bool stopped; /* A slide that a walker cuts short. */
} Arc;

typedef struct ListedArc {
    Arc arc;
    MpMove move;
} ListedArc;

/* The bits of a vertex's shape. */
enum {
    SHAPE_STEPS = 15,        /* Bit dir: it has an unlisted step that way. */
    SHAPE_SOURCES_SHIFT = 4, /* Bit dir: its neighbour that way has one to it. */
    SHAPE_LEVEL_SHIFT = 8,
    SHAPE_REACHED = 1 << 10,
    SHAPE_ENTRY = 1 << 11,
    SHAPE_LISTS_ARCS = 1 << 12,   /* All of its own, so that it has no SHAPE_STEPS. */
    SHAPE_LISTS_SOURCES = 1 << 13 /* A listed arc leads to it. */
};

enum {
    GRAPH_LEVELS = MP_LAYER_LEVELS + 1,
    FIRST_LISTED_WAY = MP_RIGHT + 1 /* An unlisted step's `way` is its direction. */
};

/* A hash table of the listed arcs by one of their ends. Each chain is in the order of the list. */
typedef struct ArcIndex {
    uint32_t *heads, *next; /* By bucket, and by arc: an arc, or MP_NONE. */
    unsigned shift;
} ArcIndex;

typedef struct Graph {
    const MpMap *map;
    MpPlayer player;
    bool has_stops; /* Some arc is `stopped`. */
    uint32_t limit; /* Every vertex that is reached is below it. It is the size of an array. */
    uint32_t count; /* Of those that are reached. */
    uint32_t entry_count;
    uint32_t *order;  /* Those, as a breadth-first search meets them. The entries are first. */
    uint16_t *shapes; /* By vertex, reached or not. */
    uint32_t strides[MP_RIGHT + 1];
    ListedArc *listed; /* In the `order` of their vertices. */
    uint32_t listed_count;
    ArcIndex by_from, by_to;
} Graph;

/* Zeroed: the whole graph. The lists are of MpNode, ascending. */
typedef struct GraphOptions {
    const GArray *entries;  /* Begin at only these of the map's. */
    const GArray *ways_out; /* Leave the map from only these. */
    bool stops;             /* Add the slides that a walker can cut short, and what lies beyond. */
    const Graph *like;      /* Saves time: any graph of the same map and player. */
} GraphOptions;

/* `map` must outlive the graph. */
void graph_build(Graph *graph, const MpMap *map, const MpPlayer *player,
                 const GraphOptions *options);
void graph_clear(Graph *graph);

/* Frees `order` past the entries. It is most of a graph, and regions_new needs no more. */
void graph_trim_order(Graph *graph);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Graph, graph_clear)

/* ---- Vertices ---- */

static inline uint32_t usual_level(const MpCell *cell)
{
    return cell->levels >> 2 & MP_LAYER_LEVELS; /* As in mp_node_at. */
}

static inline uint32_t vertex_of(const MpMap *map, MpNode node)
{
    uint32_t cell = mp_node_cell(node);
    return cell + ((node - usual_level(&map->cells[cell])) & MP_LAYER_LEVELS) * map->cell_count;
}

static inline uint32_t vertex_cell(const MpMap *map, uint32_t vertex)
{
    return G_LIKELY(vertex < map->cell_count) ? vertex : vertex % map->cell_count;
}

static inline MpNode vertex_node(const MpMap *map, uint32_t vertex)
{
    uint32_t cell = vertex_cell(map, vertex), above = cell == vertex ? 0 : vertex / map->cell_count;
    return mp_node(cell, (usual_level(&map->cells[cell]) + above) & MP_LAYER_LEVELS);
}

static inline bool graph_reaches(const Graph *graph, uint32_t vertex)
{
    return graph->shapes[vertex] & SHAPE_REACHED;
}

static inline bool graph_is_entry(const Graph *graph, uint32_t vertex)
{
    return graph->shapes[vertex] & SHAPE_ENTRY;
}

/* A node's vertex, or MP_NONE if the player cannot get there. */
static inline uint32_t graph_vertex(const Graph *graph, MpNode node)
{
    uint32_t vertex = vertex_of(graph->map, node);
    return graph_reaches(graph, vertex) ? vertex : MP_NONE;
}

static inline uint32_t graph_cell(const Graph *graph, uint32_t vertex)
{
    return vertex_cell(graph->map, vertex);
}

static inline MpNode graph_node(const Graph *graph, uint32_t vertex)
{
    return mp_node(graph_cell(graph, vertex),
                   graph->shapes[vertex] >> SHAPE_LEVEL_SHIFT & MP_LAYER_LEVELS);
}

/* The lowest vertex on a cell that is reached, or MP_NONE. */
static inline uint32_t graph_first_vertex(const Graph *graph, uint32_t cell)
{
    for (uint32_t vertex = cell; vertex < graph->limit; vertex += graph->map->cell_count)
        if (graph_reaches(graph, vertex))
            return vertex;
    return MP_NONE;
}

/* The next on the same cell as `vertex`, or MP_NONE. */
static inline uint32_t graph_next_vertex(const Graph *graph, uint32_t vertex)
{
    return graph_first_vertex(graph, vertex + graph->map->cell_count);
}

/* ---- Arcs ---- */

/* A cursor: `for (Arcs out = graph_arcs_from(graph, vertex); arcs_next(&out);) use(&out.arc);` */
typedef struct Arcs {
    Arc arc; /* The current one. */
    const Graph *graph;
    uint32_t vertex;
    bool backward;
    unsigned steps;  /* Those that are left. */
    uint32_t listed; /* The next in its chain. */
} Arcs;

static inline uint32_t arc_index_bucket(const ArcIndex *index, uint32_t vertex)
{
    return vertex * 0x9E3779B1U >> index->shift;
}

/* In the order of mp_next_move, with each slide followed by those that stop short of it. */
static inline Arcs graph_arcs_from(const Graph *graph, uint32_t vertex)
{
    unsigned shape = graph->shapes[vertex];
    const ArcIndex *index = &graph->by_from;
    return (Arcs){.graph = graph,
                  .vertex = vertex,
                  .steps = shape & SHAPE_STEPS,
                  .listed = shape & SHAPE_LISTS_ARCS ? index->heads[arc_index_bucket(index, vertex)]
                                                     : MP_NONE};
}

static inline Arcs graph_arcs_to(const Graph *graph, uint32_t vertex)
{
    unsigned shape = graph->shapes[vertex];
    const ArcIndex *index = &graph->by_to;
    return (Arcs){.graph = graph,
                  .vertex = vertex,
                  .backward = true,
                  .steps = shape >> SHAPE_SOURCES_SHIFT & SHAPE_STEPS,
                  .listed = shape & SHAPE_LISTS_SOURCES
                                ? index->heads[arc_index_bucket(index, vertex)]
                                : MP_NONE};
}

static inline Arc graph_step(const Graph *graph, uint32_t from, MpDir dir)
{
    return (Arc){from, from + graph->strides[dir], dir, (uint8_t)dir, .plain = true};
}

__attribute__((always_inline)) static inline bool arcs_next(Arcs *arcs)
{
    const Graph *graph = arcs->graph;
    if (arcs->steps) {
        MpDir dir = (MpDir)__builtin_ctz(arcs->steps);
        uint32_t other = arcs->vertex + graph->strides[dir];
        arcs->steps &= arcs->steps - 1;
        arcs->arc = arcs->backward ? (Arc){other, arcs->vertex, mp_opposite(dir),
                                           (uint8_t)mp_opposite(dir), .plain = true}
                                   : graph_step(graph, arcs->vertex, dir);
        return true;
    }
    while (arcs->listed != MP_NONE) {
        const Arc *arc = &graph->listed[arcs->listed].arc;
        arcs->listed = (arcs->backward ? &graph->by_to : &graph->by_from)->next[arcs->listed];
        if ((arcs->backward ? arc->to : arc->from) == arcs->vertex) {
            arcs->arc = *arc;
            return true;
        }
    }
    return false;
}

static inline Arc graph_arc(const Graph *graph, uint32_t from, uint32_t way)
{
    return way < FIRST_LISTED_WAY ? graph_step(graph, from, (MpDir)way)
                                  : graph->listed[way - FIRST_LISTED_WAY].arc;
}

/* All that an arc does. */
static inline MpMove graph_move(const Graph *graph, Arc arc)
{
    if (arc.way >= FIRST_LISTED_WAY)
        return graph->listed[arc.way - FIRST_LISTED_WAY].move;
    return (MpMove){
        graph_node(graph, arc.from), graph_node(graph, arc.to), (MpDir)arc.dir, 1, 1, NULL};
}

/* Whether a walker on `cell` would refuse a listed arc. */
bool graph_listed_arc_needs(const Graph *graph, uint32_t way, uint32_t cell);

/* The same for any arc. */
static inline bool graph_arc_needs(const Graph *graph, Arc arc, uint32_t cell)
{
    return arc.plain ? graph_cell(graph, arc.to) == cell
                     : graph_listed_arc_needs(graph, arc.way, cell);
}

/* The cell on which a `stopped` arc needs a walker. */
uint32_t graph_stopper_cell(const Graph *graph, Arc arc);

/* How many arcs a vertex has. The first two are put in `first`. */
uint32_t graph_count_arcs(const Graph *graph, uint32_t vertex, Arc first[2]);

/* ---- Nodes and cells ---- */

/* Orders two MpNode. */
int compare_nodes(const void *a, const void *b);

/* Whether ascending `nodes` (MpNode) have `node`. NULL has every node. */
bool nodes_contain(const GArray *nodes, MpNode node);

/* Whether the player can begin on a cell. */
bool entry_is_on(const MpMap *map, uint32_t cell);

#endif
