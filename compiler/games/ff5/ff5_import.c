/* Final Fantasy V's maps: turns tiles into cells, and the records of each map's lists into objects.
 */
#include "ff5_import.h"

#include "cartridge.h"
#include "ff5_art.h"

enum {
    TILE_DOOR = 0x13,
    COORDINATE_BITS = 0x3F,
    ENTRANCE_MAP_BITS = 0x3FF,
    NPC_SWITCH_BITS = 0x3FFF,
    NPC_CHASES = 0x80,  /* In its x: it goes towards the player, or away. */
    NPC_TURNS_BACK = 2, /* In the top bits of its y. */
    NPC_STATIONARY = 0x04,
    MAX_NPCS = 27
};

typedef struct Importer {
    Ff5Tables *tables;
    GHashTable *tilesets;
    WorldMap *maps[FF5_MAPS]; /* NULL for one that is not there. */
    Diags *diags;
} Importer;

typedef struct Records {
    const uint8_t *first, *end;
    size_t size; /* Of each. */
    Loc loc;
} Records;

/* The readers have checked every list. */
static Records list_of(const Importer *importer, Ff5Table table, int map)
{
    const Ff5Item *list = &importer->tables->items[table][map];
    return (Records){
        list->bytes, list->bytes + list->size, ff5_table_places[table].size, {list->file, 0}};
}

static int entrance_target(const uint8_t *record)
{
    return (int)(snes_word(record + 2) & ENTRANCE_MAP_BITS);
}

/* ---- Cells ---- */

static WorldCell cell_of(Ff5Tile tile, uint8_t number)
{
    WorldCell cell = {.layer = tile.kind & FF5_KIND_LAYER};
    if (tile.moves == FF5_MOVES_COUNTER)
        cell.flags |= MP_CELL_COUNTER;
    if (cell.layer == LAYER_OBSTACLE)
        return cell;
    cell.flags |= (tile.kind & FF5_KIND_DAMAGE ? MP_CELL_DAMAGE : 0) |
                  (number == TILE_DOOR ? MP_CELL_DOOR : 0);
    if (ff5_push_dir(tile) != MP_NO_DIR) {
        cell.flags |= MP_CELL_PUSH;
        cell.dir = (uint8_t)ff5_push_dir(tile);
    } else if (tile.moves != FF5_MOVES_EXIT && !(tile.moves & FF5_MOVES_LADDER)) {
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
            cell.walls |= tile.moves & ff5_way_bit(dir) ? 0 : world_wall_out(dir);
    }
    return cell;
}

static void add_cells(WorldMap *map, const Ff5Map *source)
{
    Ff5Tile *tiles = map->game_data = g_new(Ff5Tile, FF5_CELLS);
    map->free_game_data = g_free;
    for (int i = 0; i < FF5_CELLS; i++) {
        tiles[i] = source->kinds[source->tiles[i]];
        map->cells[i] = cell_of(tiles[i], source->tiles[i]);
    }
}

/* Whether anyone could step or be pushed onto a cell. A town lies in a field of exits, of which
 * only the rim counts; and a wall whose second byte was left 0 is no exit. */
static bool can_be_entered(const WorldMap *map, int x, int y)
{
    const Ff5Tile *tiles = map->game_data;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        int from = (y - mp_dy(dir) + FF5_SIDE) % FF5_SIDE * FF5_SIDE +
                   (x - mp_dx(dir) + FF5_SIDE) % FF5_SIDE;
        if (ff5_push_dir(tiles[from]) == dir ||
            (world_cell(map, x, y)->layer != LAYER_OBSTACLE &&
             map->cells[from].layer != LAYER_OBSTACLE && tiles[from].moves != FF5_MOVES_EXIT))
            return true;
    }
    return false;
}

static void add_exits(WorldMap *map)
{
    const Ff5Tile *tiles = map->game_data;
    for (int i = 0; i < FF5_CELLS; i++) {
        int x = i % FF5_SIDE, y = i / FF5_SIDE;
        if (tiles[i].moves != FF5_MOVES_EXIT || (map->cells[i].flags & MP_CELL_TRANSITION) ||
            !can_be_entered(map, x, y))
            continue;
        map->cells[i].flags |= MP_CELL_TRANSITION;
        world_map_add_object(map, MP_OBJECT_EXIT, x, y, map->loc)->flags = MP_OBJECT_RETURNS;
    }
}

/* ---- Lists ---- */

