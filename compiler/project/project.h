/* A project: the settings in force, and the sources to read. Strings are interned. */
#ifndef MAPC_PROJECT_H
#define MAPC_PROJECT_H

#include <stdint.h>

#include "document.h"
#include "game_module.h"

/* A word from mapc.yaml or the command line, whose meaning a later stage checks. */
typedef struct Setting {
    const char *value; /* NULL if not given. */
    Loc loc;           /* Zeroed for the command line. */
} Setting;

/* The position of a setting's value in a NULL-terminated list; -1 if it is not given, or after an
 * error that calls it a `what`. */
int setting_choose(Setting setting, const char *what, const char *const *choices, Diags *diags);

/* A game's own name for one of ours. Names compare without regard to case. */
typedef struct Alias {
    const char *theirs;
    const char *ours;
    /* What ours is set to, wherever their property is true or on their layer. NULL for a class, and
     * where their property's own value carries over. */
    const char *value;
    Loc loc;
} Alias;

typedef struct SeverityOverride {
    const char *code;  /* A finding's. */
    const char *level; /* "error", "warning", "note" or "off". */
    Loc loc;
} SeverityOverride;

typedef struct MapTitle {
    const char *map;
    Setting title;
} MapTitle;

/* The list under `read`, as it is written: compiler/conventions knows the language. */
typedef struct RuleList {
    Document *document;      /* A reference. */
    const yaml_node_t *list; /* NULL if there is none. */
} RuleList;

/* What `mapc why` asks of an importer. */
typedef struct Question {
    const char *map;
    const char *object; /* A name or an id; NULL to ask about the cell x, y. */
    int x, y;
    GString *answer;
} Question;

/* One `key: value` of a table. */
typedef struct KeyedSetting {
    const char *key;
    Setting setting;
} KeyedSetting;

struct Settings {
    Setting preset, rules, npc_rules, fail_on;
    Setting title;        /* The heading of the atlases. */
    Setting start;        /* A place, MAP:X,Y, that adds a start. */
    Setting baseline;     /* A path, ready to open. */
    GPtrArray *abilities; /* Names. */
    GPtrArray *without;   /* Names of abilities that the player never has. */
    bool push_is_obstacle;
    bool diagonals;           /* The player may step to a corner cell, on every map. */
    bool no_conventions;      /* Ignore the common engines' collision conventions. */
    bool borrowed;            /* The sources are only a part of the project that these describe. */
    bool no_art;              /* Open none of Tiled's images. */
    bool draws_nothing;       /* The command makes no pictures, so no map needs its `art`. */
    int64_t map_tileset_size; /* 0 if not given. */
    int64_t budget;           /* States that a map's soft-lock search may visit; 0 if not given. */
    GArray *properties;       /* Alias: a property's name. */
    GArray *classes;          /* Alias: an object's or tile's class. */
    GArray *layers;  /* Alias: a Tiled layer's name, to a property for all that it holds. */
    int upper_level; /* 1 or 2; 0 if not given. */
    GArray *titles;  /* MapTitle */
    RuleList preset_read, read;
    Question *question;        /* Or NULL. */
    GArray *severities;        /* SeverityOverride */
    Setting goal;              /* A place: MAP:X,Y or a bare MAP. */
    GArray *derived;           /* KeyedSetting: a name, and its condition. */
    GArray *things;            /* KeyedSetting: a place, and a line as in a diagram's legend. */
    GHashTable *game_settings; /* Setting, by the name of a game's SettingSpec. */
};

/* The value of a game's own setting. */
Setting settings_get(const Settings *settings, const char *name);

struct Source {
    const GameModule *game; /* NULL for a built pack. */
    const char *path;
    bool found;  /* Met in a folder, not named: skipped if it turns out to be something else. */
    guint order; /* Its place among the project's sources, which its maps keep in the pack. */
};

typedef struct Project {
    GameTable games;
    Settings settings;
    GArray *sources;      /* Source: each file once, in the same order on every system. */
    GPtrArray *inputs;    /* The settings files that were read. */
    GPtrArray *folders;   /* Those that were searched, where a new file could be a new source. */
    GPtrArray *enclosing; /* Those above, where a new settings file would apply. */
    const char *root;     /* The folder of the settings file, else of the first source. */
    bool single_map;      /* The only source is one map's file, so warps may lead outside it. */
} Project;

/* What the command line says. It wins over mapc.yaml. Each may be NULL. */
typedef struct ProjectRequest {
    char **sources; /* NULL-terminated. */
    char **with;    /* NULL-terminated; each may be a comma list. */
    char **without; /* Likewise. */
    char *config, *preset, *rules, *npc_rules, *fail_on, *baseline;
    GHashTable *game_settings; /* Text, by the name of a game's SettingSpec. */
    Question *question;
    gboolean no_art;
    bool draws_nothing;
    char *output; /* The folder that this run writes to, or NULL. */
} ProjectRequest;

/* NULL after errors. */
Project *project_open(const ProjectRequest *request, GameTable games, Diags *diags);
void project_free(Project *project);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)

#endif
