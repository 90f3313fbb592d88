/* Joins lowered maps: where the player arrives on each, and where a return place matters. */
#include "link.h"

#include <string.h>

#include "parallel.h"

static void add_entry(Lowering *map, MpNode node, uint32_t needs)
{
    MpEntry entry = {node, needs};
    g_array_append_val(map->entries, entry);
}

/* Nobody begins off the map or on an obstacle. */
static void add_entry_at(Lowering *map, int x, int y, uint32_t needs)
{
    MpMap view = lowering_view(map);
    MpNode node = mp_node_at(&view, x, y);
    if (node != MP_NONE && view.cells[mp_node_cell(node)].layer != LAYER_OBSTACLE)
        add_entry(map, node, needs);
}

/* An arrival needs whatever it takes to stand where it is sent from. */
static void add_object_entries(Lowering *maps, const MpMap *map)
{
    for (uint32_t i = 0; i < map->object_count; i++) {
        const MpObject *object = &map->objects[i];
        uint32_t cell = mp_cell_at(map, object->x, object->y);
        bool stood_on = cell != MP_NONE && object->kind != MP_OBJECT_SCRIPT;
        if (object->kind == MP_OBJECT_START || object->kind == MP_OBJECT_ARRIVAL)
            add_entry_at(&maps[map->index], object->x, object->y, 0);
        else if (object->to_map != MP_NONE && object->kind != MP_OBJECT_LINK &&
                 !(object->flags & MP_OBJECT_PLACEHOLDER))
            add_entry_at(&maps[object->to_map], object->to_x, object->to_y,
                         stood_on ? map->cells[cell].needs : 0);
    }
}

static void find_transitions(const void *cells, uint32_t first, uint32_t end, GArray *found)
{
    for (uint32_t cell = first; cell < end; cell++)
        if (((const MpCell *)cells)[cell].flags & MP_CELL_TRANSITION)
            g_array_append_vals(found, &(uint32_t){cell}, 1);
}

static void add_transition_entries(Lowering *lowering, const MpMap *map)
{
    g_autoptr(GArray) cells = parallel_search(map->cell_count, find_transitions, map->cells);
    for (guint i = 0; i < cells->len; i++) {
        uint32_t cell = g_array_index(cells, uint32_t, i);
        add_entry_at(lowering, mp_cell_x(map, cell), mp_cell_y(map, cell), map->cells[cell].needs);
    }
}

/* By node: the player can get there from the entries so far. */
static bool *flood_from_entries(const MpMap *map, MpAbilities abilities)
{
    bool *reached = g_new0(bool, (size_t)map->cell_count *(MP_LAYER_LEVELS + 1));
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(MpNode));
    for (uint32_t i = 0; i < map->entry_count; i++)
        if (mp_has(abilities, map->entries[i].needs))
            g_array_append_val(stack, map->entries[i].node);
    while (stack->len > 0) {
        MpNode node = g_array_index(stack, MpNode, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        if (reached[node])
            continue;
        reached[node] = true;
        for (MpMoves moves = {0}; mp_next_move(map, &(MpPlayer){abilities, 0}, node, &moves);)
            if (!mp_move_leaves(&moves.move) && !reached[moves.move.to])
                g_array_append_val(stack, moves.move.to);
    }
    return reached;
}

static bool is_crossing(const MpMap *map, const MpEdge *edge)
{
    const MpCell *from = &map->cells[mp_node_cell(edge->from)];
    bool stranded = mp_node_level(edge->from) == MP_AFLOAT && !(from->flags & MP_CELL_WATER);
    bool guarded = (from->flags & MP_CELL_NPC) || (edge->flags & MP_EDGE_NPC);
    return edge->kind == MP_EDGE_CONNECTION && edge->to_map != MP_NONE &&
           from->layer != LAYER_OBSTACLE && !stranded && !guarded;
}

/* A cartridge may let a step over the edge end in a wall. Unless the player can get to where such a
 * step begins, it is only scenery that does not match. So those get a pass of their own. */
static void add_connection_entries(Lowering *maps, const MpMap *map, bool into_walls)
{
    g_autofree bool *reached = NULL;
    for (uint32_t i = 0; i < map->edge_count; i++) {
        const MpEdge *edge = &map->edges[i];
        if (!is_crossing(map, edge) ||
            into_walls !=
                (maps[edge->to_map].cells[mp_node_cell(edge->to)].layer == LAYER_OBSTACLE))
            continue;
        if (into_walls && !reached)
            reached = flood_from_entries(map, MP_ALL_ABILITIES);
        if (into_walls && !reached[edge->from])
            continue;
        bool afloat = mp_node_level(edge->from) == MP_AFLOAT;
        uint32_t to_get_there = afloat ? MP_SURF : map->cells[mp_node_cell(edge->from)].needs;
        add_entry(&maps[edge->to_map], edge->to, edge->needs ? edge->needs : to_get_there);
    }
}

