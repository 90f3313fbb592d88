/* The world: plain data that every importer fills, before any rule is applied.
 * Every string in it is interned (g_intern_string), so none is freed. */
#ifndef MAPC_WORLD_H
#define MAPC_WORLD_H

#include "diag.h"
#include "mappack.h"
#include "world_art.h"

typedef struct GameModule GameModule; /* These three are in game_module.h. */
typedef struct RuleSet RuleSet;
typedef struct NpcRules NpcRules;

/* Indexed by MpDir, and ended by NULL. */
extern const char *const world_dir_names[];

enum WorldLayer {
    LAYER_OBSTACLE = 0,
    LAYER_FLOOR_1 = 1,
    LAYER_FLOOR_2 = 2,
    LAYER_CONNECTOR = 3,
    LAYER_BRIDGE = 5,
    LAYER_SAVE = 11,
    LAYER_TRANSITION_1 = 17,
    LAYER_TRANSITION = 19
};

/* A cell as its author meant it. Water, trees and gates keep the layer of the floor beneath, and
 * name an ability. Lowering adds the flags that follow from objects: NPC, LINK, CUTSCENE, REPEATS,
 * GROUND and UNDERPASS, and TRANSITION unless the map has `own_transitions`. */
typedef struct WorldCell {
    uint32_t flags; /* MpCellFlag */
    uint8_t layer;
    uint8_t needs; /* From world_map_ability, or 0. */
    uint8_t walls; /* Of world_wall_out and world_wall_in. */
    uint8_t dir;   /* Of a ledge or push square. */
} WorldCell;

/* The wall that refuses a move in direction `dir` out of a cell. */
static inline uint8_t world_wall_out(MpDir dir)
{
    return (uint8_t)(1U << dir);
}

/* The wall that refuses such a move into it. */
static inline uint8_t world_wall_in(MpDir dir)
{
    return (uint8_t)(0x10U << dir);
}

/* A flag that the pack lacks: such a cell fires only when entered from one without it. */
#define WORLD_CELL_LATCHES (1U << 31)

typedef struct WorldAttribute {
    const char *key, *value;
    bool listed; /* One item of a list. */
} WorldAttribute;

typedef struct WorldPoint {
    int x, y;
} WorldPoint;

typedef struct WorldBox {
    int x, y, width, height;
} WorldBox;

/* The cells within `range_x` columns and `range_y` rows of x, y. */
static inline WorldBox world_box_around(int x, int y, int range_x, int range_y)
{
    range_x = MIN(range_x, (int)MP_MAX_SIDE);
    range_y = MIN(range_y, (int)MP_MAX_SIDE);
    return (WorldBox){x - range_x, y - range_y, 2 * range_x + 1, 2 * range_y + 1};
}

/* One cell's worth of an object: an importer adds a warp three cells wide three times. */
typedef struct WorldObject {
    MpObjectKind kind;
    unsigned flags;   /* MpObjectFlag */
    const char *name; /* Or NULL. */
    Loc loc;
    int x, y;
    MpDir facing;  /* See MpObject. */
    unsigned dirs; /* Bit dir: an NPC walks that way. 0 for one that stays. */

    WorldBox leash; /* The only cells that a walker may enter. With a width of 0, any. */
    /* WorldPoint, owned by the object; or NULL. A walker goes from home to each in turn, straight
     * if they are in line and else by a shortest walk. Its `dirs` should be all four. */
    GArray *patrol;
    bool patrol_loops; /* From the last point on to the first. Otherwise back the way it came. */

    /* The destination of a warp, cutscene, script or link. A link has no `to_map`. */
    const char *to_map;
    const char *to_name; /* An object or marker there; NULL to use `to_x` and `to_y`. */
    int to_x, to_y;      /* As written: lowering subtracts that map's origin. */
    int to_warp;         /* For a warp that RETURNS: see MpEdge's `warp`. */
    bool remembers;      /* Taking it sets the return place. */
    const char *presses; /* A link's. */

    GArray *attributes;      /* WorldAttribute, or NULL. "accept" lists finding codes. */
    const WorldTile *sprite; /* Owned by the object, or NULL. */
} WorldObject;

/* A named place that warps can aim at, and that is nothing else. */
typedef struct WorldMarker {
    const char *name;
    int x, y;
} WorldMarker;

typedef struct WorldConnection {
    MpDir side;
    const char *to_map;
    int offset; /* In cells along that side, from this map's corner to the neighbour's. */
    Loc loc;
} WorldConnection;

typedef struct WorldEncounter {
    const char *terrain, *species;
    int rate, level;
} WorldEncounter;

/* A fault that only a game's own importer can see. It becomes a finding. */
typedef struct WorldLint {
    const char *code; /* Such as "engine-limit". One that no check has is an error. */
    Loc loc;
    int x, y; /* -1 for the map as a whole. */
    const char *message, *help;
    bool needs_player; /* It is no fault unless the player can get to its cell. */
    bool harmless;     /* The player cannot run into it, so it is only a note. */
} WorldLint;

