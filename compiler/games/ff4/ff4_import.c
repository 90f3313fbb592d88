/* Final Fantasy IV's field maps: decides which of its trigger records and tile bits can fire. */
#include "ff4.h"

#include "ff4_import.h"

static const MpDir facings[] = {
    [FF4_UP] = MP_UP, [FF4_RIGHT] = MP_RIGHT, [FF4_DOWN] = MP_DOWN, [FF4_LEFT] = MP_LEFT};
static const char *const world_names[FF4_WORLDS] = {"overworld", "underground", "moon"};

static const char *numbered(const char *prefix, int digits, int number)
{
    g_autofree char *text = g_strdup_printf("%s%0*x", prefix, digits, number);
    return g_intern_string(text);
}

static const char *map_name(int number)
{
    return numbered("map_", 3, number);
}

/* CheckTriggerSub: a save point wins over a trigger, and a trigger over an exit. */
static unsigned firing_bit(Ff4Cell cell)
{
    if (cell.layer == LAYER_OBSTACLE || (cell.layer & MP_LAYER_SAVE))
        return 0;
    return cell.flags & FF4_TILE_TRIGGER ? FF4_TILE_TRIGGER : cell.flags & FF4_TILE_EXIT;
}

static void add_cells(WorldMap *map, const Ff4Map *source)
{
    g_array_append_vals(map->row_lines, source->row_lines, FF4_SIDE);
    for (int i = 0; i < FF4_CELLS; i++) {
        Ff4Cell tile = source->cells[i];
        WorldCell *cell = &map->cells[i];
        cell->layer = tile.layer;
        if (tile.flags & FF4_TILE_DAMAGE)
            cell->flags |= MP_CELL_DAMAGE;
        if (tile.flags & FF4_TILE_COUNTER)
            cell->flags |= MP_CELL_COUNTER;
        if (firing_bit(tile) || (tile.layer & MP_LAYER_SAVE))
            cell->flags |= WORLD_CELL_LATCHES;
        if (firing_bit(tile) == FF4_TILE_EXIT) {
            int x = i % FF4_SIDE, y = i / FF4_SIDE;
            cell->flags |= MP_CELL_TRANSITION;
            world_map_add_object(map, MP_OBJECT_EXIT, x, y, world_cell_loc(map, y))->flags =
                MP_OBJECT_RETURNS;
        }
    }
}

static void add_warp(WorldMap *map, const Ff4Trigger *trigger)
{
    WorldObject *warp =
        world_map_add_object(map, MP_OBJECT_WARP, trigger->x, trigger->y, trigger->loc);
    world_cell(map, trigger->x, trigger->y)->flags |= MP_CELL_TRANSITION;
    warp->to_x = trigger->to_x;
    warp->to_y = trigger->to_y;
    if (trigger->kind == FF4_WORLD_WARP) {
        warp->to_map = g_intern_static_string(world_names[trigger->target]);
        warp->flags = MP_OBJECT_OUTSIDE;
    } else {
        warp->to_map = map_name(trigger->target);
        warp->facing = facings[trigger->facing];
        warp->remembers = true;
    }
}

static void add_triggers(WorldMap *map, const Ff4Map *source)
{
    bool taken[FF4_CELLS] = {0}; /* The game stops at the first record for a cell. */
    for (guint i = 0; i < source->triggers->len; i++) {
        const Ff4Trigger *trigger = &g_array_index(source->triggers, Ff4Trigger, i);
        int x = trigger->x, y = trigger->y, index = y * FF4_SIDE + x;
        Ff4Cell tile = {0};
        if (world_cell(map, x, y) && !taken[index]) {
            tile = source->cells[index];
            taken[index] = true;
        }
        if (trigger->kind == FF4_TREASURE) {
            WorldObject *chest = world_map_add_object(map, MP_OBJECT_TREASURE, x, y, trigger->loc);
            world_add_attribute(&chest->attributes, "contents", numbered("$", 4, trigger->target),
                                false);
            if (tile.flags & FF4_TILE_TRIGGER)
                map->cells[index].flags |= MP_CELL_TREASURE;
        } else if (firing_bit(tile) != FF4_TILE_TRIGGER) {
            continue;
        } else if (trigger->kind == FF4_EVENT) {
            world_map_add_object(map, MP_OBJECT_CUTSCENE, x, y, trigger->loc)->name =
                numbered("event_", 2, trigger->target);
        } else {
            add_warp(map, trigger);
        }
    }
}

/* Scripts show and hide anyone, so the worst is assumed: every walker is there, and no other. */
static void add_npcs(WorldMap *map, const Ff4Map *source)
{
    for (guint i = 0; i < source->npcs->len; i++) {
        const Ff4Npc *record = &g_array_index(source->npcs, Ff4Npc, i);
        WorldObject *npc =
            world_map_add_object(map, MP_OBJECT_NPC, record->x, record->y, record->loc);
        npc->name = numbered("npc_", 3, record->number);
        npc->facing = facings[record->facing];
        if (record->walks)
            npc->dirs = MP_MASK_MOVES;
        else
            npc->flags = MP_OBJECT_REMOVABLE | (record->shown_at_first ? 0 : MP_OBJECT_HIDDEN);
        world_add_attribute(&npc->attributes, "new_game",
                            record->shown_at_first ? "shown" : "hidden", false);
    }
    if (source->npcs->len > FF4_MAX_NPCS) {
        const Ff4Npc *extra = &g_array_index(source->npcs, Ff4Npc, FF4_MAX_NPCS);
        world_map_add_lint(map, "engine-limit", extra->loc, -1, -1,
                           "the map has %u NPCs, and the game has room for %d", source->npcs->len,
                           FF4_MAX_NPCS)
            ->help = "remove some, or move them to another map";
    }
}

