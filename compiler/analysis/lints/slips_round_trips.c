/* In by one door, out by another: the player goes through a door, turns back, and is elsewhere. */
#include "mp_origin.h"
#include "slips_doors.h"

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

/* The map that two doors of `own` lead into, each onto a warp that leads on elsewhere; or MP_NONE.
 */
static uint32_t wrong_turns_lead_to(const Slips *slips, const SlipMap *own)
{
    g_autoptr(GHashTable) doors = g_hash_table_new(NULL, NULL); /* By the map that they lead to. */
    for (uint32_t i = 0; i < own->map->object_count; i++) {
        MapWarp door = {own, &own->map->objects[i]};
        if (door.warp->kind != MP_OBJECT_WARP)
            continue;
        MapWarp inside = landing_inside(slips, door);
        if (!inside.warp || inside.warp->to_map == own->map->index ||
            (inside.warp->flags & MP_OBJECT_RETURNS))
            continue;
        MapWarp other = {own, g_hash_table_lookup(doors, inside.on)};
        if (other.warp && !are_one_door(door, other))
            return inside.on->map->index;
        g_hash_table_insert(doors, (void *)inside.on, (void *)door.warp);
    }
    return MP_NONE;
}

/* By map. In a maze, several rooms each send several wrong turns back to one map. Merely many
 * mismatches are no maze: insert a warp, and every house of a town lets out at the wrong door. */
static bool *find_mazes(const Slips *slips)
{
    bool *is_maze = g_new0(bool, slips->count);
    g_autofree uint32_t *last_room = g_new0(uint32_t, slips->count); /* 1 + it, by that one map. */
    for (uint32_t room = 0; room < slips->count; room++) {
        uint32_t start = wrong_turns_lead_to(slips, &slips->maps[room]);
        if (start == MP_NONE)
            continue;
        if (last_room[start])
            is_maze[start] = is_maze[room] = is_maze[last_room[start] - 1] = true;
        last_room[start] = room + 1;
    }
    return is_maze;
}

/* A house that lets out at the wrong door spoils the trip into the town as well. That second trip
 * blames the town's door, which does lead to a warp that leads back to the town. */
static bool is_echo(const Slips *slips, Mismatch trip, const GArray *mismatches)
{
    if (trip.odd.warp != trip.inside.warp || trip.out.on == trip.in.on ||
        landing_inside(slips, trip.out).on != trip.inside.on)
        return false;
    for (guint i = 0; i < mismatches->len; i++) {
        Mismatch first = g_array_index(mismatches, Mismatch, i);
        if (are_one_door(first.odd, trip.in) && first.in.on == first.out.on)
            return true;
    }
    return false;
}

void check_round_trips(const Slips *slips)
{
    g_autoptr(GArray) mismatches = g_array_new(FALSE, FALSE, sizeof(Mismatch));
    for (uint32_t i = 0; i < slips->count; i++)
        list_mismatches(slips, &slips->maps[i], mismatches);
    const Mismatch *trips = (const Mismatch *)mismatches->data;
    g_autofree bool *is_maze = find_mazes(slips);
    for (const Mismatch *trip = trips; trip < trips + mismatches->len; trip++)
        if (trip->odd.on->report && !is_echo(slips, *trip, mismatches))
            report_mismatch(slips, *trip,
                            is_maze[trip->in.on->map->index] ||
                                is_maze[trip->inside.on->map->index] ||
                                is_maze[trip->out.on->map->index]);
}
