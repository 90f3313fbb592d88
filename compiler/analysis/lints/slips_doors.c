/* Doors that do not work as a pair, do not work at all, or have an NPC in the way. */
#include <string.h>

#include "mp_origin.h"
#include "slips.h"
#include "wording.h"

enum {
    DOOR_WIDTH = 3, /* Warps to one map that are this near each other are one door. */
    MAZE_DOORS = 3  /* So many mismatched doors into one map are meant. */
};

/* A warp, and its map. */
typedef struct MapWarp {
    const SlipMap *on;
    const MpObject *warp; /* NULL for none. */
} MapWarp;

static uint32_t index_of(MapWarp door)
{
    return (uint32_t)(door.warp - door.on->map->objects);
}

/* Whether a straight row of warps to one map joins the two, as along a map's edge. */
static bool are_in_one_row(MapWarp a, MapWarp b)
{
    int dx = CLAMP(b.warp->x - a.warp->x, -1, 1), dy = CLAMP(b.warp->y - a.warp->y, -1, 1);
    const MpObject *at = a.warp;
    while (at && at->to_map == a.warp->to_map && (at->x != b.warp->x || at->y != b.warp->y))
        at = dx && dy ? NULL : slips_warp_on(a.on, mp_cell_at(a.on->map, at->x + dx, at->y + dy));
    return at && at->to_map == a.warp->to_map;
}

static bool are_one_door(MapWarp a, MapWarp b)
{
    return a.on == b.on && a.warp && b.warp && a.warp->to_map == b.warp->to_map &&
           (ABS(a.warp->x - b.warp->x) + ABS(a.warp->y - b.warp->y) <= DOOR_WIDTH ||
            are_in_one_row(a, b));
}

/* Whether the player can take this warp, or another of the same door. */
static bool is_door_taken(MapWarp door, const bool *taken)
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

/* ---- In by one door, out by another ---- */

static MapWarp nth_warp(const SlipMap *on, uint32_t number)
{
    for (uint32_t i = 0; i < on->map->object_count; i++)
        if (on->map->objects[i].kind == MP_OBJECT_WARP && --number == 0)
            return (MapWarp){on, &on->map->objects[i]};
    return (MapWarp){0};
}

/* The warp that `door` lands on, for a player who came in from `outside`, which may be NULL. */
static MapWarp landing_of(const Slips *slips, MapWarp door, const SlipMap *outside)
{
    const MpEdge *edge = door.warp ? door.on->firing[index_of(door)] : NULL;
    if (!edge || (door.warp->flags & MP_OBJECT_PLACEHOLDER))
        return (MapWarp){0};
    if (edge->kind == MP_EDGE_RETURN && (outside || edge->warp == 0))
        return edge->warp ? nth_warp(outside, edge->warp) : (MapWarp){0};
    if (door.warp->to_map == MP_NONE)
        return (MapWarp){0};
    const SlipMap *target = &slips->maps[door.warp->to_map];
    return (MapWarp){
        target, slips_warp_on(target, mp_cell_at(target->map, door.warp->to_x, door.warp->to_y))};
}

static MapWarp landing_inside(const Slips *slips, MapWarp door)
{
    return landing_of(slips, door, NULL);
}

/* A trip in by one door and straight back, which ends at another. */
typedef struct Mismatch {
    MapWarp in, inside, out;
    MapWarp odd; /* The one to blame. */
} Mismatch;

static void check_round_trip(const Slips *slips, MapWarp in, MapWarp inside, GArray *mismatches)
{
    bool remembers = in.on->firing[index_of(in)]->flags & MP_EDGE_REMEMBERS;
    MapWarp out = landing_of(slips, inside, remembers ? in.on : NULL);
    if (!out.warp || are_one_door(in, out))
        return;
    MapWarp back = landing_inside(slips, out);
    if (back.warp == inside.warp && inside.warp != landing_inside(slips, in).warp)
        return; /* Two doors side by side. */
    /* If the other two lead to each other, it is the way in that is odd. */
    Mismatch found = {in, inside, out, are_one_door(back, inside) ? in : inside};
    for (guint i = 0; i < mismatches->len; i++)
        if (are_one_door(found.odd, g_array_index(mismatches, Mismatch, i).odd))
            return;
    g_array_append_val(mismatches, found);
}

static void list_mismatches(const Slips *slips, const SlipMap *own, GArray *mismatches)
{
    for (uint32_t i = 0; i < own->map->object_count; i++) {
        MapWarp in = {own, &own->map->objects[i]};
        /* A return is the way out of some other trip, and pads within a map are a maze. */
        if (!own->is_taken[i] || in.warp->kind != MP_OBJECT_WARP ||
            (in.warp->flags & MP_OBJECT_RETURNS) || in.warp->to_map == own->map->index)
            continue;
        MapWarp inside = landing_inside(slips, in);
        for (int dx = -1; inside.warp && dx <= 1; dx++) { /* A mat is wider than its door. */
            uint32_t cell = mp_cell_at(inside.on->map, inside.warp->x + dx, inside.warp->y);
            MapWarp part = {inside.on, slips_warp_on(inside.on, cell)};
            if (are_one_door(inside, part))
                check_round_trip(slips, in, part, mismatches);
        }
    }
}