/* CheckTriggers. The first record for a cell wins. */
static void add_entrances(Importer *importer, int number)
{
    WorldMap *map = importer->maps[number];
    Records list = list_of(importer, FF5_ENTRANCES, number);
    for (const uint8_t *record = list.first; record < list.end; record += list.size) {
        int target = entrance_target(record);
        WorldCell *cell = world_cell(map, record[0], record[1]);
        if (!cell || (cell->flags & MP_CELL_TRANSITION))
            continue;
        cell->flags |= MP_CELL_TRANSITION;
        WorldObject *warp =
            world_map_add_object(map, MP_OBJECT_WARP, record[0], record[1], list.loc);
        bool to_world = target < FF5_WORLDS;
        warp->to_map = cartridge_map_name(target);
        warp->to_x = to_world ? record[4] : record[4] & COORDINATE_BITS;
        warp->to_y = to_world ? record[5] : record[5] & COORDINATE_BITS;
        warp->facing = to_world ? MP_NO_DIR : cartridge_facing(record[4] >> 6);
        warp->flags = to_world && !importer->maps[target] ? MP_OBJECT_OUTSIDE : 0;
        warp->remembers = number < FF5_WORLDS; /* LoadParentMap */
    }
}

/* Where a rip lacks the worlds, their entrances are where the player comes in. */
static void add_arrivals(Importer *importer, int world)
{
    Records list = list_of(importer, FF5_ENTRANCES, world);
    for (const uint8_t *record = list.first; record < list.end; record += list.size) {
        int target = entrance_target(record);
        if (target >= FF5_WORLDS && importer->maps[target])
            world_map_add_object(importer->maps[target], MP_OBJECT_ARRIVAL,
                                 record[4] & COORDINATE_BITS, record[5] & COORDINATE_BITS, list.loc)
                ->name = cartridge_map_name(world);
    }
}

static void add_events(const Importer *importer, WorldMap *map, int cast)
{
    Records list = list_of(importer, FF5_EVENTS, cast);
    for (const uint8_t *record = list.first; record < list.end; record += list.size) {
        world_map_add_object(map, MP_OBJECT_CUTSCENE, record[0], record[1], list.loc)->name =
            cartridge_name("event_", 3, (int)snes_word(record + 2));
    }
}

/* CheckTreasure. */
static void add_treasures(const Importer *importer, WorldMap *map, int number)
{
    enum {
        TREASURE_BYTES = 4
    };
    Ff5Tables *tables = importer->tables;
    const Ff5Item *firsts = ff5_item(tables, FF5_FIRST_TREASURES, 0, importer->diags);
    const Ff5Item *treasures = ff5_item(tables, FF5_TREASURES, 0, importer->diags);
    if (!firsts || !treasures)
        return;
    size_t first = firsts->bytes[number], end = firsts->bytes[number + 1];
    if (first < end && end * TREASURE_BYTES > treasures->size) {
        ff5_refuse(tables, FF5_FIRST_TREASURES, 0, importer->diags,
                   "gives map $%02x treasure $%02zx, and the last is $%02zx", number, end - 1,
                   treasures->size / TREASURE_BYTES - 1);
        return;
    }
    for (size_t i = first; i < end; i++) {
        const uint8_t *record = treasures->bytes + i * TREASURE_BYTES;
        WorldObject *chest = world_map_add_object(map, MP_OBJECT_TREASURE, record[0], record[1],
                                                  loc_at(treasures->file, 0));
        world_add_attribute(&chest->attributes, "contents",
                            cartridge_name("$", 4, record[2] << 8 | record[3]), false);
        WorldCell *cell = world_cell(map, record[0], record[1]);
        if (cell)
            cell->flags |= MP_CELL_TREASURE;
    }
}

/* $C0/32AB. Free wandering is an upper bound for every walker but one that paces to and fro. */
static unsigned npc_dirs(const uint8_t *record, MpDir facing)
{
    if (record[5] & NPC_STATIONARY)
        return 0;
    bool paces = record[4] >> 6 == NPC_TURNS_BACK && !(record[3] & NPC_CHASES);
    return paces && facing != MP_NO_DIR ? 1U << facing | 1U << mp_opposite(facing) : MP_MASK_MOVES;
}

static void add_npcs(const Importer *importer, WorldMap *map, int cast)
{
    Records list = list_of(importer, FF5_NPCS, cast);
    const Ff5Item *switches = ff5_item(importer->tables, FF5_SWITCHES, 0, importer->diags);
    for (const uint8_t *record = list.first; record < list.end; record += list.size) {
        CartridgeNpc npc = {.loc = list.loc,
                            .x = record[3] & COORDINATE_BITS,
                            .y = record[4] & COORDINATE_BITS,
                            .number = (int)(snes_word(record) & NPC_SWITCH_BITS),
                            .facing = cartridge_facing(record[6] >> 5)};
        npc.dirs = npc_dirs(record, npc.facing);
        if (switches && (size_t)npc.number / 8 < switches->size)
            npc.new_game =
                switches->bytes[npc.number / 8] >> npc.number % 8 & 1 ? "shown" : "hidden";
        cartridge_add_npc(map, &npc);
    }
    cartridge_limit_npcs(map, MAX_NPCS);
}

/* ---- Maps ---- */

