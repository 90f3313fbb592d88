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

static void mark_unread(const ScriptEffect *effect)
{
    mark_scripted(effect);
    effect->source->runs_unread_code = true;
}

/* The map that the first argument names, or NULL. */
static const Gen3Source *named_map(const ScriptEffect *effect)
{
    const Gen3Source *target = gen3_find_source(effect->tree, effect->arguments[0]);
    if (!target)
        gen3_report_map_id(effect->tree, effect->loc, effect->arguments[0]);
    return target;
}

/* The arguments are a map, and then a warp's number, x and y, both, or neither. */
static Gen3Place destination(const ScriptEffect *effect)
{
    const Gen3Source *target = named_map(effect);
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
    if (!place.map || !gen3_cell(place.map, place.x, place.y))
        return;
    aim(world_map_add_object(effect->source->world, MP_OBJECT_SCRIPT, effect->event_x,
                             effect->event_y, effect->loc),
        gen3_arrive(place, ARRIVAL_SCRIPTED).at);
    /* Away from any door, the story alone knows what the player has and what happens next. */
    const Gen3Source *target = g_hash_table_lookup(effect->tree->sources_by_name, place.map->name);
    if (!(gen3_cell_at(place)->flags & CELL_WARP))
        target->world->flags |= MP_MAP_SCRIPTED;
}