/* Whether a player who lacks `ability` can be on a cell that needs it, having been put there. */
static bool is_put_on_a_gate(const MpMap *map, uint32_t ability)
{
    for (const MpEntry *entry = map->entries; entry < map->entries + map->entry_count; entry++)
        if (entry->needs != ability && map->cells[mp_node_cell(entry->node)].needs == ability)
            return true;
    for (const MpEdge *edge = map->edges; edge < map->edges + map->edge_count; edge++)
        if (!mp_edge_leaves(edge) && edge->needs != ability &&
            map->cells[mp_node_cell(edge->via)].needs == ability)
            return true;
    return false;
}

/* Frees of `ability` the entries that a player without it can get to from this map, and marks the
 * maps that have them as `changed`. */
static void relax_entries_from(Lowering *maps, const MpMap *map, uint32_t ability, bool *changed)
{
    g_autofree bool *reached = flood_from_entries(map, ~((MpAbilities)1 << (ability - 1)));
    for (const MpEdge *edge = map->edges; edge < map->edges + map->edge_count; edge++) {
        if (edge->to_map == MP_NONE || edge->needs == ability || !reached[edge->from])
            continue;
        GArray *entries = maps[edge->to_map].entries;
        for (guint i = 0; i < entries->len; i++) {
            MpEntry *entry = &g_array_index(entries, MpEntry, i);
            if (entry->node == edge->to && entry->needs == ability) {
                entry->needs = 0;
                changed[edge->to_map] = true;
            }
        }
    }
}

/* An entry was taken to need the ability of the cell that it is reached from. But a start or a warp
 * can put the player on such a cell without it, and from there on the next map's. */
static void relax_entries(Lowering *maps, uint32_t count)
{
    g_autofree bool *changed = g_new(bool, count);
    for (uint32_t i = 0; i < count; i++)
        changed[i] = maps[i].entries->len > 0;
    for (bool *next; (next = memchr(changed, true, count));) {
        *next = false;
        MpMap map = lowering_view(&maps[next - changed]);
        for (uint32_t ability = 1; ability <= maps->linker->abilities->len; ability++)
            if (is_put_on_a_gate(&map, ability))
                relax_entries_from(maps, &map, ability, changed);
    }
}

static int compare_entries(const void *a, const void *b)
{
    const MpEntry *left = a, *right = b;
    if (left->node != right->node)
        return left->node < right->node ? -1 : 1;
    return (int)left->needs - (int)right->needs;
}

static void sort_entries(GArray *array)
{
    g_array_sort(array, compare_entries);
    MpEntry *entries = (MpEntry *)array->data;
    guint kept = 0;
    for (guint i = 0; i < array->len; i++) {
        const MpEntry *last = kept ? &entries[kept - 1] : NULL;
        if (!last || last->node != entries[i].node ||
            (last->needs != 0 && last->needs != entries[i].needs))
            entries[kept++] = entries[i];
    }
    g_array_set_size(array, kept);
}

static bool return_place_matters(const Lowering *maps, const Lowering *map)
{
    for (guint i = 0; i < map->edges->len; i++) {
        const MpEdge *edge = &g_array_index(map->edges, MpEdge, i);
        if (edge->kind == MP_EDGE_RETURN ||
            (edge->to_map != MP_NONE && !(edge->flags & MP_EDGE_REMEMBERS) &&
             (maps[edge->to_map].header.flags & MP_MAP_RETURNS)))
            return true;
    }
    return false;
}

static void mark_returning_maps(Lowering *maps, uint32_t count)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < count; i++) {
            if (!(maps[i].header.flags & MP_MAP_RETURNS) && return_place_matters(maps, &maps[i])) {
                maps[i].header.flags |= MP_MAP_RETURNS;
                changed = true;
            }
        }
    }
}

static void number_sheets(Lowering *maps, uint32_t count)
{
    g_autoptr(GPtrArray) sheets = g_ptr_array_new();
    for (uint32_t i = 0; i < count; i++) {
        const char *sheet = maps[i].source->sheet;
        guint number = sheets->len;
        if (!sheet)
            continue;
        if (!g_ptr_array_find(sheets, sheet, &number))
            g_ptr_array_add(sheets, (void *)sheet);
        maps[i].header.sheet = number;
    }
}

void link_maps(Lowering *maps, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        MpMap map = lowering_view(&maps[i]);
        if (maps[i].source->rules->lands_by_edges)
            continue;
        add_object_entries(maps, &map);
        add_transition_entries(&maps[i], &map);
        add_connection_entries(maps, &map, false);
    }
    for (uint32_t i = 0; i < count; i++) {
        MpMap map = lowering_view(&maps[i]);
        if (!maps[i].source->rules->lands_by_edges)
            add_connection_entries(maps, &map, true);
    }
    relax_entries(maps, count);
    link_arrivals(maps, count);
    for (uint32_t i = 0; i < count; i++)
        sort_entries(maps[i].entries);
    mark_returning_maps(maps, count);
    number_sheets(maps, count);
}
