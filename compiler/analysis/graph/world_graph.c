/* Joins the maps' graphs by their crossings, and floods the whole. */
#include "world_graph.h"

#include "parallel.h"

static void build_graph(void *context, size_t index, Diags *diags G_GNUC_UNUSED)
{
    WorldGraph *world = context;
    world->maps[index] = mp_map(world->pack, (uint32_t)index);
    graph_build(&world->graphs[index], &world->maps[index], &(MpPlayer){MP_ALL_ABILITIES, 0});
    graph_reverse(&world->graphs[index]);
}

uint32_t world_graph_vertex(const WorldGraph *world, uint32_t map, MpNode node)
{
    uint32_t vertex =
        map == MP_NONE || node == MP_NONE ? MP_NONE : graph_vertex(&world->graphs[map], node);
    return vertex == MP_NONE ? MP_NONE : world->first_vertex[map] + vertex;
}

static uint32_t vertex_at(const WorldGraph *world, uint32_t map, int x, int y)
{
    return map == MP_NONE ? MP_NONE
                          : world_graph_vertex(world, map, mp_node_at(&world->maps[map], x, y));
}

static void add_crossing(WorldGraph *world, Crossing crossing)
{
    if (crossing.from != MP_NONE && crossing.to != MP_NONE)
        g_array_append_val(world->crossings, crossing);
}

static bool returns_to_the_cell(const MpMap *map)
{
    for (uint32_t i = 0; i < map->edge_count; i++)
        if (map->edges[i].kind == MP_EDGE_RETURN && map->edges[i].warp == 0)
            return true;
    return false;
}

static void add_move(WorldGraph *world, const MpMap *map, uint32_t from, const MpMove *move)
{
    const MpEdge *edge = move->edge;
    uint32_t cell = mp_node_cell(move->to);
    if (edge->kind == MP_EDGE_RETURN && edge->warp == 0)
        return; /* The warp that led in answers for it. */
    add_crossing(world, (Crossing){from, world_graph_vertex(world, edge->to_map, edge->to),
                                   map->index, cell, edge->object});
    /* Coming back leaves the player on the warp's cell, free to step off on any side. */
    if ((edge->flags & MP_EDGE_REMEMBERS) && edge->to_map != MP_NONE &&
        returns_to_the_cell(&world->maps[edge->to_map]))
        add_crossing(world, (Crossing){world->first_vertex[edge->to_map + 1] - 1,
                                       world_graph_vertex(world, map->index, move->to),
                                       edge->to_map, MP_NONE, MP_NONE});
    if (edge->object != MP_NONE && (map->objects[edge->object].flags & MP_OBJECT_OUTSIDE))
        g_array_append_val(world->unknown, from);
}

static void add_crossings(WorldGraph *world, const MpMap *map)
{
    const Graph *graph = &world->graphs[map->index];
    uint32_t first = world->first_vertex[map->index], hub = first + graph->count;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        for (const Arc *arc = graph_arcs(graph, vertex); arc < graph_arcs(graph, vertex + 1);
             arc++) {
            if (!arc->leaves)
                continue;
            MpMove move = graph_move(graph, vertex, arc);
            add_move(world, map, first + vertex, &move);
        }
    }
    for (uint32_t i = 0; i < map->object_count; i++) {
        const MpObject *object = &map->objects[i];
        uint32_t here = vertex_at(world, map->index, object->x, object->y);
        uint32_t there = vertex_at(world, object->to_map, object->to_x, object->to_y);
        if (object->kind == MP_OBJECT_START && here != MP_NONE)
            g_array_append_val(world->starts, here);
        else if (object->kind == MP_OBJECT_SCRIPT)
            add_crossing(world, (Crossing){hub, there, map->index, MP_NONE, i});
        else if (object->kind == MP_OBJECT_CUTSCENE && !(object->flags & MP_OBJECT_REPEATABLE))
            add_crossing(world, (Crossing){here, there, map->index, MP_NONE, i});
    }
}

void world_graph_init(WorldGraph *world, const MpPack *pack, int jobs)
{
    *world = (WorldGraph){.pack = pack,
                          .maps = g_new(MpMap, pack->map_count),
                          .graphs = g_new(Graph, pack->map_count),
                          .first_vertex = g_new0(uint32_t, pack->map_count + 1),
                          .crossings = g_array_new(FALSE, FALSE, sizeof(Crossing)),
                          .starts = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                          .unknown = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    parallel_for(pack->map_count, jobs, build_graph, world, NULL);
    for (uint32_t map = 0; map < pack->map_count; map++)
        world->first_vertex[map + 1] = world->first_vertex[map] + world->graphs[map].count + 1;
    for (uint32_t map = 0; map < pack->map_count; map++)
        add_crossings(world, &world->maps[map]);
}

void world_graph_clear(WorldGraph *world)
{
    for (uint32_t map = 0; map < world->pack->map_count; map++)
        graph_clear(&world->graphs[map]);
    g_free(world->maps);
    g_free(world->graphs);
    g_free(world->first_vertex);
    g_array_unref(world->crossings);
    g_array_unref(world->starts);
    g_array_unref(world->unknown);
}

typedef struct WorldFlood {
    bool *marks;
    uint32_t *queue,
        count; /* Breadth first, as vertices are numbered, to run through memory in order. */
} WorldFlood;

static inline void mark(WorldFlood *flood, uint32_t vertex)
{
    if (!flood->marks[vertex]) {
        flood->marks[vertex] = true;
        flood->queue[flood->count++] = vertex;
    }
}

uint32_t world_graph_map_of(const WorldGraph *world, uint32_t vertex)
{
    uint32_t low = 0, high = world->pack->map_count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (world->first_vertex[middle + 1] <= vertex)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void spread(WorldFlood *flood, const Graph *graph, uint32_t first, uint32_t vertex,
                   bool backward)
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

bool *world_graph_flood(const WorldGraph *world, const GArray *seeds, bool backward,
                        const bool *within)
{
    uint32_t count = world->first_vertex[world->pack->map_count];
    const Crossing *crossings = (const Crossing *)world->crossings->data;
    /* Each vertex's crossings, as a chain of 1 + their indices. */
    g_autofree uint32_t *heads = g_new0(uint32_t, count);
    g_autofree uint32_t *links = g_new(uint32_t, world->crossings->len);
    for (guint i = 0; i < world->crossings->len; i++) {
        uint32_t *head = &heads[backward ? crossings[i].to : crossings[i].from];
        links[i] = *head;
        *head = i + 1;
    }

    g_autofree uint32_t *queue = g_new(uint32_t, count);
    WorldFlood flood = {g_new0(bool, count), queue, 0};
    for (guint i = 0; i < seeds->len; i++)
        mark(&flood, g_array_index(seeds, uint32_t, i));
    for (uint32_t map = 0, head = 0; head < flood.count; head++) {
        uint32_t vertex = queue[head];
        if (vertex < world->first_vertex[map] || vertex >= world->first_vertex[map + 1])
            map = world_graph_map_of(world, vertex);
        uint32_t first = world->first_vertex[map];
        spread(&flood, &world->graphs[map], first, vertex - first, backward);
        for (uint32_t number = heads[vertex]; number; number = links[number - 1]) {
            uint32_t next = backward ? crossings[number - 1].from : crossings[number - 1].to;
            if (!within || within[next])
                mark(&flood, next);
        }
    }
    return flood.marks;
}
