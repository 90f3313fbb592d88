/* Explores a map once with mp_next_move, so that the analyses can run on flat arrays. */
#include "graph.h"

typedef struct GraphBuilder {
    Graph *graph;
    const GraphOptions *options;
    size_t vertex_room, arc_room, arc_count;
} GraphBuilder;

static inline uint32_t discover(GraphBuilder *builder, MpNode node)
{
    Graph *graph = builder->graph;
    if (!graph->vertices[node]) {
        if (graph->count == builder->vertex_room) {
            builder->vertex_room *= 2;
            graph->nodes = g_renew(MpNode, graph->nodes, builder->vertex_room);
            graph->first_arc = g_renew(uint32_t, graph->first_arc, builder->vertex_room + 1);
        }
        graph->nodes[graph->count++] = node;
        graph->vertices[node] = graph->count;
    }
    return graph_vertex(graph, node);
}

int compare_nodes(const void *a, const void *b)
{
    MpNode left = *(const MpNode *)a, right = *(const MpNode *)b;
    return (left > right) - (left < right);
}

static bool is_used_for_diving(const MpMap *map, uint32_t ability)
{
    for (uint32_t i = 0; i < map->edge_count; i++)
        if (map->edges[i].needs == ability && map->edges[i].dir == MP_NO_DIR &&
            mp_node_level(map->edges[i].from) == MP_AFLOAT)
            return true;
    return false;
}

/* An entry names one ability. But one who comes up from a dive was also surfing before it. */
static bool can_arrive(const MpMap *map, const MpPlayer *player, const MpEntry *entry)
{
    if (!mp_has(player->abilities, entry->needs))
        return false;
    bool afloat = mp_node_level(entry->node) == MP_AFLOAT &&
                  (map->cells[mp_node_cell(entry->node)].flags & MP_CELL_WATER);
    return entry->needs == 0 || mp_has(player->abilities, MP_SURF) ||
           !(afloat || is_used_for_diving(map, entry->needs));
}

/* NULL lists every node. */
static bool is_listed(const GArray *nodes, MpNode node)
{
    return !nodes || g_array_binary_search((GArray *)nodes, &node, compare_nodes, NULL);
}

static inline void add_arc(GraphBuilder *builder, Arc arc)
{
    Graph *graph = builder->graph;
    if (builder->arc_count == builder->arc_room) {
        builder->arc_room *= 2;
        graph->arcs = g_renew(Arc, graph->arcs, builder->arc_room);
    }
    graph->arcs[builder->arc_count++] = arc;
}

static bool walker_can_be_on(const MpMap *map, uint32_t cell)
{
    for (const MpWalker *walker = map->walkers; walker < map->walkers + map->walker_count; walker++)
        if (!(map->objects[walker->object].flags & MP_OBJECT_REMOVABLE) &&
            mp_territory_mask(map, &map->territories[walker->territory], cell))
            return true;
    return false;
}

static void add_stopped_slides(GraphBuilder *builder, const MpMove *slide)
{
    Graph *graph = builder->graph;
    for (uint32_t i = 1; i < slide->span; i++) {
        uint32_t cell = mp_move_cell(graph->map, slide, i);
        MpMove shorter = *slide;
        if (!walker_can_be_on(graph->map, cell) ||
            !mp_stop_short(graph->map, &graph->player, cell, &shorter) || shorter.span > i)
            continue;
        add_arc(builder, (Arc){discover(builder, shorter.to), (uint16_t)i, (uint8_t)slide->dir,
                               .stopped = true});
        graph->has_stops = true;
    }
}

/* Most cells are open floor, where each step goes next door, on the same level, for any player. */
static void add_open_arcs(GraphBuilder *builder, MpNode node, unsigned dirs)
{
    const MpMap *map = builder->graph->map;
    uint16_t nth = 0;
    for (MpDir dir = MP_UP; dirs >> dir; dir++) {
        if (!(dirs >> dir & 1))
            continue;
        MpNode next = mp_node(mp_cell_ahead(map, mp_node_cell(node), dir), mp_node_level(node));
        add_arc(builder, (Arc){discover(builder, next), nth++, (uint8_t)dir, .plain = true});
    }
}

