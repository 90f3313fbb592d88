/* Tests the vertices in memory order, which is several times faster on a large map, and only then
 * puts the few that fail in the graph's. */
#include "doubtful.h"

#include "parallel.h"

typedef struct DoubtScan {
    const LockProblem *problem;
    bool *is_doubtful; /* By vertex. */
} DoubtScan;

static bool is_clear_of_walkers(const Crowd *crowd, Arc arc)
{
    MpMove move = graph_move(crowd->graph, arc);
    for (uint32_t i = 0; i < move.needs_free; i++)
        if (crowd_can_be_on(crowd, mp_move_cell(crowd->map, &move, i)))
            return false;
    return !arc.stopped;
}

static inline bool is_sure_step(const LockProblem *problem, Arc step)
{
    const Crowd *crowd = problem->crowd;
    /* Where actors can overlap depends on the graph, and makes shuffling harder. */
    return !crowd_can_be_on(crowd, graph_cell(crowd->graph, step.to)) ||
           (!crowd->any_shared &&
            problem->sure_steps[graph_cell(crowd->graph, step.from)] >> step.dir & 1);
}

static inline bool progress_is_certain(const LockProblem *problem, uint32_t vertex)
{
    const Crowd *crowd = problem->crowd;
    for (Arcs out = graph_arcs_from(crowd->graph, vertex); arcs_next(&out);) {
        Arc arc = out.arc;
        if ((arc.leaves ||
             (problem->exits[arc.to] < problem->exits[vertex] && !problem->trapped[arc.to])) &&
            (arc.plain ? is_sure_step(problem, arc) : is_clear_of_walkers(crowd, arc)))
            return true;
    }
    return false;
}

static void scan_vertices(void *context, uint32_t first, uint32_t end)
{
    const DoubtScan *scan = context;
    const LockProblem *problem = scan->problem;
    for (uint32_t vertex = first; vertex < end; vertex++)
        if (graph_reaches(problem->crowd->graph, vertex) && !problem->trapped[vertex] &&
            !progress_is_certain(problem, vertex))
            scan->is_doubtful[vertex] = true;
}

static void list_in_order(const void *context, uint32_t first, uint32_t end, GArray *found)
{
    const DoubtScan *scan = context;
    const uint32_t *order = scan->problem->crowd->graph->order;
    for (uint32_t i = first; i < end; i++)
        if (scan->is_doubtful[order[i]])
            g_array_append_vals(found, &order[i], 1);
}

GArray *doubtful_vertices(const LockProblem *problem, bool only_entries)
{
    const Graph *graph = problem->crowd->graph;
    if (only_entries) {
        GArray *vertices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        for (uint32_t i = 0; i < graph->entry_count; i++)
            if (!problem->trapped[graph->order[i]])
                g_array_append_val(vertices, graph->order[i]);
        return vertices;
    }
    g_autofree bool *is_doubtful = g_new0(bool, graph->limit);
    DoubtScan scan = {problem, is_doubtful};
    parallel_slices(graph->limit, scan_vertices, &scan);
    return parallel_search(graph->count, list_in_order, &scan);
}