/* Where a return leads if the player's way in is not known. Zeroed: to the warp that leads in, if
 * only one map has any. */
typedef struct WorldReturn {
    bool given;
    const char *map; /* NULL for nowhere. */
    int x, y;
} WorldReturn;

typedef struct WorldMap {
    const char *name;
    const GameModule *game; /* That imported it. */
    guint source_order;     /* See Source. */
    Loc loc;
    GArray *row_lines; /* int: the line in `loc.file` of each row of cells, or empty. */
    GPtrArray *inputs; /* Every file that was read for it, or that its art names. */

    int width, height;
    int origin_x, origin_y; /* The author's coordinates of cell 0,0: not 0 on an infinite map. */
    WorldCell *cells;       /* Row by row. */
    GPtrArray *abilities;   /* The names that cells' `needs` count through, from 1. */

    const RuleSet *rules;      /* An importer may leave NULL for `layers`. */
    const NpcRules *npc_rules; /* Likewise for `plain`. */
    bool own_transitions;      /* The importer sets MP_CELL_TRANSITION; layers 17 and 19 do not. */
    bool diagonals;            /* The player may step to a corner cell. */
    bool open_edge;            /* A step off the map returns to where the player came from. */
    WorldReturn usual_return;
    unsigned flags;                        /* MP_MAP_SCRIPTED, MP_MAP_INDOOR */
    uint32_t id, grass_tile, tileset_size; /* Each MP_NONE unless the game says. */
    const char *group, *music;             /* Or NULL. */

    const char *sheet; /* The .world that places it, or NULL. */
    int sheet_x, sheet_y;
    int tile_width, tile_height; /* A cell's pixels in Tiled; 0 for a map from elsewhere. */

    GArray *objects;     /* WorldObject */
    GArray *markers;     /* WorldMarker */
    GArray *connections; /* WorldConnection */
    GArray *attributes;  /* WorldAttribute. "accept" lists finding codes. */
    GArray *encounters;  /* WorldEncounter */
    GArray *lints;       /* WorldLint */
    GArray *things;      /* WorldThing of thing.h, or NULL. */

    WorldArt *art; /* Or NULL. */

    void *game_data; /* What only its own game's rules and outputs read, or NULL. */
    GDestroyNotify free_game_data;
} WorldMap;

typedef struct World {
    GPtrArray *maps;          /* WorldMap, in the order of the pack. */
    GPtrArray *inputs;        /* Files read that belong to no one map. */
    GPtrArray *folders;       /* Those in which a new file could be a new map. */
    GHashTable *unread_maps;  /* The folded names of maps in files that mapc cannot read. */
    bool holds_every_ability; /* Its preset checks it with all that its cells ask for. */
    size_t unplaced_objects;  /* Those that mean nothing to mapc, and were left out. */
    GArray *derived;          /* WorldDerived of thing.h, or NULL. */
} World;

World *world_new(void);
void world_free(World *world);

static inline WorldMap *world_map(const World *world, uint32_t index)
{
    return g_ptr_array_index(world->maps, index);
}

/* A map of obstacles, with `loc.file` among its inputs; or NULL after an error, if the size is 0
 * or past the limits. */
WorldMap *world_map_new(const char *name, Loc loc, int64_t width, int64_t height, Diags *diags);
void world_map_free(WorldMap *map);

/* NULL off the map. */
static inline WorldCell *world_cell(const WorldMap *map, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < map->width && y < map->height;
    return inside ? &map->cells[y * map->width + x] : NULL;
}

static inline WorldObject *world_object(const WorldMap *map, uint32_t index)
{
    return &g_array_index(map->objects, WorldObject, index);
}

/* A new object that faces no way. The pointer lasts until the next is added. */
WorldObject *world_map_add_object(WorldMap *map, MpObjectKind kind, int x, int y, Loc loc);

/* A new lint with no remedy yet. Off the map, it is about the map as a whole. The pointer lasts
 * until the next is added. */
WorldLint *world_map_add_lint(WorldMap *map, const char *code, Loc loc, int x, int y,
                              const char *format, ...) G_GNUC_PRINTF(6, 7);

/* The `needs` for an ability: MP_SURF for "surf", MP_CUT for "cut". 0 past MP_MAX_ABILITIES. */
uint8_t world_map_ability(WorldMap *map, const char *name);

/* Adds to a map's or an object's `attributes`. */
void world_add_attribute(GArray **attributes, const char *key, const char *value, bool listed);

/* Adds to a map's or the world's `inputs`, unless it is there. */
void world_add_input(GPtrArray *inputs, const char *path);
/* The same for many interned paths. */
void world_add_inputs(GPtrArray *inputs, const GPtrArray *paths);

/* Gives each treasure cell an object, and each NPC a name of its own. Called once, after import. */
void world_map_settle(WorldMap *map);

/* Where a cell is written: its row's line if that is known, else the map's. */
Loc world_cell_loc(const WorldMap *map, int y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, world_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WorldMap, world_map_free)

#endif