static void add_arcs(GraphBuilder *builder, uint32_t vertex)
{
    Graph *graph = builder->graph;
    MpNode node = graph->nodes[vertex];
    const MpCell *cell = &graph->map->cells[mp_node_cell(node)];
    if (cell->open) {
        add_open_arcs(builder, node, cell->steps >> 4 * mp_node_level(node) & MP_MASK_MOVES);
        return;
    }
    MpMoves cursor = {0};
    for (uint16_t nth = 0; mp_next_move(graph->map, &graph->player, node, &cursor); nth++) {
        const MpMove *move = &cursor.move;
        bool leaves = mp_move_leaves(move);
        if (!leaves || is_listed(builder->options->ways_out, move->to))
            add_arc(builder, (Arc){
                                 .to = leaves ? MP_NONE : discover(builder, move->to),
                                 .nth = nth,
                                 .dir = (uint8_t)move->dir,
                                 .leaves = leaves,
                                 .plain = !move->edge && move->span == 1 && move->needs_free == 1,
                             });
        if (move->span > 1 && builder->options->stops)
            add_stopped_slides(builder, move);
    }
}

static void explore(Graph *graph, const MpMap *map, const MpPlayer *player,
                    const GraphOptions *options)
{
    GraphBuilder builder = {graph, options, map->cell_count, (size_t)map->cell_count * 4, 0};
    *graph = (Graph){
        .map = map,
        .player = *player,
        .nodes = g_new(MpNode, builder.vertex_room),
        .vertices = g_new0(uint32_t, (size_t)map->cell_count * 4),
        .first_arc = g_new(uint32_t, builder.vertex_room + 1),
        .arcs = g_new(Arc, builder.arc_room),
    };
    for (const MpEntry *entry = map->entries; entry < map->entries + map->entry_count; entry++)
        if (can_arrive(map, player, entry) && is_listed(options->entries, entry->node))
            discover(&builder, entry->node);
    graph->entry_count = graph->count;

    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        graph->first_arc[vertex] = (uint32_t)builder.arc_count;
        add_arcs(&builder, vertex);
    }
    graph->first_arc[graph->count] = (uint32_t)builder.arc_count;
}

void graph_build(Graph *graph, const MpMap *map, const MpPlayer *player)
{
    explore(graph, map, player, &(GraphOptions){0});
}

void graph_build_with(Graph *graph, const MpMap *map, const MpPlayer *player,
                      const GraphOptions *options)
{
    explore(graph, map, player, options);
    graph_reverse(graph);
}

void graph_reverse(Graph *graph)
{
    uint32_t arc_count = graph->first_arc[graph->count];
    uint32_t *first = g_new0(uint32_t, graph->count + 2);
    for (uint32_t i = 0; i < arc_count; i++)
        if (!graph->arcs[i].leaves)
            first[graph->arcs[i].to + 2]++;
    for (uint32_t vertex = 2; vertex < graph->count + 2; vertex++)
        first[vertex] += first[vertex - 1];

    graph->first_source = first;
    graph->sources = g_new(uint32_t, arc_count);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        for (const Arc *arc = graph_arcs(graph, vertex); arc < graph_arcs(graph, vertex + 1); arc++)
            if (!arc->leaves)
                graph->sources[first[arc->to + 1]++] = vertex;
}

void graph_clear(Graph *graph)
{
    g_free(graph->nodes);
    g_free(graph->vertices);
    g_free(graph->first_arc);
    g_free(graph->arcs);
    g_free(graph->first_source);
    g_free(graph->sources);
    *graph = (Graph){0};
}

bool graph_has_cell(const Graph *graph, uint32_t cell)
{
    return graph_first_vertex(graph, cell) != MP_NONE;
}

