/* The naive bot. It too waits rather than pin a walker, but it judges by the player's own moves. So
 * it expects a walker to leave over a connector, follows it in, and presses on against it. */
#include "bot_state.h"

/* Whether a player on the walker's cell could get off the path that begins at `cursor`. */
static bool seems_free(const Bot *bot, uint32_t walker, PlanCursor cursor)
{
    const MpMap *map = &bot->engine.map;
    uint32_t start = bot->engine.walkers[walker].cell;
    uint32_t player = mp_node_cell(bot->plan.places[cursor.index].node);
    g_autoptr(GHashTable) path = bot_path_cells(bot, cursor);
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

bool bot_naive_goes(Bot *bot)
{
    MpMove move;
    PlanCursor next =
        plan_read(&bot->plan, bot->task->pack, &bot->engine.rules, bot->cursor, &move);
    for (uint32_t i = 0; i < bot->engine.map.walker_count && !mp_move_leaves(&move); i++) {
        if (is_ahead(bot, i, next) && !seems_free(bot, i, next) &&
            seems_free(bot, i, bot->cursor)) {
            bot_wait_for(bot, &i, 1);
            bot->failures++;
            return false;
        }
    }
    return true;
}
