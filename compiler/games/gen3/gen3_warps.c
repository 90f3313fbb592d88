/* A map's warp_events in; warps with the cell that each leads to out.
 *
 * A warp fires only on a behaviour that triggers one, such as a door. On any other cell it is just
 * a place to arrive, and its own destination is no fault. */
#include <string.h>

#include "gen3_moves.h"
#include "gen3_tree.h"
#include "text.h"

static json_t *warp_events(const Gen3Source *source)
{
    return json_object_get(source->events->doc->root, "warp_events");
}

static Gen3Fields warp_event(Gen3Tree *tree, const Gen3Source *source, int number)
{
    json_t *json = number >= 0 ? json_array_get(warp_events(source), (size_t)number) : NULL;
    return (Gen3Fields){tree, source->events->doc, json};
}

/* Older trees say MAP_NONE. */
static bool is_dynamic(Gen3Fields event)
{
    const char *to = gen3_string_or(event, "dest_map", "");
    return strcmp(to, "MAP_DYNAMIC") == 0 || strcmp(to, "MAP_NONE") == 0;
}

Gen3Place gen3_warp_place(Gen3Tree *tree, const Gen3Source *source, int number)
{
    Gen3Fields event = warp_event(tree, source, number);
    return (Gen3Place){source->map, gen3_int_or(event, "x", source->map->width / 2),
                       gen3_int_or(event, "y", source->map->height / 2)};
}

/* Its dest_warp_id, which may be the name that a warp of `target` has in its warp_id. Or -1. */
static int destination_number(Gen3Fields event, const Gen3Source *target)
{
    const json_t *wanted = json_object_get(event.json, "dest_warp_id");
    int number = gen3_int_or(event, "dest_warp_id", -1);
    for (size_t i = 0; number < 0 && i < json_array_size(warp_events(target)); i++)
        if (json_equal(wanted, json_object_get(json_array_get(warp_events(target), i), "warp_id")))
            number = (int)i;
    return number;
}

static void add_warp(Gen3Source *source, Gen3Fields event)
{
    Gen3Warp warp = {.elevation = gen3_int_or(event, "elevation", ELEVATION_ANY)};
    warp.x = gen3_int(event, "x");
    warp.y = gen3_int(event, "y");
    WorldObject *object =
        world_map_add_object(source->world, MP_OBJECT_WARP, warp.x, warp.y, gen3_loc(event));
    const char *id = gen3_string(event, "dest_map");
    const Gen3Source *target = gen3_find_source(event.tree, id);
    if (is_dynamic(event)) {
        object->flags |= MP_OBJECT_RETURNS;
    } else if (target) {
        int number = destination_number(event, target);
        warp.to = gen3_warp_place(event.tree, target, number);
        object->to_map = target->map->name;
        object->to_x = warp.to.x;
        object->to_y = warp.to.y;
        object->remembers = is_dynamic(warp_event(event.tree, target, number)); /* SetupWarp */
    } else {
        object->to_map = g_intern_string(id);
    }
    Gen3Cell *cell = gen3_cell(source->map, warp.x, warp.y);
    if (cell)
        cell->flags |= CELL_WARP;
    g_array_append_val(source->map->warps, warp);
}

void gen3_import_warps(Gen3Tree *tree, Gen3Source *source)
{
    Gen3Fields event;
    for (size_t i = 0;
         gen3_next_item(gen3_root(tree, source->events->doc), "warp_events", &i, &event);)
        add_warp(source, event);
}

/* ---- Once scripts have had their say ---- */

static bool can_fire(const Gen3Map *map, const Gen3Warp *warp)
{
    const Gen3Cell *cell = gen3_cell(map, warp->x, warp->y);
    Gen3Trigger trigger = cell ? gen3_behaviours[cell->scripted_behaviour].trigger : TRIGGER_NONE;
    return trigger != TRIGGER_NONE && (trigger != TRIGGER_STEP || !gen3_is_wall(cell));
}

