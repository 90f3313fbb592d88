/* The bot's loop: see where the last press led, plan if need be, and decide.
 *
 * Before each move it asks whether a walker is in the way or would be pinned. If so it goes round,
 * when that costs no more than it has already waited; or backs off, if waiting cannot help; or
 * waits. In the end it leaves the map and comes back. */
#include "mp_bot.h"

#include <string.h>

enum {
    ALIGNMENT = 8,
    LONGEST_WAIT = 256, /* Frames, before it thinks again though nobody has moved. */
    RE_ENTRY = 4,       /* It leaves the map after every so many stalls. */
    SPARE_BYTES = 4096
};

const char *mp_bot_reason_text(MpBotReason reason)
{
    static const char *const texts[] = {
        [MP_BOT_NO_REASON] = "",
        [MP_BOT_NO_ROUTE] = "there is no route",
        [MP_BOT_NPC_IN_THE_WAY] = "a removable NPC stands in the way",
        [MP_BOT_WALKER_IN_THE_WAY] = "a walker is in the way",
        [MP_BOT_PRESSES_FAIL] = "its presses do not lead where the pack says",
        [MP_BOT_OUT_OF_SPACE] = "the bot ran out of memory",
        [MP_BOT_BAD_VIEW] = "the player's place is not in the pack",
    };
    return (size_t)reason < sizeof texts / sizeof *texts ? texts[reason] : "unknown reason";
}

void *mp_space_take(MpSpace *space, size_t size)
{
    size_t skipped = -(uintptr_t)space->bytes % ALIGNMENT;
    if (!space->bytes || skipped > space->size || size > space->size - skipped)
        return NULL;
    char *taken = space->bytes + skipped;
    *space = (MpSpace){taken + size, space->size - skipped - size};
    return taken;
}

/* Every object might be a removable NPC, and a walker in mid-step takes up two cells. */
static size_t npc_cell_room(const MpPack *pack)
{
    return pack->sections[MP_SECTION_OBJECTS].count +
           (size_t)2 * pack->sections[MP_SECTION_WALKERS].count;
}

size_t mp_bot_size(const MpPack *pack)
{
    uint64_t searching = mp_scratch_size(pack, MP_NONE);
    uint64_t size = sizeof(MpBot) + SPARE_BYTES + npc_cell_room(pack) * sizeof(MpPlace) +
                    pack->sections[MP_SECTION_WALKERS].count * sizeof(MpPatrolState) +
                    (uint64_t)mp_cell_total(pack) * 2 + /* Routes, and a byte for each cell. */
                    (searching > MP_BOT_YIELD_BYTES ? searching : searching + MP_BOT_YIELD_BYTES);
    return size < UINT32_MAX ? (size_t)size : UINT32_MAX;
}

static bool is_place(const MpPack *pack, MpPlace place)
{
    return mp_node_cell(place.node) < mp_map(pack, place.map).cell_count;
}

static void enter_map(MpBot *bot)
{
    bot->map = mp_map(bot->pack, bot->journey.at.map);
    bot->yielding_to.count = 0;
    mp_bot_reset_patrols(bot);
}

MpStatus mp_bot_start(const MpPack *pack, const MpQuery *query, void *memory, size_t size,
                      MpBot **bot)
{
    *bot = NULL;
    bool any_cell = query->to.node == MP_NONE && query->to.map < pack->map_count;
    if (!is_place(pack, query->from) || !(any_cell || is_place(pack, query->to)))
        return MP_BAD_ARGUMENT;
    MpSpace space = {memory, size};
    size_t room = query->blocked_count + npc_cell_room(pack);
    MpBot *made = mp_space_take(&space, sizeof *made);
    MpPlace *blocked = mp_space_take(&space, room * sizeof *blocked);
    MpPatrolState *patrols =
        mp_space_take(&space, pack->sections[MP_SECTION_WALKERS].count * sizeof *patrols);
    if (!made || !blocked || !patrols)
        return MP_OUT_OF_SPACE;

    *made = (MpBot){.pack = pack,
                    .query = *query,
                    .player = {query->player.abilities, query->player.flags & ~MP_AVOID_PUSH},
                    .journey.at = query->from,
                    .advice.action = MP_BOT_WAIT,
                    .blocked = blocked,
                    .given_count = query->blocked_count,
                    .blocked_room = (uint32_t)room,
                    .patrols = patrols,
                    .route_space = space,
                    .fewest_left = SIZE_MAX};
    made->query.blocked = blocked;
    for (uint32_t i = 0; i < query->blocked_count; i++)
        blocked[i] = query->blocked[i];
    uint32_t depth = query->return_count < MP_RETURN_DEPTH ? query->return_count : MP_RETURN_DEPTH;
    for (uint32_t i = query->return_count - depth; i < query->return_count; i++)
        made->journey.returns[made->journey.depth++] = query->returns[i];
    enter_map(made);
    *bot = made;
    return MP_OK;
}

/* ---- Seeing ---- */

static bool same_cell(MpPlace a, MpPlace b)
{
    return a.map == b.map && mp_node_cell(a.node) == mp_node_cell(b.node);
}

