/* A map's object_events, coord_events and bg_events in; NPCs, triggers, signs and items out.
 *
 * MOVEMENT_TYPE_WANDER_AROUND becomes a walker leashed to its range, MOVEMENT_TYPE_WALK_... a
 * patrol, and a tree, rock or boulder a cell that needs an ability. */
#include <string.h>

#include "gen3_scripts.h"
#include "text.h"

enum {
    MAX_RANGE = 15 /* It has four bits. */
};

/* MoveNextDirectionInSequence. A leg ends at the range, but one that reverses an earlier leg ends
 * level with home. */
static void add_patrol(WorldObject *npc, const MpDir *legs, int count, WorldPoint range)
{
    npc->patrol = g_array_new(FALSE, FALSE, sizeof(WorldPoint));
    npc->patrol_loops = true;
    npc->dirs = MP_MASK_MOVES;
    WorldPoint at = {npc->x, npc->y};
    unsigned taken = 0;
    g_array_append_val(npc->patrol, at);
    for (int i = 0; i < count - 1; i++) {
        bool reverses = taken & 1U << mp_opposite(legs[i]);
        taken |= 1U << legs[i];
        if (mp_dx(legs[i]) != 0)
            at.x = npc->x + (reverses ? 0 : mp_dx(legs[i]) * range.x);
        else
            at.y = npc->y + (reverses ? 0 : mp_dy(legs[i]) * range.y);
        g_array_append_val(npc->patrol, at);
    }
}

static int read_range(Gen3Fields event, const char *key, const WorldObject *npc, WorldMap *world)
{
    int range = gen3_int_or(event, key, 0);
    if (range > MAX_RANGE)
        world_map_add_lint(world, "engine-limit", gen3_field_loc(event, key), npc->x, npc->y,
                           "%s is %d, but has only four bits, so the game reads %d", key, range,
                           range & MAX_RANGE)
            ->help = "make it 15 or less";
    return MAX(range & MAX_RANGE, 1); /* InitObjectEventStateFromTemplate: 0 means 1. */
}

static void set_movement(Gen3Fields event, WorldObject *npc, WorldMap *world)
{
    const Gen3MovementType *type = gen3_movement_type(event);
    const MpDir *dirs = type->dirs;
    npc->facing = type->count > 0 ? dirs[0] : MP_DOWN;
    if (type->gait != GAIT_WANDERS && type->gait != GAIT_PATROLS)
        return;

    WorldPoint range;
    range.x = read_range(event, "movement_range_x", npc, world);
    range.y = read_range(event, "movement_range_y", npc, world);
    npc->leash = world_box_around(npc->x, npc->y, range.x, range.y);
    if (type->gait == GAIT_PATROLS)
        add_patrol(npc, dirs, type->count, range);
    else
        npc->dirs = type->count == 2 ? 1U << dirs[0] | 1U << dirs[1] : MP_MASK_MOVES;
}

static Gen3Ability ability_to_clear(const char *graphics)
{
    if (g_str_has_prefix(graphics, "CUTTABLE_TREE") || g_str_has_prefix(graphics, "CUT_TREE"))
        return ABILITY_CUT;
    if (g_str_has_prefix(graphics, "BREAKABLE_ROCK") ||
        g_str_has_prefix(graphics, "ROCK_SMASH_ROCK"))
        return ABILITY_ROCK_SMASH;
    return g_str_has_prefix(graphics, "PUSHABLE_BOULDER") ? ABILITY_STRENGTH : ABILITY_NONE;
}

/* Adds an attribute, unless it has no value. */
static void describe(WorldObject *object, const char *key, const char *value)
{
    if (value && *value && strcmp(value, "0") != 0 && strcmp(value, "0x0") != 0 &&
        strcmp(value, "NULL") != 0)
        world_add_attribute(&object->attributes, key, value, false);
}

static void describe_npc(Gen3Fields event, WorldObject *npc, size_t number, const char *flag)
{
    g_autofree char *digits = g_strdup_printf("%zu", number);
    const char *script = gen3_string_or(event, "script", "");
    const char *parameter = gen3_string_or(event, "trainer_sight_or_berry_tree_id", "");
    describe(npc, "number", digits);
    describe(npc, "sprite", gen3_string_or(event, "graphics_id", NULL));
    describe(npc, "movement_type", gen3_string_or(event, "movement_type", NULL));
    describe(npc, "script", script);
    describe(npc, "flag", flag);
    /* The expansion's item balls share one script, and hold their item in that field. */
    describe(npc, "item",
             g_str_has_prefix(parameter, "ITEM_") ? parameter
                                                  : gen3_scripts_item(event.tree->scripts, script));
}

