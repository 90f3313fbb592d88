/* Joins the maps' graphs by their crossings, and floods the whole. */
#include "roam.h"

#include "parallel.h"

static void build_graph(void *context, size_t index, Diags *diags G_GNUC_UNUSED)
{
    Roam *roam = context;
    roam->maps[index] = mp_map(roam->pack, (uint32_t)index);
    graph_build(&roam->graphs[index], &roam->maps[index], &(MpPlayer){MP_ALL_ABILITIES, 0});
    graph_reverse(&roam->graphs[index]);
}

uint32_t roam_vertex(const Roam *roam, uint32_t map, MpNode node)
{
    uint32_t vertex =
        map == MP_NONE || node == MP_NONE ? MP_NONE : graph_vertex(&roam->graphs[map], node);
    return vertex == MP_NONE ? MP_NONE : roam->first_vertex[map] + vertex;
}

static uint32_t vertex_at(const Roam *roam, uint32_t map, int x, int y)
{
    return map == MP_NONE ? MP_NONE : roam_vertex(roam, map, mp_node_at(&roam->maps[map], x, y));
}

static void add_crossing(Roam *roam, Crossing crossing)
{
    if (crossing.from != MP_NONE && crossing.to != MP_NONE)
        g_array_append_val(roam->crossings, crossing);
}

static bool returns_to_the_cell(const MpMap *map)
{
    for (uint32_t i = 0; i < map->edge_count; i++)
        if (map->edges[i].kind == MP_EDGE_RETURN && map->edges[i].warp == 0)
            return true;
    return false;
}

static void add_move(Roam *roam, const MpMap *map, uint32_t from, const MpMove *move)
{
    const MpEdge *edge = move->edge;
    uint32_t cell = mp_node_cell(move->to);
    if (edge->kind == MP_EDGE_RETURN && edge->warp == 0)
        return; /* The warp that led in answers for it. */
    add_crossing(roam, (Crossing){from, roam_vertex(roam, edge->to_map, edge->to), map->index, cell,
                                  edge->object});
    /* Coming back leaves the player on the warp's cell, free to step off on any side. */
    if ((edge->flags & MP_EDGE_REMEMBERS) && edge->to_map != MP_NONE &&
        returns_to_the_cell(&roam->maps[edge->to_map]))
        add_crossing(roam, (Crossing){roam->first_vertex[edge->to_map + 1] - 1,
                                      roam_vertex(roam, map->index, move->to), edge->to_map,
                                      MP_NONE, MP_NONE});
    if (edge->object != MP_NONE && (map->objects[edge->object].flags & MP_OBJECT_OUTSIDE))
        g_array_append_val(roam->unknown, from);
}

static void add_crossings(Roam *roam, const MpMap *map)
{
    const Graph *graph = &roam->graphs[map->index];
    uint32_t first = roam->first_vertex[map->index], hub = first + graph->count;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        for (const Arc *arc = graph_arcs(graph, vertex); arc < graph_arcs(graph, vertex + 1);
             arc++) {
            if (!arc->leaves)
                continue;
            MpMove move = graph_move(graph, vertex, arc);
            add_move(roam, map, first + vertex, &move);
        }
    }
    for (uint32_t i = 0; i < map->object_count; i++) {
        const MpObject *object = &map->objects[i];
        uint32_t here = vertex_at(roam, map->index, object->x, object->y);
        uint32_t there = vertex_at(roam, object->to_map, object->to_x, object->to_y);
        if (object->kind == MP_OBJECT_START && here != MP_NONE)
            g_array_append_val(roam->starts, here);
        else if (object->kind == MP_OBJECT_SCRIPT)
            add_crossing(roam, (Crossing){hub, there, map->index, MP_NONE, i});
        else if (object->kind == MP_OBJECT_CUTSCENE && !(object->flags & MP_OBJECT_REPEATABLE))
            add_crossing(roam, (Crossing){here, there, map->index, MP_NONE, i});
    }
}