static void note_progress(MpBot *bot)
{
    if (bot->presses_left < bot->fewest_left) {
        bot->fewest_left = bot->presses_left;
        bot->progress_at = bot->now;
        bot->failures = bot->stalls = 0;
    }
}

static void check_last_press(MpBot *bot)
{
    MpPlace at = bot->view->at;
    MpJourney expected = bot->journey;
    mp_follow(bot->pack, &bot->player, &bot->move, &expected);
    bool leaves = mp_move_leaves(&bot->move), as_expected = same_cell(at, expected.at);
    /* A route that ends by setting a transition off is done, wherever that leads. */
    bool ends_route = leaves && bot->move_length == bot->presses_left && at.map != bot->map.index &&
                      bot->query.to.map == bot->map.index;
    if (!as_expected && !ends_route) {
        bot->failures++;
        bot->advice.retries++;
        return;
    }
    bot->journey = expected;
    if (!as_expected)
        bot->journey.at = at;
    if (leaves)
        enter_map(bot);
    bot->advice.moves++;
    if (bot->move_length > 0) {
        bot->presses += bot->move_length;
        bot->presses_left -= bot->move_length;
        bot->route_from = bot->journey.at;
        note_progress(bot);
    }
}

/* Replaces the NPCs that it knows of on this map. If they differ, the route is planned again. */
static void see_npcs(MpBot *bot)
{
    const MpBotView *view = bot->view;
    uint32_t kept = bot->given_count, before = 0;
    bool same = true;
    for (uint32_t i = bot->given_count; i < bot->query.blocked_count; i++) {
        if (bot->blocked[i].map != bot->map.index) {
            bot->blocked[kept++] = bot->blocked[i];
            continue;
        }
        same = same && before < view->npc_count &&
               bot->blocked[i].node == mp_node(view->npc_cells[before], 0);
        before++;
    }
    for (uint32_t i = 0; i < view->npc_count && kept < bot->blocked_room; i++)
        bot->blocked[kept++] = (MpPlace){bot->map.index, mp_node(view->npc_cells[i], 0)};
    /* At the end of a route that leaves the map, planning again would lead it back. */
    if ((!same || kept != bot->query.blocked_count) && bot->presses_left > 0) {
        bot->presses = NULL;
        bot->fewest_left = SIZE_MAX;
        bot->yielding_to.count = 0;
    }
    bot->query.blocked_count = kept;
}

static void see(MpBot *bot)
{
    /* A clock that stands still must not make it wait for ever. */
    uint32_t passed = bot->now > 0 ? bot->view->frame - bot->last_frame : 0;
    bot->now += passed > 0 && passed < INT32_MAX ? passed : 1;
    bot->last_frame = bot->view->frame;

    if (bot->advice.action == MP_BOT_PRESS)
        check_last_press(bot);
    if (!same_cell(bot->view->at, bot->journey.at)) {
        bot->journey.at = bot->view->at;
        bot->wait_until = 0;
        if (bot->journey.at.map != bot->map.index)
            enter_map(bot);
    }
    see_npcs(bot);
    mp_bot_track_patrols(bot);
}

/* ---- Deciding ---- */

static void finish(MpBot *bot, MpBotAction action, MpBotReason reason)
{
    bot->advice.action = action;
    bot->advice.reason = reason;
    bot->advice.presses = "";
    if (reason != MP_BOT_WALKER_IN_THE_WAY)
        bot->advice.walker = MP_NONE;
}

void mp_bot_press(MpBot *bot, const MpMove *move, size_t route_presses)
{
    finish(bot, MP_BOT_PRESS, MP_BOT_NO_REASON);
    bot->advice.presses = mp_move_presses(&bot->map, move);
    bot->move = *move;
    bot->move_length = route_presses;
}

void mp_bot_wait(MpBot *bot, MpGroup walkers)
{
    finish(bot, MP_BOT_WAIT, MP_BOT_WALKER_IN_THE_WAY);
    bot->advice.walker = walkers.walkers[0];
    bot->watched = walkers;
    for (uint32_t i = 0; i < walkers.count; i++)
        bot->watched_cells[i] = mp_bot_walker(bot, walkers.walkers[i]).from_cell;
    bot->wait_until = bot->now + LONGEST_WAIT;
}

static bool still_waits(const MpBot *bot)
{
    if (bot->advice.action != MP_BOT_WAIT || !bot->presses || bot->now >= bot->wait_until)
        return false;
    for (uint32_t i = 0; i < bot->watched.count; i++)
        if (mp_bot_walker(bot, bot->watched.walkers[i]).from_cell != bot->watched_cells[i])
            return false;
    return true;
}

MpQuery mp_bot_query(const MpBot *bot, const MpJourney *journey)
{
    MpQuery query = bot->query;
    query.from = journey->at;
    query.returns = journey->returns;
    query.return_count = journey->depth;
    return query;
}

