/* How the bot gets out of a jam. It searches its own moves and those of the nearest walkers for a
 * state in which it is back on its path, with none of them ahead. It makes its share of those moves
 * and waits for theirs. Walkers do as they please, so it searches again each time. */
#include <string.h>

#include "mp_bot.h"

enum {
    WITHIN = 8, /* Cells from the bot, for a walker to be counted in. */
    MOST_STATES = 1 << 14,
    SLOTS = 2 * MOST_STATES
};

typedef struct JamState {
    MpNode player;
    uint32_t cells[MP_BOT_GROUP];
    uint16_t patrol_steps[MP_BOT_GROUP];
    uint16_t opening; /* The bot's move with which the way here begins; MP_NO_DIR for a walker's. */
} JamState;

typedef struct JamSearch {
    const MpBot *bot;
    const MpGroup *group;
    const char *patrols[MP_BOT_GROUP];
    MpPathIndex path;
    uint16_t *slots; /* Open addressing: 1 + a state's place in the queue, or 0. */
    JamState *queue;
    uint32_t count, room;
} JamSearch;

_Static_assert(SLOTS * sizeof(uint16_t) + MOST_STATES * sizeof(JamState) < MP_BOT_YIELD_BYTES,
               "mp_bot_size must allow for a whole search");

static void enqueue(JamSearch *search, const JamState *state)
{
    if (search->count == search->room)
        return;
    uint32_t hash = state->player;
    for (int i = 0; i < MP_BOT_GROUP; i++)
        hash = (hash ^ state->cells[i] << 8 ^ state->patrol_steps[i]) * 0x9E3779B1U;
    uint32_t at = hash >> 17;
    for (; search->slots[at % SLOTS]; at++)
        if (!memcmp(&search->queue[search->slots[at % SLOTS] - 1], state,
                    offsetof(JamState, opening)))
            return;
    search->queue[search->count++] = *state;
    search->slots[at % SLOTS] = (uint16_t)search->count;
}

static bool is_taken(const JamSearch *search, const JamState *state, uint32_t cell)
{
    for (uint32_t i = 0; i < search->group->count; i++)
        if (state->cells[i] == cell)
            return true;
    return false;
}

static bool is_forbidden(const MpBot *bot, uint32_t cell)
{
    for (uint32_t i = 0; i < bot->query.blocked_count; i++)
        if (bot->blocked[i].map == bot->map.index && mp_node_cell(bot->blocked[i].node) == cell)
            return true;
    return bot->map.cells[cell].flags &
           (MP_CELL_REPEATS | (bot->query.player.flags & MP_AVOID_PUSH ? MP_CELL_PUSH : 0));
}

static bool may_step(const JamSearch *search, const JamState *state, MpDir dir, MpMove *move)
{
    const MpBot *bot = search->bot;
    if (!mp_step(&bot->map, &bot->player, state->player, dir, move) || mp_move_leaves(move))
        return false;
    for (uint32_t i = 0; i < move->needs_free; i++) {
        uint32_t cell = mp_move_cell(&bot->map, move, i);
        if (is_taken(search, state, cell) || is_forbidden(bot, cell))
            return false;
    }
    return true;
}

static void move_walker(JamSearch *search, const JamState *state, uint32_t i)
{
    const MpMap *map = &search->bot->map;
    unsigned moves = mp_walker_moves(map, &map->walkers[search->group->walkers[i]], state->cells[i],
                                     mp_node_cell(state->player));
    JamState next = *state;
    if (search->patrols[i]) {
        moves &= 1U << mp_dir_from_letter(search->patrols[i][state->patrol_steps[i]]);
        next.patrol_steps[i] = (uint16_t)mp_patrol_next(search->patrols[i], state->patrol_steps[i]);
    }
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        next.cells[i] = mp_cell_ahead(map, state->cells[i], dir);
        if ((moves >> dir & 1) && !is_taken(search, state, next.cells[i]))
            enqueue(search, &next);
    }
}

