/* The choices of --rules, --npc-rules and --preset: mapc's own, and then each game's. */
#ifndef MAPC_CHOICES_H
#define MAPC_CHOICES_H

#include "game_module.h"

typedef struct Choices {
    const char **names;       /* Ended by NULL. */
    const void **items;       /* What each name stands for. */
    const GameModule **games; /* Whose each is; NULL for mapc's own. */
    size_t count;
} Choices;

Choices choices_of_rules(GameTable games);     /* RuleSet */
Choices choices_of_npc_rules(GameTable games); /* NpcRules */
Choices choices_of_presets(GameTable games);   /* EmbeddedFile */
void choices_clear(Choices *choices);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choices, choices_clear)

#endif
