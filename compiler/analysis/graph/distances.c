/* Breadth-first searches of the whole graph. */
#include "distances.h"

#include <string.h>

#include "os.h"
#include "parallel.h"

enum {
    MOST_PARTS = 8,
    ROUND = 64, /* Moves that a search advances before its threads meet. */
    SHARE = 384 /* Vertices of its front that are worth a thread. */
};

static void forget_distances(void *distances, uint32_t first, uint32_t end)
{
    memset((uint32_t *)distances + first, 0xFF, (end - first) * sizeof(uint32_t)); /* MP_NONE */
}

static uint32_t *new_distances(const Graph *graph)
{
    uint32_t *distances = g_new(uint32_t, graph->limit), cells = graph->map->cell_count;
    os_will_fill(distances, cells * sizeof *distances);
    parallel_slices(cells, forget_distances, distances);
    for (uint32_t vertex = cells; vertex < graph->limit; vertex++)
        if (graph_reaches(graph, vertex)) /* Few are, and the rest then take no memory. */
            distances[vertex] = MP_NONE;
    return distances;
}

/* ---- Backwards ---- */

/* The vertices that a search has met last. */
typedef struct Front {
    const Graph *graph;
    uint32_t *distances;
    uint32_t *vertices; /* With room for all of the graph's. A large map uses little of it. */
    uint32_t count;
    uint32_t distance; /* Of each of them. */
} Front;

static Front front_new(const Graph *graph, uint32_t *distances, uint32_t distance)
{
    return (Front){graph, distances, g_new(uint32_t, graph->count), 0, distance};
}

/* False if it is no more than `distance` already. */
static inline bool shorten(uint32_t *known, uint32_t distance, bool is_shared)
{
    if (!is_shared) {
        if (*known <= distance)
            return false;
        *known = distance;
        return true;
    }
    for (uint32_t old; (old = g_atomic_int_get(known)) > distance;)
        if (g_atomic_int_compare_and_exchange(known, old, distance))
            return true;
    return false;
}

__attribute__((always_inline)) static inline void advance_a_round(Front *front, bool is_shared)
{
    uint32_t *vertices = front->vertices, *distances = front->distances;
    uint32_t head = 0, tail = front->count, distance = front->distance;
    while (distance++ < front->distance + ROUND && head < tail)
        for (uint32_t end = tail; head < end; head++)
            for (Arcs in = graph_arcs_to(front->graph, vertices[head]); arcs_next(&in);)
                if (shorten(&distances[in.arc.from], distance, is_shared))
                    vertices[tail++] = in.arc.from;
    front->count = tail - head;
    front->distance += ROUND;
    memmove(vertices, vertices + head, front->count * sizeof *vertices);
}

static void advance_part(void *parts, size_t index, Diags *diags G_GNUC_UNUSED)
{
    advance_a_round((Front *)parts + index, true);
}

/* Each part of the front goes on as if it were alone. Where two meet, the nearer corrects the
 * other, so the distances are the same in any order. Neighbours in a front mostly lie side by side,
 * which keeps that rare, and keeps a part within the processor's cache. */
static void advance_in_parts(Front *front)
{
    uint32_t count = MIN(front->count / SHARE, MOST_PARTS);
    Front parts[MOST_PARTS];
    for (uint32_t i = 0, first = 0; i < count; first += parts[i++].count) {
        parts[i] = front_new(front->graph, front->distances, front->distance);
        parts[i].count = (front->count - first) / (count - i);
        memcpy(parts[i].vertices, front->vertices + first, parts[i].count * sizeof(uint32_t));
    }
    parallel_nested(count, advance_part, parts, NULL);
    front->count = 0;
    front->distance += ROUND;
    for (uint32_t i = 0; i < count; front->count += parts[i++].count) {
        memcpy(front->vertices + front->count, parts[i].vertices,
               parts[i].count * sizeof(uint32_t));
        g_free(parts[i].vertices);
    }
}

/* Frees the front, and returns its distances. */
static uint32_t *spread_backwards(Front *front)
{
    while (front->count > 0) {
        if (front->count < 2 * SHARE)
            advance_a_round(front, false);
        else
            advance_in_parts(front);
    }
    g_free(front->vertices);
    return front->distances;
}

uint32_t *distances_to_ways_out(const Graph *graph, const GArray *ways_out)
{
    Front front = front_new(graph, new_distances(graph), 1);
    for (uint32_t i = 0; i < graph->listed_count; i++) {
        const ListedArc *listed = &graph->listed[i];
        if (listed->arc.leaves && nodes_contain(ways_out, listed->move.to) &&
            shorten(&front.distances[listed->arc.from], 1, false))
            front.vertices[front.count++] = listed->arc.from;
    }
    return spread_backwards(&front);
}

uint32_t *distances_to(const Graph *graph, uint32_t goal)
{
    Front front = front_new(graph, new_distances(graph), 0);
    front.distances[front.vertices[front.count++] = goal] = 0;
    return spread_backwards(&front);
}

/* ---- The rest ---- */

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
