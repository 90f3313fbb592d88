/* mappack's searches, with scratch that grows as they need and routes that outlive it. */
#ifndef MAPC_PLANNER_H
#define MAPC_PLANNER_H

#include <glib.h>

#include "mappack.h"

/* One thread's. */
typedef struct Planner {
    const MpPack *pack;
    void *scratch;
    size_t size;
} Planner;

/* A copy of an MpRoute. Zeroed means none. */
typedef struct Plan {
    char *presses;
    MpPlace *places;
    uint32_t move_count;
    bool leaves;
} Plan;

/* Goes through a plan a move at a time. */
typedef struct PlanCursor {
    uint32_t index; /* Of the place that the next move starts from. */
    size_t offset;  /* Of its presses. */
} PlanCursor;

void planner_init(Planner *planner, const MpPack *pack);
void planner_clear(Planner *planner);

/* As mp_route, mp_nearest_unvisited and mp_reachable. Each replaces what `plan` held. */
MpStatus planner_route(Planner *planner, const MpQuery *query, Plan *plan);
MpStatus planner_nearest(Planner *planner, const MpQuery *query, const uint8_t *visited,
                         Plan *plan);
/* A byte for each of the pack's cells. The caller frees it. */
uint8_t *planner_reachable(Planner *planner, const MpQuery *query);

/* The journey with which a query begins. */
MpJourney planner_journey(const MpQuery *query);

/* Makes `query` begin where `journey` is. It borrows the journey's return places. */
void planner_start_at(MpQuery *query, const MpJourney *journey);

/* The move at `cursor`, on the map of the place there. Returns the cursor after it. */
PlanCursor plan_read(const Plan *plan, const MpPack *pack, const MpPlayer *player,
                     PlanCursor cursor, MpMove *move);

static inline MpPlace plan_end(const Plan *plan)
{
    return plan->places[plan->move_count];
}

void plan_clear(Plan *plan);

static inline bool place_equal(MpPlace a, MpPlace b)
{
    return a.map == b.map && a.node == b.node;
}

/* Appends MAP:X,Y, or just MAP for a place with no node. */
void place_format(GString *out, const MpPack *pack, MpPlace place);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Planner, planner_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

#endif
