/* A build that runs again after each save. Call watch_load, watch_emit and watch_wait in turn. */
#ifndef MAPC_WATCH_H
#define MAPC_WATCH_H

#include "build.h"

typedef struct Watch Watch;

typedef enum WatchLoad {
    WATCH_BROKEN, /* There were errors. */
    WATCH_SAME,   /* What changed is nothing that the game is made from. */
    WATCH_CHANGED
} WatchLoad;

/* `request` must outlive it. */
Watch *watch_new(const GameRequest *request);
void watch_free(Watch *watch);

/* Reads the game, and checks it if a build with these options would. */
WatchLoad watch_load(Watch *watch, const BuildOptions *options, Diags *diags);

/* The game of the last load. */
Game *watch_game(Watch *watch);

/* As build_emit, but keeps the pictures of the maps that are as they were at the last success. */
bool watch_emit(Watch *watch, BuildOptions options, Diags *diags);

/* Returns when it is time to load again: true, or false if `*stop` was set. */
bool watch_wait(Watch *watch, const atomic_int *stop);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watch, watch_free)

#endif
