/* Bots that play the reference engine: they go to a place, or explore. */
#ifndef MAPC_BOT_H
#define MAPC_BOT_H

#include "engine.h"

typedef enum BotKind {
    BOT_POLITE, /* Never pins a walker, and backs off or goes round one that is in the way. */
    BOT_NAIVE   /* Believes that walkers move as the player does. */
} BotKind;

/* Indexed by BotKind, and ended by NULL. */
extern const char *const bot_kind_names[];

typedef enum BotGoal {
    BOT_NAVIGATE,
    BOT_EXPLORE_MAP,
    BOT_EXPLORE_WORLD
} BotGoal;

typedef struct BotTask {
    const MpPack *pack;
    BotKind kind;
    BotGoal goal;
    MpQuery query; /* Where it starts, what it may do and, if it navigates, where it goes. */
    uint32_t seed;
    uint32_t warm_up; /* The walkers get a random head start of up to this many seconds. */
} BotTask;

typedef struct BotOutcome {
    bool panicked;
    MpPlace place;      /* Where it first panicked, */
    MpBotReason reason; /* and why. */
    uint64_t frames;
    uint64_t waited; /* The frames that it spent standing or bumping, for walkers' sake. */
    uint64_t moves, retries, detours, retreats;
    uint64_t visited, reachable; /* An explorer's cells. */
} BotOutcome;

/* Plays run number `run` of a task. */
BotOutcome bot_run(const BotTask *task, uint32_t run, EngineWatcher watcher);

/* Plays `count` runs from `first` on up to `jobs` threads. The caller frees their outcomes. */
BotOutcome *bot_run_all(const BotTask *task, uint32_t first, uint32_t count, int jobs);

#endif
