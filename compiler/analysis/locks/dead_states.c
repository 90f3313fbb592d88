/* A witness needs real walkers, so it picks the likeliest member of each group. If those cannot
 * come to the state, it tries to rule out all the others at once, and divides a group only where
 * its members have different pasts. */
#include "dead_states.h"

#include "lock_list.h"
#include "witness.h"

enum {
    QUICK_REFUTATION = 200, /* States. */
    REFUTATION_FACTOR = 4   /* For a whole group, over one member. */
};

struct DeadStates {
    WalkerGroups *groups;
    StepPlanner *planner;
    Matching *matching;
    LockList *locks;
    WitnessFinder *witnesses; /* Made when it is first needed. */
    GHashTable *settled;      /* The states that are known to come about, or not to. */
    GHashTable *unsettled;    /* Those that it gave up on, with the present allowance. */
    uint64_t states;
};

DeadStates *dead_states_new(WalkerGroups *groups, StepPlanner *planner, Matching *matching,
                            uint32_t lost, MapReport *report)
{
    DeadStates *dead_states = g_new(DeadStates, 1);
    *dead_states = (DeadStates){groups,
                                planner,
                                matching,
                                lock_list_new(groups, lost, report),
                                .settled = joint_set_new(),
                                .unsettled = joint_set_new()};
    return dead_states;
}

void dead_states_free(DeadStates *dead_states)
{
    lock_list_free(dead_states->locks);
    g_clear_pointer(&dead_states->witnesses, witness_finder_free);
    g_hash_table_unref(dead_states->settled);
    g_hash_table_unref(dead_states->unsettled);
    g_free(dead_states);
}

void dead_states_allow(DeadStates *dead_states, uint64_t states)
{
    dead_states->states = states;
    g_hash_table_remove_all(dead_states->unsettled);
}

/* Drops each walker without which the state is still dead. */
static Joint minimize(const DeadStates *dead_states, Joint dead)
{
    for (uint32_t i = dead.count; i-- > 0 && dead.count > 1;) {
        Joint fewer = joint_without(&dead, i);
        if (step_planner_plan(dead_states->planner, &fewer) == JOINT_EXHAUSTED)
            dead = fewer;
    }
    return dead;
}

static uint32_t estimate_arrival(const void *context, const Joint *state)
{
    const Crowd *crowd = context;
    bool arrives = graph_is_entry(crowd->graph, state->vertex);
    for (uint32_t i = 0; i < state->count && arrives; i++)
        arrives = crowd->homes[state->cells[i]];
    return arrives ? 0 : 1;
}

/* Whether no members at all can come to this state. Mostly such a state has few pasts. */
static bool has_no_past(const DeadStates *dead_states, const Joint *state, uint64_t states)
{
    StepPlanner *planner = dead_states->planner;
    JointQuery query = {.backward = true,
                        .estimate = estimate_arrival,
                        .context = dead_states->groups->crowd,
                        .hopeful = true};
    joint_search_allow(planner->search, states);
    return joint_search(planner->search, &query, state, 1, planner->plan, NULL) == JOINT_EXHAUSTED;
}

/* The index of a walker whose group has several classes, or MP_NONE. */
static uint32_t find_vague_walker(const DeadStates *dead_states, const Joint *state)
{
    for (uint32_t i = 0; i < state->count; i++)
        if (groups_at(dead_states->groups, state->groups[i])->count > 1)
            return i;
    return MP_NONE;
}

/* The class in a walker's group that lives nearest to its cell, of those that can be spared. */
static uint32_t likeliest_class(const DeadStates *dead_states, const Joint *state, uint32_t index)
{
    const Crowd *crowd = dead_states->groups->crowd;
    const WalkerGroup *group = groups_at(dead_states->groups, state->groups[index]);
    uint32_t likeliest = 0, least = MP_NONE;
    for (uint32_t i = 0; i < group->count; i++) {
        uint32_t home = crowd_class(crowd, group->classes[i])->rules->home;
        uint32_t steps = cells_apart(crowd->map, home, state->cells[index]);
        Joint chosen = joint_narrowed(state, index, group->classes[i]);
        if (steps < least && matching_reset(dead_states->matching, &chosen)) {
            least = steps;
            likeliest = group->classes[i];
        }
    }
    return likeliest;
}

