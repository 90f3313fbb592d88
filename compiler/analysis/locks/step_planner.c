/* Tries the cheap ways to plan first: one step, a small search, a walk round, and searches that are
 * told which way to go. The last resort is a search of everything. */
#include "step_planner.h"

#include <string.h>

enum {
    TINY_SEARCH = 30, /* States. */
    SMALL_SEARCH = 300,
    FIRST_GUIDED_SEARCH = 1500,
    LAST_GUIDED_SEARCH = 200000,
    SHORT_WALK = 12, /* Moves. */
    LONGEST_RETREAT = 24,
    MOST_ROUTES = 3,
    /* What a route pays to pass a walker, and besides if it can hardly move, or has barred one. */
    TOLL = 8,
    BARRIER_TOLL = 200,
    PLAYER_WEIGHT = 2,
    CLEARING_WEIGHT = 6 /* Backing off a step is worth it if a walker can then follow. */
};

void step_planner_init(StepPlanner *planner, const WalkerGroups *groups, JointSearch *search)
{
    *planner = (StepPlanner){groups, search, .plan = g_array_new(FALSE, FALSE, sizeof(JointMove))};
}

void step_planner_clear(StepPlanner *planner)
{
    g_array_unref(planner->plan);
    g_free(planner->route);
    g_free(planner->cell_costs);
}

static const Graph *graph_of(const StepPlanner *planner)
{
    return planner->groups->crowd->graph;
}

static bool is_progress(const StepPlanner *planner, uint32_t vertex)
{
    const ProgressGoal *goal = &planner->goal;
    return vertex == graph_of(planner)->limit ||
           (goal->distances[vertex] < goal->to_beat && !goal->trapped[vertex]);
}

/* ---- One step ---- */

/* Plans to empty a cell by moving its walker on, and those in its way before it. `asked` has a bit
 * for each walker that has been tried. */
static bool shuffle(StepPlanner *planner, const Joint *state, uint32_t cell, unsigned *asked)
{
    const Crowd *crowd = planner->groups->crowd;
    uint32_t index = 0;
    while (index < state->count && state->cells[index] != cell)
        index++;
    if (index == state->count)
        return true;
    uint32_t group = state->groups[index];
    if ((*asked >> index & 1) || crowd->shared[cell] ||
        groups_at(planner->groups, group)->first->patrol)
        return false;
    *asked |= 1U << index;
    unsigned moves =
        groups_sure_moves(planner->groups, group, cell, graph_cell(crowd->graph, state->vertex));
    for (int pushes = 0; pushes <= 1; pushes++) {
        for (int dir = MP_RIGHT; dir >= MP_UP;
             dir--) { /* Walkers stray upwards, so that is last. */
            uint32_t next = mp_cell_ahead(crowd->map, cell, (MpDir)dir);
            if (!(moves >> dir & 1) || (!pushes && joint_has_walker_on(state, next)) ||
                !shuffle(planner, state, next, asked))
                continue;
            g_array_append_vals(planner->plan, &(JointMove){group, cell, (uint32_t)dir}, 1);
            return true;
        }
    }
    return false;
}

static bool plan_one_step(StepPlanner *planner, const Joint *state)
{
    const Graph *graph = graph_of(planner);
    g_array_set_size(planner->plan, 0);
    for (int pushes = 0; pushes <= 1; pushes++) {
        for (Arcs out = graph_arcs_from(graph, state->vertex); arcs_next(&out);) {
            if (!out.arc.plain || !is_progress(planner, out.arc.to))
                continue;
            uint32_t cell = graph_cell(graph, out.arc.to);
            if ((!pushes && joint_has_walker_on(state, cell)) ||
                !shuffle(planner, state, cell, &(unsigned){0}))
                continue;
            JointMove step = {MP_NONE, state->vertex, out.arc.way};
            joint_search_charge(planner->search, g_array_append_val(planner->plan, step)->len);
            return true;
        }
    }
    return false;
}

/* ---- Routes ---- */

static void set_tolls(StepPlanner *planner, const Joint *state, const uint32_t *tolls)
{
    const MpMap *map = graph_of(planner)->map;
    memset(planner->cell_costs, 0, map->cell_count * sizeof *planner->cell_costs);
    for (uint32_t i = 0; i < state->count; i++) {
        uint32_t territory = groups_at(planner->groups, state->groups[i])->first->rules->territory;
        bool strayed =
            mp_territory_mask(map, &map->territories[territory], state->cells[i]) & MP_MASK_STUCK;
        planner->cell_costs[state->cells[i]] = tolls[i] + (strayed ? BARRIER_TOLL : 0);
    }
}

