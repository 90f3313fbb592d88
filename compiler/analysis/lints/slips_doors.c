/* Which warps make one door, and the doors that have an NPC in the way. */
#include "slips_doors.h"

#include "wording.h"

enum {
    DOOR_WIDTH = 3 /* Warps to one map that are this near each other are one door. */
};

/* Whether a straight row of warps to one map joins the two, as along a map's edge. */
static bool are_in_one_row(MapWarp a, MapWarp b)
{
    int dx = CLAMP(b.warp->x - a.warp->x, -1, 1), dy = CLAMP(b.warp->y - a.warp->y, -1, 1);
    const MpObject *at = a.warp;
    while (at && at->to_map == a.warp->to_map && (at->x != b.warp->x || at->y != b.warp->y))
        at = dx && dy ? NULL : slips_warp_on(a.on, mp_cell_at(a.on->map, at->x + dx, at->y + dy));
    return at && at->to_map == a.warp->to_map;
}

bool are_one_door(MapWarp a, MapWarp b)
{
    return a.on == b.on && a.warp && b.warp && a.warp->to_map == b.warp->to_map &&
           (ABS(a.warp->x - b.warp->x) + ABS(a.warp->y - b.warp->y) <= DOOR_WIDTH ||
            are_in_one_row(a, b));
}

bool is_door_taken(MapWarp door, const bool *taken)
{
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -DOOR_WIDTH; dx <= DOOR_WIDTH; dx++) {
            uint32_t cell = mp_cell_at(door.on->map, door.warp->x + dx, door.warp->y + dy);
            MapWarp twin = {door.on, slips_warp_on(door.on, cell)};
            if (are_one_door(door, twin) && taken[index_of(twin)])
                return true;
        }
    }
    return taken[index_of(door)];
}

/* ---- A standing NPC in the way ---- */

/* Whether the player gets to the cell from the map's own floor, and not only through a door. */
static bool is_open(const SlipMap *own, uint32_t cell)
{
    const MpMap *map = own->map;
    if (own->visits[cell] != VISIT_STANDING || reach_only_by_landing(map, cell))
        return false;
    bool open = !(map->cells[cell].flags & MP_CELL_TRANSITION);
    for (MpDir dir = MP_UP; dir <= MP_RIGHT && !open; dir++) {
        uint32_t beside = mp_cell_beside(map, cell, dir);
        open = beside != MP_NONE && own->visits[beside] == VISIT_STANDING &&
               !(map->cells[beside].flags & MP_CELL_TRANSITION);
    }
    return open;
}

/* The ways out that the player takes from open cells. */
typedef struct UsedExits {
    bool *objects;
    GHashTable *neighbours; /* 1 + the map that a connection leads to. */
} UsedExits;

static bool is_used(const SlipMap *own, const UsedExits *used, const MpEdge *edge)
{
    if (edge->object != MP_NONE)
        return is_door_taken((MapWarp){own, &own->map->objects[edge->object]}, used->objects);
    return edge->kind != MP_EDGE_CONNECTION ||
           g_hash_table_contains(used->neighbours, GUINT_TO_POINTER(edge->to_map + 1));
}

typedef enum NodeMark {
    NODE_UNSEEN,
    NODE_STOOD_ON, /* In the map's graph. */
    NODE_SEARCHED
} NodeMark;

/* A NodeMark for each node. */
static uint8_t *mark_nodes(const Regions *regions, const MpMap *map)
{
    uint8_t *marks = g_new0(uint8_t, mp_node(map->cell_count, 0));
    for (uint32_t vertex = 0; vertex < regions->limit; vertex++)
        if (regions_of(regions, vertex) != MP_NONE)
            marks[vertex_node(map, vertex)] = NODE_STOOD_ON;
    return marks;
}

/* A way out that is not used, and that the player could take by walking through the NPC on `cell`.
 */
static const MpEdge *exit_behind(const SlipMap *own, const UsedExits *used, uint32_t cell,
                                 uint8_t *marks)
{
    const MpMap *map = own->map;

    const MpPlayer ghost = {MP_ALL_ABILITIES, MP_IGNORE_NPCS};
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(MpNode));
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        uint32_t beside = mp_cell_beside(map, cell, dir);
        for (uint32_t level = 0; beside != MP_NONE && level <= MP_LAYER_LEVELS; level++)
            if (is_open(own, beside) && marks[mp_node(beside, level)] == NODE_STOOD_ON)
                g_array_append_vals(queue, &(MpNode){mp_node(beside, level)}, 1);
    }
    for (guint i = 0, first_count = queue->len; i < queue->len; i++) {
        for (MpMoves moves = {0};
             mp_next_move(map, &ghost, g_array_index(queue, MpNode, i), &moves);) {
            uint32_t to = mp_node_cell(moves.move.to);
            bool meets_npc = map->cells[to].flags & MP_CELL_NPC;
            if (to != cell && (i < first_count || meets_npc))
                continue;
            if (mp_move_leaves(&moves.move)) {
                if (!is_used(own, used, moves.move.edge))
                    return moves.move.edge;
            } else if (marks[moves.move.to] != NODE_SEARCHED && !is_open(own, to)) {
                marks[moves.move.to] = NODE_SEARCHED;
                g_array_append_val(queue, moves.move.to);
            }
        }
    }
    return NULL;
}

void check_blocked_doors(const Slips *slips, const SlipMap *own)
{
    const MpMap *map = own->map;
    const Regions *regions = slips->reach->world->regions[map->index];
    g_autofree bool *objects = g_new0(bool, map->object_count);
    g_autoptr(GHashTable) neighbours = g_hash_table_new(NULL, NULL);
    UsedExits used = {objects, neighbours};
    for (guint i = 0; i < regions->departures->len; i++) {
        const MpEdge *edge = regions_departure(regions, i)->edge;
        if (!is_open(own, mp_node_cell(edge->from)))
            continue;
        if (edge->object != MP_NONE)
            objects[edge->object] = true;
        else
            g_hash_table_add(neighbours, GUINT_TO_POINTER(edge->to_map + 1));
    }

    g_autofree uint8_t *marks = NULL;
    for (uint32_t i = 0; i < map->object_count; i++) {
        const MpObject *npc = &map->objects[i];
        uint32_t cell = object_cell(map, npc);
        if (!slips_is_fixed_npc(npc) || cell == MP_NONE)
            continue;
        if (!marks)
            marks = mark_nodes(regions, map);
        const MpEdge *exit = exit_behind(own, &used, cell, marks);
        if (!exit)
            continue;
        Finding *finding =
            finding_add(own->report, FINDING_BLOCKED_DOOR, map, cell,
                        "'%s' never moves, and blocks the way %s%s at %s", map->strings + npc->name,
                        exit->to_map == MP_NONE ? "out" : "to ",
                        exit->to_map == MP_NONE ? "" : slips->maps[exit->to_map].map->name,
                        wording_cell(map, mp_node_cell(exit->via)).text);
        finding->object = i;
        finding->help = g_strdup("move it aside, or let the story remove it");
    }
}
