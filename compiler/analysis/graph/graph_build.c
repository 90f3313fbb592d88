/* Explores a map once, so that the analyses need not ask mp_next_move again.
 *
 * A first pass goes down the cells in memory order, and gives their steps to those that are
 * ordinary floor. The search then has to look at a cell only where that pass left it open. */
#include <string.h>

#include "graph.h"
#include "os.h"
#include "parallel.h"

enum {
    LOOK_AHEAD = 16,
    SHAPE_HAS_MORE = 1 << 14, /* Than plain steps, though the options may leave those out. */
    SHAPE_IS_KNOWN = 1 << 15  /* The first pass has found its steps. */
};

typedef struct GraphBuilder {
    Graph *graph;
    const GraphOptions *options;
    uint32_t listed_room;
} GraphBuilder;

/* ---- Ordinary floor ---- */

/* Whether a plain step from `level` onto a cell is sure to be allowed, and to end on its usual
 * level. */
static inline bool is_ordinary(const MpCell *cell, uint32_t level, const MpPlayer *player)
{
    const uint32_t special =
        MP_CELL_ICE | MP_CELL_PUSH | MP_CELL_NPC | MP_CELL_UNDERPASS | MP_CELL_PASS_LEVELS;
    return !(cell->flags & special) && mp_has(player->abilities, cell->needs) &&
           (cell->levels >> 2 * level & MP_LAYER_LEVELS) == usual_level(cell);
}

static inline unsigned find_shape(const Graph *graph, uint32_t index)
{
    const MpCell *cell = &graph->map->cells[index];
    unsigned level = usual_level(cell), steps = cell->steps >> 4 * level & SHAPE_STEPS;
    unsigned known = SHAPE_IS_KNOWN | level << SHAPE_LEVEL_SHIFT | steps;
    if (cell->open)
        return known;
    if (cell->edges || cell->diagonals || (cell->flags & (MP_CELL_LINK | MP_CELL_DIAGONAL_EDGES)))
        return 0;
    for (; steps; steps &= steps - 1)
        if (!is_ordinary(&graph->map->cells[index + graph->strides[__builtin_ctz(steps)]], level,
                         &graph->player))
            return 0;
    return known;
}

static void find_shapes(void *context, uint32_t first, uint32_t end)
{
    const Graph *graph = context;
    for (uint32_t cell = first; cell < end; cell++)
        graph->shapes[cell] = (uint16_t)find_shape(graph, cell);
}

/* No option changes a vertex that has only unlisted steps. */
static void copy_shapes(Graph *graph, const Graph *like)
{
    const unsigned own = SHAPE_STEPS | MP_LAYER_LEVELS << SHAPE_LEVEL_SHIFT;
    const uint16_t *from = like->shapes;
    uint16_t *to = graph->shapes;
    for (uint32_t cell = 0, count = graph->map->cell_count; cell < count; cell++)
        to[cell] = (from[cell] & (SHAPE_REACHED | SHAPE_IS_KNOWN)) && !(from[cell] & SHAPE_HAS_MORE)
                       ? (from[cell] & own) | SHAPE_IS_KNOWN
                       : 0;
}

/* ---- The search ---- */

/* Adds `marks` to the shape of a vertex, and writes it at the queue's `tail`. True if it is new, so
 * that it should stay there. */
static inline bool discover(uint16_t *shapes, uint32_t *tail, uint32_t vertex, unsigned marks)
{
    unsigned shape = shapes[vertex];
    shapes[vertex] = (uint16_t)(shape | marks | SHAPE_REACHED);
    *tail = vertex;
    return !(shape & SHAPE_REACHED);
}

static void list_move(GraphBuilder *builder, uint32_t from, const MpMove *move, bool stopped)
{
    Graph *graph = builder->graph;
    if (graph->listed_count == builder->listed_room) {
        builder->listed_room = 2 * builder->listed_room + 64;
        graph->listed = g_renew(ListedArc, graph->listed, builder->listed_room);
    }
    bool leaves = mp_move_leaves(move);
    Arc arc = {.from = from,
               .to = leaves ? MP_NONE : vertex_of(graph->map, move->to),
               .way = FIRST_LISTED_WAY + graph->listed_count,
               .dir = (uint8_t)move->dir,
               .leaves = leaves,
               .plain = !stopped && !move->edge && move->span == 1 && move->needs_free == 1,
               .stopped = stopped};
    graph->listed[graph->listed_count++] = (ListedArc){arc, *move};
}

static bool walker_can_be_on(const MpMap *map, uint32_t cell)
{
    for (const MpWalker *walker = map->walkers; walker < map->walkers + map->walker_count; walker++)
        if (!(map->objects[walker->object].flags & MP_OBJECT_REMOVABLE) &&
            mp_territory_mask(map, &map->territories[walker->territory], cell))
            return true;
    return false;
}

static void list_stopped_slides(GraphBuilder *builder, uint32_t from, const MpMove *slide)
{
    Graph *graph = builder->graph;
    for (uint32_t i = 1; i < slide->span; i++) {
        uint32_t cell = mp_move_cell(graph->map, slide, i);
        MpMove shorter = *slide;
        if (!walker_can_be_on(graph->map, cell) ||
            !mp_stop_short(graph->map, &graph->player, cell, &shorter) || shorter.span > i)
            continue;
        /* It spans the cells before the walker's. */
        list_move(builder, from, &(MpMove){slide->from, shorter.to, slide->dir, i, i, NULL}, true);
        graph->has_stops = true;
    }
}