/* Most rooms fill a corner of their 32 x 32 cells. The rock around them is shown as void, from the
 * edge of the map up to the walls. */
static void mark_void(WorldMap *map, int x, int y)
{
    WorldCell *cell = world_cell(map, x, y);
    if (!cell || cell->layer != LAYER_OBSTACLE || (cell->flags & (MP_CELL_VOID | MP_CELL_TREASURE)))
        return;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        const WorldCell *next = world_cell(map, x + mp_dx(dir), y + mp_dy(dir));
        if (next && next->layer != LAYER_OBSTACLE)
            return;
    }
    cell->flags |= MP_CELL_VOID;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        mark_void(map, x + mp_dx(dir), y + mp_dy(dir));
}

static WorldMap *import_map(const Ff4Tables *tables, int number, Diags *diags)
{
    g_autoptr(Ff4Map) source = ff4_map_decode(tables, number, diags);
    if (!source)
        return NULL;
    WorldMap *map = world_map_new(map_name(number), source->loc, FF4_SIDE, FF4_SIDE, diags);
    map->id = (uint32_t)number;
    map->rules = &ff4_rules;
    map->own_transitions = true;
    map->open_edge = source->open_edge;
    map->flags = MP_MAP_SCRIPTED;
    world_add_attribute(&map->attributes, "tileset", numbered("$", 2, source->tileset), false);
    add_cells(map, source);
    add_triggers(map, source);
    add_npcs(map, source);
    for (int i = 0; i < FF4_SIDE; i++) {
        mark_void(map, i, 0);
        mark_void(map, i, FF4_SIDE - 1);
        mark_void(map, 0, i);
        mark_void(map, FF4_SIDE - 1, i);
    }
    return map;
}

static bool has_arrival(const WorldMap *map, int x, int y)
{
    for (guint i = 0; i < map->objects->len; i++) {
        const WorldObject *object = world_object(map, i);
        if (object->kind == MP_OBJECT_ARRIVAL && object->x == x && object->y == y)
            return true;
    }
    return false;
}

/* The world maps are not imported, but where their warps land is where a player comes in. */
static void add_arrivals(const Ff4Tables *tables, int world, WorldMap **maps, Diags *diags)
{
    g_autoptr(GArray) triggers = ff4_world_triggers(tables, world, diags);
    for (guint i = 0; i < triggers->len; i++) {
        const Ff4Trigger *warp = &g_array_index(triggers, Ff4Trigger, i);
        WorldMap *map =
            warp->kind == FF4_WARP && warp->target < FF4_MAPS ? maps[warp->target] : NULL;
        const WorldCell *cell = map ? world_cell(map, warp->to_x, warp->to_y) : NULL;
        if (!cell || cell->layer == LAYER_OBSTACLE || has_arrival(map, warp->to_x, warp->to_y))
            continue;
        WorldObject *arrival =
            world_map_add_object(map, MP_OBJECT_ARRIVAL, warp->to_x, warp->to_y, warp->loc);
        arrival->name = g_intern_static_string(world_names[world]);
        arrival->facing = facings[warp->facing];
    }
}

static Ff4Tables *read_tables(const Source *source, Setting lang, Diags *diags)
{
    static const char *const langs[] = {"en", "jp", NULL};
    int index = setting_choose(lang, "language", langs, diags);
    if (lang.value && index < 0)
        return NULL;
    if (g_file_test(source->path, G_FILE_TEST_IS_DIR))
        return ff4_read_rip(source->path, lang.value ? langs[index] : NULL, diags);
    return ff4_read_rom(source->path, diags);
}

void import_ff4(const Source *source, const Settings *settings, World *world, Diags *diags)
{
    g_autoptr(Ff4Tables) tables = read_tables(source, settings_get(settings, "lang"), diags);
    if (!tables)
        return;
    world_add_inputs(world->inputs, tables->files);

    size_t errors = diags->errors;
    guint before = world->maps->len;
    WorldMap *maps[FF4_MAPS];
    for (int number = 0; number < FF4_MAPS; number++) {
        maps[number] = import_map(tables, number, diags);
        if (maps[number])
            g_ptr_array_add(world->maps, maps[number]);
    }
    for (int i = 0; i < FF4_WORLDS; i++)
        add_arrivals(tables, i, maps, diags);
    if (world->maps->len == before && diags->errors == errors) {
        diag_error(diags, loc_at(source->path, 0), "no-maps", "no map here has a tilemap");
        diag_help(diags, "check that the map properties and tilemaps were extracted");
    }
}