static void report_mismatch(const Slips *slips, Mismatch trip, bool is_maze)
{
    const MpMap *map = trip.odd.on->map;
    Finding *finding = finding_add(
        trip.odd.on->report, FINDING_DOOR_MISMATCH, map, object_cell(map, trip.odd.warp),
        "a player who goes into %s at %s:%d,%d and turns back comes out at %s:%d,%d",
        trip.inside.on->map->name, trip.in.on->map->name,
        mp_shown_x(trip.in.on->map, trip.in.warp->x), mp_shown_y(trip.in.on->map, trip.in.warp->y),
        trip.out.on->map->name, mp_shown_x(trip.out.on->map, trip.out.warp->x),
        mp_shown_y(trip.out.on->map, trip.out.warp->y));
    finding->object = index_of(trip.odd);
    finding->help = g_strdup("make the two warps lead to each other");
    if (is_maze || !reach_has_map(slips->reach, trip.in.on->map->index))
        finding->severity = SEVERITY_NOTE;
}

void check_round_trips(const Slips *slips)
{
    g_autoptr(GArray) mismatches = g_array_new(FALSE, FALSE, sizeof(Mismatch));
    for (uint32_t i = 0; i < slips->count; i++)
        list_mismatches(slips, &slips->maps[i], mismatches);
    const Mismatch *trips = (const Mismatch *)mismatches->data;
    g_autofree int *counts = g_new0(int, slips->count); /* By map: the trips that go into it. */
    for (guint i = 0; i < mismatches->len; i++)
        counts[trips[i].inside.on->map->index]++;
    for (guint i = 0; i < mismatches->len; i++) {
        bool is_maze = counts[trips[i].inside.on->map->index] >= MAZE_DOORS ||
                       counts[trips[i].out.on->map->index] >= MAZE_DOORS;
        if (trips[i].odd.on->report)
            report_mismatch(slips, trips[i], is_maze);
    }
}

/* ---- Warps that never fire ---- */

static bool has_way_out(const Slips *slips, const SlipMap *own)
{
    return slips->reach->world->regions[own->map->index]->departures->len > 0;
}

static bool has_arrival(const SlipMap *own)
{
    return memchr(own->is_arrival, true, own->map->cell_count) != NULL;
}

/* Games use a warp that never fires to mark where another lands, and may make it as wide as a mat.
 */
static bool marks_arrival(const SlipMap *own, uint32_t cell)
{
    bool marks = own->is_arrival[cell];
    for (MpDir dir = MP_LEFT; dir <= MP_RIGHT; dir++) {
        uint32_t beside = mp_cell_beside(own->map, cell, dir);
        marks |= slips_warp_on(own, beside) && own->is_arrival[beside];
    }
    return marks;
}

void check_dead_warps(const Slips *slips, const SlipMap *own)
{
    const MpMap *map = own->map;
    bool is_scripted = map->header->flags & MP_MAP_SCRIPTED;
    bool shuts_in = !has_way_out(slips, own) && has_arrival(own);
    for (uint32_t i = 0; i < map->object_count; i++) {
        MapWarp door = {own, &map->objects[i]};
        uint32_t cell = object_cell(map, door.warp);
        if (door.warp->kind != MP_OBJECT_WARP || own->firing[i] || cell == MP_NONE ||
            own->visits[cell] != VISIT_STANDING || is_door_taken(door, own->is_taken))
            continue;

        bool cuts_off = door.warp->to_map != MP_NONE && !slips->maps[door.warp->to_map].in_play;
        if (marks_arrival(own, cell) && (is_scripted || (!shuts_in && !cuts_off)))
            continue;
        Finding *finding = finding_add(own->report, FINDING_DEAD_WARP, map, cell,
                                       "no step or press fires this warp%s",
                                       shuts_in ? ", and the map has no other way out" : "");
        finding->object = i;
        finding->help = g_strdup("move it onto the door, the stairs or the mat");
        if (shuts_in && !is_scripted)
            finding->severity = SEVERITY_ERROR;
    }
}

/* ---- A standing NPC in the way ---- */

/* Whether the player gets to the cell from the map's own floor, and not only through a door. */
static bool is_open(const SlipMap *own, uint32_t cell)
{
    const MpMap *map = own->map;
    if (own->visits[cell] != VISIT_STANDING)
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
    for (uint32_t vertex = 0; vertex < regions->vertex_count; vertex++)
        marks[regions->nodes[vertex]] = NODE_STOOD_ON;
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
