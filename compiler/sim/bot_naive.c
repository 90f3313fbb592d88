/* The naive bot. It too waits rather than pin a walker, but it judges by the player's own moves. So
 * it expects a walker to leave over a connector, follows it in, and presses on against it. */
#include <string.h>

#include "bot_state.h"

enum {
    LONGEST_WAIT = 256 /* Frames, before it thinks again. */
};

/* The MpCell of each that the plan needs, between `cursor` and its leaving the map. */
static GHashTable *path_cells(const Bot *bot, PlanCursor cursor)
{
    const MpMap *map = &bot->engine.map;
    GHashTable *cells = g_hash_table_new(NULL, NULL);
    for (MpMove move = {0}; cursor.index < bot->plan.move_count && !mp_move_leaves(&move);) {
        cursor = plan_read(&bot->plan, bot->task->pack, &bot->engine.rules, cursor, &move);
        for (uint32_t i = 0; i < move.needs_free; i++)
            g_hash_table_add(cells, (void *)&map->cells[mp_move_cell(map, &move, i)]);
    }
    return cells;
}

/* Whether a player on the walker's cell could get off the path that begins at `cursor`. */
static bool seems_free(const Bot *bot, uint32_t walker, PlanCursor cursor)
{
    const MpMap *map = &bot->engine.map;
    uint32_t start = bot->engine.walkers[walker].cell;
    uint32_t player = mp_node_cell(bot->plan.places[cursor.index].node);
    g_autoptr(GHashTable) path = path_cells(bot, cursor);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(MpNode));
    MpNode first = mp_node_at(map, mp_cell_x(map, start), mp_cell_y(map, start));
    g_array_append_val(queue, first);
    for (guint i = 0; i < queue->len; i++) {
        MpNode node = g_array_index(queue, MpNode, i);
        const MpCell *cell = &map->cells[mp_node_cell(node)];
        if (mp_node_cell(node) == player || !g_hash_table_add(seen, (void *)cell))
            continue;
        if (!g_hash_table_contains(path, cell))
            return true;
        for (MpMoves moves = {0}; mp_next_move(map, &bot->engine.rules, node, &moves);)
            g_array_append_val(queue, moves.move.to);
    }
    return false;
}

static bool is_ahead(const Bot *bot, uint32_t walker, PlanCursor cursor)
{
    const MpPlace *places = bot->plan.places;
    for (uint32_t i = cursor.index + 1;
         i <= bot->plan.move_count && places[i].map == bot->engine.map.index; i++)
        if (mp_node_cell(places[i].node) == bot->engine.walkers[walker].cell)
            return true;
    return false;
}

/* Waits a while for a walker whom the move from `cursor` to `next` seems to pin. False if none. */
static bool waits(Bot *bot, PlanCursor cursor, PlanCursor next)
{
    for (uint32_t i = 0; i < bot->engine.map.walker_count; i++) {
        if (is_ahead(bot, i, next) && !seems_free(bot, i, next) && seems_free(bot, i, cursor)) {
            uint32_t cell = bot->engine.walkers[i].from_cell;
            for (int frames = 0; frames < LONGEST_WAIT && bot->engine.walkers[i].from_cell == cell;
                 frames += ENGINE_FRAMES_PER_PASS)
                bot_wait(bot);
            return true;
        }
    }
    return false;
}

/* Whether the move led to the place at `next`. */
static bool makes_move(Bot *bot, const MpMove *move, PlanCursor next)
{
    Engine *engine = &bot->engine;
    MpPlace step = {engine->map.index, move->to};
    bool only_leaves = bot->plan.leaves && next.index == bot->plan.move_count;
    bool blocked = engine_blocker(engine, move) != MP_NONE;
    uint64_t began = engine->frames;
    engine->last_step = engine->journey.at;
    bot_press(bot, mp_move_presses(&engine->map, move));
    bot->outcome.waited += blocked ? engine->frames - began : 0;
    bool made = place_equal(engine->last_step, step) &&
                (only_leaves || place_equal(engine->journey.at, bot->plan.places[next.index]));
    if (made)
        bot->outcome.moves++;
    else
        bot->outcome.retries++;
    return made;
}

MpBotReason bot_naive_travel(Bot *bot)
{
    if (!bot->plan.presses && !bot_replan(bot))
        return MP_BOT_NO_ROUTE;
    PlanCursor cursor = {0};
    size_t fewest_left = strlen(bot->plan.presses);
    for (int failures = 0; cursor.index < bot->plan.move_count;) {
        if (!place_equal(bot->engine.journey.at, bot->plan.places[cursor.index])) {
            if (!bot_replan(bot))
                return MP_BOT_NO_ROUTE;
            cursor = (PlanCursor){0};
            continue;
        }
        MpMove move;
        PlanCursor next = plan_read(&bot->plan, bot->task->pack, &bot->engine.rules, cursor, &move);
        bool waited = !mp_move_leaves(&move) && waits(bot, cursor, next);
        if (!waited && makes_move(bot, &move, next)) {
            cursor = next;
            size_t left = strlen(bot->plan.presses + cursor.offset);
            failures = left < fewest_left ? 0 : failures;
            fewest_left = MIN(fewest_left, left);
        } else if (++failures == MP_BOT_MAX_FAILURES) {
            return waited || engine_blocker(&bot->engine, &move) != MP_NONE
                       ? MP_BOT_WALKER_IN_THE_WAY
                       : MP_BOT_PRESSES_FAIL;
        }
    }
    return MP_BOT_NO_REASON;
}
