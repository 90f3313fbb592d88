/* Tests for a pin with searches no wider than they need be.
 *
 * A walker is pinned only if every cell open to it lies on every shortest walk to some target. So
 * no two of them may be equally far from the player, which clears most scenes at a radius of 2
 * or 3. Otherwise we compare distances with and without the walker, doubling the radius until a
 * target is delayed, or nothing at the rim is: beyond a rim that is on time, all is on time. */
#include "pin_probe.h"

#include <string.h>

#include "bounded_bfs.h"

enum {
    SIDESTEP = 2,
    FIRST_RADIUS = 3,
    WIDE_RADIUS = 12
};

struct PinProbe {
    const Graph *graph;
    bool *near_target;
    /* By cell: a walk can be in its way other than by stepping onto its one node, so neither
     * argument above holds for it. Bridges are, and cells that a hop or slide crosses. */
    bool *irregular;
    BoundedBfs empty, blocked;
    GArray *retreat;       /* uint32_t: the cells open to the walker, so far as they are known. */
    GArray *rim, *targets; /* uint32_t: the vertices and target cells that are still delayed. */
    uint32_t *listed;      /* By cell: the last round in which it joined `retreat`. */
    uint32_t *taken;       /* By distance: the last round in which a cell of `retreat` had it. */
    uint32_t round;
    uint32_t *nearest_transition; /* By vertex: 1 + a cell, or 0. NULL until it is needed. */
};

static void find_irregular_cells(PinProbe *probe)
{
    const Graph *graph = probe->graph;
    for (uint32_t vertex = graph->map->cell_count; vertex < graph->limit; vertex++)
        if (graph_reaches(graph, vertex) &&
            graph_first_vertex(graph, graph_cell(graph, vertex)) != vertex)
            probe->irregular[graph_cell(graph, vertex)] = true;
    for (uint32_t i = 0; i < graph->listed_count; i++) {
        const ListedArc *listed = &graph->listed[i];
        for (uint32_t j = 0; j < listed->move.needs_free && !listed->arc.plain; j++) {
            uint32_t crossed = mp_move_cell(graph->map, &listed->move, j);
            if (listed->arc.leaves || crossed != mp_node_cell(listed->move.to))
                probe->irregular[crossed] = true;
        }
    }
}

PinProbe *pin_probe_new(const Graph *graph)
{
    PinProbe *probe = g_new(PinProbe, 1);
    *probe = (PinProbe){.graph = graph,
                        .near_target = bfs_near_targets(graph),
                        .irregular = g_new0(bool, graph->map->cell_count),
                        .retreat = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                        .rim = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                        .targets = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                        .listed = g_new0(uint32_t, graph->map->cell_count),
                        .taken = g_new0(uint32_t, graph->count)};
    bfs_init(&probe->empty, graph, probe->near_target);
    bfs_init(&probe->blocked, graph, probe->near_target);
    find_irregular_cells(probe);
    return probe;
}

void pin_probe_free(PinProbe *probe)
{
    bfs_clear(&probe->empty);
    bfs_clear(&probe->blocked);
    g_array_unref(probe->retreat);
    g_array_unref(probe->rim);
    g_array_unref(probe->targets);
    g_free(probe->near_target);
    g_free(probe->irregular);
    g_free(probe->listed);
    g_free(probe->taken);
    g_free(probe->nearest_transition);
    g_free(probe);
}

/* Bit dir: the steps that a patrol makes from `cell`, before the player stops it. */
static unsigned patrol_moves(const MpMap *map, const PinScene *scene, uint32_t cell,
                             uint32_t player)
{
    const char *patrol = mp_patrol(map, scene->walker);
    unsigned moves = 0;
    uint32_t at = scene->cell, step = scene->patrol_step;
    for (size_t left = strlen(patrol); left > 0; left--, step = mp_patrol_next(patrol, step)) {
        MpDir dir = mp_dir_from_letter(patrol[step]);
        if (!(mp_walker_moves(map, scene->walker, at, player) >> dir & 1))
            break;
        moves |= at == cell ? 1U << dir : 0;
        at = mp_cell_ahead(map, at, dir);
    }
    return moves;
}

