/* A game, compiled: what every command starts from. */
#ifndef MAPC_GAME_H
#define MAPC_GAME_H

#include "emit.h"
#include "linker.h"
#include "project.h"

typedef struct GameRequest {
    ProjectRequest project;
    char **maps; /* --map: NULL, or a NULL-terminated list of names, patterns and comma lists. */
    int jobs;    /* 0 for every core. */
} GameRequest;

typedef enum FailOn {
    FAIL_ON_ERROR,
    FAIL_ON_WARNING,
    FAIL_ON_NEVER
} FailOn;

extern const char *const fail_on_names[];

typedef struct Game {
    Project *project;
    World *world;      /* NULL when the source is a built pack. */
    Linker *linker;    /* Likewise. */
    GPtrArray *memory; /* That the sections of `pack` lie in. */
    MpPack pack;
    MpPlayer player;     /* With the abilities of --with, the settings or the preset. */
    MpAbilities without; /* Those of --without, which the player never has. */
    bool *selected;      /* By map. */
    bool partial;        /* --map was given. */
    Report report;       /* No map is checked until game_check. */
    FailOn fail_on;
    const char *title;
    int jobs;
} Game;

GameTable game_table(void);

/* Reads, lowers and links. After errors it returns false, and `game` is fit only to be cleared. */
bool game_load(Game *game, const GameRequest *request, Diags *diags);
void game_clear(Game *game);

/* A map's index, by letter case only if nothing matches exactly; or MP_NONE after an error. */
uint32_t game_find_map(const Game *game, const char *name, Loc loc, Diags *diags);

EmitInput game_emit_input(const Game *game);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Game, game_clear)

#endif
