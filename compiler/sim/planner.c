/* Runs each search again with more scratch until it fits. */
#include "planner.h"

#include <string.h>

#include "mp_origin.h"
#include "text.h"

enum {
    FIRST_SCRATCH = 1 << 16,
    GROWTH = 4
};

void planner_init(Planner *planner, const MpPack *pack)
{
    *planner = (Planner){pack, g_malloc(FIRST_SCRATCH), FIRST_SCRATCH};
}

void planner_clear(Planner *planner)
{
    g_clear_pointer(&planner->scratch, g_free);
}

/* Whether a search that ended so should be tried again, now that there is more room. */
static bool grows(Planner *planner, MpStatus status)
{
    if (status != MP_OUT_OF_SPACE || planner->size > UINT32_MAX / GROWTH)
        return false;
    g_free(planner->scratch);
    planner->size *= GROWTH;
    planner->scratch = g_malloc(planner->size);
    return true;
}

static void copy_route(Plan *plan, const MpRoute *route, MpPlace from)
{
    const MpPlace *places = route->places ? route->places : &from;
    plan_clear(plan);
    *plan = (Plan){g_strdup(route->presses),
                   g_memdup2(places, ((size_t)route->move_count + 1) * sizeof *places),
                   route->move_count, route->leaves};
}

MpStatus planner_route(Planner *planner, const MpQuery *query, Plan *plan)
{
    MpRoute route;
    MpStatus status;
    do
        status = mp_route(planner->pack, query, planner->scratch, planner->size, &route);
    while (grows(planner, status));
    copy_route(plan, &route, query->from);
    return status;
}

MpStatus planner_nearest(Planner *planner, const MpQuery *query, const uint8_t *visited, Plan *plan)
{
    MpRoute route;
    MpStatus status;
    do
        status = mp_nearest_unvisited(planner->pack, query, visited, planner->scratch,
                                      planner->size, &route);
    while (grows(planner, status));
    copy_route(plan, &route, query->from);
    return status;
}

uint8_t *planner_reachable(Planner *planner, const MpQuery *query)
{
    uint8_t *reached = g_malloc0(mp_cell_total(planner->pack));
    MpStatus status;
    do
        status = mp_reachable(planner->pack, query, reached, planner->scratch, planner->size);
    while (grows(planner, status));
    return reached;
}

MpJourney planner_journey(const MpQuery *query)
{
    MpJourney journey = {.at = query->from, .depth = MIN(query->return_count, MP_RETURN_DEPTH)};
    for (uint32_t i = 0; i < journey.depth; i++)
        journey.returns[i] = query->returns[query->return_count - journey.depth + i];
    return journey;
}

void planner_start_at(MpQuery *query, const MpJourney *journey)
{
    query->from = journey->at;
    query->returns = journey->returns;
    query->return_count = journey->depth;
}

PlanCursor plan_read(const Plan *plan, const MpPack *pack, const MpPlayer *player,
                     PlanCursor cursor, MpMove *move)
{
    MpPlace from = plan->places[cursor.index];
    MpMap map = mp_map(pack, from.map);
    size_t used = mp_read_move(&map, player, from.node, plan->presses + cursor.offset, move);
    return (PlanCursor){cursor.index + 1, cursor.offset + used};
}

void plan_clear(Plan *plan)
{
    g_free(plan->presses);
    g_free(plan->places);
    *plan = (Plan){0};
}

void place_format(GString *out, const MpPack *pack, MpPlace place)
{
    int x, y;
    MpMap map = mp_map(pack, place.map);
    text_append_printable(out, map.name);
    if (mp_locate(pack, place, &x, &y))
        g_string_append_printf(out, ":%d,%d", mp_shown_x(&map, x), mp_shown_y(&map, y));
}