static bool import_map(Importer *importer, int number)
{
    Ff5Map source;
    if (!ff5_map_decode(importer->tables, number, &source, importer->diags))
        return false;
    size_t errors = importer->diags->errors;
    WorldMap *map = importer->maps[number] =
        cartridge_map_new(cartridge_map_name(number), number, source.loc, FF5_SIDE, &ff5_rules);
    world_add_attribute(&map->attributes, "tileset", cartridge_name("$", 2, source.tileset), false);
    map->flags |= MP_MAP_LEVEL_1_UPPER;
    map->art = ff5_map_art(importer->tables, &source, importer->tilesets, importer->diags);
    add_cells(map, &source);
    add_entrances(importer, number);
    add_exits(map);
    add_events(importer, map, source.cast);
    add_treasures(importer, map, number);
    add_npcs(importer, map, source.cast);
    cartridge_mark_void(map);
    return importer->diags->errors == errors;
}

/* Marks the maps that entrances lead to. False after an error. */
static bool find_entered_maps(const Importer *importer, bool entered[FF5_MAPS])
{
    for (int number = 0; number < FF5_MAPS; number++) {
        Records list = list_of(importer, FF5_ENTRANCES, number);
        for (const uint8_t *record = list.first; record < list.end; record += list.size) {
            if (entrance_target(record) >= FF5_MAPS)
                return ff5_refuse(importer->tables, FF5_ENTRANCES, number, importer->diags,
                                  "leads to map $%02x, and the last is $%02x",
                                  entrance_target(record), FF5_MAPS - 1);
            entered[entrance_target(record)] = true;
        }
    }
    return true;
}

/* Notes that a player can be on map `number` after coming from a world into map `first`. */
static void spread_return(Importer *importer, int *firsts, int number, int first, WorldReturn way)
{
    enum {
        SEVERAL = -1
    };
    if (number < FF5_WORLDS || !importer->maps[number] || firsts[number] == first ||
        firsts[number] == SEVERAL)
        return;
    if (firsts[number] != 0) {
        first = SEVERAL;
        way.map = NULL;
    }
    firsts[number] = first;
    importer->maps[number]->usual_return = way;
    Records list = list_of(importer, FF5_ENTRANCES, number);
    for (const uint8_t *record = list.first; record < list.end; record += list.size) {
        spread_return(importer, firsts, entrance_target(record), first, way);
    }
}

/* An exit leads to the world entrance that was last taken. For a player who starts in a place with
 * only one way in from the worlds, such as a town and its houses, that is known. */
static void find_usual_returns(Importer *importer)
{
    int firsts[FF5_MAPS] = {0};
    for (int world = 0; world < FF5_WORLDS; world++) {
        Records list = list_of(importer, FF5_ENTRANCES, world);
        for (const uint8_t *record = list.first; record < list.end; record += list.size) {
            spread_return(importer, firsts, entrance_target(record), entrance_target(record),
                          (WorldReturn){true, cartridge_map_name(world), record[0], record[1]});
        }
    }
}

/* It stops at the first fault: one damaged table would otherwise be an error for every map. */
static void import_maps(Importer *importer)
{
    size_t errors = importer->diags->errors;
    bool entered[FF5_MAPS] = {0};
    bool ok = find_entered_maps(importer, entered);
    for (int world = 0; ok && world < FF5_WORLDS; world++) {
        importer->maps[world] = ff5_import_world(importer->tables, world, importer->diags);
        ok = importer->diags->errors == errors;
    }
    for (int number = FF5_WORLDS; ok && number < FF5_MAPS; number++)
        if (entered[number] || ff5_map_has_layout(importer->tables, number))
            ok = import_map(importer, number);
    for (int world = 0; ok && world < FF5_WORLDS; world++) {
        if (!importer->maps[world]) {
            add_arrivals(importer, world);
            continue;
        }
        add_entrances(importer, world);
        add_events(importer, importer->maps[world], world);
    }
    if (ok)
        find_usual_returns(importer);
}

void import_ff5(const Source *source, const Settings *settings G_GNUC_UNUSED, World *world,
                Diags *diags)
{
    g_autoptr(Ff5Tables) tables = g_file_test(source->path, G_FILE_TEST_IS_DIR)
                                      ? ff5_read_rip(source->path, diags)
                                      : ff5_read_rom(source->path, diags);
    if (!tables)
        return;
    world_add_inputs(world->inputs, tables->files);

    size_t errors = diags->errors;
    g_autoptr(GHashTable) tilesets = ff5_tileset_cache_new();
    Importer importer = {.tables = tables, .tilesets = tilesets, .diags = diags};
    import_maps(&importer);
    bool has_rooms = false;
    for (int number = 0; number < FF5_MAPS; number++) {
        if (importer.maps[number])
            g_ptr_array_add(world->maps, importer.maps[number]);
        has_rooms |= importer.maps[number] && number >= FF5_WORLDS;
    }
    if (!has_rooms && diags->errors == errors) {
        diag_error(diags, loc_at(source->path, 0), "no-maps", "no map record here names a layout");
        diag_help(diags, "check that the table of map records is whole");
    }
}
