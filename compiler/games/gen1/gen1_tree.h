/* What a disassembly of Pokémon Red, Blue, Yellow or Japanese Red/Green says about its maps, in its
 * own terms. A tile is 8 pixels square, a cell 2 tiles and a block 2 cells. Strings last as long as
 * the tree; paths are interned. */
#ifndef MAPC_GEN1_TREE_H
#define MAPC_GEN1_TREE_H

#include "rgbds.h"

enum {
    GEN1_BYTE_VALUES = 256,
    GEN1_NONE = 255,     /* No tile, and the end of a list. */
    GEN1_BLOCK_SIDE = 4, /* In tiles. */
    GEN1_BLOCK_BYTES = 16,
    GEN1_MAP_BORDER = 3 /* Blocks that the engine keeps around the map. */
};

typedef enum Gen1Game {
    GEN1_RED,
    GEN1_YELLOW,
    GEN1_GREEN
} Gen1Game;

/* Also the order of a header's connections: north, south, west, east. */
typedef enum Gen1Dir {
    GEN1_UP,
    GEN1_DOWN,
    GEN1_LEFT,
    GEN1_RIGHT,
    GEN1_DIR_COUNT
} Gen1Dir;

/* The lists that a tile can be in. */
enum Gen1TileList {
    GEN1_TILE_FREE = 1 << 0,
    GEN1_TILE_WATER = 1 << 1,
    GEN1_TILE_DOOR = 1 << 2,
    GEN1_TILE_WARP = 1 << 3,
    GEN1_TILE_COUNTER = 1 << 4
};

typedef struct Gen1Tileset {
    const char *name; /* Its constant, such as "OVERWORLD". */
    Loc loc;
    int grass;                       /* A tile, or GEN1_NONE. */
    bool animated;                   /* Without animation, nobody arrives afloat. */
    bool keeps_position;             /* A warp from it to itself ignores its destination warp. */
    uint8_t lists[GEN1_BYTE_VALUES]; /* Gen1TileList, for each tile. */
    const uint8_t *blocks;           /* Each has GEN1_BLOCK_BYTES tiles, row by row. */
    size_t block_count;
    const char *blocks_path;
    const char *image; /* A PNG 16 tiles wide. */
    Loc image_loc;
} Gen1Tileset;

/* Two tiles that nobody crosses between. */
typedef struct Gen1Pair {
    int tileset, a, b;
    bool afloat;
} Gen1Pair;

typedef struct Gen1Ledge {
    const char *tileset; /* Its constant. */
    Gen1Dir dir;
    int here, ahead;
} Gen1Ledge;

typedef struct Gen1Sprite {
    const char *image; /* Or NULL. */
    Loc loc;
    bool turns; /* It has frames for down, up and left. */
} Gen1Sprite;

typedef struct Gen1SpriteSet {
    const char *name; /* As the table writes it. NULL for none. */
    Loc loc;
    bool has[GEN1_BYTE_VALUES];
} Gen1SpriteSet;

typedef struct Gen1Connection {
    const char *label; /* The neighbour's. NULL if that side has none. */
    Loc loc;
    int id, width, height; /* The neighbour's. */
    int offset;            /* In blocks. */
} Gen1Connection;

typedef struct Gen1Warp {
    Loc loc;
    int x, y;
    const char *to_name; /* The constant. */
    int to_id;
    bool returns; /* It leads to LAST_MAP. */
    int to_warp;  /* From 1. */
    unsigned
        dirs; /* With `directed_warps`. Bit Gen1Dir: a press that way fires it. 0: arriving does. */
} Gen1Warp;

/* A sign with its text, or a hidden item with its name. */
typedef struct Gen1Marker {
    Loc loc;
    int x, y;
    const char *what; /* Or NULL. */
} Gen1Marker;

typedef enum Gen1Toggle {
    GEN1_ALWAYS,
    GEN1_SHOWN, /* In a new game. */
    GEN1_HIDDEN
} Gen1Toggle;

typedef struct Gen1Object {
    Loc loc;
    const char *name; /* From const_export, or NULL. */
    int x, y;
    const char *sprite_name;
    int sprite;
    bool walks, boulder;
    unsigned dirs; /* Bit Gen1Dir: the ways that it walks or turns. */
    const char *text;
    const char *item;              /* Or NULL. */
    const char *opponent, *number; /* A trainer's class and party, or a species and level. */
    Gen1Toggle toggle;
} Gen1Object;

typedef struct Gen1Spinner {
    int x, y;
    const char *steps; /* The letters U, D, L and R, in the order taken. */
} Gen1Spinner;

typedef struct Gen1Wild {
    bool water;
    int rate, level;
    const char *species;
} Gen1Wild;