void mp_bot_set_route(MpBot *bot, const char *presses)
{
    size_t size = strlen(presses) + 1;
    bot->presses = memmove(bot->route_space.bytes, presses, size);
    bot->presses_left = size - 1;
    bot->free_space = (MpSpace){bot->route_space.bytes + size, bot->route_space.size - size};
    bot->route_from = bot->journey.at;
}

MpStatus mp_bot_use_route(MpBot *bot, const char *presses)
{
    if (strlen(presses) >= bot->route_space.size)
        return MP_OUT_OF_SPACE;
    mp_bot_set_route(bot, presses);
    note_progress(bot);
    return MP_OK;
}

static MpStatus find_route(const MpBot *bot, MpQuery query, MpRoute *route)
{
    MpSpace space = bot->route_space;
    MpStatus status = mp_route(bot->pack, &query, space.bytes, space.size, route);
    /* One that set out from another map may find that the way now leads out of this one. */
    if (status == MP_NO_ROUTE && bot->query.from.map != query.to.map &&
        query.from.map == query.to.map) {
        query.flags |= MP_QUERY_LEAVE_MAP;
        status = mp_route(bot->pack, &query, space.bytes, space.size, route);
    }
    return status;
}

/* Why it cannot, if it cannot. */
static MpBotReason plan(MpBot *bot)
{
    MpQuery query = mp_bot_query(bot, &bot->journey);
    MpRoute route;
    MpStatus status = find_route(bot, query, &route);
    if (status == MP_OK) {
        mp_bot_set_route(bot, route.presses);
        if (bot->fewest_left == SIZE_MAX)
            note_progress(bot);
        return MP_BOT_NO_REASON;
    }
    if (status == MP_OUT_OF_SPACE)
        return MP_BOT_OUT_OF_SPACE;
    query.blocked_count = bot->given_count;
    bool npcs =
        bot->query.blocked_count > bot->given_count && find_route(bot, query, &route) == MP_OK;
    return npcs ? MP_BOT_NPC_IN_THE_WAY : MP_BOT_NO_ROUTE;
}

static void follow_route(MpBot *bot)
{
    MpMove move;
    size_t used = mp_read_move(&bot->map, &bot->player, bot->journey.at.node, bot->presses, &move);
    if (used > 0)
        mp_bot_press(bot, &move, used);
    else
        finish(bot, MP_BOT_GAVE_UP, MP_BOT_PRESSES_FAIL);
}

static void deal_with(MpBot *bot, uint32_t walker)
{
    bool stalled = bot->now - bot->progress_at >= (uint64_t)(bot->stalls + 1) * MP_BOT_PATIENCE;
    if (stalled) {
        bot->stalls++;
        mp_bot_seek_patrol(bot, walker); /* It may be going the other way than was thought. */
    }
    bot->advice.walker = walker;
    if (bot->stalls >= MP_BOT_MAX_FAILURES) {
        finish(bot, MP_BOT_GAVE_UP, MP_BOT_WALKER_IN_THE_WAY);
        return;
    }
    if (mp_bot_go_round(bot, walker) ||
        (stalled && bot->stalls % RE_ENTRY == 0 && mp_bot_re_enter(bot, walker))) {
        bot->advice.detours++;
        follow_route(bot);
        return;
    }
    MpPath path = {bot->journey.at.node, bot->presses};
    if (bot->now >= bot->no_yield_before &&
        (stalled || mp_bot_pins(bot, bot->free_space, path, walker))) {
        mp_bot_begin_yield(bot, walker);
        if (mp_bot_yield(bot))
            return;
        bot->no_yield_before = bot->now + MP_BOT_PATIENCE / 2;
    }
    mp_bot_wait(bot, (MpGroup){{walker}, 1});
}

static void decide(MpBot *bot)
{
    if (bot->failures >= MP_BOT_MAX_FAILURES) {
        finish(bot, MP_BOT_GAVE_UP, MP_BOT_PRESSES_FAIL);
        return;
    }
    if (still_waits(bot) || mp_bot_yield(bot))
        return;
    MpPlace at = bot->journey.at;
    bool on_route =
        bot->presses && at.map == bot->route_from.map && at.node == bot->route_from.node;
    MpBotReason problem = on_route ? MP_BOT_NO_REASON : plan(bot);
    if (problem != MP_BOT_NO_REASON || bot->presses_left == 0) {
        finish(bot, problem == MP_BOT_NO_REASON ? MP_BOT_ARRIVED : MP_BOT_GAVE_UP, problem);
        return;
    }
    uint32_t walker = mp_bot_find_trouble(bot, bot->free_space, bot->presses);
    if (walker == MP_NONE)
        follow_route(bot);
    else
        deal_with(bot, walker);
}

MpBotAction mp_bot_next(MpBot *bot, const MpBotView *view, MpBotAdvice *advice)
{
    if (bot->advice.action == MP_BOT_PRESS || bot->advice.action == MP_BOT_WAIT) {
        bot->view = view;
        if (is_place(bot->pack, view->at)) {
            see(bot);
            decide(bot);
        } else {
            finish(bot, MP_BOT_GAVE_UP, MP_BOT_BAD_VIEW);
        }
        bot->view = NULL;
    }
    *advice = bot->advice;
    return advice->action;
}
