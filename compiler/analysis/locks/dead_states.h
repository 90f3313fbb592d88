/* Decides whether a partial state that allows no progress can come about, and if so reports it. */
#ifndef MAPC_DEAD_STATES_H
#define MAPC_DEAD_STATES_H

#include "finding.h"
#include "matching.h"
#include "step_planner.h"

typedef struct DeadStates DeadStates;

/* It borrows the planner's search and groups, and overwrites `matching`. `lost` is as in
 * LockProblem. */
DeadStates *dead_states_new(WalkerGroups *groups, StepPlanner *planner, Matching *matching,
                            uint32_t lost, MapReport *report);
void dead_states_free(DeadStates *dead_states);

/* Allows this many states for each search from now on, and so another try where one gave up. */
void dead_states_allow(DeadStates *dead_states, uint64_t states);

/* JOINT_FOUND if it added a finding, and JOINT_EXHAUSTED if there is nothing new to report. */
JointResult dead_states_examine(DeadStates *dead_states, const Joint *state);

#endif