static void check_number(Gen3Tree *tree, const Gen3Source *source, int index, WorldObject *object)
{
    Gen3Fields event = warp_event(tree, source, index);
    const Gen3Source *target = g_hash_table_lookup(tree->sources_by_name, object->to_map);
    int number = destination_number(event, target);
    if (number >= 0 && (guint)number < target->map->warps->len && number <= INT8_MAX)
        return;
    const json_t *written = json_object_get(event.json, "dest_warp_id");
    if (!written) {
        gen3_check_keys(event, (const char *const[]){"dest_warp_id", NULL}, 1);
        return;
    }
    g_autofree char *name = json_is_string(written) ? g_strdup(json_string_value(written))
                                                    : g_strdup_printf("%d", number);
    if (strcmp(name, "WARP_ID_NONE") == 0)
        return;
    if (number < 0)
        gen3_withhold_proof(source, name);
    guint count = MIN(target->map->warps->len, INT8_MAX + 1);
    world_map_add_lint(source->world, "bad-warp", gen3_field_loc(event, "dest_warp_id"), object->x,
                       object->y, "this warp leads to warp %s of %s, which has %u warp%s", name,
                       target->map->name, count, text_plural(count))
        ->help = "dest_warp_id counts from 0; the game puts the player in the middle of the map";
    object->flags |= MP_OBJECT_PLACEHOLDER;
}

static void report_map_id(Gen3Tree *tree, const Gen3Source *source, guint index, bool fires)
{
    Gen3Fields event = warp_event(tree, source, (int)index);
    const char *id = gen3_string_or(event, "dest_map", "");
    Loc loc = gen3_field_loc(event, "dest_map");
    WorldObject *object = world_object(source->world, index);
    object->flags |= MP_OBJECT_PLACEHOLDER;
    if (!fires) {
        gen3_report_map_id(tree, loc, id);
        return;
    }
    world_map_add_lint(source->world, "bad-warp", loc, object->x, object->y,
                       "this warp leads to '%s', and there is no such map", id)
        ->help = gen3_help_for_map_id(tree, id);
    gen3_withhold_proof(source, id);
}

/* A door, ladder or mat within two steps that has no warp. Its `map` is NULL if there is none, or
 * if another there has one, since games make a row of warps wider than its way in. */
static Gen3Place bare_door_near(Gen3Map *map, int x, int y)
{
    Gen3Place found = {0};
    for (int dy = -2; dy <= 2; dy++) {
        for (int dx = ABS(dy) - 2; dx <= 2 - ABS(dy); dx++) {
            const Gen3Cell *cell = gen3_cell(map, x + dx, y + dy);
            if (!cell || gen3_behaviour(cell)->trigger == TRIGGER_NONE ||
                cell->behaviour == BEHAVIOUR_UNKNOWN ||
                strstr(gen3_behaviour(cell)->name, "BRIDGE"))
                continue;
            if (cell->flags & CELL_WARP)
                return (Gen3Place){0};
            found = (Gen3Place){map, x + dx, y + dy};
        }
    }
    return found;
}

/* A door that has no warp, anywhere on the map. */
static bool has_bare_door(const Gen3Map *map)
{
    for (int i = 0; i < map->width * map->height; i++)
        if (gen3_behaviour(&map->cells[i])->trigger == TRIGGER_DOOR &&
            !(map->cells[i].flags & CELL_WARP))
            return true;
    return false;
}

/* The checks see a dead warp that the player stands on. These are the two that are in a wall. */
static void check_door(const Gen3Source *source, guint index, bool fires)
{
    Gen3Map *map = source->map;
    const Gen3Warp *warp = &g_array_index(map->warps, Gen3Warp, index);
    const Gen3Cell *cell = gen3_cell(map, warp->x, warp->y);
    const Gen3Cell *step = gen3_cell(map, warp->x, warp->y + 1);
    Loc loc = world_object(source->world, index)->loc;
    if (!cell || !gen3_is_wall(cell))
        return;
    Gen3Place door = fires ? (Gen3Place){0} : bare_door_near(map, warp->x, warp->y);
    if (door.map)
        world_map_add_lint(source->world, "dead-warp", loc, warp->x, warp->y,
                           "this warp is in a wall, and the door at %d,%d has none", door.x, door.y)
            ->help = "move it there";
    if (fires && step && gen3_behaviour(cell)->trigger == TRIGGER_DOOR &&
        warp->elevation != ELEVATION_ANY && step->elevation != ELEVATION_BRIDGE &&
        gen3_elevations_differ(step->elevation, (unsigned)warp->elevation))
        world_map_add_lint(source->world, "dead-warp", loc, warp->x, warp->y,
                           "this warp has elevation %d, and the player at its door has %d",
                           warp->elevation, step->elevation)
            ->help = "give it elevation 0";
}

