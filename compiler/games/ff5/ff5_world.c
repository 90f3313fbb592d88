/* The five world maps, and the vehicles that cross them. */
#include "cartridge.h"
#include "ff5_art.h"
#include "ff5_import.h"

/* The ship comes before the submarine, so that on the surface the sea asks for the ship. */
static const Ff5Vehicle order[FF5_VEHICLE_COUNT] = {
    FF5_ON_FOOT, FF5_CHOCOBO, FF5_SHIP, FF5_SUBMARINE, FF5_AIRSHIP, FF5_BLACK_CHOCOBO, FF5_DRAGON};

static const Vehicle vehicles[FF5_VEHICLE_COUNT] = {
    {NULL, TERRAIN_FOOT_LEVEL, NULL},
    {"chocobo", TERRAIN_FOOT_LEVEL, NULL},
    {"ship", TERRAIN_FOOT_LEVEL, NULL},
    {"submarine", TERRAIN_FOOT_LEVEL, NULL},
    {"airship", 3, "A"},
    {"black-chocobo", 0, "B"},
    {"dragon", 2, "W"},
};

/* The bits of a world tile's second byte that keep the player from getting off. */
static const uint8_t no_landing[FF5_VEHICLE_COUNT] = {
    [FF5_BLACK_CHOCOBO] = 0x20, [FF5_DRAGON] = 0x40, [FF5_AIRSHIP] = 0x80};

unsigned ff5_vehicle_bit(Ff5Vehicle vehicle)
{
    unsigned index = 0;
    while (order[index] != vehicle)
        index++;
    return 1U << index;
}

/* $C0/1055: whoever walks needs the direction's bit, whoever sails needs it clear, and whoever
 * flies ignores it. */
TerrainKind ff5_terrain_kind(uint8_t enters, uint8_t moves)
{
    TerrainKind kind = {.layer = enters & 1 << FF5_ON_FOOT ? LAYER_FLOOR_1 : LAYER_OBSTACLE};
    for (Ff5Vehicle vehicle = FF5_ON_FOOT; vehicle < FF5_VEHICLE_COUNT; vehicle++) {
        unsigned bit = ff5_vehicle_bit(vehicle);
        bool walks = vehicle == FF5_ON_FOOT || vehicle == FF5_CHOCOBO;
        bool sails = vehicle == FF5_SHIP || vehicle == FF5_SUBMARINE;
        unsigned ways = walks ? moves : sails ? ~(unsigned)moves : FF5_MOVES_WAYS;
        kind.enters |= enters >> vehicle & 1 ? bit : 0;
        kind.parks |= moves & no_landing[vehicle] ? 0 : bit;
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
            kind.leaves[dir] |= ways & ff5_way_bit(dir) ? bit : 0;
    }
    return kind;
}

WorldMap *ff5_import_world(Ff5Tables *tables, int world, Diags *diags)
{
    const Ff5Item *bytes = ff5_item(tables, FF5_WORLD_TILES, ff5_world_set(world), diags);
    g_autofree uint8_t *tiles = bytes ? ff5_world_tiles(tables, world, diags) : NULL;
    if (!tiles)
        return NULL;
    TerrainKind kinds[TERRAIN_KINDS] = {0};
    for (size_t i = 0; i < FF5_WORLD_TILE_COUNT; i++)
        kinds[i] = ff5_terrain_kind(bytes->bytes[i * FF5_WORLD_TILE_BYTES],
                                    bytes->bytes[i * FF5_WORLD_TILE_BYTES + 1]);

    Loc loc = {tables->items[FF5_WORLD_ROWS][0].file, 0};
    WorldMap *map =
        cartridge_map_new(cartridge_map_name(world), world, loc, FF5_WORLD_SIDE, &ff5_rules);
    terrain_import(map, vehicles, FF5_VEHICLE_COUNT, kinds, tiles);
    map->art = ff5_world_art(tables, world, tiles, diags);
    return map;
}