static unsigned walker_moves(const PinProbe *probe, const PinScene *scene, uint32_t cell)
{
    const MpMap *map = probe->graph->map;
    uint32_t player = graph_cell(probe->graph, scene->vertex);
    if (scene->walker && (scene->walker->flags & MP_WALKER_PATROLS))
        return patrol_moves(map, scene, cell, player);
    if (scene->walker)
        return mp_walker_moves(map, scene->walker, cell, player);
    unsigned moves = map->cells[cell].walks;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        uint32_t next = mp_cell_ahead(map, cell, dir);
        if ((moves >> dir & 1) && (next == player || (map->cells[next].flags & MP_CELL_NPC)))
            moves &= ~(1U << dir);
    }
    return moves;
}

/* Bit dir: the two ways between `cell` and its neighbours. 0 if the player has any other. */
static unsigned corridor_ways(const PinProbe *probe, uint32_t cell)
{
    const Graph *graph = probe->graph;
    uint32_t vertex = graph_first_vertex(graph, cell);
    Arc arcs[2];
    if (vertex == MP_NONE || probe->irregular[cell] || graph_count_arcs(graph, vertex, arcs) != 2 ||
        !arcs[0].plain || !arcs[1].plain)
        return 0;
    unsigned back = 0, count = 0;
    for (Arcs in = graph_arcs_to(graph, vertex); arcs_next(&in); count++)
        back |= (in.arc.from == arcs[0].to) | (in.arc.from == arcs[1].to) << 1;
    return count == 2 && back == 3 ? 1U << arcs[0].dir | 1U << arcs[1].dir : 0;
}

bool pin_probe_is_corridor(const PinProbe *probe, const MpWalker *walker, uint32_t cell)
{
    const MpMap *map = probe->graph->map;
    unsigned ways = corridor_ways(probe, cell);
    if (!ways || !walker)
        return ways && ways == map->cells[cell].walks;
    return !(walker->flags & (MP_WALKER_SCREEN | MP_WALKER_PATROLS)) &&
           ways ==
               (mp_territory_mask(map, &map->territories[walker->territory], cell) & MP_MASK_MOVES);
}

/* Whether a walker on cell `index` of the retreat blocks just what it would on the one before. */
static bool blocks_the_same(const PinProbe *probe, guint index)
{
    const Graph *graph = probe->graph;
    const uint32_t *cell = &g_array_index(probe->retreat, uint32_t, index);
    if (index == 0 || !corridor_ways(probe, cell[0]) || !corridor_ways(probe, cell[-1]))
        return false;
    uint32_t vertex = graph_first_vertex(graph, cell[0]),
             before = graph_first_vertex(graph, cell[-1]);
    Arc arcs[2];
    graph_count_arcs(graph, vertex, arcs);
    return (arcs[0].to == before || arcs[1].to == before) && !probe->near_target[vertex] &&
           !probe->near_target[before];
}

/* The commonest scene needs no search: the walker has two ways to go, both two steps from the
 * player, and a shortest walk cannot take in both. */
static bool forks_at_once(const PinProbe *probe, const PinScene *scene)
{
    const Graph *graph = probe->graph;
    uint32_t vertex = graph_first_vertex(graph, scene->cell);
    unsigned moves = walker_moves(probe, scene, scene->cell), ways = 0;
    for (Arcs out = graph_arcs_from(graph, vertex); arcs_next(&out);)
        ways += out.arc.plain && (moves >> out.arc.dir & 1) &&
                !probe->irregular[graph_cell(graph, out.arc.to)];
    return ways >= 2 && !probe->irregular[scene->cell];
}

typedef enum Retreat {
    RETREAT_CLEARS, /* The walker can get off any one shortest walk. */
    RETREAT_WHOLE,
    RETREAT_GOES_ON /* Past the radius. */
} Retreat;

/* Lists the cells open to the walker, within the last search of the empty map. */
static Retreat list_retreat(PinProbe *probe, const PinScene *scene)
{
    const Graph *graph = probe->graph;
    uint32_t round = ++probe->round;
    Retreat result = RETREAT_WHOLE;
    g_array_set_size(probe->retreat, 0);
    g_array_append_val(probe->retreat, scene->cell);
    probe->listed[scene->cell] = round;

    for (guint i = 0; i < probe->retreat->len; i++) {
        uint32_t cell = g_array_index(probe->retreat, uint32_t, i);
        if (!probe->irregular[cell]) {
            uint32_t vertex = graph_first_vertex(graph, cell);
            if (vertex == MP_NONE)
                return RETREAT_CLEARS;
            uint32_t distance = bfs_distance(&probe->empty, probe->empty.vertices[vertex]);
            if (distance == MP_NONE) {
                g_array_remove_index(probe->retreat, i--);
                result = RETREAT_GOES_ON;
                continue;
            }
            if (probe->taken[distance] == round)
                return RETREAT_CLEARS;
            probe->taken[distance] = round;
        }
        unsigned moves = walker_moves(probe, scene, cell);
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            uint32_t next = mp_cell_ahead(graph->map, cell, dir);
            if ((moves >> dir & 1) && probe->listed[next] != round) {
                probe->listed[next] = round;
                g_array_append_val(probe->retreat, next);
            }
        }
    }
    return result;
}

