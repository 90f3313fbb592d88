/* How the player and the walkers move in Pokémon Red, Blue, Green and Yellow. */
#ifndef MAPC_GEN1_RULES_H
#define MAPC_GEN1_RULES_H

#include "game_module.h"

enum {
    GEN1_MAP_TILESET_SIZE = 0x60 /* In the original games. */
};

extern const RuleSet gen1_rules;
extern const NpcRules gen1_yellow_npc_rules, gen1_en_npc_rules, gen1_jp_npc_rules;

#endif
