/* Gathers each kind of choice from the table of games. */
#include "choices.h"

#include "file.h"
#include "layers.h"

static void add(Choices *choices, const char *name, const void *item, const GameModule *game)
{
    size_t index = choices->count++;
    choices->names = g_renew(const char *, choices->names, choices->count + 1);
    choices->items = g_renew(const void *, choices->items, choices->count);
    choices->games = g_renew(const GameModule *, choices->games, choices->count);
    choices->names[index] = name;
    choices->names[index + 1] = NULL;
    choices->items[index] = item;
    choices->games[index] = game;
}

Choices choices_of_rules(GameTable games)
{
    Choices choices = {0};
    add(&choices, layers_rules.name, &layers_rules, NULL);
    for (; *games; games++)
        for (const RuleSet *const *rules = (*games)->rule_sets; rules && *rules; rules++)
            add(&choices, (*rules)->name, *rules, *games);
    return choices;
}

Choices choices_of_npc_rules(GameTable games)
{
    Choices choices = {0};
    add(&choices, plain_npc_rules.name, &plain_npc_rules, NULL);
    for (; *games; games++)
        for (const NpcRules *const *rules = (*games)->npc_rules; rules && *rules; rules++)
            add(&choices, (*rules)->name, *rules, *games);
    return choices;
}

Choices choices_of_presets(GameTable games)
{
    Choices choices = {.names = g_new0(const char *, 1)};
    for (; *games; games++)
        for (const EmbeddedFile *file = (*games)->presets; file && file->name; file++)
            add(&choices, file_stem(file->name), file, *games);
    return choices;
}

void choices_clear(Choices *choices)
{
    g_free(choices->names);
    g_free(choices->items);
    g_free(choices->games);
}