static uint32_t cost_through(const StepPlanner *planner, uint32_t vertex)
{
    return planner->route[vertex] + 1 + planner->cell_costs[graph_cell(graph_of(planner), vertex)];
}

static void measure_route(StepPlanner *planner)
{
    const Graph *graph = graph_of(planner);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < graph->count; i++) {
        uint32_t vertex = graph->order[i];
        planner->route[vertex] = is_progress(planner, vertex) ? 0 : MP_NONE;
        for (Arcs out = graph_arcs_from(graph, vertex); arcs_next(&out);)
            if (out.arc.leaves)
                planner->route[vertex] = MIN(planner->route[vertex], 1);
        if (planner->route[vertex] != MP_NONE)
            g_array_append_val(queue, vertex);
    }
    for (guint head = 0; head < queue->len; head++) {
        uint32_t vertex = g_array_index(queue, uint32_t, head),
                 cost = cost_through(planner, vertex);
        for (Arcs in = graph_arcs_to(graph, vertex); arcs_next(&in);) {
            if (cost < planner->route[in.arc.from]) {
                planner->route[in.arc.from] = cost;
                g_array_append_val(queue, in.arc.from);
            }
        }
    }
    joint_search_charge(planner->search, queue->len / 8);
}

static GArray *find_route(StepPlanner *planner, const Joint *state, const uint32_t *tolls)
{
    const Graph *graph = graph_of(planner);
    if (!planner->route) {
        planner->route = g_new(uint32_t, graph->limit);
        planner->cell_costs = g_new(uint32_t, graph->map->cell_count);
    }
    set_tolls(planner, state, tolls);
    measure_route(planner);
    GArray *path = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t vertex = state->vertex, next; vertex != MP_NONE; vertex = next) {
        g_array_append_val(path, vertex);
        next = MP_NONE;
        for (Arcs out = graph_arcs_from(graph, vertex); arcs_next(&out);)
            if (!out.arc.leaves && planner->route[out.arc.to] != MP_NONE &&
                cost_through(planner, out.arc.to) == planner->route[vertex])
                next = out.arc.to;
    }
    return path;
}

static uint32_t count_ways(const Graph *graph, uint32_t vertex)
{
    return graph_count_arcs(graph, vertex, (Arc[2]){0});
}

/* Extends a path backwards along the corridor that it begins in. Returns by how much. */
static guint add_retreat(const Graph *graph, GArray *path)
{
    guint added = 0;
    for (; added < LONGEST_RETREAT && path->len > 1; added++) {
        uint32_t vertex = g_array_index(path, uint32_t, 0),
                 ahead = g_array_index(path, uint32_t, 1);
        Arc arcs[2];
        if (graph_count_arcs(graph, vertex, arcs) != 2 || arcs[0].leaves || arcs[1].leaves ||
            (arcs[0].to != ahead && arcs[1].to != ahead))
            break;
        g_array_prepend_vals(path, arcs[0].to == ahead ? &arcs[1].to : &arcs[0].to, 1);
    }
    return added;
}

/* Makes each cell's cost about the steps that a walker on it needs to get off the player's route.
 * In the player's own corridor that is by following them out, since pushing on has been tried. */
static void measure_clearing(StepPlanner *planner, GArray *path)
{
    const Graph *graph = graph_of(planner);
    memset(planner->cell_costs, 0, graph->map->cell_count * sizeof *planner->cell_costs);
    guint player = add_retreat(graph, path), next_junction = path->len;
    const uint32_t *vertices = (const uint32_t *)path->data;
    for (guint i = 0, since = 0; i < path->len; i++) {
        since = count_ways(graph, vertices[i]) > 2 ? 0 : since + 1;
        if (since == 0 && i > player)
            next_junction = MIN(next_junction, i);
        planner->cell_costs[graph_cell(graph, vertices[i])] = since + 2;
    }
    for (guint i = path->len, until = path->len; i-- > next_junction;) {
        until = count_ways(graph, vertices[i]) > 2 ? 0 : until + 1;
        uint32_t *cost = &planner->cell_costs[graph_cell(graph, vertices[i])];
        *cost = MIN(*cost, until + 2);
    }
}

/* ---- Searches ---- */