static JointResult try_likeliest(DeadStates *dead_states, Joint dead)
{
    for (uint32_t index; (index = find_vague_walker(dead_states, &dead)) != MP_NONE;)
        dead = joint_narrowed(&dead, index, likeliest_class(dead_states, &dead, index));
    JointSearch *search = dead_states->planner->search;
    if (!dead_states->witnesses)
        dead_states->witnesses = witness_finder_new(dead_states->groups->crowd, search);
    Witness witness;
    uint32_t walkers[JOINT_MAX_WALKERS];
    /* Hard states come in dozens, which must not use up what a later round needs for one. */
    joint_search_allow(search,
                       dead_states->states / (1 + g_hash_table_size(dead_states->unsettled) / 2));
    JointResult result = witness_find(dead_states->witnesses, &dead, &witness, walkers);
    if (result == JOINT_FOUND)
        lock_list_add(dead_states->locks, &dead, walkers, witness,
                      witness_last_stopper(dead_states->witnesses));
    return result;
}

/* Divides the group that had the last search's first doubtful move, or failing that any. Returns
 * the index of a walker of that group. */
static uint32_t divide(const DeadStates *dead_states, const Joint *dead, uint32_t parts[2])
{
    JointMove doubt = joint_search_first_doubt(dead_states->planner->search);
    uint32_t index = 0;
    if (doubt.group == MP_NONE) {
        index = find_vague_walker(dead_states, dead);
        groups_split_off(dead_states->groups, dead->groups[index],
                         likeliest_class(dead_states, dead, index), parts);
        return index;
    }
    while (dead->groups[index] != doubt.group)
        index++;
    groups_split_by_move(dead_states->groups, doubt.group, doubt.from, (MpDir)doubt.way, parts);
    return index;
}

static JointResult try_members(DeadStates *dead_states, const Joint *dead)
{
    if (!matching_reset(dead_states->matching, dead))
        return JOINT_EXHAUSTED;
    const JointSearch *search = dead_states->planner->search;
    uint64_t before = joint_search_spent(search);
    JointResult result = try_likeliest(dead_states, *dead);
    uint64_t spent = joint_search_spent(search) - before + QUICK_REFUTATION;
    if (result == JOINT_FOUND || find_vague_walker(dead_states, dead) == MP_NONE)
        return result;
    /* That is worth a try even if it gave up: a roomful has far fewer pasts as a group. */
    if (has_no_past(dead_states, dead,
                    result == JOINT_GAVE_UP ? spent / 2 : REFUTATION_FACTOR * spent))
        return JOINT_EXHAUSTED;

    uint32_t parts[2], index = divide(dead_states, dead, parts);
    for (int i = 0; i < 2 && result == JOINT_EXHAUSTED; i++) {
        Joint narrower = joint_narrowed(dead, index, parts[i]);
        result = try_members(dead_states, &narrower);
    }
    return result;
}

JointResult dead_states_examine(DeadStates *dead_states, const Joint *state)
{
    if (state->count > 1 && has_no_past(dead_states, state, QUICK_REFUTATION))
        return JOINT_EXHAUSTED;
    Joint dead = minimize(dead_states, *state);
    if (joint_set_has(dead_states->settled, &dead) || lock_list_absorbs(dead_states->locks, &dead))
        return JOINT_EXHAUSTED;
    if (joint_set_has(dead_states->unsettled, &dead))
        return JOINT_GAVE_UP;
    JointResult result = try_members(dead_states, &dead);
    joint_set_add(result == JOINT_GAVE_UP ? dead_states->unsettled : dead_states->settled, &dead);
    if (result == JOINT_FOUND) /* Other members in the same places are the same lock. */
        lock_list_absorbs(dead_states->locks, &dead);
    return result;
}
