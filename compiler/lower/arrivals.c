/* Finds the entries of the maps whose rules have `lands_by_edges`, by following the player.
 *
 * Such rules lower states that the game may never reach, such as being on foot on the sea, and land
 * a warp beside its door. So the entries are the starts, where each warp lands, and wherever any
 * other move that can be reached from those leaves for: a connection, a dive, a fall. */
#include "link.h"

typedef struct ArrivalMap {
    MpMap view;
    uint8_t *reached;      /* By cell: a bit for each level. NULL under other rules. */
    uint32_t *first_edges; /* By cell, and one more. */
} ArrivalMap;

typedef struct ArrivalSearch {
    Lowering *lowerings;
    ArrivalMap *maps;
    GArray *stack; /* MpPlace */
} ArrivalSearch;

static void visit(ArrivalSearch *search, uint32_t map, MpNode node)
{
    uint8_t *levels = &search->maps[map].reached[mp_node_cell(node)];
    if (*levels & 1U << mp_node_level(node))
        return;
    *levels |= (uint8_t)(1U << mp_node_level(node));
    g_array_append_vals(search->stack, &(MpPlace){map, node}, 1);
}

/* Nobody is on a gate without its ability, but a warp can put anyone afloat. */
static void arrive(ArrivalSearch *search, uint32_t map, MpNode node, uint32_t needs)
{
    if (map == MP_NONE || node == MP_NONE || !search->maps[map].reached)
        return;
    const MpCell *cell = &search->maps[map].view.cells[mp_node_cell(node)];
    MpEntry entry = {node, cell->needs && !(cell->flags & MP_CELL_WATER) ? cell->needs : needs};
    g_array_append_val(search->lowerings[map].entries, entry);
    visit(search, map, node);
}

static void arrive_on_floor(ArrivalSearch *search, uint32_t map, MpNode node, uint32_t needs)
{
    if (map != MP_NONE && node != MP_NONE &&
        search->maps[map].view.cells[mp_node_cell(node)].layer != LAYER_OBSTACLE)
        arrive(search, map, node, needs);
}

static void leave_by(ArrivalSearch *search, const MpMap *map, const MpEdge *edge)
{
    bool afloat = mp_node_level(edge->from) == MP_AFLOAT;
    /* Being on foot on water comes of a fault that is reported where it begins. */
    if (!afloat && (map->cells[mp_node_cell(edge->from)].flags & MP_CELL_WATER) &&
        edge->object == MP_NONE)
        return;
    uint32_t to_get_there = afloat ? MP_SURF : map->cells[mp_node_cell(edge->from)].needs;
    uint32_t needs = edge->needs ? edge->needs : to_get_there;
    /* A warp into a wall has a finding of its own. A hop over the edge into one has none. */
    if (edge->kind == MP_EDGE_CONNECTION)
        arrive(search, edge->to_map, edge->to, needs);
    else
        arrive_on_floor(search, edge->to_map, edge->to, needs);
    if (edge->flags & MP_EDGE_REMEMBERS)
        arrive(search, map->index, edge->via, needs);
}

/* With every ability, and by every edge that a press may take. */
static void spread(ArrivalSearch *search, MpPlace place)
{
    const ArrivalMap *map = &search->maps[place.map];
    uint32_t index = mp_node_cell(place.node), level = mp_node_level(place.node);
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        if (!(map->view.cells[index].steps & 1U << (4 * level + dir)))
            continue;
        uint32_t next = mp_cell_ahead(&map->view, index, dir);
        const MpCell *ahead = &map->view.cells[next];
        if (!(ahead->flags & MP_CELL_NPC) || (ahead->flags & MP_CELL_PASS_LEVEL_0 << level))
            visit(search, place.map, mp_node(next, ahead->levels >> 2 * level & MP_LAYER_LEVELS));
    }
    for (uint32_t i = map->first_edges[index]; i < map->first_edges[index + 1]; i++) {
        const MpEdge *edge = &map->view.edges[i];
        if (edge->from != place.node || (edge->flags & MP_EDGE_NPC))
            continue;
        if (mp_edge_leaves(edge))
            leave_by(search, &map->view, edge);
        else
            visit(search, place.map, edge->via);
    }
}