/* Keeps the `items` that the blocked search reached more than a sidestep late, or not at all. */
static void keep_delayed(const PinProbe *probe, GArray *items, const BfsMark *empty,
                         const BfsMark *blocked)
{
    uint32_t *item = (uint32_t *)items->data;
    guint kept = 0;
    for (guint i = 0; i < items->len; i++)
        if (bfs_distance(&probe->blocked, blocked[item[i]]) > empty[item[i]].distance + SIDESTEP)
            item[kept++] = item[i];
    g_array_set_size(items, kept);
}

static void find_delayed(PinProbe *probe, const PinScene *scene, uint32_t radius, Retreat retreat)
{
    const BoundedBfs *empty = &probe->empty;
    g_array_set_size(probe->rim, 0);
    g_array_set_size(probe->targets, 0);
    for (uint32_t i = empty->reached_count;
         i-- > 0 && empty->vertices[empty->reached[i]].distance == radius;)
        g_array_append_val(probe->rim, empty->reached[i]);
    if (retreat == RETREAT_WHOLE) /* Else it can stand beyond them all. */
        g_array_append_vals(probe->targets, empty->met->data, empty->met->len);

    for (guint i = 0; i < probe->retreat->len && (probe->rim->len || probe->targets->len); i++) {
        uint32_t cell = g_array_index(probe->retreat, uint32_t, i);
        if (blocks_the_same(probe, i))
            continue;
        bfs_run(&probe->blocked, &(BfsQuery){scene->vertex, cell, .radius = radius + SIDESTEP});
        keep_delayed(probe, probe->targets, empty->targets, probe->blocked.targets);
        if (!probe->irregular[cell])
            keep_delayed(probe, probe->rim, empty->vertices, probe->blocked.vertices);
    }
}

static uint32_t *find_nearest_transitions(const Graph *graph)
{
    uint32_t *nearest = g_new0(uint32_t, graph->limit), tail = 0;
    g_autofree uint32_t *queue = g_new(uint32_t, graph->count);
    for (uint32_t i = 0; i < graph->listed_count; i++) {
        const ListedArc *listed = &graph->listed[i];
        uint32_t cell = mp_node_cell(listed->move.to);
        if (listed->arc.leaves && !nearest[listed->arc.from] &&
            (graph->map->cells[cell].flags & MP_CELL_TRANSITION))
            nearest[queue[tail++] = listed->arc.from] = 1 + cell;
    }
    for (uint32_t head = 0; head < tail; head++)
        for (Arcs in = graph_arcs_to(graph, queue[head]); arcs_next(&in);)
            if (!nearest[in.arc.from])
                nearest[queue[tail++] = in.arc.from] = nearest[in.arc.to];
    return nearest;
}

/* Whether the walker, wherever it goes, shuts the player into a small area that lacks the nearest
 * transition, which is then the target. That spares a search of all the way there. */
static bool is_shut_in(PinProbe *probe, const PinScene *scene, uint32_t radius)
{
    if (!probe->nearest_transition)
        probe->nearest_transition = find_nearest_transitions(probe->graph);
    const BoundedBfs *bfs = &probe->blocked;
    uint32_t target = probe->nearest_transition[scene->vertex] - 1;
    for (guint i = 0; i < probe->retreat->len && target != MP_NONE; i++) {
        if (blocks_the_same(probe, i))
            continue;
        bfs_run(&probe->blocked,
                &(BfsQuery){scene->vertex, g_array_index(probe->retreat, uint32_t, i),
                            .radius = radius});
        if (bfs_farthest(bfs) == radius || bfs_distance(bfs, bfs->targets[target]) != MP_NONE)
            return false;
    }
    if (target != MP_NONE)
        g_array_append_val(probe->targets, target);
    return target != MP_NONE;
}

