/* Faults that only this engine has: what a map holds that it cannot, shores that can be walked off,
 * and the behaviours that mapc does not know. */
#include "gen3_moves.h"
#include "gen3_tree.h"

enum {
    BORDER_WIDTH = 15, /* The engine loads a map with this much around it. */
    BORDER_HEIGHT = 14,
    WINDOW_WIDTH = 20, /* An object exists while it is in this box round the player. */
    WINDOW_HEIGHT = 17,
    WINDOW_LEFT = 9,
    WINDOW_UP = 7
};

static void check_size(const Gen3Tree *tree, const Gen3Source *source)
{
    const Gen3Map *map = source->map;
    int most = gen3_constant(tree, "MAX_MAP_DATA_SIZE", 10240);
    int size = (map->width + BORDER_WIDTH) * (map->height + BORDER_HEIGHT);
    if (size > most)
        world_map_add_lint(source->world, "engine-limit", source->layout->loc, -1, -1,
                           "%s is %d x %d, which takes %d cells with its border, and "
                           "MAX_MAP_DATA_SIZE is %d: it loads as all solid",
                           source->layout->id, map->width, map->height, size, most)
            ->help = "keep (width + 15) x (height + 14) within that, or split the map in two";
}

static void check_object_count(Gen3Tree *tree, const Gen3Source *source)
{
    const JsonDoc *doc = source->events->doc;
    const json_t *objects = json_object_get(doc->root, "object_events");
    size_t most = (size_t)gen3_constant(tree, "OBJECT_EVENT_TEMPLATES_COUNT", 64);
    if (json_array_size(objects) > most)
        world_map_add_lint(source->world, "engine-limit",
                           json_doc_loc(doc, json_array_get(objects, most)), -1, -1,
                           "the map has %zu objects, and OBJECT_EVENT_TEMPLATES_COUNT is %zu",
                           json_array_size(objects), most)
            ->help = "remove some, or split the map in two";
}

static int count_in_window(const GPtrArray *npcs, int x, int y)
{
    int left = x - WINDOW_LEFT, top = y - WINDOW_UP;
    int count = 0;
    for (guint i = 0; i < npcs->len; i++) {
        const WorldObject *npc = npcs->pdata[i];
        if (npc->x >= left && npc->x < left + WINDOW_WIDTH && npc->y >= top &&
            npc->y < top + WINDOW_HEIGHT)
            count++;
    }
    return count;
}

/* TrySpawnObjectEvents. Only objects that no flag can hide are counted. */
static void check_crowding(Gen3Tree *tree, const Gen3Source *source)
{
    WorldMap *world = source->world;
    int room = gen3_constant(tree, "OBJECT_EVENTS_COUNT", 16) - 1;
    g_autoptr(GPtrArray) npcs = g_ptr_array_new();
    for (guint i = 0; i < world->objects->len && npcs->len <= UINT8_MAX; i++) {
        WorldObject *npc = world_object(world, i);
        if (npc->kind == MP_OBJECT_NPC && !(npc->flags & MP_OBJECT_REMOVABLE) &&
            world_cell(world, npc->x, npc->y))
            g_ptr_array_add(npcs, npc);
    }
    for (int i = 0; (int)npcs->len > room && i < world->width * world->height; i++) {
        int x = i % world->width, y = i / world->width;
        int count = gen3_is_wall(&source->map->cells[i]) ? 0 : count_in_window(npcs, x, y);
        if (count <= room)
            continue;
        /* No engine-limit error, since the game goes on, and the stock Emerald has such maps. */
        Loc loc = gen3_field_loc(gen3_root(tree, source->events->doc), "object_events");
        world_map_add_lint(
            world, "npc-misplaced", loc, x, y,
            "%d objects are loaded for a player who stands here, and OBJECT_EVENTS_COUNT leaves "
            "room for %d: some will not appear",
            count, room)
            ->help = "spread them out, so that fewer lie in any 20 x 17 cells";
        return;
    }
}