/* The bot's moves come first, so that it never waits where a step would do as well. */
static void expand(JamSearch *search, const JamState *state)
{
    for (MpDir dir = MP_UP; dir <= MP_DOWN_LEFT; dir++) {
        MpMove move;
        if (!may_step(search, state, dir, &move))
            continue;
        JamState next = *state;
        next.player = move.to;
        next.opening = state == search->queue ? (uint16_t)dir : state->opening;
        enqueue(search, &next);
    }
    for (uint32_t i = 0; i < search->group->count; i++)
        if (state->cells[i] != MP_NONE)
            move_walker(search, state, i);
}

static bool is_clear(const JamSearch *search, const JamState *state)
{
    uint32_t next_move = mp_path_move_from(&search->path, state->player);
    for (uint32_t i = 0; i < search->group->count; i++)
        if (mp_path_last_need(&search->path, state->cells[i]) >= next_move)
            return false;
    return true;
}

/* The nearest clear state, or NULL. */
static const JamState *find_clear_state(JamSearch *search)
{
    const MpBot *bot = search->bot;
    JamState now = {.player = bot->journey.at.node, .opening = MP_NO_DIR};
    for (uint32_t i = 0; i < search->group->count; i++) {
        uint32_t walker = search->group->walkers[i];
        now.cells[i] = mp_bot_walker(bot, walker).cell;
        /* One whose step does not fit is taken for a wanderer on its path. */
        const char *patrol = mp_patrol(&bot->map, &bot->map.walkers[walker]);
        search->patrols[i] = patrol && strlen(patrol) <= UINT16_MAX ? patrol : NULL;
        now.patrol_steps[i] = (uint16_t)bot->patrols[walker].step;
    }
    memset(search->slots, 0, SLOTS * sizeof *search->slots);
    search->count = 0;
    enqueue(search, &now);
    for (const JamState *state = search->queue; state < search->queue + search->count; state++) {
        if (is_clear(search, state))
            return state;
        expand(search, state);
    }
    return NULL;
}

/* False if the free space is too small for any search. */
static bool lay_out(JamSearch *search, const MpBot *bot)
{
    MpSpace space = bot->free_space;
    *search = (JamSearch){.bot = bot, .group = &bot->yielding_to};
    if (!mp_path_index(&search->path, bot, (MpPath){bot->route_from.node, bot->presses}, &space))
        return false;
    search->slots = mp_space_take(&space, SLOTS * sizeof *search->slots);
    search->queue = mp_space_take(&space, 0);
    size_t room = space.size / sizeof *search->queue;
    search->room = room < MOST_STATES ? (uint32_t)room : MOST_STATES;
    return search->slots && search->queue;
}

void mp_bot_begin_yield(MpBot *bot, uint32_t walker)
{
    MpGroup *group = &bot->yielding_to;
    *group = (MpGroup){{walker}, 1};
    for (uint32_t distance = 0; distance <= WITHIN; distance++)
        for (uint32_t i = 0; i < bot->map.walker_count && group->count < MP_BOT_GROUP; i++)
            if (i != walker && mp_bot_distance_to(bot, i) == distance)
                group->walkers[group->count++] = i;
    bot->yield_until = bot->now + MP_BOT_PATIENCE;
    bot->retreated = false;
}

/* Makes the bot's move, or waits for a walker's. */
static void act(MpBot *bot, MpDir dir)
{
    MpMove move;
    if (!mp_step(&bot->map, &bot->player, bot->journey.at.node, dir, &move)) {
        mp_bot_wait(bot, bot->yielding_to);
        return;
    }
    uint32_t blocker = mp_bot_blocker(bot, &move);
    if (blocker != MP_NONE) {
        mp_bot_wait(bot, (MpGroup){{blocker}, 1});
        return;
    }
    mp_bot_press(bot, &move, 0);
    bot->advice.retreats += bot->retreated ? 0 : 1;
    bot->retreated = true;
}

bool mp_bot_yield(MpBot *bot)
{
    JamSearch search;
    const JamState *clear = NULL;
    if (bot->yielding_to.count > 0 && bot->now < bot->yield_until && lay_out(&search, bot)) {
        /* With fewer walkers the search may finish. */
        while (!(clear = find_clear_state(&search)) && search.count == search.room &&
               bot->yielding_to.count > 1)
            bot->yielding_to.count--;
    }
    if (!clear || clear == search.queue) {
        bot->yielding_to.count = 0;
        return false;
    }
    act(bot, (MpDir)clear->opening);
    return true;
}
