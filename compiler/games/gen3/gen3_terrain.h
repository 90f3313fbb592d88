/* What the `gen3` rules need of a game, once its files are read: the cells of every map as the
 * engine sees them, and where each warp and connection leads. */
#ifndef MAPC_GEN3_TERRAIN_H
#define MAPC_GEN3_TERRAIN_H

#include "game_module.h"
#include "gen3_behaviours.h"

enum {
    ELEVATION_ANY = 0, /* Joins every floor. */
    ELEVATION_WATER = 1,
    ELEVATION_GROUND = 3,
    ELEVATION_BRIDGE = 15, /* Whoever steps on it keeps the elevation that they had. */
    ELEVATION_COUNT = 16,
    ELEVATION_NONE = 0xFF
};

/* Every map lists them in this order, so each is also a WorldCell's `needs`. */
typedef enum Gen3Ability {
    ABILITY_NONE,
    ABILITY_SURF = MP_SURF,
    ABILITY_CUT = MP_CUT,
    ABILITY_ROCK_SMASH,
    ABILITY_STRENGTH,
    ABILITY_WATERFALL,
    ABILITY_DIVE,
    ABILITY_ROCK_CLIMB,
    ABILITY_MACH_BIKE,
    ABILITY_ACRO_BIKE,
    ABILITY_SCRIPT, /* The map's scripts have opened what they can. */
    ABILITY_COUNT
} Gen3Ability;

enum Gen3CellFlag {
    CELL_SOLID = 1 << 0,
    CELL_SCRIPT_OPENS = 1 << 1, /* It is solid only until a script clears it. */
    CELL_WATER = 1 << 2,
    CELL_WARP = 1 << 3,       /* A warp event is here. It may never fire. */
    CELL_NPC = 1 << 4,        /* One who never moves or goes. */
    CELL_SCRIPT_SETS = 1 << 5 /* A setmetatile names it. */
};

typedef struct Gen3Cell {
    uint16_t metatile;
    uint8_t behaviour;          /* In gen3_behaviours. */
    uint8_t scripted_behaviour; /* The same, unless a script makes a warp here able to fire. */
    uint8_t elevation;
    uint8_t flags;          /* Gen3CellFlag */
    uint8_t obstacle;       /* The Gen3Ability that clears the tree, rock or boulder here. */
    uint8_t npc_elevation;  /* Of any NPC here. Only on a bridge does it differ from the cell's. */
    uint8_t surf_elevation; /* Of a surfer here; ELEVATION_NONE if none can come. */
    uint16_t walk_elevations; /* Bit n: a player on foot can have elevation n here. */
} Gen3Cell;

/* What one metatile of a pair of tilesets is. */
typedef struct Gen3Metatile {
    uint16_t number; /* Of its behaviour, in the tree. */
    uint8_t behaviour;
    bool surfable;
    bool exists;
} Gen3Metatile;

typedef struct Gen3Map Gen3Map;

typedef struct Gen3Place {
    Gen3Map *map; /* NULL for nowhere. */
    int x, y;
} Gen3Place;

typedef struct Gen3Warp {
    int x, y, elevation;
    Gen3Place to; /* Its cell may be off the map. */
} Gen3Warp;

typedef struct Gen3Connection {
    MpDir side;
    Gen3Map *to;
    int offset;
} Gen3Connection;

struct Gen3Map {
    const char *name;
    int width, height;
    Gen3Cell *cells;
    GArray *metatiles;   /* Gen3Metatile, for every number that a cell can hold. */
    GArray *warps;       /* Gen3Warp. They are the WorldMap's first objects too. */
    GArray *connections; /* Gen3Connection */
    Gen3Map *dive_map;   /* Where Dive leads, up or down, keeping x and y. */
    GArray *dive_places; /* Gen3Place: without that, where scripts make it lead. */
    Gen3Map *hole_map;
    bool underwater, allows_cycling;
    uint16_t floors;                 /* Bit n: some cell that is no wall has elevation n. */
    uint8_t levels[ELEVATION_COUNT]; /* The pack's level for a player on foot at each elevation. */
};

/* A WorldMap's `game_data`. */
typedef struct Gen3Terrain {
    Gen3Map *map;
    GPtrArray *all_maps; /* A reference, which keeps the neighbours of `map` alive. */
} Gen3Terrain;

/* NULL off the map. */
static inline Gen3Cell *gen3_cell(const Gen3Map *map, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < map->width && y < map->height;
    return inside ? &map->cells[y * map->width + x] : NULL;
}

/* The place must be on its map. */
static inline Gen3Cell *gen3_cell_at(Gen3Place place)
{
    return &place.map->cells[place.y * place.map->width + place.x];
}

static inline const Gen3Behaviour *gen3_behaviour(const Gen3Cell *cell)
{
    return &gen3_behaviours[cell->behaviour];
}

/* Solid, whatever scripts do. */
static inline bool gen3_is_wall(const Gen3Cell *cell)
{
    return (cell->flags & (CELL_SOLID | CELL_SCRIPT_OPENS)) == CELL_SOLID;
}

extern const RuleSet gen3_rules;

#endif
