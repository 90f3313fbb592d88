/* What a tile, layer or object says about the cells under it. Rules stack property by property. */
#ifndef MAPC_TILED_RULE_H
#define MAPC_TILED_RULE_H

#include "tiled_terms.h"
#include "world.h"

typedef enum RuleSlot {
    SLOT_LAYER,
    SLOT_GRASS, /* These five are in the order of their terms. */
    SLOT_WATER,
    SLOT_ICE,
    SLOT_DOOR,
    SLOT_TREASURE,
    SLOT_LEDGE,
    SLOT_PUSH,
    SLOT_NEEDS,
    SLOT_SIDES, /* Four, by MpDir: no entry through that side. */
    SLOT_TEXT_TILE = SLOT_SIDES + 4,
    SLOT_HAS_TILE,
    SLOT_COUNT = 16 /* One spare, so that stacking can be vectorised. */
} RuleSlot;

/* Each slot is 0 where nothing is said, else 1 + the value. */
typedef struct RuleSlots {
    uint8_t at[SLOT_COUNT];
} RuleSlots;

enum {
    RULE_TRUE = 1 + true
};

/* Ways of saying how cells are walked. The first are the engines' terms. */
typedef enum Convention {
    CONVENTION_TILE_LAYER = TERM_GE_CHAR_LAYER,
    CONVENTION_OBJECT_LAYER,
    CONVENTION_CLASS,
    CONVENTION_SHAPES,
    CONVENTION_OURS
} Convention;

typedef struct Rule {
    RuleSlots slots;
    uint16_t uses;   /* Bit Convention: it says so that way. */
    uint16_t denies; /* Bit Convention: that property is false. */
} Rule;

/* As world_map_ability, with an error past the limit. */
uint8_t rule_ability(WorldMap *map, const char *name, Loc loc, Diags *diags);

/* Abilities are numbered in `map`. */
Rule rule_from_terms(const Terms *terms, WorldMap *map, Diags *diags);

/* The slots for something with the rule `own`, on a layer with the rule `layer`. */
RuleSlots rule_combine(const Rule *layer, const Rule *own);

static inline void rule_stack(RuleSlots *cell, RuleSlots above)
{
    for (int i = 0; i < SLOT_COUNT; i++)
        cell->at[i] = above.at[i] ? above.at[i] : cell->at[i];
}

WorldCell rule_to_cell(const RuleSlots *slots);

#endif