/* The nearest open cell in a straight line. Its `map` is NULL if there is none. */
static Gen3Place nearest_floor(Gen3Place from)
{
    for (int far = 1; far < MAX(from.map->width, from.map->height); far++) {
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            Gen3Place to = {from.map, from.x + far * mp_dx(dir), from.y + far * mp_dy(dir)};
            if (gen3_cell(to.map, to.x, to.y) && !gen3_is_wall(gen3_cell_at(to)))
                return to;
        }
    }
    return (Gen3Place){0};
}

/* The cells that scripts open are known, so a landing in any other wall is a fault whatever else
 * they do. But where they set that very cell and move the player, they walk the player in and shut
 * the way behind, as in FireRed's League. */
static void settle_landing_in_wall(Gen3Tree *tree, const Gen3Source *source, guint index)
{
    WorldObject *object = world_object(source->world, index);
    const Gen3Source *target = g_hash_table_lookup(tree->sources_by_name, object->to_map);
    const Gen3Cell *landing = gen3_cell(target->map, object->to_x, object->to_y);
    if (!landing || !gen3_is_wall(landing) || target->runs_unread_code ||
        (object->flags & MP_OBJECT_PLACEHOLDER))
        return;
    bool is_door = gen3_behaviours[landing->scripted_behaviour].traits & TRAIT_STEP_OUT_SOUTH;
    if (is_door)
        return;
    Gen3Place floor = nearest_floor((Gen3Place){target->map, object->to_x, object->to_y});
    if (!(landing->flags & CELL_SCRIPT_SETS) || !target->moves_player || !floor.map) {
        /* Then the player cannot get here either, but only because of the same slip. */
        bool missed_door = bare_door_near(target->map, object->to_x, object->to_y).map ||
                           has_bare_door(target->map);
        world_add_attribute(&object->attributes, "landing", missed_door ? "beside a door" : "wall",
                            false);
        return;
    }
    object->flags |= MP_OBJECT_PLACEHOLDER;
    object =
        world_map_add_object(source->world, MP_OBJECT_SCRIPT, object->x, object->y, object->loc);
    object->to_map = floor.map->name;
    object->to_x = floor.x;
    object->to_y = floor.y;
}

/* The player steps out of a door or off an escalator untested. So where that cell and the one
 * arrived on are not both free, it is the last that tells whether the warp is bad. */
static void aim_past_door(const Gen3Map *map, const Gen3Warp *warp, WorldObject *object)
{
    const Gen3Cell *first = gen3_cell(warp->to.map, warp->to.x, warp->to.y);
    if (!first)
        return;
    Gen3Arrival arrival = gen3_arrival_from(gen3_cell(map, warp->x, warp->y));
    Gen3Place last = gen3_arrive(warp->to, arrival).at;
    /* The script that made this end may well make the other, in C that is not read. */
    if (arrival == ARRIVAL_SCRIPTED && last.map == map && gen3_is_wall(gen3_cell_at(last)))
        object->flags |= MP_OBJECT_PLACEHOLDER;
    bool is_door = gen3_behaviours[first->scripted_behaviour].traits & TRAIT_STEP_OUT_SOUTH;
    if (last.map == warp->to.map &&
        (gen3_is_wall(gen3_cell_at(last)) || (gen3_is_wall(first) && !is_door))) {
        object->to_x = last.x;
        object->to_y = last.y;
    }
}

void gen3_settle_warps(Gen3Tree *tree, Gen3Source *source)
{
    for (guint i = 0; i < source->map->warps->len; i++) {
        const Gen3Warp *warp = &g_array_index(source->map->warps, Gen3Warp, i);
        WorldObject *object = world_object(source->world, i);
        bool fires = can_fire(source->map, warp);
        if (!warp->to.map && !(object->flags & MP_OBJECT_RETURNS))
            report_map_id(tree, source, i, fires);
        check_door(source, i, fires);
        if (!fires) {
            object->flags |= MP_OBJECT_PLACEHOLDER;
            object->remembers = false;
        } else if (warp->to.map && !(object->flags & MP_OBJECT_RETURNS)) {
            check_number(tree, source, (int)i, object);
            aim_past_door(source->map, warp, object);
            settle_landing_in_wall(tree, source, i);
        }
    }
}