bool pin_probe_is_pinned(PinProbe *probe, const PinScene *scene)
{
    if (forks_at_once(probe, scene))
        return false;
    for (uint32_t radius = FIRST_RADIUS;; radius *= 2) {
        bfs_run(&probe->empty, &(BfsQuery){scene->vertex, MP_NONE, .radius = radius});
        Retreat retreat = list_retreat(probe, scene);
        if (retreat == RETREAT_CLEARS)
            return false;
        find_delayed(probe, scene, radius, retreat);
        if (probe->targets->len || !probe->rim->len)
            return probe->targets->len > 0;
        if (radius >= WIDE_RADIUS && retreat == RETREAT_WHOLE && is_shut_in(probe, scene, radius))
            return true;
    }
}

uint32_t pin_probe_detour(PinProbe *probe, const PinScene *scene, uint32_t *nearest)
{
    bool pinned = pin_probe_is_pinned(probe, scene); /* For its retreat and its distances. */
    g_assert(pinned);
    uint32_t target = *nearest = g_array_index(probe->targets, uint32_t, 0);
    uint32_t direct = probe->empty.targets[target].distance, best = MP_NONE;
    for (guint i = 0; i < probe->retreat->len; i++) {
        uint32_t cell = g_array_index(probe->retreat, uint32_t, i);
        if (blocks_the_same(probe, i) ||
            bfs_is_walled_in(&probe->blocked, scene->vertex, cell, target))
            continue;
        bfs_run(&probe->blocked,
                &(BfsQuery){scene->vertex, cell, best, .until = &probe->blocked.targets[target]});
        best = MIN(best, bfs_distance(&probe->blocked, probe->blocked.targets[target]));
    }
    return best == MP_NONE ? MP_NONE : best - direct;
}

/* A target that `beyond` met and `before` did not, or MP_NONE. */
static uint32_t target_only_in(const BoundedBfs *beyond, const BoundedBfs *before)
{
    for (guint i = 0; i < beyond->met->len; i++) {
        uint32_t target = g_array_index(beyond->met, uint32_t, i);
        if (bfs_distance(before, before->targets[target]) == MP_NONE)
            return target;
    }
    return MP_NONE;
}

/* Whether a walker on `cell` surely keeps the player from no target: all that lies beyond it has a
 * way round, which is mostly short, or is a pocket with nothing in it. */
static bool has_way_round(PinProbe *probe, const PinScene *scene, uint32_t cell)
{
    BoundedBfs *before = &probe->blocked, *beyond = &probe->empty;
    if (probe->irregular[cell])
        return false;
    for (uint32_t radius = 2 * FIRST_RADIUS;; radius *= 2) {
        bfs_run(before, &(BfsQuery){scene->vertex, cell, .radius = radius});
        bfs_run(beyond, &(BfsQuery){graph_first_vertex(probe->graph, cell), MP_NONE, radius,
                                    .short_of = before});
        uint32_t missed = target_only_in(beyond, before);
        if (missed == MP_NONE && bfs_farthest(beyond) < radius)
            return true;
        if (bfs_farthest(before) < radius ||
            (missed != MP_NONE && bfs_is_walled_in(beyond, scene->vertex, cell, missed)))
            return false;
    }
}

uint32_t pin_probe_cut_off_target(PinProbe *probe, const PinScene *scene)
{
    if (!pin_probe_is_pinned(probe, scene))
        return MP_NONE;
    const uint32_t *retreat = (const uint32_t *)probe->retreat->data;
    for (guint i = 0; i < probe->retreat->len; i++)
        if (!blocks_the_same(probe, i) && has_way_round(probe, scene, retreat[i]))
            return MP_NONE;

    bfs_run(&probe->empty, &(BfsQuery){scene->vertex, MP_NONE, .radius = MP_NONE});
    GArray *targets = g_array_append_vals(g_array_set_size(probe->targets, 0),
                                          probe->empty.met->data, probe->empty.met->len);
    uint32_t *target = (uint32_t *)targets->data;
    for (guint i = 0; i < probe->retreat->len && targets->len > 0; i++) {
        if (blocks_the_same(probe, i))
            continue;
        bfs_run(&probe->blocked, &(BfsQuery){scene->vertex, retreat[i], .radius = MP_NONE});
        guint kept = 0;
        for (guint j = 0; j < targets->len; j++)
            if (bfs_distance(&probe->blocked, probe->blocked.targets[target[j]]) == MP_NONE)
                target[kept++] = target[j];
        g_array_set_size(targets, kept);
    }
    return targets->len > 0 ? target[0] : MP_NONE;
}