void roam_init(Roam *roam, const MpPack *pack, int jobs)
{
    *roam = (Roam){.pack = pack,
                   .maps = g_new(MpMap, pack->map_count),
                   .graphs = g_new(Graph, pack->map_count),
                   .first_vertex = g_new0(uint32_t, pack->map_count + 1),
                   .crossings = g_array_new(FALSE, FALSE, sizeof(Crossing)),
                   .starts = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                   .unknown = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    parallel_for(pack->map_count, jobs, build_graph, roam, NULL);
    for (uint32_t map = 0; map < pack->map_count; map++)
        roam->first_vertex[map + 1] = roam->first_vertex[map] + roam->graphs[map].count + 1;
    for (uint32_t map = 0; map < pack->map_count; map++)
        add_crossings(roam, &roam->maps[map]);
}

void roam_clear(Roam *roam)
{
    for (uint32_t map = 0; map < roam->pack->map_count; map++)
        graph_clear(&roam->graphs[map]);
    g_free(roam->maps);
    g_free(roam->graphs);
    g_free(roam->first_vertex);
    g_array_unref(roam->crossings);
    g_array_unref(roam->starts);
    g_array_unref(roam->unknown);
}

typedef struct Flood {
    bool *marks;
    uint32_t *queue,
        count; /* Breadth first, as vertices are numbered, to run through memory in order. */
} Flood;

static inline void mark(Flood *flood, uint32_t vertex)
{
    if (!flood->marks[vertex]) {
        flood->marks[vertex] = true;
        flood->queue[flood->count++] = vertex;
    }
}

uint32_t roam_map_of(const Roam *roam, uint32_t vertex)
{
    uint32_t low = 0, high = roam->pack->map_count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (roam->first_vertex[middle + 1] <= vertex)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void spread(Flood *flood, const Graph *graph, uint32_t first, uint32_t vertex, bool backward)
{
    if (vertex == graph->count) {
        for (uint32_t other = 0; backward && other < graph->count; other++)
            mark(flood, first + other);
    } else if (backward) {
        for (uint32_t i = graph->first_source[vertex]; i < graph->first_source[vertex + 1]; i++)
            mark(flood, first + graph->sources[i]);
    } else {
        mark(flood, first + graph->count);
        for (const Arc *arc = graph_arcs(graph, vertex); arc < graph_arcs(graph, vertex + 1); arc++)
            if (!arc->leaves)
                mark(flood, first + arc->to);
    }
}

bool *roam_flood(const Roam *roam, const GArray *seeds, bool backward, const bool *within)
{
    uint32_t count = roam->first_vertex[roam->pack->map_count];
    const Crossing *crossings = (const Crossing *)roam->crossings->data;
    /* Each vertex's crossings, as a chain of 1 + their indices. */
    g_autofree uint32_t *heads = g_new0(uint32_t, count);
    g_autofree uint32_t *links = g_new(uint32_t, roam->crossings->len);
    for (guint i = 0; i < roam->crossings->len; i++) {
        uint32_t *head = &heads[backward ? crossings[i].to : crossings[i].from];
        links[i] = *head;
        *head = i + 1;
    }

    g_autofree uint32_t *queue = g_new(uint32_t, count);
    Flood flood = {g_new0(bool, count), queue, 0};
    for (guint i = 0; i < seeds->len; i++)
        mark(&flood, g_array_index(seeds, uint32_t, i));
    for (uint32_t map = 0, head = 0; head < flood.count; head++) {
        uint32_t vertex = queue[head];
        if (vertex < roam->first_vertex[map] || vertex >= roam->first_vertex[map + 1])
            map = roam_map_of(roam, vertex);
        uint32_t first = roam->first_vertex[map];
        spread(&flood, &roam->graphs[map], first, vertex - first, backward);
        for (uint32_t number = heads[vertex]; number; number = links[number - 1]) {
            uint32_t next = backward ? crossings[number - 1].from : crossings[number - 1].to;
            if (!within || within[next])
                mark(&flood, next);
        }
    }
    return flood.marks;
}
