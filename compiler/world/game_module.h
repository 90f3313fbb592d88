/* All that mapc knows of one game, or of one kind of source. Each folder of compiler/games defines
 * a GameModule, and games.c lists them. The rest of the compiler reaches a game only through it.
 *
 * A list ends with NULL or with a zeroed entry. Only `name` and one way to import are required. */
#ifndef MAPC_GAME_MODULE_H
#define MAPC_GAME_MODULE_H

#include "embedded.h"
#include "world.h"

typedef struct Import Import;     /* import.h */
typedef struct Lowering Lowering; /* lowering.h */
typedef struct Settings Settings; /* project.h */
typedef struct Source Source;     /* project.h */

/* How the player moves: a choice of --rules. */
struct RuleSet {
    const char *name;
    void (*lower)(Lowering *lowering); /* lowering.h says what it must fill. */
    /* It reads the map's `game_data`, so a map from any other source cannot follow it. */
    bool needs_game_data;
    /* Only its edges say where the player arrives, and not a warp's cell: see lower/arrivals.c. */
    bool lands_by_edges;
    /* Whether a cell of this layer leaves the player's level as it is, as bridges do. Or NULL. */
    bool (*keeps_level)(const WorldMap *map, uint8_t layer);
    uint32_t tileset_size; /* The game's MAP_TILESET_SIZE, or 0. */
};

/* How walkers move: a choice of --npc-rules. */
struct NpcRules {
    const char *name;
    /* Whether a move is refused whose target lies `up` and `left` of the walker's home. */
    bool (*refuses)(MpDir dir, int up, int left);
    uint32_t walker_flags;    /* MpWalkerFlag */
    const char *straying_bug; /* The name of what keeps a walker from going home, or NULL. */
};

typedef enum SettingType {
    SETTING_WORD,
    SETTING_PATH, /* In mapc.yaml, it starts from that file's folder. */
    SETTING_LIST  /* Words, which settings_get joins with commas. The option may be repeated. */
} SettingType;

/* A key of mapc.yaml that a game owns. It is also an option, with - for _, and so is in --help,
 * the man page and the completions. Games that give the same name share it. */
typedef struct SettingSpec {
    const char *name;
    SettingType type;
    const char *argument; /* As in --help: "FILE", or the choices as "en|jp". */
    const char *help;
} SettingSpec;

/* How sure a game is that a file or folder is its own. The surest wins, and then the first. */
typedef enum ProbeResult {
    PROBE_NOT_MINE,
    PROBE_POSSIBLE, /* Only its extension or size fits. */
    PROBE_CERTAIN
} ProbeResult;

/* What to name instead of a file with this extension. */
typedef struct SourceHint {
    const char *extension, *help;
} SourceHint;

/* The edits that a game's authors can make, and so the only fixes that are offered to them. */
enum GameEdit {
    EDIT_CONNECTOR = 1 << 0,   /* Make a cell one that only the player can enter. */
    EDIT_OBSTACLE = 1 << 1,    /* Wall a cell off. */
    EDIT_WALKER_AXIS = 1 << 2, /* Keep a walker to one axis. */
    EDIT_WALKER_HOME = 1 << 3, /* Start a walker elsewhere. */
    EDIT_ANY = EDIT_CONNECTOR | EDIT_OBSTACLE | EDIT_WALKER_AXIS | EDIT_WALKER_HOME
};

/* How a game's authors would write the remedy for a finding. It follows the usual help. */
typedef struct GameAdvice {
    const char *code, *help;
} GameAdvice;

/* Words of the usual help that mean nothing to them, and their own. */
typedef struct GameRewording {
    const char *usual, *own;
} GameRewording;

/* How they would write a fix. Each follows the usual words, in brackets; or is NULL. */
typedef struct GameFixWords {
    const char *up_down, *left_right, *home, *obstacle;
} GameFixWords;

struct GameModule {
    const char *name;

    /* ---- Recognising its sources ---- */
    const char *source_help;       /* What a user names, for help: "a .txt diagram". */
    const char *const *extensions; /* Of the files that a search of a folder takes. */
    /* Of a file or folder that the user named. NULL if `extensions` says it all. */
    ProbeResult (*probe)(const char *path);
    bool (*is_one_map)(const char *path); /* NULL if no source is. */
    const SourceHint *hints;

    /* ---- Reading them. Either function reports every fault that it can, not the first. ---- */
    /* For a source that is a whole game: adds its maps, and the files that it read. */
    void (*import_game)(const Source *source, const Settings *settings, World *world, Diags *diags);
    /* For sources that are single files: adds the maps of all of them (Source). */
    void (*import_files)(const Import *import, const GArray *sources, Diags *diags);

    /* ---- The choices that it adds ---- */
    const RuleSet *const *rule_sets;
    const NpcRules *const *npc_rules;
    const SettingSpec *settings;
    const EmbeddedFile *presets; /* NAME.yaml for each choice of --preset. */
    /* The name of another game, whose sources this one reads when its preset is chosen. */
    const char *preset_takes_over;
    bool preset_holds_every_ability; /* It is then checked with all that its cells ask for. */

    /* ---- Output ---- */
    unsigned edits; /* GameEdit */
    GameFixWords fix_words;
    const GameAdvice *advice;
    const GameRewording *rewordings;
    GBytes *(*cartridge_header)(const WorldMap *map); /* headers/NAME.bin */
    const char *init_settings; /* The lines that `mapc init` writes for a whole game. */
};

/* Every game, as the driver hands them to the stages that need them. */
typedef const GameModule *const *GameTable;

/* For a `probe`: whether a folder holds any of these paths. */
bool probe_finds_any(const char *folder, const char *const *paths);

/* For a `probe`: whether a path ends in any of these extensions. */
bool probe_has_extension(const char *path, const char *const *extensions);

/* The SettingSpec of every game, each name once. */
GPtrArray *game_table_settings(GameTable games);

/* "a Tiled map, a .txt diagram, ...": every game's `source_help`. The caller frees it. */
char *game_table_source_help(GameTable games);

#endif
