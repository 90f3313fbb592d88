/* The explorer goes to the nearest cell that it has not visited, until there is none. It finishes a
 * map before it takes a transition, and leaves any place that it could not come back from to the
 * last. After a panic it gives that cell up, and goes on. */
#include <string.h>

#include "bot_state.h"

enum {
    MOST_PANICS = 8 /* In a row: by then it is the bot that is stuck, not the cells. */
};

/* The values of a bot's `visited`. All but the first keep a cell from being picked. */
enum {
    UNVISITED,
    VISITED,
    PUT_OFF,
    UNWANTED
};

static bool find_unvisited(Bot *bot, uint32_t flags)
{
    bot->query.flags = flags;
    return planner_nearest(&bot->planner, &bot->query, bot->visited, &bot->plan) == MP_OK;
}

/* mappack never picks a cell under a removable NPC, but in the engine such an NPC is gone. */
static bool find_vacated(Bot *bot)
{
    const MpPack *pack = bot->task->pack;
    g_autofree uint8_t *reached = planner_reachable(&bot->planner, &bot->query);
    for (uint32_t index = 0; index < pack->map_count; index++) {
        MpMap map = mp_map(pack, index);
        for (uint32_t cell = 0; cell < map.cell_count; cell++) {
            bot->query.to = (MpPlace){index, mp_node(cell, 0)};
            size_t byte = map.header->cells.first + cell;
            if (reached[byte] && bot->visited[byte] == UNVISITED && bot_replan(bot))
                return true;
        }
    }
    return false;
}

static bool plan_next(Bot *bot)
{
    planner_start_at(&bot->query, &bot->engine.journey);
    return find_unvisited(bot, 0) || find_unvisited(bot, MP_QUERY_LEAVE_MAP) || find_vacated(bot);
}

/* If there would be no way back from the plan's end, puts off all that lies beyond it. */
static bool puts_off(Bot *bot)
{
    MpJourney there = bot->engine.journey;
    mp_walk(bot->task->pack, &bot->engine.rules, bot->plan.presses, &there);
    MpQuery back = bot->query;
    planner_start_at(&back, &there);
    back.to = bot->engine.journey.at;
    back.flags = MP_QUERY_LEAVE_MAP;
    g_auto(Plan) plan = {0};
    if (planner_route(&bot->planner, &back, &plan) == MP_OK)
        return false;

    g_autofree uint8_t *beyond = planner_reachable(&bot->planner, &back);
    beyond[mp_cell_index(bot->task->pack, plan_end(&bot->plan))] = 1;
    for (size_t i = 0, total = mp_cell_total(bot->task->pack); i < total; i++)
        if (beyond[i] && bot->visited[i] == UNVISITED)
            bot->visited[i] = PUT_OFF;
    return true;
}

static bool plan_safely(Bot *bot)
{
    while (plan_next(bot))
        if (!puts_off(bot))
            return true;
    for (size_t i = 0, total = mp_cell_total(bot->task->pack); i < total; i++)
        if (bot->visited[i] == PUT_OFF)
            bot->visited[i] = UNVISITED;
    return plan_next(bot);
}

/* The cells that the bot sets out to visit. The caller frees them. */
static uint8_t *wanted_cells(Bot *bot)
{
    bot->query.flags = MP_QUERY_LEAVE_MAP;
    uint8_t *wanted = planner_reachable(&bot->planner, &bot->query);
    if (bot->task->goal == BOT_EXPLORE_MAP) {
        MpRange cells = bot->engine.map.header->cells;
        size_t end = (size_t)cells.first + cells.count;
        memset(wanted, 0, cells.first);
        memset(wanted + end, 0, mp_cell_total(bot->task->pack) - end);
    }
    return wanted;
}

void bot_explore(Bot *bot)
{
    size_t total = mp_cell_total(bot->task->pack);
    g_autofree uint8_t *wanted = wanted_cells(bot);
    bot->visited = g_malloc(total);
    for (size_t i = 0; i < total; i++)
        bot->visited[i] = wanted[i] ? UNVISITED : UNWANTED;
    bot->visited[mp_cell_index(bot->task->pack, bot->query.from)] = VISITED;

    for (int panics = 0; panics < MOST_PANICS && plan_safely(bot);) {
        bot->query.to = plan_end(&bot->plan);
        bot->query.flags |= bot->plan.leaves ? 0 : MP_QUERY_EXACT;
        panics = bot_travel(bot) ? 0 : panics + 1;
        if (panics > 0)
            bot->visited[mp_cell_index(bot->task->pack, bot->query.to)] = UNWANTED;
    }
    for (size_t i = 0; i < total; i++) {
        bot->outcome.reachable += wanted[i];
        bot->outcome.visited += wanted[i] && bot->visited[i] == VISITED;
    }
    g_clear_pointer(&bot->visited, g_free);
}
