/* The reference engine: a headless, seeded overworld that reads only the pack. Its timing and its
 * sprites' state are those of a Game Boy game whose loop makes one pass in two frames. */
#ifndef MAPC_ENGINE_H
#define MAPC_ENGINE_H

#include <glib.h>

#include "mappack.h"

enum {
    ENGINE_FRAMES_PER_SECOND = 60,
    ENGINE_FRAMES_PER_PASS = 2,
    ENGINE_HIDDEN = 0xFF /* The image index of a sprite that is not drawn. */
};

typedef struct EngineSprite {
    uint32_t cell;      /* Where it stands, or is stepping to. MP_NONE for a removable walker. */
    uint32_t from_cell; /* Where it is stepping from; `cell` at rest. */
    MpDir facing;
    int walk_counter;     /* Passes until its step ends. */
    int wait;             /* Passes until a walker next tries to move. */
    uint32_t patrol_step; /* The index in its patrol of a walker's next step. */
    int tick, frame;      /* Of its walk animation: four ticks a frame, and four frames. */
    int image;            /* 4 * (down 0, up 1, left 2, right 3) + frame, or ENGINE_HIDDEN. */
    bool in_grass;        /* Its lower half is behind the background. */
} EngineSprite;

/* What the player is doing. */
typedef enum EngineAction {
    ENGINE_RESTING,
    ENGINE_WALKING,
    ENGINE_HOPPING,
    ENGINE_SLIDING,
    ENGINE_SPINNING,
    ENGINE_BUMPING,
    ENGINE_OPENING, /* A door. */
    ENGINE_WARPING,
    ENGINE_GONE /* Out of the pack, for good. */
} EngineAction;

typedef struct Engine Engine;

/* Called after every frame. */
typedef struct EngineWatcher {
    void (*look)(void *context, const Engine *engine);
    void *context;
} EngineWatcher;

struct Engine {
    const MpPack *pack;
    MpPlayer rules;
    MpJourney journey; /* It changes when a move ends. */
    MpMap map;
    EngineSprite player;
    EngineSprite *walkers; /* As in the map. */
    uint64_t frames;

    EngineAction action;
    const char *held;    /* The presses that the next pass will act on, or NULL. */
    MpMove move;         /* The one being made, or the last. */
    uint32_t steps_made; /* Of that move. */
    int pause;           /* Passes until a bump, a door or a warp is over. */
    bool in_stride;      /* The last pass ended a step, so a turn costs nothing. */
    MpPlace last_step;   /* Where the last move ended, before any transition. */

    bool text_box;      /* While it is up, everything is frozen. The caller closes it. */
    bool scripted;      /* Walkers move only by engine_order. */
    GHashTable *doors;  /* The MpCell of each that is open on this map. */
    GHashTable *played; /* The MpObject of each cutscene that has played. */
    GRand *random;
    EngineWatcher watcher;
};

/* The same `seed` and `run` give the same game. */
void engine_init(Engine *engine, const MpPack *pack, const MpPlayer *rules, const MpJourney *start,
                 uint32_t seed, uint32_t run);
void engine_clear(Engine *engine);

void engine_frame(Engine *engine);
void engine_wait(Engine *engine, int frames);

/* Whether the player is at rest, with no press pending. */
bool engine_is_idle(const Engine *engine);

/* Holds one move's presses (a letter, or a link's) until they are acted on. */
void engine_hold(Engine *engine, const char *presses);

/* Holds them, and runs frames until the player is idle or a text box is up. */
void engine_press(Engine *engine, const char *presses);

/* If a text box is up, takes a moment to read it and closes it. */
void engine_read_text(Engine *engine);

/* Has a walker at rest try a step now. False if that is refused, and then it only turns. */
bool engine_order(Engine *engine, uint32_t walker, MpDir dir);

/* The walker who keeps the player from a move, or MP_NONE. One in mid-step takes up two cells. */
uint32_t engine_blocker(const Engine *engine, const MpMove *move);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Engine, engine_clear)

#endif
