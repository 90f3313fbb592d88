/* What a map's scripts can do to it: the cells that they open, the objects that they move, and the
 * places that they send the player to.
 *
 * So "setmetatile 8, 2, METATILE_OpenDoor, FALSE" makes 8,2 a gate that the ability `script` opens,
 * and the map one whose traps are only warnings. */
#include <string.h>

#include "gen3_moves.h"
#include "gen3_scripts.h"

enum {
    PLAYER_ID = 255
};

/* One command, and the event whose script reached it. */
typedef struct ScriptEffect {
    Gen3Tree *tree;
    Gen3Source *source;
    int event_x, event_y;
    Loc loc;
    char **arguments;
    guint count;
} ScriptEffect;

static int number_argument(const ScriptEffect *effect, guint index, int otherwise)
{
    return index < effect->count ? gen3_constant(effect->tree, effect->arguments[index], otherwise)
                                 : otherwise;
}

static void mark_scripted(const ScriptEffect *effect)
{
    effect->source->world->flags |= MP_MAP_SCRIPTED;
}

/* The arguments are a map, and then a warp's number, x and y, both, or neither. */
static Gen3Place destination(const ScriptEffect *effect)
{
    const Gen3Source *target = gen3_find_source(effect->tree, effect->arguments[0]);
    if (!target)
        return (Gen3Place){0};
    int number = effect->count % 2 == 0 ? number_argument(effect, 1, -1) : -1;
    Gen3Place place = {target->map, -1, -1};
    if (effect->count > 2) {
        place.x = number_argument(effect, effect->count - 2, -1);
        place.y = number_argument(effect, effect->count - 1, -1);
    }
    bool has_warp = number >= 0 && (guint)number < target->map->warps->len;
    if (has_warp || !gen3_cell(place.map, place.x, place.y))
        place = gen3_warp_place(effect->tree, target, number);
    return gen3_cell(place.map, place.x, place.y) ? place : (Gen3Place){0};
}

static void aim(WorldObject *object, Gen3Place place)
{
    object->to_map = place.map->name;
    object->to_x = place.x;
    object->to_y = place.y;
}

static void add_scripted_warp(const ScriptEffect *effect, Gen3Place place)
{
    if (!place.map)
        return;
    aim(world_map_add_object(effect->source->world, MP_OBJECT_SCRIPT, effect->event_x,
                             effect->event_y, effect->loc),
        gen3_arrive(place, ARRIVAL_SCRIPTED).at);
    /* Away from any door, the story alone knows what the player has and what happens next. */
    const Gen3Source *target = g_hash_table_lookup(effect->tree->sources_by_name, place.map->name);
    if (!(gen3_cell_at(place)->flags & CELL_WARP))
        target->world->flags |= MP_MAP_SCRIPTED;
}

/* FireRed's ferry is C code, which takes its harbours from a table. */
static void add_ferry_harbours(const ScriptEffect *effect)
{
    g_autoptr(GArray) harbours = gen3_places_in_c(effect->tree, "src/seagallop.c");
    for (guint i = 0; i < harbours->len; i++)
        add_scripted_warp(effect, g_array_index(harbours, Gen3Landmark, i).place);
}

/* A lift's floors, or the exit of the truck. The first is where it leads when none is remembered.
 */
static void set_dynamic_warp(const ScriptEffect *effect)
{
    Gen3Place place = destination(effect);
    GArray *warps = effect->source->map->warps;
    bool has_dynamic_warp = false;
    for (guint i = 0; place.map && i < warps->len; i++) {
        WorldObject *object = world_object(effect->source->world, i);
        if (!(object->flags & MP_OBJECT_RETURNS))
            continue;
        has_dynamic_warp = true;
        if (!object->to_map) {
            aim(object, place);
            g_array_index(warps, Gen3Warp, i).to = place;
        }
    }
    if (has_dynamic_warp)
        add_scripted_warp(effect, place);
}

static bool serves_warps(const Gen3Behaviour *behaviour)
{
    return behaviour->trigger != TRIGGER_NONE || (behaviour->traits & TRAIT_STEP_OUT_SOUTH);
}

static void open_cell(Gen3Cell *cell, bool solid, uint8_t behaviour)
{
    if (!solid && (cell->flags & CELL_SOLID))
        cell->flags |= CELL_SCRIPT_OPENS;
    if (!serves_warps(gen3_behaviour(cell)) && serves_warps(&gen3_behaviours[behaviour]))
        cell->scripted_behaviour = behaviour;
}

static void set_metatile(const ScriptEffect *effect)
{
    Gen3Map *map = effect->source->map;
    Gen3Cell *cell = gen3_cell(map, number_argument(effect, 0, -1), number_argument(effect, 1, -1));
    guint metatile = (guint)number_argument(effect, 2, -1);
    if (cell)
        open_cell(cell, number_argument(effect, 3, 1) != 0,
                  metatile < map->metatiles->len
                      ? g_array_index(map->metatiles, Gen3Metatile, metatile).behaviour
                      : BEHAVIOUR_PLAIN);
}

