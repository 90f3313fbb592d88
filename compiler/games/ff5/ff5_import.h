/* From a rip or ROM of Final Fantasy V to its maps, and the rules that they follow. */
#ifndef MAPC_FF5_IMPORT_H
#define MAPC_FF5_IMPORT_H

#include "ff5.h"
#include "project.h"
#include "terrain.h"

/* The `game_data` of a map that is not a world is an Ff5Tile for each cell. A world's is a Terrain.
 */
extern const RuleSet ff5_rules;

void import_ff5(const Source *source, const Settings *settings, World *world, Diags *diags);

/* The bit of a tile's `moves` for a direction. */
static inline unsigned ff5_way_bit(MpDir dir)
{
    return (unsigned)FF5_MOVES_UP >> dir;
}

/* Where a tile pushes the player. MP_NO_DIR if it is no push square, or names no one way. */
MpDir ff5_push_dir(Ff5Tile tile);

/* In the order of their bits in a world tile. */
typedef enum Ff5Vehicle {
    FF5_ON_FOOT,
    FF5_CHOCOBO,
    FF5_BLACK_CHOCOBO,
    FF5_DRAGON,
    FF5_SUBMARINE,
    FF5_SHIP,
    FF5_AIRSHIP,
    FF5_VEHICLE_COUNT
} Ff5Vehicle;

/* A vehicle's bit in the sets of a TerrainKind. */
unsigned ff5_vehicle_bit(Ff5Vehicle vehicle);

/* What a world tile's first two bytes allow. */
TerrainKind ff5_terrain_kind(uint8_t enters, uint8_t moves);

/* A world map without its entrances. NULL after an error, or if a rip lacks it. */
WorldMap *ff5_import_world(Ff5Tables *tables, int world, Diags *diags);

#endif