/* Lists the moves of a vertex. If bits can say them after all, returns those in their place. */
static unsigned ask_for_moves(GraphBuilder *builder, uint32_t vertex)
{
    Graph *graph = builder->graph;
    uint32_t first = graph->listed_count;
    MpNode node = vertex_node(graph->map, vertex);
    bool can_leave = false;
    for (MpMoves moves = {0}; mp_next_move(graph->map, &graph->player, node, &moves);) {
        can_leave |= mp_move_leaves(&moves.move);
        if (!mp_move_leaves(&moves.move) ||
            nodes_contain(builder->options->ways_out, moves.move.to))
            list_move(builder, vertex, &moves.move, false);
        if (moves.move.span > 1 && builder->options->stops)
            list_stopped_slides(builder, vertex, &moves.move);
    }
    unsigned steps = 0;
    bool is_plain = true;
    for (uint32_t i = first; i < graph->listed_count && is_plain; i++) {
        const Arc *arc = &graph->listed[i].arc;
        is_plain =
            arc->plain && arc->dir <= MP_RIGHT && arc->to == vertex + graph->strides[arc->dir];
        steps |= is_plain ? 1U << arc->dir : 0;
    }
    graph->shapes[vertex] |= (uint16_t)(mp_node_level(node) << SHAPE_LEVEL_SHIFT |
                                        (is_plain ? steps : SHAPE_LISTS_ARCS) |
                                        (is_plain && !can_leave ? 0 : SHAPE_HAS_MORE));
    graph->limit = MAX(graph->limit, vertex - mp_node_cell(node) + graph->map->cell_count);
    if (is_plain)
        graph->listed_count = first;
    for (uint32_t i = first; i < graph->listed_count; i++)
        if (!graph->listed[i].arc.leaves)
            graph->count += discover(graph->shapes, &graph->order[graph->count],
                                     graph->listed[i].arc.to, SHAPE_LISTS_SOURCES);
    return is_plain ? steps : 0;
}

static void explore(GraphBuilder *builder)
{
    Graph *graph = builder->graph;
    uint16_t *shapes = graph->shapes;
    uint32_t *order = graph->order, width = graph->map->width, count = graph->count;
    /* A copy, or each write to `order` would make the compiler read the graph's again. */
    const uint32_t strides[] = {-width, width, -1U, 1};
    for (uint32_t head = 0; head < count; head++) {
        uint32_t vertex = order[head], soon = order[MIN(head + LOOK_AHEAD, count - 1)];
        /* On a large map each vertex of the queue is in another row, and so not in the cache. */
        __builtin_prefetch(&shapes[soon + width]);
        __builtin_prefetch(&shapes[soon - MIN(soon, width)]);
        unsigned steps = shapes[vertex];
        if (!(steps & SHAPE_IS_KNOWN)) {
            graph->count = count;
            steps = ask_for_moves(builder, vertex);
            count = graph->count;
        }
#pragma GCC unroll 4
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
            if (steps >> dir & 1)
                count += discover(shapes, &order[count], vertex + strides[dir],
                                  1U << (SHAPE_SOURCES_SHIFT + mp_opposite(dir)));
    }
    graph->count = count;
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

static ArcIndex index_arcs(const Graph *graph, bool by_to)
{
    unsigned bits = g_bit_storage(graph->listed_count);
    ArcIndex index = {g_new(uint32_t, ((size_t)1 << bits) + graph->listed_count), NULL, 32 - bits};
    index.next = index.heads + ((size_t)1 << bits);
    memset(index.heads, 0xFF, sizeof *index.heads << bits); /* MP_NONE */
    for (uint32_t i = graph->listed_count; i-- > 0;) {
        const Arc *arc = &graph->listed[i].arc;
        if (by_to && arc->leaves)
            continue;
        uint32_t *head = &index.heads[arc_index_bucket(&index, by_to ? arc->to : arc->from)];
        index.next[i] = *head;
        *head = i;
    }
    return index;
}

void graph_build(Graph *graph, const MpMap *map, const MpPlayer *player,
                 const GraphOptions *options)
{
    /* Memory that is never written costs nothing, so there is room for every level. */
    size_t most = (size_t)map->cell_count * GRAPH_LEVELS;
    *graph = (Graph){.map = map,
                     .player = *player,
                     .limit = map->cell_count,
                     .order = g_new(uint32_t, most + 1),
                     .shapes = g_new0(uint16_t, most + map->width),
                     .strides = {-map->width, map->width, -1U, 1}};
    os_will_fill(graph->shapes, map->cell_count * sizeof *graph->shapes);
    os_will_fill(graph->order, map->cell_count * sizeof *graph->order);
    if (options->like)
        copy_shapes(graph, options->like);
    else
        parallel_slices(map->cell_count, find_shapes, graph);
    for (const MpEntry *entry = map->entries; entry < map->entries + map->entry_count; entry++)
        if (can_arrive(map, player, entry) && nodes_contain(options->entries, entry->node))
            graph->count += discover(graph->shapes, &graph->order[graph->count],
                                     vertex_of(map, entry->node), SHAPE_ENTRY);
    graph->entry_count = graph->count;
    explore(&(GraphBuilder){graph, options, 0});
    graph->by_from = index_arcs(graph, false);
    graph->by_to = index_arcs(graph, true);
}

void graph_trim_order(Graph *graph)
{
    graph->order = g_renew(uint32_t, graph->order, graph->entry_count);
}

void graph_clear(Graph *graph)
{
    g_free(graph->order);
    g_free(graph->shapes);
    g_free(graph->listed);
    g_free(graph->by_from.heads);
    g_free(graph->by_to.heads);
    *graph = (Graph){0};
}
