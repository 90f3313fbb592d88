/* The polite bot's manners. Before each move it asks whether a walker is in the way or would be
 * pinned. If so it goes round, when that costs no more than it has already waited; or backs off, if
 * waiting cannot help; or waits. In the end it leaves the map and comes back. */
#include <string.h>

#include "bot_state.h"

enum {
    PATIENCE = 2048,       /* Frames without progress that count as one failure. */
    SIDESTEP = 2,          /* Presses that a detour may always add. */
    FRAMES_PER_PRESS = 32, /* The wait that is worth one more. */
    NEARBY = 3,            /* A detour keeps off the walkers within this many cells. */
    RE_ENTRY = 4           /* It leaves the map after every so many failures. */
};

static bool lives_on(const MpMap *map, uint32_t walker, MpNode node)
{
    const MpTerritory *territory = &map->territories[map->walkers[walker].territory];
    return mp_territory_mask(map, territory, mp_node_cell(node));
}

static bool pins(Bot *bot, const char *presses, uint32_t walker, bool after_step)
{
    const Engine *engine = &bot->engine;
    MpPinQuery query = {engine->rules, engine->journey.at, presses, walker,
                        engine->walkers[walker].cell};
    return planner_pins(&bot->planner, &query, after_step);
}

/* The walker who is a reason not to start on `presses`, or MP_NONE. The bot can pin only one whose
 * ground it steps on, and waiting cannot help one who is frozen off the screen. */
static uint32_t find_trouble(Bot *bot, const char *presses)
{
    const Engine *engine = &bot->engine;
    const MpMap *map = &engine->map;
    MpMove move;
    if (!mp_read_move(map, &engine->rules, engine->journey.at.node, presses, &move))
        return MP_NONE;
    uint32_t walker = engine_blocker(engine, &move);
    for (uint32_t i = 0; i < map->walker_count && walker == MP_NONE; i++)
        if (lives_on(map, i, move.to) && engine->walkers[i].image != ENGINE_HIDDEN &&
            pins(bot, presses, i, true))
            walker = i;
    return walker;
}

/* Makes `query` the bot's own from where it stands, but keeping off `walker` and those nearby. The
 * caller frees the list that it borrows. */
static GArray *keep_clear(const Bot *bot, uint32_t walker, MpQuery *query)
{
    const Engine *engine = &bot->engine;
    const MpMap *map = &engine->map;
    GArray *blocked = g_array_new(FALSE, FALSE, sizeof(MpPlace));
    g_array_append_vals(blocked, bot->query.blocked, bot->query.blocked_count);
    for (uint32_t i = 0; i < map->walker_count; i++) {
        MpPlace places[] = {{map->index, mp_node(engine->walkers[i].cell, 0)},
                            {map->index, mp_node(engine->walkers[i].from_cell, 0)}};
        if (i == walker || bot_distance_to(bot, i) <= NEARBY)
            g_array_append_vals(blocked, places, G_N_ELEMENTS(places));
    }
    *query = bot->query;
    planner_start_at(query, &engine->journey);
    query->blocked = (const MpPlace *)(void *)blocked->data;
    query->blocked_count = blocked->len;
    return blocked;
}

/* Swaps the bot's plan for `detour`, unless that would begin with trouble. */
static bool adopt(Bot *bot, Plan *detour)
{
    if (detour->move_count == 0 || find_trouble(bot, detour->presses) != MP_NONE)
        return false;
    plan_clear(&bot->plan);
    bot->plan = *detour;
    *detour = (Plan){0};
    bot->cursor = (PlanCursor){0};
    bot->outcome.detours++;
    return true;
}

static bool go_round(Bot *bot, uint32_t walker)
{
    MpQuery query;
    G_GNUC_UNUSED g_autoptr(GArray) blocked = keep_clear(bot, walker, &query);
    g_auto(Plan) detour = {0};
    size_t longest = strlen(bot->plan.presses + bot->cursor.offset) + SIDESTEP +
                     (bot->engine.frames - bot->progress_at) / FRAMES_PER_PRESS;
    return planner_route(&bot->planner, &query, &detour) == MP_OK &&
           strlen(detour.presses) <= longest && adopt(bot, &detour);
}

/* Leaves by the nearest way out and comes back, which sends every walker home. */
static bool re_enter(Bot *bot, uint32_t walker)
{
    const MpPack *pack = bot->task->pack;
    MpRange cells = bot->engine.map.header->cells;
    g_autofree uint8_t *here = g_malloc0(mp_cell_total(pack));
    memset(here + cells.first, 1, cells.count);
    MpQuery query;
    G_GNUC_UNUSED g_autoptr(GArray) blocked = keep_clear(bot, walker, &query);
    query.flags = MP_QUERY_LEAVE_MAP;
    g_auto(Plan) out = {0};
    if (planner_nearest(&bot->planner, &query, here, &out) != MP_OK || out.leaves)
        return false;

    MpJourney outside = bot->engine.journey;
    mp_walk(pack, &bot->engine.rules, out.presses, &outside);
    query = bot->query;
    planner_start_at(&query, &outside);
    g_auto(Plan) back = {0};
    if (planner_route(&bot->planner, &query, &back) != MP_OK)
        return false;
    plan_append(&out, &back);
    return adopt(bot, &out);
}

bool bot_polite_goes(Bot *bot)
{
    const Engine *engine = &bot->engine;
    const char *presses = bot->plan.presses + bot->cursor.offset;
    uint32_t walker = find_trouble(bot, presses);
    if (walker == MP_NONE)
        return true;

    bool stalled = engine->frames - bot->progress_at >= (uint64_t)(bot->stalls + 1) * PATIENCE;
    bot->stalls += stalled;
    if (go_round(bot, walker) || (stalled && bot->stalls % RE_ENTRY == 0 && re_enter(bot, walker)))
        return true;
    if (engine->frames >= bot->hopeless_until && (stalled || pins(bot, presses, walker, false))) {
        if (bot_yield(bot, walker, engine->frames + PATIENCE))
            return false;
        bot->hopeless_until = engine->frames + PATIENCE / 2;
    }
    bot_wait_for(bot, &walker, 1);
    return false;
}