static void check_metatiles(const Gen3Source *source)
{
    const Gen3Map *map = source->map;
    int first = -1, count = 0;
    for (int i = 0; i < map->width * map->height; i++) {
        guint metatile = map->cells[i].metatile;
        bool is_undefined = metatile == map->metatiles->len - 1;
        if (!is_undefined && !g_array_index(map->metatiles, Gen3Metatile, metatile).exists &&
            count++ == 0)
            first = i;
    }
    if (count == 0)
        return;
    int metatile = map->cells[first].metatile;
    world_map_add_lint(source->world, "tile-range", source->layout->loc, first % map->width,
                       first / map->width,
                       "%d cell%s a metatile past the end of its tileset, "
                       "starting with 0x%03X of %s",
                       count, count == 1 ? " has" : "s have", metatile,
                       source->layout->tilesets
                           ->names[metatile < source->layout->format->primary_metatiles ? 0 : 1])
        ->help = "paint over them in Porymap, or check the layout's tilesets";
}

/* Water stops a player only by its elevation, so nothing does on the way from a cell of 0. */
static bool leads_onto_water(const Gen3Map *map, int x, int y)
{
    const Gen3Cell *cell = gen3_cell(map, x, y);
    if (!cell || (cell->flags & (CELL_SOLID | CELL_WATER)) || cell->elevation == ELEVATION_WATER ||
        cell->elevation == ELEVATION_BRIDGE)
        return false;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        const Gen3Cell *ahead = gen3_cell(map, x + mp_dx(dir), y + mp_dy(dir));
        if (ahead && (ahead->flags & (CELL_SOLID | CELL_WATER)) == CELL_WATER &&
            !gen3_elevations_differ(cell->elevation, ahead->elevation) &&
            !gen3_side_is_walled(gen3_behaviour(cell), gen3_behaviour(ahead), dir))
            return true;
    }
    return false;
}

static void check_shores(const Gen3Source *source)
{
    const Gen3Map *map = source->map;
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            if (!leads_onto_water(map, x, y) || leads_onto_water(map, x - 1, y) ||
                leads_onto_water(map, x, y - 1))
                continue;
            WorldLint *lint = world_map_add_lint(
                source->world, "walks-on-water", source->world->loc, x, y,
                "from this cell, at elevation %d, a player on foot can walk out onto the water",
                gen3_cell(map, x, y)->elevation);
            lint->help = "give the water elevation 1, and the shore 3";
            lint->needs_player = lint->harmless = true;
        }
    }
}

static bool has_dive_spot(Gen3Map *map)
{
    for (int i = 0; i < map->width * map->height; i++)
        if (!gen3_is_wall(&map->cells[i]) &&
            gen3_dive_place((Gen3Place){map, i % map->width, i / map->width}).map)
            return true;
    return false;
}

/* The pack's connections are those of the four sides, so the checks do not pair these. */
static void check_dive_back(Gen3Tree *tree, const Gen3Source *source)
{
    const Gen3Map *other = source->map->dive_map;
    if (!other || other->dive_map || other->dive_places->len > 0 || !has_dive_spot(source->map))
        return;
    Loc loc = gen3_field_loc(gen3_root(tree, source->doc), "connections");
    world_map_add_lint(source->world, "one-way-connection", loc, -1, -1,
                       "Dive leads from here to %s, which has no '%s' connection back", other->name,
                       source->map->underwater ? "dive" : "emerge")
        ->help = "add that connection, or a setdivewarp to its scripts";
}

void gen3_check_map(Gen3Tree *tree, const Gen3Source *source)
{
    check_size(tree, source);
    check_object_count(tree, source);
    check_crowding(tree, source);
    check_metatiles(source);
    check_shores(source);
    check_dive_back(tree, source);
}

/* Once for each behaviour, at the first cell that has it. */
void gen3_report_unknown_behaviours(Gen3Tree *tree)
{
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    for (guint m = 0; m < tree->sources->len; m++) {
        const Gen3Source *source = tree->sources->pdata[m];
        const Gen3Map *map = source->map;
        for (int i = 0; i < map->width * map->height; i++) {
            if (map->cells[i].behaviour != BEHAVIOUR_UNKNOWN)
                continue;
            guint number =
                g_array_index(map->metatiles, Gen3Metatile, map->cells[i].metatile).number;
            const char *name = g_hash_table_lookup(tree->behaviour_names, GUINT_TO_POINTER(number));
            gen3_withhold_proof(source, name);
            if (!g_hash_table_add(reported, (void *)name))
                continue;
            diag_warning(tree->diags, cdecl_constant(tree->decls, name)->loc, "unknown-behaviour",
                         "mapc does not know what %s does, so it is taken as plain ground", name);
            diag_on_map(tree->diags, map->name, i % map->width, i / map->width);
            diag_help(tree->diags, "if it moves or stops the player, check its maps by hand");
        }
    }
}
