/* Final Fantasy IV's towns, dungeons and rooms: decides which of their trigger records and tile
 * bits can fire. */
#include "ff4_import.h"

#include "cartridge.h"
#include "ff4_art.h"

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
        if ((tile.flags & FF4_TILE_COUNTER) && tile.layer == LAYER_OBSTACLE)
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

void ff4_add_trigger(WorldMap *map, const Ff4Tables *tables, const Ff4Trigger *trigger)
{
    int x = trigger->x, y = trigger->y;
    if (trigger->kind == FF4_EVENT) {
        world_map_add_object(map, MP_OBJECT_CUTSCENE, x, y, trigger->loc)->name =
            cartridge_name("event_", 2, trigger->target);
        return;
    }
    WorldObject *warp = world_map_add_object(map, MP_OBJECT_WARP, x, y, trigger->loc);
    world_cell(map, x, y)->flags |= MP_CELL_TRANSITION;
    warp->to_x = trigger->to_x;
    warp->to_y = trigger->to_y;
    if (trigger->kind == FF4_WORLD_WARP) {
        warp->to_map = g_intern_static_string(ff4_world_names[trigger->target]);
        warp->flags = tables->has[FF4_PART_WORLDS] ? 0 : MP_OBJECT_OUTSIDE;
    } else {
        warp->to_map = cartridge_map_name(trigger->target);
        warp->facing = cartridge_facing(trigger->facing);
        warp->remembers = true;
    }
}

static void add_triggers(WorldMap *map, const Ff4Tables *tables, const Ff4Map *source)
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
            world_add_attribute(&chest->attributes, "contents",
                                cartridge_name("$", 4, trigger->target), false);
            if (tile.flags & FF4_TILE_TRIGGER)
                map->cells[index].flags |= MP_CELL_TREASURE;
        } else if (firing_bit(tile) == FF4_TILE_TRIGGER) {
            ff4_add_trigger(map, tables, trigger);
        }
    }
}

static void add_npcs(WorldMap *map, const Ff4Map *source, Ff4Graphics *graphics)
{
    for (guint i = 0; i < source->npcs->len; i++) {
        const Ff4Npc *record = &g_array_index(source->npcs, Ff4Npc, i);
        CartridgeNpc npc = {.loc = record->loc,
                            .x = record->x,
                            .y = record->y,
                            .number = record->number,
                            .facing = cartridge_facing(record->facing),
                            .dirs = record->walks ? MP_MASK_MOVES : 0,
                            .new_game = record->shown_at_first ? "shown" : "hidden"};
        cartridge_add_npc(map, &npc)->sprite = ff4_npc_sprite(graphics, source, record, map->art);
    }
    cartridge_limit_npcs(map, FF4_MAX_NPCS);
}

static WorldMap *import_map(const Ff4Tables *tables, Ff4Graphics *graphics, int number,
                            Diags *diags)
{
    g_autoptr(Ff4Map) source = ff4_map_decode(tables, number, diags);
    if (!source)
        return NULL;
    WorldMap *map =
        cartridge_map_new(cartridge_map_name(number), number, source->loc, FF4_SIDE, &ff4_rules);
    map->flags |= MP_MAP_LEVEL_1_UPPER;
    map->open_edge = source->open_edge;
    map->art = ff4_map_art(graphics, source);
    const char *title = ff4_title(tables, source->title);
    if (title)
        world_add_attribute(&map->attributes, "title", title, false);
    world_add_attribute(&map->attributes, "tileset", cartridge_name("$", 2, source->tileset),
                        false);
    add_cells(map, source);
    add_triggers(map, tables, source);
    add_npcs(map, source, graphics);
    cartridge_mark_void(map);
    return map;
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
    g_autoptr(Ff4Graphics) graphics = ff4_graphics_new(tables);
    WorldMap *maps[FF4_MAPS];
    for (int number = 0; number < FF4_MAPS; number++) {
        maps[number] = import_map(tables, graphics, number, diags);
        if (maps[number])
            g_ptr_array_add(world->maps, maps[number]);
    }
    if (world->maps->len == before && diags->errors == errors) {
        diag_error(diags, loc_at(source->path, 0), "no-maps", "no map here has a tilemap");
        diag_help(diags, "check that the map properties and tilemaps were extracted");
    }
    ff4_import_worlds(tables, maps, world, diags);
}
