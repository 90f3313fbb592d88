/* What the gen1 rules and the cartridge's headers need of a map, beyond its cells and objects. */
#ifndef MAPC_GEN1_TERRAIN_H
#define MAPC_GEN1_TERRAIN_H

#include "game_module.h"

enum Gen1Trait {
    TRAIT_FREE = 1 << 0,
    TRAIT_WATER = 1 << 1,
    TRAIT_TREE = 1 << 2, /* The tile and the other traits are those that Cut leaves. */
    TRAIT_DOOR = 1 << 3,
    TRAIT_WARP_TILE = 1 << 4,
    TRAIT_PAIRED = 1 << 5 /* A pair may hold for a move onto it. */
};

/* A cell as the cartridge sees it. */
typedef struct Gen1Cell {
    uint8_t tile;
    uint8_t traits;    /* Gen1Trait */
    uint8_t exit_dirs; /* Bit dir: a player who faces it that way faces an exit. */
    uint8_t hop_dirs;  /* Bit dir: a press that way hops it, in a hack that goes by it alone. */
    uint8_t warp_dirs; /* Bit dir: that press fires its warp, in a hack whose warps say so. */
} Gen1Cell;

typedef enum Gen1StepRuleKind {
    PAIR_LEDGE,
    PAIR_LAND, /* Not crossed on foot. */
    PAIR_WATER /* Not crossed afloat. */
} Gen1StepRuleKind;

/* Something that holds for a move from one tile to another. */
typedef struct Gen1StepRule {
    Gen1StepRuleKind kind;
    uint8_t here, ahead;
    uint8_t dirs; /* Bit dir: it holds for a move that way. */
} Gen1StepRule;

typedef struct Gen1SpinnerPath {
    int x, y;
    const char *steps; /* U, D, L and R. Not empty. */
} Gen1SpinnerPath;

typedef struct Gen1Terrain {
    Gen1Cell *cells;      /* The map and one cell all round it, row by row. */
    GArray *pairs;        /* Gen1StepRule */
    GArray *spinners;     /* Gen1SpinnerPath, each on a cell of its own. */
    guint warp_count;     /* The map's first objects are the cartridge's warps. Later are holes. */
    bool floats;          /* A player who warps here afloat stays so. */
    bool boards_anywhere; /* Getting onto water ignores the water pairs. */
    bool fixed_returns;   /* Its script sets the last map, so returns lead to their `to_map`. */
    GBytes *header;
} Gen1Terrain;

extern const GameModule gen1_module;

/* NULL for a map of another game. */
static inline Gen1Terrain *gen1_terrain(const WorldMap *map)
{
    return map->game == &gen1_module ? map->game_data : NULL;
}

/* Of a map of this game. x and y may be one cell off it. */
static inline Gen1Cell *gen1_cell(const WorldMap *map, int x, int y)
{
    return &((Gen1Terrain *)map->game_data)->cells[(y + 1) * (map->width + 2) + x + 1];
}

#endif
