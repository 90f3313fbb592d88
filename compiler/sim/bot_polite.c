/* The polite bot's manners. Before each move it asks whether a walker is in the way or would be
 * pinned. If so it goes round, when that costs no more than it has already waited; or backs off, if
 * it is itself what pins the walker; or waits. */
#include <stdlib.h>
#include <string.h>

#include "bot_state.h"

enum {
    PATIENCE = 2048,       /* Frames without progress that count as one failure. */
    SIDESTEP = 2,          /* Presses that a detour may always add. */
    FRAMES_PER_PRESS = 32, /* The wait that is worth one more. */
    NEARBY = 3,            /* A detour keeps off the walkers within this many cells. */
    LONGEST_RETREAT = 32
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

static void block(GArray *blocked, const Engine *engine, const EngineSprite *sprite)
{
    MpPlace places[] = {{engine->map.index, mp_node(sprite->cell, 0)},
                        {engine->map.index, mp_node(sprite->from_cell, 0)}};
    g_array_append_vals(blocked, places, G_N_ELEMENTS(places));
}

static bool take_detour(Bot *bot, uint32_t walker)
{
    const Engine *engine = &bot->engine;
    const MpMap *map = &engine->map;
    g_autoptr(GArray) blocked = g_array_new(FALSE, FALSE, sizeof(MpPlace));
    g_array_append_vals(blocked, bot->query.blocked, bot->query.blocked_count);
    for (uint32_t i = 0; i < map->walker_count; i++) {
        uint32_t cell = engine->walkers[i].cell;
        int distance = abs(mp_cell_x(map, cell) - mp_cell_x(map, engine->player.cell)) +
                       abs(mp_cell_y(map, cell) - mp_cell_y(map, engine->player.cell));
        if (cell != MP_NONE && (i == walker || distance <= NEARBY))
            block(blocked, engine, &engine->walkers[i]);
    }
    MpQuery query = bot->query;
    planner_start_at(&query, &engine->journey);
    query.blocked = (const MpPlace *)(void *)blocked->data;
    query.blocked_count = blocked->len;

    g_auto(Plan) detour = {0};
    size_t longest = strlen(bot->plan.presses + bot->cursor.offset) + SIDESTEP +
                     (engine->frames - bot->progress_at) / FRAMES_PER_PRESS;
    if (planner_route(&bot->planner, &query, &detour) != MP_OK || detour.move_count == 0 ||
        strlen(detour.presses) > longest || find_trouble(bot, detour.presses) != MP_NONE)
        return false;
    Plan replaced = bot->plan;
    bot->plan = detour;
    detour = replaced;
    bot->cursor = (PlanCursor){0};
    bot->outcome.detours++;
    return true;
}

/* A plain step to a free cell, from which the bot can step back. */
static bool can_retreat(const Bot *bot, MpDir dir, MpMove *move)
{
    const Engine *engine = &bot->engine;
    const MpMap *map = &engine->map;
    MpMove back;
    if (!mp_step(map, &bot->query.player, engine->journey.at.node, dir, move) || move->edge ||
        (map->cells[mp_node_cell(move->to)].flags & MP_CELL_REPEATS) ||
        !mp_step(map, &bot->query.player, move->to, mp_opposite(dir), &back) || back.edge ||
        back.to != move->from || engine_blocker(engine, move) != MP_NONE)
        return false;
    for (uint32_t i = 0; i < bot->query.blocked_count; i++)
        if (bot->query.blocked[i].map == map->index &&
            mp_node_cell(bot->query.blocked[i].node) == mp_node_cell(move->to))
            return false;
    return true;
}

/* Wanders off, never turning back, and further the more often that has failed. False if it is
 * hemmed in. */
static bool back_off(Bot *bot)
{
    GRand *random = bot->engine.random;
    int length = 1 + g_rand_int_range(random, 0, MIN(2 * bot->stalls + 1, LONGEST_RETREAT));
    MpDir forbidden = mp_dir_from_letter(bot->plan.presses[bot->cursor.offset]);
    int made = 0;
    for (; made < length; made++) {
        MpMove moves[4];
        int count = 0;
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
            count += dir != forbidden && can_retreat(bot, dir, &moves[count]);
        if (count == 0)
            break;
        const MpMove *move = &moves[g_rand_int_range(random, 0, count)];
        bot_press(bot, move);
        forbidden = mp_opposite(move->dir);
    }
    bot->outcome.moves += made;
    bot->outcome.retreats += made > 0;
    return made > 0;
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
    if (take_detour(bot, walker))
        return true;
    bool is_cause = lives_on(&engine->map, walker, engine->journey.at.node) &&
                    pins(bot, presses, walker, false);
    bool moved = (stalled || is_cause) && back_off(bot);
    if (stalled || !moved)
        bot_wait_for(bot, walker);
    return false;
}
