/* The `layers` rules and `plain` walkers, which a map follows unless it names others. A game whose
 * rules are a variant of them lowers its maps with layers_lower. See docs/movement.md. */
#ifndef MAPC_LAYERS_H
#define MAPC_LAYERS_H

#include "lowering.h"

extern const RuleSet layers_rules;
extern const NpcRules plain_npc_rules;

/* Zeroed, it is `layers` itself. */
typedef struct LayersVariant {
    bool transitions_are_floor; /* Layers 17 and 18 are entered from a connector too. */
    bool walkers_keep_level;    /* They enter any cell of their level, not only plain floor. */
    bool bridges_pass_npcs;     /* Bridges get MP_CELL_UNDERPASS. */
} LayersVariant;

void layers_lower(Lowering *lowering, LayersVariant variant);

#endif