/* A map's constant, where a macro takes it for its width. */
typedef struct Gen1MapName {
    const char *constant; /* Or NULL. */
    Loc loc;
    int width;
} Gen1MapName;

/* Where a new game, Fly or a fall through a hole puts the player. */
typedef struct Gen1Landing {
    Loc loc; /* Zeroed for none. */
    int id, x, y;
    int hole; /* Which of those that lead to that map. */
    Gen1MapName named;
} Gen1Landing;

typedef struct Gen1Hole {
    int x, y;
    Gen1Landing landing;
} Gen1Hole;

typedef struct Gen1Map {
    const char *label; /* Such as "PalletTown". */
    Loc loc;
    int id;
    int width, height; /* In blocks. */
    const Gen1Tileset *tileset;
    int tileset_id;
    Gen1Connection connections[GEN1_DIR_COUNT];
    uint8_t *blocks;       /* Row by row. Each is in the tileset. */
    size_t missing_blocks; /* At the end of its .blk file, and out of reach. */
    Loc blocks_loc;
    int border;
    const char *music; /* Or NULL. */
    Gen1MapName warps_to;
    const char *objects_path; /* Or NULL. */

    /* What its script does. */
    bool scripted;    /* It may change tiles or move the player, or is not there to read. */
    bool has_script;  /* It is there to read. */
    bool lift;        /* It chooses where the exits lead. */
    int last_maps[2]; /* The ids that it makes LAST_MAP, or -1: above `last_map_row`, and from it
                         on. */
    int last_map_row;

    GArray *warps;        /* Gen1Warp */
    GArray *signs;        /* Gen1Marker */
    GArray *objects;      /* Gen1Object */
    GArray *hidden_items; /* Gen1Marker */
    GArray *spinners;     /* Gen1Spinner */
    GArray *holes;        /* Gen1Hole */
    GArray *wild;         /* Gen1Wild */

    /* Outdoors. The second set, if there is one, applies from x or y = `split_line` on. */
    Gen1SpriteSet sprite_sets[2];
    bool split_by_x;
    int split_line;
} Gen1Map;

typedef struct Gen1MapId {
    const char *name;  /* Its constant, or NULL. */
    const char *group; /* Or NULL. */
    Gen1Map *map;      /* Several ids may share one. NULL past the table. */
} Gen1MapId;

/* How far the engine lets a walker stray along one axis. */
typedef struct Gen1Axis {
    bool sticks;       /* Once it is far enough up or left of home, it can only go further. */
    int first, length; /* The cells that it keeps to, from its home. With a length of 0, any. */
} Gen1Axis;

typedef struct Gen1Engine {
    Gen1Axis down, across;
    bool compares_tilesets; /* So that a tileset's `keeps_position` counts. */
    bool ledges_ahead;      /* A ledge's two tiles are both of the cell ahead. */
    bool directed_warps;    /* Each warp says how it fires, so no tile does. */
    int map_buffer;         /* The bytes that it has for a map and its border. */
} Gen1Engine;

typedef struct Gen1Tree {
    Rgbds *source;
    Gen1Game game;
    Gen1Engine engine;
    GPtrArray *maps; /* Gen1Map, by id. */
    Gen1MapId ids[GEN1_BYTE_VALUES];
    int first_indoor_map, last_map;

    GArray *tilesets;                    /* Gen1Tileset, by id. */
    GArray *pairs;                       /* Gen1Pair */
    GArray *ledges;                      /* Gen1Ledge */
    uint8_t exit_dirs[GEN1_BYTE_VALUES]; /* Bit Gen1Dir: facing this tile so is facing an exit. */
    int cut_blocks[GEN1_BYTE_VALUES];    /* What Cut makes of each block. */

    Gen1Sprite sprites[GEN1_BYTE_VALUES];
    Gen1Landing start;
    GArray *falls, *fly_points; /* Gen1Landing */
} Gen1Tree;

/* `defines` is "NAME,NAME=VALUE,...", or NULL. NULL after errors. */
Gen1Tree *gen1_tree_read(const char *root, const char *defines, Diags *diags);
void gen1_tree_free(Gen1Tree *tree);

/* The tile in a block's column and row. Past the end of the blockset it is GEN1_NONE. */
static inline int gen1_block_tile(const Gen1Tileset *tileset, int block, int column, int row)
{
    return (size_t)block < tileset->block_count
               ? tileset->blocks[block * GEN1_BLOCK_BYTES + row * GEN1_BLOCK_SIDE + column]
               : GEN1_NONE;
}

/* The tile that decides movement for cell x, y of a map, which lies in `block`: its lower left. */
static inline int gen1_cell_tile(const Gen1Tileset *tileset, int block, int x, int y)
{
    return gen1_block_tile(tileset, block, 2 * (x & 1), 2 * (y & 1) + 1);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gen1Tree, gen1_tree_free)

#endif
