/* What the parts of the bot share. Not installed.
 *
 * The caller's memory holds the MpBot, its lists, the presses of its route, and then free space.
 * Whatever needs room takes it from the front of a copy of that space. */
#ifndef MP_BOT_H
#define MP_BOT_H

#include "mappack.h"

enum {
    MP_BOT_PATIENCE = 2048,     /* Frames without progress that count as one stall. */
    MP_BOT_GROUP = 3,           /* The most walkers that it makes way for at once. */
    MP_BOT_YIELD_BYTES = 512000 /* What the search for that can use. */
};

typedef struct MpSpace {
    char *bytes;
    size_t size;
} MpSpace;

/* Presses, and the node of the bot's map from which they start. */
typedef struct MpPath {
    MpNode from;
    const char *presses;
} MpPath;

/* The step that a patrolling walker is thought to make next, and the cell that it is then on. */
typedef struct MpPatrolState {
    uint32_t step, cell;
} MpPatrolState;

/* Some of the map's walkers. */
typedef struct MpGroup {
    uint32_t walkers[MP_BOT_GROUP];
    uint32_t count;
} MpGroup;

struct MpBot {
    const MpPack *pack;
    MpQuery query;   /* Its `blocked` is the list below; it starts wherever the journey is. */
    MpPlayer player; /* The query's, as the game would move it. */
    MpJourney journey;
    MpMap map;
    const MpBotView *view; /* During mp_bot_next. */
    MpBotAdvice advice;

    /* The query's own cells, then those of NPCs that it has seen, with room for the walkers'. */
    MpPlace *blocked;
    uint32_t given_count, blocked_room;
    MpPatrolState *patrols; /* By walker. */
    MpSpace route_space;    /* All that follows the lists. */
    MpSpace free_space;     /* All that follows the route. */

    const char *presses; /* What is left of the route; NULL if it must be planned. */
    size_t presses_left;
    MpPlace route_from; /* Where those start. The bot is elsewhere while it makes way. */
    MpMove move;        /* The last that it asked for, */
    size_t move_length; /* and how many of the route's presses that is. 0 while it makes way. */

    uint32_t last_frame;
    uint64_t now;         /* In frames. */
    uint64_t progress_at; /* When it last had fewer presses left than ever. */
    size_t fewest_left;
    uint32_t failures, stalls; /* Since then. */

    MpGroup watched; /* It waits until one of them has made a step, or until `wait_until`. */
    uint32_t watched_cells[MP_BOT_GROUP];
    uint64_t wait_until;

    MpGroup yielding_to; /* Empty unless it is making way. */
    uint64_t yield_until, no_yield_before;
    bool retreated; /* It has moved in this spell of making way. */
};

/* ---- mp_bot.c ---- */

/* Aligned bytes from the front of a space, or NULL. */
void *mp_space_take(MpSpace *space, size_t size);

/* Makes `presses`, from where the bot is, its route. They lie in its `route_space`. */
void mp_bot_set_route(MpBot *bot, const char *presses);

/* The bot's query, from where a journey is. */
MpQuery mp_bot_query(const MpBot *bot, const MpJourney *journey);

/* These set the advice. */
void mp_bot_press(MpBot *bot, const MpMove *move, size_t route_presses);
void mp_bot_wait(MpBot *bot, MpGroup walkers);

/* ---- mp_bot_walkers.c ---- */

MpBotWalker mp_bot_walker(const MpBot *bot, uint32_t walker);

/* In cells across and down. UINT32_MAX for a walker who is absent. */
uint32_t mp_bot_distance_to(const MpBot *bot, uint32_t walker);

/* The walker on a cell that the move needs, or MP_NONE. */
uint32_t mp_bot_blocker(const MpBot *bot, const MpMove *move);

/* Puts every patrol at its start. */
void mp_bot_reset_patrols(MpBot *bot);

/* Advances what it knows of each patrol to the cell that its walker is seen on. */
void mp_bot_track_patrols(MpBot *bot);

/* Advances one patrol to its next visit to that cell, even if it is thought to be there now. */
void mp_bot_seek_patrol(MpBot *bot, uint32_t walker);

/* As mp_is_pinned, for a player at the start of `path`, but true to a patrol. */
bool mp_bot_pins(const MpBot *bot, MpSpace space, MpPath path, uint32_t walker);

/* The walker who is a reason not to start on `presses`, or MP_NONE. */
uint32_t mp_bot_find_trouble(const MpBot *bot, MpSpace space, const char *presses);

/* ---- mp_bot_path.c ---- */

/* The cells and nodes of a path, as far as it stays on the map. */
typedef struct MpPathIndex {
    struct MpPathSlot *slots;
    uint32_t mask;
} MpPathIndex;

/* False if it does not fit. */
bool mp_path_index(MpPathIndex *index, const MpBot *bot, MpPath path, MpSpace *space);

/* The number, from 1, of the last move that needs `cell` free. 0 if none does. */
uint32_t mp_path_last_need(const MpPathIndex *index, uint32_t cell);

/* The number of the move that the path makes from `node`, or would. 0 if it is not on the path. */
uint32_t mp_path_move_from(const MpPathIndex *index, MpNode node);

/* ---- mp_bot_detour.c: each is true if it has given the bot a new route ---- */

/* Keeps off `walker`, if that adds no more than the time that has been lost. */
bool mp_bot_go_round(MpBot *bot, uint32_t walker);

/* Leaves by the nearest way out and comes back, which sends every walker home. */
bool mp_bot_re_enter(MpBot *bot, uint32_t walker);

/* ---- mp_bot_yield.c ---- */

/* Begins to make way for `walker` and those nearest to it. */
void mp_bot_begin_yield(MpBot *bot, uint32_t walker);

/* Sets the advice. False, and the spell is over, if the path is clear or nothing can clear it. */
bool mp_bot_yield(MpBot *bot);

#endif