static void flood(ArrivalSearch *search)
{
    while (search->stack->len > 0) {
        MpPlace place = g_array_index(search->stack, MpPlace, search->stack->len - 1);
        g_array_set_size(search->stack, search->stack->len - 1);
        spread(search, place);
    }
}

/* A story puts the player afloat only once they can surf. */
static void arrive_by_script(ArrivalSearch *search, const MpObject *script)
{
    MpNode node = mp_node_at(&search->maps[script->to_map].view, script->to_x, script->to_y);
    arrive_on_floor(search, script->to_map, node, mp_node_level(node) == MP_AFLOAT ? MP_SURF : 0);
}

static void seed_declared(ArrivalSearch *search, const MpMap *map)
{
    for (uint32_t i = 0; i < map->object_count; i++) {
        const MpObject *object = &map->objects[i];
        if (object->kind == MP_OBJECT_START || object->kind == MP_OBJECT_ARRIVAL)
            arrive_on_floor(search, map->index, mp_node_at(map, object->x, object->y), 0);
        else if (object->kind == MP_OBJECT_SCRIPT && object->to_map != MP_NONE)
            arrive_by_script(search, object);
    }
    for (uint32_t i = 0; i < map->edge_count; i++) {
        const MpEdge *edge = &map->edges[i];
        if (edge->object != MP_NONE && !(edge->flags & MP_EDGE_NPC) &&
            map->cells[mp_node_cell(edge->from)].layer != LAYER_OBSTACLE)
            leave_by(search, map, edge);
    }
}

/* A map that nothing leads to is still checked: from wherever it can be left. */
static void seed_unvisited(ArrivalSearch *search, const MpMap *map)
{
    for (uint32_t i = 0; i < map->edge_count; i++) {
        const MpEdge *edge = &map->edges[i];
        const MpCell *from = &map->cells[mp_node_cell(edge->from)];
        bool is_put_down = mp_node_level(edge->from) == (from->levels >> 2 & MP_LAYER_LEVELS);
        if (mp_edge_leaves(edge) && is_put_down && !(from->flags & MP_CELL_NPC))
            arrive_on_floor(search, map->index, edge->from,
                            edge->needs ? edge->needs : from->needs);
    }
}

static ArrivalMap arrival_map(const Lowering *lowering)
{
    ArrivalMap map = {.view = lowering_view(lowering)};
    if (!lowering->source->rules->lands_by_edges)
        return map;
    map.reached = g_new0(uint8_t, map.view.cell_count);
    map.first_edges = g_new(uint32_t, map.view.cell_count + 1);
    for (uint32_t cell = 0, edge = 0; cell <= map.view.cell_count; cell++) {
        while (edge < map.view.edge_count && mp_node_cell(map.view.edges[edge].from) < cell)
            edge++;
        map.first_edges[cell] = edge;
    }
    return map;
}

void link_arrivals(Lowering *lowerings, uint32_t count)
{
    g_autofree ArrivalMap *maps = g_new(ArrivalMap, count);
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(MpPlace));
    ArrivalSearch search = {lowerings, maps, stack};
    for (uint32_t i = 0; i < count; i++)
        maps[i] = arrival_map(&lowerings[i]);
    for (uint32_t i = 0; i < count; i++)
        if (maps[i].reached)
            seed_declared(&search, &maps[i].view);
    flood(&search);
    for (uint32_t i = 0; i < count; i++) {
        if (maps[i].reached && lowerings[i].entries->len == 0)
            seed_unvisited(&search, &maps[i].view);
        flood(&search);
    }
    for (uint32_t i = 0; i < count; i++) {
        g_free(maps[i].reached);
        g_free(maps[i].first_edges);
    }
}
