/* Local searches for the pin check. */
#include "sweep.h"

enum {
    LARGEST_WALLED_AREA = 2048
};

static bool is_destination(const MpCell *cell)
{
    return (cell->flags & MP_CELL_TRANSITION) || (cell->layer & MP_LAYER_SAVE);
}

static void aim_at(const Graph *graph, bool *aims, uint32_t cell)
{
    for (uint32_t level = 0; level < 4 && cell != MP_NONE; level++)
        if (graph_vertex(graph, mp_node(cell, level)) != MP_NONE)
            aims[graph_vertex(graph, mp_node(cell, level))] = true;
}

bool *sweep_aims(const Graph *graph)
{
    const MpMap *map = graph->map;
    bool *aims = g_new0(bool, graph->count);
    for (uint32_t cell = 0; cell < map->cell_count; cell++) {
        if (is_destination(&map->cells[cell]))
            aim_at(graph, aims, cell);
        if (map->cells[cell].flags & MP_CELL_TREASURE)
            for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
                aim_at(graph, aims, mp_cell_beside(map, cell, dir));
    }
    return aims;
}

void sweep_init(Sweep *sweep, const Graph *graph, const bool *aims)
{
    *sweep = (Sweep){.graph = graph,
                     .aims = aims,
                     .vertices = g_new0(SweepMark, graph->count),
                     .targets = g_new0(SweepMark, graph->map->cell_count),
                     .reached = g_new(uint32_t, graph->count),
                     .met = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
}

void sweep_clear(Sweep *sweep)
{
    g_free(sweep->vertices);
    g_free(sweep->targets);
    g_free(sweep->reached);
    g_array_unref(sweep->met);
}

static void begin(Sweep *sweep)
{
    sweep->run++;
    sweep->reached_count = 0;
    g_array_set_size(sweep->met, 0);
}

static void meet(Sweep *sweep, uint32_t cell, uint32_t distance)
{
    if (sweep->targets[cell].run != sweep->run) {
        sweep->targets[cell] = (SweepMark){sweep->run, distance};
        g_array_append_val(sweep->met, cell);
    }
}

static void meet_targets(Sweep *sweep, uint32_t vertex, uint32_t distance)
{
    const MpMap *map = sweep->graph->map;
    uint32_t cell = graph_cell(sweep->graph, vertex);
    /* A walk to a cutscene ends by setting it off, not by crossing it the wrong way. */
    bool must_fire = distance > 0 && (map->cells[cell].flags & MP_CELL_CUTSCENE) &&
                     (map->cells[cell].flags & MP_CELL_TRANSITION);
    if (is_destination(&map->cells[cell]) && !must_fire)
        meet(sweep, cell, distance);
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        uint32_t beside = mp_cell_beside(map, cell, dir);
        if (beside != MP_NONE && (map->cells[beside].flags & MP_CELL_TREASURE))
            meet(sweep, beside, distance);
    }
}

static inline void reach(Sweep *sweep, uint32_t vertex, uint32_t distance)
{
    if (sweep->vertices[vertex].run == sweep->run)
        return;
    sweep->vertices[vertex] = (SweepMark){sweep->run, distance};
    sweep->reached[sweep->reached_count++] = vertex;
    if (sweep->aims[vertex])
        meet_targets(sweep, vertex, distance);
}

static void follow(Sweep *sweep, uint32_t vertex, const Arc *arc, uint32_t blocked,
                   uint32_t distance)
{
    const Graph *graph = sweep->graph;
    if (arc->plain ? graph_cell(graph, arc->to) == blocked
                   : blocked != MP_NONE && graph_arc_needs(graph, vertex, arc, blocked))
        return;
    if (!arc->leaves) {
        reach(sweep, arc->to, distance);
        return;
    }
    uint32_t cell = mp_node_cell(graph_move(graph, vertex, arc).to);
    if (graph->map->cells[cell].flags & MP_CELL_TRANSITION)
        meet(sweep, cell, distance);
}

void sweep_run(Sweep *sweep, uint32_t vertex, uint32_t blocked, uint32_t radius, uint32_t until)
{
    const Graph *graph = sweep->graph;
    begin(sweep);
    reach(sweep, vertex, 0);
    for (uint32_t head = 0; head < sweep->reached_count; head++) {
        uint32_t from = sweep->reached[head], distance = sweep->vertices[from].distance;
        if (distance == radius || (until != MP_NONE && sweep->targets[until].run == sweep->run))
            break;
        for (const Arc *arc = graph_arcs(graph, from); arc < graph_arcs(graph, from + 1); arc++)
            follow(sweep, from, arc, blocked, distance + 1);
    }
}

/* Reaches every vertex from which one move could meet `target`, and perhaps a few more. */
static void surround(Sweep *sweep, uint32_t target, uint32_t blocked)
{
    const Graph *graph = sweep->graph;
    for (unsigned way = 0; way <= 4; way++) {
        uint32_t cell = way < 4 ? mp_cell_beside(graph->map, target, (MpDir)way) : target;
        for (uint32_t level = 0; level < 4 && cell != MP_NONE && cell != blocked; level++)
            if (graph_vertex(graph, mp_node(cell, level)) != MP_NONE)
                reach(sweep, graph_vertex(graph, mp_node(cell, level)), 0);
    }
}

bool sweep_is_walled_in(Sweep *sweep, uint32_t vertex, uint32_t blocked, uint32_t target)
{
    const Graph *graph = sweep->graph;
    if (graph->map->cells[target].flags & MP_CELL_TRANSITION)
        return false; /* Moves that leave are not among the graph's sources. */
    begin(sweep);
    surround(sweep, target, blocked);
    for (uint32_t head = 0; head < sweep->reached_count; head++) {
        uint32_t to = sweep->reached[head];
        if (to == vertex || head == LARGEST_WALLED_AREA)
            return false;
        for (uint32_t i = graph->first_source[to]; i < graph->first_source[to + 1]; i++)
            if (graph_cell(graph, graph->sources[i]) != blocked)
                reach(sweep, graph->sources[i], 0);
    }
    return true;
}