/* An object keeps its elevation on a bridge, and blocks only a player who has the same. */
static void claim_bridges(const Gen3Map *map, const WorldObject *npc, int written_elevation)
{
    const Gen3Cell *home = gen3_cell(map, npc->x, npc->y);
    if (!home)
        return;
    int elevation = home->elevation == ELEVATION_BRIDGE ? written_elevation : home->elevation;
    WorldBox box = npc->dirs ? npc->leash : (WorldBox){npc->x, npc->y, 1, 1};
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            Gen3Cell *cell = gen3_cell(map, x, y);
            if (cell && cell->elevation == ELEVATION_BRIDGE &&
                (cell == home || cell->npc_elevation == ELEVATION_BRIDGE))
                cell->npc_elevation = (uint8_t)((unsigned)elevation % ELEVATION_COUNT);
        }
    }
}

static bool has_type(Gen3Fields event, const char *type)
{
    const char *written = gen3_string_or(event, "type", "");
    return strcmp(written, type) == 0 ||
           (*written && text_lookup(written, (const char *const[]){type, NULL}) == 0);
}

bool gen3_is_clone(Gen3Fields event)
{
    return json_object_get(event.json, "target_map") || has_type(event, "clone");
}

static void add_npc(Gen3Source *source, Gen3Fields event, size_t number)
{
    const char *graphics_id = gen3_string_or(event, "graphics_id", "");
    const char *graphics = gen3_without_prefix(graphics_id, "OBJ_EVENT_GFX_");
    if (gen3_is_clone(event) || strcmp(graphics, "LIGHT_SPRITE") == 0) /* It is only drawn. */
        return;
    int x = gen3_int(event, "x"), y = gen3_int(event, "y");
    WorldObject *npc = world_map_add_object(source->world, MP_OBJECT_NPC, x, y, gen3_loc(event));
    npc->name = g_intern_string(gen3_string_or(event, "local_id", graphics));
    set_movement(event, npc, source->world);
    npc->sprite = gen3_sprite(event.tree, graphics_id, npc->facing, source->world);
    claim_bridges(source->map, npc, gen3_int_or(event, "elevation", ELEVATION_GROUND));

    const char *flag = gen3_string_or(event, "flag", "");
    bool can_hide = gen3_int_or(event, "flag", *flag ? -1 : 0) != 0;
    bool is_moved = g_hash_table_contains(source->moved_objects, GSIZE_TO_POINTER(number));
    bool steps_aside = is_moved && !npc->dirs;
    Gen3Ability ability = ability_to_clear(graphics);
    describe_npc(event, npc, number, flag);
    describe(npc, "moved_by_script", is_moved ? "true" : NULL);
    if (can_hide || steps_aside || ability != ABILITY_NONE)
        npc->flags |= MP_OBJECT_REMOVABLE;
    Gen3Cell *cell = gen3_cell(source->map, x, y);
    if (cell && ability != ABILITY_NONE)
        cell->obstacle = (uint8_t)ability;
    else if (cell && !npc->dirs && !(npc->flags & MP_OBJECT_REMOVABLE))
        cell->flags |= CELL_NPC;
}

static void add_spot(const Gen3Source *source, Gen3Fields event, MpObjectKind kind, const char *key)
{
    int x = gen3_int(event, "x"), y = gen3_int(event, "y");
    WorldObject *object = world_map_add_object(source->world, kind, x, y, gen3_loc(event));
    object->name = g_intern_string(gen3_string_or(event, key, NULL));
    describe(object, key, object->name);
    WorldCell *cell = world_cell(source->world, x, y);
    if (cell && kind == MP_OBJECT_TREASURE)
        cell->flags |= MP_CELL_TREASURE;
}

/* For an event that is no object of the pack, so that the checks do not see it. */
static void check_on_map(const Gen3Source *source, Gen3Fields event)
{
    const Gen3Map *map = source->map;
    int x = gen3_int_or(event, "x", 0), y = gen3_int_or(event, "y", 0);
    if (!gen3_cell(map, x, y))
        world_map_add_lint(source->world, "off-map", gen3_loc(event), -1, -1,
                           "this %s event is at %d,%d, outside the map, which is %d x %d",
                           gen3_string_or(event, "type", ""), x, y, map->width, map->height)
            ->help = "move it onto the map, whose cells count from 0";
}

void gen3_import_objects(Gen3Tree *tree, Gen3Source *source)
{
    Gen3Fields root = gen3_root(tree, source->events->doc), event;
    for (size_t i = 0; gen3_next_item(root, "object_events", &i, &event);)
        add_npc(source, event, i);
    for (size_t i = 0; gen3_next_item(root, "coord_events", &i, &event);) {
        if (has_type(event, "trigger"))
            add_spot(source, event, MP_OBJECT_CUTSCENE, "script");
        else if (has_type(event, "weather"))
            check_on_map(source, event);
    }
    for (size_t i = 0; gen3_next_item(root, "bg_events", &i, &event);) {
        if (has_type(event, "hidden_item"))
            add_spot(source, event, MP_OBJECT_TREASURE, "item");
        else if (has_type(event, "sign"))
            add_spot(source, event, MP_OBJECT_SIGN, "script");
        else if (has_type(event, "secret_base"))
            check_on_map(source, event);
    }
}
