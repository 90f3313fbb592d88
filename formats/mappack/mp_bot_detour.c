/* The bot's other routes: round a walker, or out of the map and back. */
#include <string.h>

#include "mp_bot.h"

enum {
    SIDESTEP = 2,          /* Presses that a detour may always add. */
    FRAMES_PER_PRESS = 32, /* The wait that is worth one more. */
    NEARBY = 3             /* A detour keeps off the walkers within this many cells. */
};

/* The bot's query from where it stands, but keeping off `walker` and those nearby. */
static MpQuery keep_clear(MpBot *bot, uint32_t walker)
{
    MpQuery query = mp_bot_query(bot, &bot->journey);
    for (uint32_t i = 0; i < bot->map.walker_count && query.blocked_count + 2 <= bot->blocked_room;
         i++) {
        if (i == walker || mp_bot_distance_to(bot, i) <= NEARBY) {
            MpBotWalker seen = mp_bot_walker(bot, i);
            bot->blocked[query.blocked_count++] = (MpPlace){bot->map.index, mp_node(seen.cell, 0)};
            bot->blocked[query.blocked_count++] =
                (MpPlace){bot->map.index, mp_node(seen.from_cell, 0)};
        }
    }
    return query;
}

/* Moves presses that lie in a space to its front, and leaves the space at their NUL. */
static void keep_presses(MpSpace *space, const char *presses)
{
    size_t length = strlen(presses);
    memmove(space->bytes, presses, length + 1);
    *space = (MpSpace){space->bytes + length, space->size - length};
}

/* Takes the route that has been kept at the front of the free space, unless it would begin with
 * trouble. `rest` begins at its NUL. */
static bool adopt(MpBot *bot, MpSpace rest)
{
    const char *presses = bot->free_space.bytes;
    rest = (MpSpace){rest.bytes + 1, rest.size - 1};
    if (!*presses || mp_bot_find_trouble(bot, rest, presses) != MP_NONE)
        return false;
    mp_bot_set_route(bot, presses);
    return true;
}

bool mp_bot_go_round(MpBot *bot, uint32_t walker)
{
    MpQuery query = keep_clear(bot, walker);
    MpSpace space = bot->free_space;
    MpRoute route;
    uint64_t longest =
        bot->presses_left + SIDESTEP + (bot->now - bot->progress_at) / FRAMES_PER_PRESS;
    if (mp_route(bot->pack, &query, space.bytes, space.size, &route) != MP_OK ||
        strlen(route.presses) > longest)
        return false;
    keep_presses(&space, route.presses);
    return adopt(bot, space);
}

/* Finds the way to the nearest cell of any other map. */
static bool find_way_out(MpBot *bot, uint32_t walker, MpSpace space, MpRoute *route)
{
    uint8_t *visited = mp_space_take(&space, mp_cell_total(bot->pack));
    if (!visited)
        return false;
    memset(visited, 0, mp_cell_total(bot->pack));
    memset(visited + bot->map.header->cells.first, 1, bot->map.cell_count);
    MpQuery query = keep_clear(bot, walker);
    query.flags = MP_QUERY_LEAVE_MAP;
    return mp_nearest_unvisited(bot->pack, &query, visited, space.bytes, space.size, route) ==
               MP_OK &&
           !route->leaves;
}

bool mp_bot_re_enter(MpBot *bot, uint32_t walker)
{
    MpSpace space = bot->free_space;
    MpRoute route;
    if (!find_way_out(bot, walker, space, &route))
        return false;
    MpJourney outside = bot->journey;
    mp_walk(bot->pack, &bot->player, route.presses, &outside);
    keep_presses(&space, route.presses);

    MpQuery query = mp_bot_query(bot, &outside);
    if (mp_route(bot->pack, &query, space.bytes, space.size, &route) != MP_OK)
        return false;
    keep_presses(&space, route.presses);
    return adopt(bot, space);
}
