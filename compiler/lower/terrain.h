/* The rules of a world map, which wraps, and which is crossed on foot or by vehicle.
 *
 * A vehicle is an ability, and comes when it is called: the player can board it wherever it can be
 * left. One that only extends the land, as a ship does, is boarded and left by stepping, and shares
 * level 1 with walking. Any other has a level of its own, and a press that gets on and off. So with
 * an airship, "RAUUUA" steps right, takes off, flies three cells and lands. */
#ifndef MAPC_TERRAIN_H
#define MAPC_TERRAIN_H

#include "lowering.h"

enum {
    TERRAIN_FOOT = 1 << 0, /* In a set of vehicles, where bit n is vehicle n. */
    TERRAIN_FOOT_LEVEL = 1,
    TERRAIN_KINDS = 256
};

typedef struct Vehicle {
    const char *ability; /* NULL for vehicle 0, which is walking. */
    unsigned level;
    const char *press; /* NULL on TERRAIN_FOOT_LEVEL. */
} Vehicle;

/* What a kind of tile allows. All but `layer` are sets of vehicles. */
typedef struct TerrainKind {
    uint8_t layer; /* On foot, a step needs both cells to share a level bit. 0: not on foot. */
    uint8_t enters;
    uint8_t leaves[4]; /* By MpDir. */
    uint8_t parks;     /* Which the player can get on and off here. */
} TerrainKind;

typedef struct Terrain {
    const Vehicle *vehicles;
    size_t vehicle_count;
    TerrainKind kinds[TERRAIN_KINDS];
    uint8_t tiles[]; /* Each cell's kind, row by row. */
} Terrain;

/* Makes a terrain of these the map's `game_data`, and fills its cells. `kinds` has TERRAIN_KINDS.
 */
void terrain_import(WorldMap *map, const Vehicle *vehicles, size_t vehicle_count,
                    const TerrainKind *kinds, const uint8_t *tiles);

/* For a RuleSet, on a map that terrain_import filled. All its cells must keep the player's level.
 */
void terrain_lower(Lowering *lowering);

#endif