/* Where variables give the cell, as for the doors of Petalburg's gym, it may be any warp's. */
static void warp(const ScriptEffect *effect)
{
    Gen3Place place = destination(effect);
    add_scripted_warp(effect, place);
    if (!place.map || !g_str_has_prefix(effect->arguments[effect->count - 1], "VAR_"))
        return;
    for (guint i = 0; i < place.map->warps->len; i++) {
        const Gen3Warp *each = &g_array_index(place.map->warps, Gen3Warp, i);
        const Gen3Cell *cell = gen3_cell(place.map, each->x, each->y);
        if (cell && !(cell->flags & CELL_SOLID))
            add_scripted_warp(effect, (Gen3Place){place.map, each->x, each->y});
    }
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

/* Deep water that a script makes, as in Emerald's abnormal weather, is a way down. */
static void add_scripted_dive(const ScriptEffect *effect, int x, int y)
{
    Gen3Map *below = effect->source->map->dive_map;
    const Gen3Cell *landing = below ? gen3_cell(below, x, y) : NULL;
    if (landing && !(landing->flags & CELL_SOLID))
        add_scripted_warp(effect, (Gen3Place){below, x, y});
}

static int metatile_argument(const ScriptEffect *effect)
{
    int metatile = number_argument(effect, 2, -1);
    if (metatile >= 0 || effect->count < 3 || !g_str_has_prefix(effect->arguments[2], "METATILE_"))
        return metatile;
    diag_warning(effect->tree->diags, effect->loc, "unknown-name",
                 "there is no metatile called '%s'", effect->arguments[2]);
    diag_help(effect->tree->diags, "they are named in include/constants/metatile_labels.h");
    return -1;
}

static void set_metatile(const ScriptEffect *effect)
{
    Gen3Map *map = effect->source->map;
    int x = number_argument(effect, 0, -1), y = number_argument(effect, 1, -1);
    Gen3Cell *cell = gen3_cell(map, x, y);
    effect->source->sets_cells = true;
    if (!cell) {
        effect->source->runs_unread_code |= x < 0 || y < 0; /* Variables hold them. */
        return;
    }
    guint metatile = (guint)metatile_argument(effect);
    uint8_t behaviour = metatile < map->metatiles->len
                            ? g_array_index(map->metatiles, Gen3Metatile, metatile).behaviour
                            : BEHAVIOUR_PLAIN;
    cell->flags |= CELL_SCRIPT_SETS;
    open_cell(cell, number_argument(effect, 3, 1) != 0, behaviour);
    if ((cell->flags & CELL_WATER) && (gen3_behaviours[behaviour].traits & TRAIT_DEEP))
        add_scripted_dive(effect, x, y);
}

static void set_layout(const ScriptEffect *effect)
{
    Gen3Map *map = effect->source->map;
    const char *id = effect->arguments[0];
    bool is_variable = g_str_has_prefix(id, "VAR_") || g_ascii_isdigit(*id);
    const Gen3Layout *layout = is_variable ? NULL : gen3_layout(effect->tree, id, effect->loc);
    if (!layout || layout->width != map->width || layout->height != map->height) {
        mark_unread(effect);
        return;
    }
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
    if (id == PLAYER_ID) {
        mark_scripted(effect);
        effect->source->moves_player = true;
    } else {
        g_hash_table_add(effect->source->moved_objects, GINT_TO_POINTER(id));
    }
}

static void apply(const ScriptEffect *effect, Gen3Op op)
{
    Gen3Map *map = effect->source->map;
    const char *first = effect->arguments[0];
    const Gen3Source *below;
    Gen3Place place;
    switch (op) {
    case OP_WARP:
        mark_scripted(effect);
        warp(effect);
        break;
    case OP_WARP_HOLE:
    case OP_SET_HOLE_WARP:
        below = named_map(effect);
        if (below && !map->hole_map)
            map->hole_map = below->map;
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
    case OP_MOVE_ANY_OBJECT:
        for (int id = 1; id < PLAYER_ID; id++)
            g_hash_table_add(effect->source->moved_objects, GINT_TO_POINTER(id));
        break;
    case OP_SPECIAL: /* C code, of which only the name can be read. */
        effect->source->redraws |= strcmp(first, "DrawWholeMapView") == 0;
        if (strstr(first, "Warp") || effect->source->redraws)
            mark_scripted(effect);
        if (strcmp(first, "DoSeagallopFerryScene") == 0)
            add_ferry_harbours(effect);
        break;
    default:
        break;
    }
}

/* What has been met in one map's scripts. */
typedef struct ScriptTrail {
    GHashTable *seen;
    GArray *uses; /* Gen3Command: branches that wait to be taken, and writes to variables. */
} ScriptTrail;

/* False if there is no such label. */
static bool run_script(ScriptEffect effect, const char *label, ScriptTrail trail)
{
    if (!*label || g_ascii_isdigit(*label) || strcmp(label, "NULL") == 0)
        return true;
    g_autoptr(GArray) commands = g_array_new(FALSE, FALSE, sizeof(Gen3Command));
    if (!gen3_scripts_follow(effect.tree->scripts, label, trail.seen, commands)) {
        mark_unread(&effect); /* What cannot be read may do anything. */
        return false;
    }
    for (guint i = 0; i < commands->len; i++) {
        const Gen3Command *command = &g_array_index(commands, Gen3Command, i);
        if (command->op == OP_BRANCH || command->op == OP_SET_VARIABLE ||
            command->op == OP_CHANGE_VARIABLE) {
            g_array_append_val(trail.uses, *command);
            continue;
        }
        g_auto(GStrv) arguments = effect.arguments = gen3_command_arguments(command);
        effect.count = g_strv_length(arguments);
        effect.loc = command->loc;
        if (effect.count > 0 || command->op == OP_MOVE_ANY_OBJECT)
            apply(&effect, command->op);
    }
    return true;
}

/* Last, when all that the map does with its variables is known. */
static void take_branches(Gen3Tree *tree, Gen3Source *source, ScriptTrail trail)
{
    for (guint i = 0; i < trail.uses->len; i++) {
        Gen3Command use = g_array_index(trail.uses, Gen3Command, i);
        if (use.op != OP_BRANCH || !gen3_branch_may_be_taken(tree, &use, trail.uses))
            continue;
        g_autofree char *label = gen3_branch_label(&use);
        run_script((ScriptEffect){tree, source, .event_x = 0}, label, trail);
    }
}

static void report_lost_script(Gen3Fields fields, const char *key, const char *label)
{
    if (!g_hash_table_add(fields.tree->lost_scripts, (void *)g_intern_string(label)))
        return;
    diag_warning(fields.tree->diags, gen3_field_loc(fields, key), "unknown-name",
                 "no script called '%s' was found, so mapc is milder on this map", label);
    diag_help(fields.tree->diags,
              "correct the name; mapc reads the scripts in data/maps and data/scripts");
}

void gen3_apply_scripts(Gen3Tree *tree, Gen3Source *source)
{
    static const char *const lists[] = {"object_events", "coord_events", "bg_events"};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(Gen3Command));
    ScriptTrail trail = {seen, uses};
    Gen3Fields root = gen3_root(tree, source->doc), event;
    const char *owner =
        gen3_string_or(root, "shared_scripts_map", gen3_string_or(root, "name", source->map->name));
    g_autofree char *map_scripts = g_strconcat(owner, "_MapScripts", NULL);
    /* A map that has no scripts at all is not told so for each event. */
    bool has_scripts = run_script((ScriptEffect){tree, source, .event_x = 0}, map_scripts, trail);
    if (!has_scripts && gen3_string_or(root, "shared_scripts_map", NULL))
        report_lost_script(root, "shared_scripts_map", map_scripts);
    else if (!has_scripts && source->has_script_file)
        report_lost_script(root, "name", map_scripts);

    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        for (size_t i = 0;
             gen3_next_item(gen3_root(tree, source->events->doc), lists[list], &i, &event);) {
            ScriptEffect effect = {tree, source, .event_x = gen3_int_or(event, "x", 0),
                                   .event_y = gen3_int_or(event, "y", 0)};
            const char *label = gen3_string_or(event, "script", "");
            if (!run_script(effect, label, trail) && has_scripts)
                report_lost_script(event, "script", label);
        }
    }
    take_branches(tree, source, trail);
    /* If the map is redrawn and no command has changed it, C code has. */
    source->runs_unread_code |= source->redraws && !source->sets_cells;
}
