/* From a project's sources to a world: hands each source to its game. */
#ifndef MAPC_IMPORT_H
#define MAPC_IMPORT_H

#include "choices.h"
#include "project.h"

/* Reads every source, and reports every one that is broken. NULL after errors. */
World *import_world(const Project *project, int jobs, Diags *diags);

/* ---- For a game's `import_files` ---- */

struct Import {
    const Settings *settings;
    World *world;       /* It holds the maps of the games that come earlier in the table. */
    GPtrArray *folders; /* Those that were searched for sources. */
    int jobs;
    Choices rule_choices, npc_rule_choices; /* What a map may name. */

    /* What the settings choose for every map; each may be NULL. */
    const RuleSet *rules;
    const NpcRules *npc_rules;
    const EmbeddedFile *preset;
    const GameModule *preset_game;
};

/* NULL after errors; or with none, for a source that was only `found` and is no map. */
typedef WorldMap *(*ImportMapFile)(void *context, const Source *source, Diags *diags);

/* Calls `read` for each Source, on any thread, and adds the maps to the world. */
void import_map_files(const Import *import, const GArray *sources, ImportMapFile read,
                      void *context, Diags *diags);

#endif
