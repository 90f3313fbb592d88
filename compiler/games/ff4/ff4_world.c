/* The overworld, the underground and the moon, with the vehicles that cross each. */
#include "cartridge.h"
#include "ff4_art.h"
#include "ff4_import.h"
#include "terrain.h"

/* A tile's two bytes, as one word. See CheckPlayerMoveWorld, and the routines that land. */
enum {
    TILE_ON_FOOT = 0x01,
    TILE_CHOCOBO = 0x02,
    TILE_BLACK_CHOCOBO = 0x04,
    TILE_FOREST = 0x08,
    TILE_HOVERCRAFT = 0x10,
    TILE_AIRSHIP = 0x20,
    TILE_ON_FOOT_2 = 0x40, /* A second level, such as the moon's highlands. */
    TILE_WHALE = 0x80,
    TILE_LANDING = 0x1000,
    TILE_TRIGGER = 0x8000,
    MOST_VEHICLES = 5
};

static const Vehicle vehicles[MOST_VEHICLES] = {
    {NULL, TERRAIN_FOOT_LEVEL, NULL}, {"airship", 3, "A"},    {"chocobo", TERRAIN_FOOT_LEVEL, NULL},
    {"black-chocobo", 0, "B"},        {"hovercraft", 2, "H"},
};

/* The bits of a tile that let each enter it, and that let the player get on and off. */
static const struct {
    unsigned enters, parks;
} vehicle_bits[MOST_VEHICLES] = {
    {TILE_ON_FOOT | TILE_ON_FOOT_2, 0}, {TILE_AIRSHIP, TILE_LANDING},    {TILE_CHOCOBO, 0},
    {TILE_BLACK_CHOCOBO, TILE_FOREST},  {TILE_HOVERCRAFT, TILE_ON_FOOT},
};

static unsigned tile_bits(const Ff4Tables *tables, int world, size_t tile)
{
    return snes_word(tables->extras[FF4_WORLD_TILES].bytes +
                     2 * ((size_t)world * FF4_TILES + tile));
}

static void add_terrain(WorldMap *map, const Ff4Tables *tables, int world, const uint8_t *tiles)
{
    /* Only airships leave the overworld. On the moon that is the Big Whale, with its own bit. */
    size_t count = world == 0 ? MOST_VEHICLES : 2;
    TerrainKind kinds[TERRAIN_KINDS] = {0};
    for (size_t tile = 0; tile < FF4_TILES; tile++) {
        unsigned bits = tile_bits(tables, world, tile);
        if (world == FF4_MOON && (bits & TILE_WHALE))
            bits |= TILE_AIRSHIP;
        TerrainKind *kind = &kinds[tile];
        *kind = (TerrainKind){.leaves = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
        kind->layer =
            (bits & TILE_ON_FOOT ? LAYER_FLOOR_1 : 0) | (bits & TILE_ON_FOOT_2 ? LAYER_FLOOR_2 : 0);
        for (size_t i = 0; i < count; i++) {
            kind->enters |= bits & vehicle_bits[i].enters ? 1U << i : 0;
            kind->parks |= bits & vehicle_bits[i].parks ? 1U << i : 0;
        }
    }
    terrain_import(map, vehicles, count, kinds, tiles);
    for (int i = 0; i < map->width * map->height; i++)
        if (tile_bits(tables, world, tiles[i]) & TILE_TRIGGER)
            map->cells[i].flags |= WORLD_CELL_LATCHES;
}

static bool has_object(const WorldMap *map, MpObjectKind kind, int x, int y)
{
    for (guint i = 0; i < map->objects->len; i++) {
        const WorldObject *object = world_object(map, i);
        if (object->kind == kind && object->x == x && object->y == y)
            return true;
    }
    return false;
}

/* CheckTriggerWorld. A player who starts in a town is taken to have come in by its first warp. */
static void add_trigger(WorldMap *map, const Ff4Tables *tables, const Ff4Trigger *trigger,
                        WorldMap *target)
{
    int x = trigger->x, y = trigger->y;
    const WorldCell *cell = world_cell(map, x, y);
    if (!cell || !(cell->flags & WORLD_CELL_LATCHES) || trigger->kind == FF4_TREASURE ||
        has_object(map, MP_OBJECT_WARP, x, y) || has_object(map, MP_OBJECT_CUTSCENE, x, y))
        return;
    ff4_add_trigger(map, tables, trigger);
    if (target && !target->usual_return.given)
        target->usual_return = (WorldReturn){true, map->name, x, y};
}

static void add_arrival(WorldMap *target, int world, const Ff4Trigger *warp)
{
    const WorldCell *cell = world_cell(target, warp->to_x, warp->to_y);
    if (!cell || cell->layer == LAYER_OBSTACLE ||
        has_object(target, MP_OBJECT_ARRIVAL, warp->to_x, warp->to_y))
        return;
    WorldObject *arrival =
        world_map_add_object(target, MP_OBJECT_ARRIVAL, warp->to_x, warp->to_y, warp->loc);
    arrival->name = g_intern_static_string(ff4_world_names[world]);
    arrival->facing = cartridge_facing(warp->facing);
}

static WorldMap *new_world_map(const Ff4Tables *tables, int world, Diags *diags)
{
    g_autofree uint8_t *tiles = ff4_world_tiles(tables, world, diags);
    if (!tiles)
        return NULL;
    /* Warps number the worlds $fb to $fd, but so are three other maps. These follow the last. */
    WorldMap *map =
        cartridge_map_new(g_intern_static_string(ff4_world_names[world]), FF4_ITEMS + world,
                          tables->world_rows[world][0].loc, ff4_world_side(world), &ff4_rules);
    for (int y = 0; y < map->height; y++)
        g_array_append_val(map->row_lines, tables->world_rows[world][y].loc.line);
    map->art = ff4_world_art(tables, world, tiles);
    add_terrain(map, tables, world, tiles);
    return map;
}

void ff4_import_worlds(const Ff4Tables *tables, WorldMap **maps, World *world, Diags *diags)
{
    for (int number = 0; number < FF4_WORLDS; number++) {
        WorldMap *map = tables->has[FF4_PART_WORLDS] ? new_world_map(tables, number, diags) : NULL;
        if (map)
            g_ptr_array_add(world->maps, map);
        g_autoptr(GArray) triggers = ff4_world_triggers(tables, number, diags);
        for (guint i = 0; i < triggers->len; i++) {
            const Ff4Trigger *trigger = &g_array_index(triggers, Ff4Trigger, i);
            WorldMap *target = trigger->kind == FF4_WARP && trigger->target < FF4_MAPS
                                   ? maps[trigger->target]
                                   : NULL;
            if (map)
                add_trigger(map, tables, trigger, target);
            else if (target)
                add_arrival(target, number, trigger);
        }
    }
}
