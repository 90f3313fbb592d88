/* Local searches for the pin check. */
#include "bounded_bfs.h"

enum {
    LARGEST_WALLED_AREA = 2048
};

static bool is_destination(const MpCell *cell)
{
    return (cell->flags & MP_CELL_TRANSITION) || (cell->layer & MP_LAYER_SAVE);
}

static void mark_near_target(const Graph *graph, bool *near_target, uint32_t cell)
{
    for (uint32_t vertex = graph_first_vertex(graph, cell); vertex != MP_NONE;
         vertex = graph_next_vertex(graph, vertex))
        near_target[vertex] = true;
}

bool *bfs_near_targets(const Graph *graph)
{
    const MpMap *map = graph->map;
    bool *near_target = g_new0(bool, graph->limit);
    g_autoptr(GArray) targets =
        cells_with(map, MP_CELL_TREASURE | MP_CELL_TRANSITION, MP_LAYER_SAVE);
    for (guint i = 0; i < targets->len; i++) {
        uint32_t cell = g_array_index(targets, uint32_t, i);
        if (is_destination(&map->cells[cell]))
            mark_near_target(graph, near_target, cell);
        if (map->cells[cell].flags & MP_CELL_TREASURE)
            for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
                mark_near_target(graph, near_target, mp_cell_beside(map, cell, dir));
    }
    return near_target;
}

void bfs_init(BoundedBfs *bfs, const Graph *graph, const bool *near_target)
{
    *bfs = (BoundedBfs){.graph = graph,
                        .near_target = near_target,
                        .vertices = g_new0(BfsMark, graph->limit),
                        .targets = g_new0(BfsMark, graph->map->cell_count),
                        .reached = g_new(uint32_t, graph->count),
                        .met = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
}

void bfs_clear(BoundedBfs *bfs)
{
    g_free(bfs->vertices);
    g_free(bfs->targets);
    g_free(bfs->reached);
    g_array_unref(bfs->met);
}

static void begin(BoundedBfs *bfs)
{
    bfs->run++;
    bfs->reached_count = 0;
    g_array_set_size(bfs->met, 0);
}

static void meet(BoundedBfs *bfs, uint32_t cell, uint32_t distance)
{
    if (bfs->targets[cell].run != bfs->run) {
        bfs->targets[cell] = (BfsMark){bfs->run, distance};
        g_array_append_val(bfs->met, cell);
    }
}

static void meet_targets(BoundedBfs *bfs, uint32_t vertex, uint32_t distance)
{
    const MpMap *map = bfs->graph->map;
    uint32_t cell = graph_cell(bfs->graph, vertex);
    /* A walk to a cutscene ends by setting it off, not by crossing it the wrong way. */
    bool must_fire = distance > 0 && (map->cells[cell].flags & MP_CELL_CUTSCENE) &&
                     (map->cells[cell].flags & MP_CELL_TRANSITION);
    if (is_destination(&map->cells[cell]) && !must_fire)
        meet(bfs, cell, distance);
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        uint32_t beside = mp_cell_beside(map, cell, dir);
        if (beside != MP_NONE && (map->cells[beside].flags & MP_CELL_TREASURE))
            meet(bfs, beside, distance);
    }
}

static inline void reach(BoundedBfs *bfs, uint32_t vertex, uint32_t distance)
{
    if (bfs->vertices[vertex].run == bfs->run)
        return;
    bfs->vertices[vertex] = (BfsMark){bfs->run, distance};
    bfs->reached[bfs->reached_count++] = vertex;
    if (bfs->near_target[vertex])
        meet_targets(bfs, vertex, distance);
}

/* Follows the listed arcs of a vertex that a walker on `blocked` allows. */
static void follow_listed(BoundedBfs *bfs, uint32_t from, uint32_t blocked, uint32_t distance)
{
    const Graph *graph = bfs->graph;
    for (Arcs out = graph_arcs_from(graph, from); arcs_next(&out);) {
        if (graph_arc_needs(graph, out.arc, blocked))
            continue;
        if (!out.arc.leaves) {
            reach(bfs, out.arc.to, distance);
            continue;
        }
        uint32_t cell = mp_node_cell(graph_move(graph, out.arc).to);
        if (graph->map->cells[cell].flags & MP_CELL_TRANSITION)
            meet(bfs, cell, distance);
    }
}

/* The pin check spends most of its time here, so it reads the steps' bits itself. */
static inline void follow(BoundedBfs *bfs, uint32_t from, uint32_t blocked, uint32_t distance)
{
    const Graph *graph = bfs->graph;
    unsigned shape = graph->shapes[from];
    if (shape & SHAPE_LISTS_ARCS) {
        follow_listed(bfs, from, blocked, distance);
        return;
    }
    uint32_t to_walker = blocked == MP_NONE ? 0 : blocked - graph_cell(graph, from);
#pragma GCC unroll 4
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        if ((shape >> dir & 1) && graph->strides[dir] != to_walker)
            reach(bfs, from + graph->strides[dir], distance);
}

void bfs_run(BoundedBfs *bfs, const BfsQuery *query)
{
    const BoundedBfs *other = query->short_of;
    begin(bfs);
    reach(bfs, query->vertex, 0);
    for (uint32_t head = 0; head < bfs->reached_count; head++) {
        uint32_t from = bfs->reached[head], distance = bfs->vertices[from].distance;
        if (distance == query->radius || (query->until && query->until->run == bfs->run))
            break;
        if (!other || bfs_distance(other, other->vertices[from]) == MP_NONE)
            follow(bfs, from, query->blocked, distance + 1);
    }
}

/* Reaches every vertex from which one move could meet `target`, and perhaps a few more. */
static void surround(BoundedBfs *bfs, uint32_t target, uint32_t blocked)
{
    const Graph *graph = bfs->graph;
    for (unsigned way = 0; way <= 4; way++) {
        uint32_t cell = way < 4 ? mp_cell_beside(graph->map, target, (MpDir)way) : target;
        for (uint32_t vertex = cell == blocked ? MP_NONE : graph_first_vertex(graph, cell);
             vertex != MP_NONE; vertex = graph_next_vertex(graph, vertex))
            reach(bfs, vertex, 0);
    }
}

bool bfs_is_walled_in(BoundedBfs *bfs, uint32_t vertex, uint32_t blocked, uint32_t target)
{
    const Graph *graph = bfs->graph;
    if (graph->map->cells[target].flags & MP_CELL_TRANSITION)
        return false; /* Moves that leave are not among the graph's sources. */
    begin(bfs);
    surround(bfs, target, blocked);
    for (uint32_t head = 0; head < bfs->reached_count; head++) {
        uint32_t to = bfs->reached[head];
        if (to == vertex || head == LARGEST_WALLED_AREA)
            return false;
        for (Arcs in = graph_arcs_to(graph, to); arcs_next(&in);)
            if (graph_cell(graph, in.arc.from) != blocked)
                reach(bfs, in.arc.from, 0);
    }
    return true;
}