static void set_layout(const ScriptEffect *effect)
{
    Gen3Map *map = effect->source->map;
    const char *id = effect->arguments[0];
    const Gen3Layout *layout = g_hash_table_contains(effect->tree->layout_entries, id)
                                   ? gen3_layout(effect->tree, id, effect->loc)
                                   : NULL;
    if (!layout || layout->width != map->width || layout->height != map->height)
        return;
    world_add_input(effect->source->world->inputs, layout->path);
    for (int i = 0; i < map->width * map->height; i++) {
        const Gen3Cell *other = &layout->cells[i];
        bool solid = other->flags & CELL_SOLID;
        if (!solid && gen3_is_wall(&map->cells[i]))
            map->cells[i].elevation = map->cells[i].npc_elevation = other->elevation;
        open_cell(&map->cells[i], solid, other->behaviour);
    }
}

/* An object's number, from 1; or 0. Newer trees name it in the object's own local_id. */
static int local_id(const ScriptEffect *effect, const char *name)
{
    if (g_str_has_suffix(name, "ID_PLAYER"))
        return PLAYER_ID;
    Gen3Fields root = gen3_root(effect->tree, effect->source->events->doc), object;
    for (size_t i = 0; gen3_next_item(root, "object_events", &i, &object);)
        if (strcmp(gen3_string_or(object, "local_id", ""), name) == 0)
            return (int)i;
    return gen3_constant(effect->tree, name, 0);
}

static void move_object(const ScriptEffect *effect)
{
    int id = local_id(effect, effect->arguments[0]);
    if (id == PLAYER_ID)
        mark_scripted(effect);
    else
        g_hash_table_add(effect->source->moved_objects, GINT_TO_POINTER(id));
}

static void apply(const ScriptEffect *effect, Gen3Op op)
{
    Gen3Map *map = effect->source->map;
    const char *first = effect->arguments[0];
    Gen3Place place;
    switch (op) {
    case OP_WARP:
        mark_scripted(effect);
        add_scripted_warp(effect, destination(effect));
        break;
    case OP_WARP_HOLE:
    case OP_SET_HOLE_WARP:
        if (!map->hole_map && gen3_find_source(effect->tree, first))
            map->hole_map = gen3_find_source(effect->tree, first)->map;
        break;
    case OP_SET_DYNAMIC_WARP:
        set_dynamic_warp(effect);
        break;
    case OP_SET_DIVE_WARP:
        place = destination(effect);
        if (place.map)
            g_array_append_val(map->dive_places, place);
        break;
    case OP_SET_METATILE:
        mark_scripted(effect);
        set_metatile(effect);
        break;
    case OP_SET_LAYOUT:
        mark_scripted(effect);
        set_layout(effect);
        break;
    case OP_APPLY_MOVEMENT:
        if (effect->count > 1 &&
            gen3_scripts_leaves_cell(effect->tree->scripts, effect->arguments[1]))
            move_object(effect);
        break;
    case OP_MOVE_OBJECT:
        move_object(effect);
        break;
    case OP_SPECIAL: /* C code, of which only the name can be read. */
        if (strstr(first, "Warp") || strcmp(first, "DrawWholeMapView") == 0)
            mark_scripted(effect);
        if (strcmp(first, "DoSeagallopFerryScene") == 0)
            add_ferry_harbours(effect);
        break;
    default:
        break;
    }
}

static void run_script(ScriptEffect effect, const char *label, GHashTable *seen)
{
    if (!*label || g_ascii_isdigit(*label) || strcmp(label, "NULL") == 0)
        return;
    g_autoptr(GArray) commands = g_array_new(FALSE, FALSE, sizeof(Gen3Command));
    if (!gen3_scripts_follow(effect.tree->scripts, label, seen, commands))
        mark_scripted(&effect); /* What cannot be read may do anything. */
    for (guint i = 0; i < commands->len; i++) {
        const Gen3Command *command = &g_array_index(commands, Gen3Command, i);
        g_auto(GStrv) arguments = effect.arguments = gen3_command_arguments(command);
        effect.count = g_strv_length(arguments);
        effect.loc = command->loc;
        if (effect.count > 0)
            apply(&effect, command->op);
    }
}

void gen3_apply_scripts(Gen3Tree *tree, Gen3Source *source)
{
    static const char *const lists[] = {"object_events", "coord_events", "bg_events"};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Gen3Fields root = gen3_root(tree, source->doc), event;
    const char *owner =
        gen3_string_or(root, "shared_scripts_map", gen3_string_or(root, "name", source->map->name));
    g_autofree char *map_scripts = g_strconcat(owner, "_MapScripts", NULL);
    run_script((ScriptEffect){tree, source, .event_x = 0}, map_scripts, seen);

    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
        for (size_t i = 0;
             gen3_next_item(gen3_root(tree, source->events->doc), lists[list], &i, &event);)
            run_script((ScriptEffect){tree, source, .event_x = gen3_int_or(event, "x", 0),
                                      .event_y = gen3_int_or(event, "y", 0)},
                       gen3_string_or(event, "script", ""), seen);
}