static uint32_t estimate_plainly(const void *context, const Joint *state)
{
    const StepPlanner *planner = context;
    if (is_progress(planner, state->vertex))
        return 0;
    uint32_t distance = planner->goal.distances[state->vertex], to_beat = planner->goal.to_beat;
    if (distance == MP_NONE)
        return MP_NONE;
    return distance < to_beat ? 1 : PLAYER_WEIGHT * (distance - to_beat + 1);
}

static uint32_t estimate_by_route(const void *context, const Joint *state)
{
    const StepPlanner *planner = context;
    uint32_t estimate = estimate_plainly(context, state);
    if (estimate == 0 || estimate == MP_NONE)
        return estimate;
    estimate = 1 + PLAYER_WEIGHT * MIN(planner->route[state->vertex], MP_MAX_CELLS);
    for (uint32_t i = 0; i < state->count; i++)
        estimate += CLEARING_WEIGHT * planner->cell_costs[state->cells[i]];
    return estimate;
}

/* The plan stays as it was unless it finds one. */
static JointResult search(StepPlanner *planner, const Joint *state, JointEstimate estimate,
                          Movers movers, uint64_t states)
{
    JointQuery query = {.estimate = estimate,
                        .context = planner,
                        .movers = movers,
                        .in_the_way = planner->cell_costs,
                        .hopeful = movers == MOVERS_ALL};
    joint_search_allow(planner->search, states);
    return joint_search(planner->search, &query, state, 1, planner->plan, NULL);
}

/* The index of the first walker on a path, or MP_NONE. */
static uint32_t first_in_the_way(const Graph *graph, const GArray *path, const Joint *state)
{
    for (guint i = 0; i < path->len; i++)
        for (uint32_t walker = 0; walker < state->count; walker++)
            if (state->cells[walker] == graph_cell(graph, g_array_index(path, uint32_t, i)))
                return walker;
    return MP_NONE;
}

/* Tries one route after another, each of which shuns the walker that first barred the last. */
static JointResult search_along_routes(StepPlanner *planner, const Joint *state, uint64_t states)
{
    uint32_t tolls[JOINT_MAX_WALKERS];
    for (uint32_t i = 0; i < state->count; i++)
        tolls[i] = TOLL;
    JointResult result = JOINT_GAVE_UP;
    for (int i = 0; i < MOST_ROUTES && result == JOINT_GAVE_UP; i++) {
        g_autoptr(GArray) path = find_route(planner, state, tolls);
        uint32_t barrier = first_in_the_way(graph_of(planner), path, state);
        if (barrier != MP_NONE && tolls[barrier] >= BARRIER_TOLL)
            break;
        measure_clearing(planner, path);
        /* Each walker that is left to stand divides the states by all of its places. */
        if (search(planner, state, estimate_by_route, MOVERS_IN_THE_WAY, states) == JOINT_FOUND)
            return JOINT_FOUND;
        result = search(planner, state, estimate_by_route, MOVERS_ALL, states);
        if (barrier == MP_NONE)
            break;
        tolls[barrier] += BARRIER_TOLL;
    }
    return result;
}

static JointResult search_everything(StepPlanner *planner, const Joint *state)
{
    JointResult result = search(planner, state, estimate_plainly, MOVERS_ALL, SMALL_SEARCH);
    uint64_t most =
        state->count > 0 ? CLAMP(planner->states, FIRST_GUIDED_SEARCH, LAST_GUIDED_SEARCH) : 0;
    for (uint64_t states = FIRST_GUIDED_SEARCH; states <= most && result == JOINT_GAVE_UP;
         states *= 4)
        result = search_along_routes(planner, state, states);
    return result == JOINT_GAVE_UP
               ? search(planner, state, estimate_plainly, MOVERS_ALL, planner->states)
               : result;
}

JointResult step_planner_plan(StepPlanner *planner, const Joint *state)
{
    if (plan_one_step(planner, state))
        return JOINT_FOUND;
    JointResult near = search(planner, state, estimate_plainly, MOVERS_NEAR, TINY_SEARCH);
    bool can_walk = near == JOINT_GAVE_UP && search(planner, state, estimate_plainly, MOVERS_NONE,
                                                    planner->states) == JOINT_FOUND;
    if (near == JOINT_FOUND ||
        (can_walk && (planner->plan->len <= SHORT_WALK || state->count == 0)))
        return JOINT_FOUND;
    JointResult result = search_everything(planner, state);
    return can_walk ? JOINT_FOUND : result;
}
