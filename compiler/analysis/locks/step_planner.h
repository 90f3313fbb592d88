/* Plans progress from a partial state: moves of the player and the placed walkers that end nearer
 * to a way out. Short plans are worth looking for, as they leave the fewest cells for the other
 * walkers to spoil. */
#ifndef MAPC_STEP_PLANNER_H
#define MAPC_STEP_PLANNER_H

#include "joint_search.h"

/* Progress is leaving the map, or getting nearer than `to_beat` on a vertex not `trapped`. */
typedef struct ProgressGoal {
    const uint32_t *distances; /* By vertex; MP_NONE where there is no hope. */
    const bool *trapped;       /* By vertex. Not read if `to_beat` is 1. */
    uint32_t to_beat;
} ProgressGoal;

typedef struct StepPlanner {
    const WalkerGroups *groups;
    JointSearch *search;
    ProgressGoal goal;
    uint64_t states; /* For one search. */
    GArray *plan;    /* JointMove */
    /* By vertex: the cost of a way to progress, with tolls. NULL until it is needed. */
    uint32_t *route;
    uint32_t *cell_costs;
} StepPlanner;

void step_planner_init(StepPlanner *planner, const WalkerGroups *groups, JointSearch *search);
void step_planner_clear(StepPlanner *planner);

/* Fills `plan`. It is hopeful, as in JointQuery: a plan may need a move that some members of a
 * group lack, and finding none proves that no members have one. */
JointResult step_planner_plan(StepPlanner *planner, const Joint *state);

#endif
