/* Breadth-first searches of the whole graph. */
#include "distances.h"

#include <string.h>

#include "os.h"
#include "parallel.h"

static uint32_t *new_distances(const Graph *graph)
{
    uint32_t *distances = g_new(uint32_t, graph->limit), cells = graph->map->cell_count;
    os_will_fill(distances, cells * sizeof *distances);
    memset(distances, 0xFF, cells * sizeof *distances); /* MP_NONE */
    for (uint32_t vertex = cells; vertex < graph->limit; vertex++)
        if (graph_reaches(graph, vertex)) /* Few are, and the rest then take no memory. */
            distances[vertex] = MP_NONE;
    return distances;
}

/* Measures backwards from the first `count` of `front`, which are all at `distance`. It keeps only
 * the vertices at one distance and the next, so a large map uses little of `front`. */
static void spread_backwards(const Graph *graph, uint32_t *distances, uint32_t *front,
                             uint32_t count, uint32_t distance)
{
    while (count > 0) {
        uint32_t tail = count;
        distance++;
        for (uint32_t head = 0; head < count; head++) {
            for (Arcs in = graph_arcs_to(graph, front[head]); arcs_next(&in);) {
                if (distances[in.arc.from] == MP_NONE) {
                    distances[in.arc.from] = distance;
                    front[tail++] = in.arc.from;
                }
            }
        }
        memmove(front, front + count, (tail - count) * sizeof *front);
        count = tail - count;
    }
}

uint32_t *distances_to_ways_out(const Graph *graph, const GArray *ways_out)
{
    uint32_t *distances = new_distances(graph), count = 0;
    g_autofree uint32_t *front = g_new(uint32_t, graph->count);
    for (uint32_t i = 0; i < graph->listed_count; i++) {
        const ListedArc *listed = &graph->listed[i];
        if (listed->arc.leaves && distances[listed->arc.from] == MP_NONE &&
            nodes_contain(ways_out, listed->move.to))
            distances[front[count++] = listed->arc.from] = 1;
    }
    spread_backwards(graph, distances, front, count, 1);
    return distances;
}

uint32_t *distances_to(const Graph *graph, uint32_t goal)
{
    uint32_t *distances = new_distances(graph);
    g_autofree uint32_t *front = g_new(uint32_t, graph->count);
    distances[front[0] = goal] = 0;
    spread_backwards(graph, distances, front, 1, 0);
    return distances;
}

uint32_t *distances_from_entries(const Graph *graph)
{
    uint32_t *distances = new_distances(graph);
    for (uint32_t i = 0; i < graph->entry_count; i++)
        distances[graph->order[i]] = 0;
    for (uint32_t i = 0; i < graph->count; i++)
        for (Arcs out = graph_arcs_from(graph, graph->order[i]); arcs_next(&out);)
            if (!out.arc.leaves)
                distances[out.arc.to] = MIN(distances[out.arc.to], distances[out.arc.from] + 1);
    return distances;
}

typedef struct LackScan {
    const Graph *graph;
    const uint32_t *distances;
    bool *lacking;
} LackScan;

static void mark_lacking(void *context, uint32_t first, uint32_t end)
{
    const LackScan *scan = context;
    for (uint32_t vertex = first; vertex < end; vertex++)
        if (graph_reaches(scan->graph, vertex) && scan->distances[vertex] == MP_NONE)
            scan->lacking[vertex] = true;
}

bool *distances_lacking(const Graph *graph, const uint32_t *distances)
{
    LackScan scan = {graph, distances, g_new0(bool, (size_t)graph->map->cell_count *GRAPH_LEVELS)};
    parallel_slices(graph->limit, mark_lacking, &scan);
    return scan.lacking;
}
