/* What the gen1 rules and the cartridge's headers need of a map, beyond its cells and objects. */
#ifndef MAPC_WORLD_GEN1_H
#define MAPC_WORLD_GEN1_H

#include "world.h"

enum WorldGen1Trait {
    TRAIT_FREE = 1 << 0,
    TRAIT_WATER = 1 << 1,
    TRAIT_TREE = 1 << 2, /* The tile and the other traits are those that Cut leaves. */
    TRAIT_DOOR = 1 << 3,
    TRAIT_WARP_TILE = 1 << 4,
    TRAIT_PAIRED = 1 << 5 /* A pair may hold for a move onto it. */
};

/* A cell as the cartridge sees it. */
typedef struct WorldGen1Spot {
    uint8_t tile;
    uint8_t traits;    /* WorldGen1Trait */
    uint8_t exit_dirs; /* Bit dir: a player who faces it that way faces an exit. */
} WorldGen1Spot;

typedef enum WorldGen1PairKind {
    PAIR_LEDGE,
    PAIR_LAND, /* Not crossed on foot. */
    PAIR_WATER /* Not crossed afloat. */
} WorldGen1PairKind;

/* Something that holds for a move from one tile to another. */
typedef struct WorldGen1Pair {
    WorldGen1PairKind kind;
    uint8_t here, ahead;
    uint8_t dirs; /* Bit dir: it holds for a move that way. */
} WorldGen1Pair;

typedef struct WorldGen1Spinner {
    int x, y;
    const char *steps; /* U, D, L and R. Not empty. */
} WorldGen1Spinner;

struct WorldGen1 {
    WorldGen1Spot *spots; /* The map and one cell all round it, row by row. */
    GArray *pairs;        /* WorldGen1Pair */
    GArray *spinners;     /* WorldGen1Spinner, each on a cell of its own. */
    guint warp_count;     /* The map's first objects are the cartridge's warps. Later are holes. */
    bool floats;          /* A player who warps here afloat stays so. */
    bool boards_anywhere; /* Getting onto water ignores the water pairs. */
    bool fixed_returns;   /* Its script sets the last map, so returns lead to their `to_map`. */
    GBytes *header;
};

/* x and y may be one cell off the map. */
static inline WorldGen1Spot *world_gen1_spot(const WorldMap *map, int x, int y)
{
    return &map->gen1->spots[(y + 1) * (map->width + 2) + x + 1];
}

/* Gives the map an empty `gen1`. */
WorldGen1 *world_gen1_attach(WorldMap *map);
void world_gen1_free(WorldGen1 *gen1);

#endif