MpMove graph_move(const Graph *graph, uint32_t vertex, const Arc *arc)
{
    if (arc->plain || arc->stopped) {
        uint32_t span = arc->plain ? 1 : arc->nth;
        return (MpMove){
            graph->nodes[vertex], graph->nodes[arc->to], (MpDir)arc->dir, span, span, NULL};
    }
    MpMoves cursor = {0};
    for (unsigned i = 0; i <= arc->nth; i++)
        mp_next_move(graph->map, &graph->player, graph->nodes[vertex], &cursor);
    return cursor.move;
}

uint32_t graph_stopper_cell(const Graph *graph, uint32_t vertex, const Arc *arc)
{
    MpMove longer = graph_move(graph, vertex, arc);
    longer.span++;
    return mp_move_cell(graph->map, &longer, arc->nth);
}

bool graph_arc_needs(const Graph *graph, uint32_t vertex, const Arc *arc, uint32_t cell)
{
    if (arc->plain)
        return graph_cell(graph, arc->to) == cell;
    MpMove move = graph_move(graph, vertex, arc);
    for (uint32_t i = 0; i < move.needs_free; i++)
        if (mp_move_cell(graph->map, &move, i) == cell)
            return true;
    return false;
}

static uint32_t *new_distances(const Graph *graph)
{
    uint32_t *distances = g_new(uint32_t, graph->count);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        distances[vertex] = MP_NONE;
    return distances;
}

/* Measures backwards from the vertices that have a distance already, which must all be equal. */
static uint32_t *spread_backwards(const Graph *graph, uint32_t *distances)
{
    g_autofree uint32_t *queue = g_new(uint32_t, graph->count);
    uint32_t tail = 0;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        if (distances[vertex] != MP_NONE)
            queue[tail++] = vertex;
    for (uint32_t head = 0; head < tail; head++) {
        uint32_t vertex = queue[head];
        for (uint32_t i = graph->first_source[vertex]; i < graph->first_source[vertex + 1]; i++) {
            if (distances[graph->sources[i]] == MP_NONE) {
                distances[graph->sources[i]] = distances[vertex] + 1;
                queue[tail++] = graph->sources[i];
            }
        }
    }
    return distances;
}

uint32_t *graph_exit_distances(const Graph *graph)
{
    return graph_distances_to_ways_out(graph, NULL);
}

uint32_t *graph_distances_to_ways_out(const Graph *graph, const GArray *ways_out)
{
    uint32_t *distances = new_distances(graph);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        for (const Arc *arc = graph_arcs(graph, vertex); arc < graph_arcs(graph, vertex + 1); arc++)
            if (arc->leaves &&
                (!ways_out || is_listed(ways_out, graph_move(graph, vertex, arc).to)))
                distances[vertex] = 1;
    return spread_backwards(graph, distances);
}

uint32_t *graph_distances_to(const Graph *graph, uint32_t goal)
{
    uint32_t *distances = new_distances(graph);
    distances[goal] = 0;
    return spread_backwards(graph, distances);
}

uint32_t *graph_entry_distances(const Graph *graph)
{
    uint32_t *distances = new_distances(graph);
    for (uint32_t vertex = 0; vertex < graph->entry_count; vertex++)
        distances[vertex] = 0;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) /* Already in breadth-first order. */
        for (const Arc *arc = graph_arcs(graph, vertex); arc < graph_arcs(graph, vertex + 1); arc++)
            if (!arc->leaves)
                distances[arc->to] = MIN(distances[arc->to], distances[vertex] + 1);
    return distances;
}

bool entry_is_on(const MpMap *map, uint32_t cell)
{
    for (uint32_t i = 0; i < map->entry_count; i++)
        if (mp_node_cell(map->entries[i].node) == cell)
            return true;
    return false;
}

GArray *connected_component(const MpMap *map, bool *marks, uint32_t cell)
{
    GArray *component = g_array_new(FALSE, FALSE, sizeof cell);
    g_array_append_val(component, cell);
    marks[cell] = false;
    for (guint i = 0; i < component->len; i++) {
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            uint32_t next = mp_cell_beside(map, g_array_index(component, uint32_t, i), dir);
            if (next != MP_NONE && marks[next]) {
                marks[next] = false;
                g_array_append_val(component, next);
            }
        }
    }
    return component;
}
