/* Decides soft-locks without the product of all walkers' positions.
 *
 * There is a lock exactly when some reachable state allows no progress: no moves that bring the
 * player nearer to a way out. For each node we find a plan of progress with no walker placed; then,
 * for each cell from which a walker could spoil that plan, we place one there and plan again. A
 * partial state with no plan is dead whatever the others do, and is a lock if it can be reached.
 *
 * Where every move can be undone, every state leads back to its entry. Then it is enough to plan
 * the whole way out from each entry, and a walker can spoil that only from its home. */
#include "locks.h"

#include "dead_states.h"
#include "doubtful.h"
#include "footprint.h"

enum {
    FLOODED_CELLS_PER_STATE = 8,
    STATES_PER_CASE = 4, /* For remembering it. */
    SEARCHES_IN_A_BUDGET = 3,
    /* After a lock the verdict is known, so less is worth spending. */
    SHARE_FOR_MORE_LOCKS = 500,
    STATES_FOR_ANOTHER_LOCK = 1000,
    STATES_PER_WITNESS_STEP = 8,
    STATES_FOR_A_DETOUR = 100000,
    LONG_PLAN = 10 /* Moves. */
};

/* How hard to try. Most locks take few walkers, or have them all in one queue, and one hard case
 * must not hide an easy lock elsewhere. So the effort rises in rounds, and a node is proved by the
 * first round that cuts none of its cases short. */
typedef struct Effort {
    uint32_t walkers; /* In one case. */
    uint32_t cells;   /* Of one plan, on which to try a walker. */
    uint32_t plan_states, witness_states;
    bool detours; /* See prove_by_detour. */
} Effort;

static const Effort efforts[] = {
    {1, UINT32_MAX, 1000, 10000, false},
    {2, UINT32_MAX, 1000, 20000, false},
    {3, 2, 1000, 20000, false},
    {JOINT_MAX_WALKERS, 1, 1000, 30000, false},
    {3, UINT32_MAX, 2000, 50000, false},
    {JOINT_MAX_WALKERS, 2, 2000, 50000, true},
    {5, UINT32_MAX, 10000, 200000, false},
    {JOINT_MAX_WALKERS, UINT32_MAX, 50000, 500000, false},
    {JOINT_MAX_WALKERS, UINT32_MAX, UINT32_MAX, UINT32_MAX, false},
};

/* A node that is not proved yet. */
typedef struct OpenNode {
    uint32_t vertex;
    GHashTable *proved; /* Those of its cases that are, or NULL. */
} OpenNode;

typedef struct Prover {
    const LockProblem *problem;
    const Crowd *crowd;
    MapReport *report; /* NULL where the question is only whether any state is dead. */
    WalkerGroups groups;
    Matching matching;
    JointSearch *search;
    StepPlanner planner;
    Footprint *footprint;
    DeadStates *dead_states;
    bool from_entries;
    bool found;

    Effort effort;
    uint64_t give_up_at; /* In states, for a detour. */
    OpenNode *node;
    GHashTable *failed; /* The cases of this node that this round could not prove. */
    bool is_cut_short;  /* There is one. */
    Joint obstruction;  /* The first case of this node that took a long plan, if it has walkers. */
} Prover;

static bool cover(Prover *prover, const Joint *state);

static bool examine_dead_state(Prover *prover, const Joint *state)
{
    JointResult result =
        prover->report ? dead_states_examine(prover->dead_states, state) : JOINT_FOUND;
    if (result != JOINT_FOUND)
        return result == JOINT_EXHAUSTED;

    uint64_t limit = 0, budget = prover->problem->budget;
    if (prover->report) {
        const Finding *lock = finding_at(prover->report, prover->report->findings->len - 1);
        limit = prover->found ? joint_search_limit(prover->search)
                              : joint_search_spent(prover->search) + budget / SHARE_FOR_MORE_LOCKS +
                                    prover->crowd->graph->count;
        limit +=
            STATES_FOR_ANOTHER_LOCK + (uint64_t)STATES_PER_WITNESS_STEP * lock->witness.steps->len;
    }
    joint_search_set_limit(prover->search, MIN(budget, limit));
    prover->found = true;
    return true;
}

static bool cover_with(Prover *prover, const Joint *state, uint32_t group, uint32_t cell)
{
    /* A patrol may come to one cell several times in its round. */
    const WalkerClass *walker_class = groups_at(&prover->groups, group)->first;
    uint32_t steps = walker_class->patrol && !prover->from_entries ? walker_class->patrol->len : 1;
    bool covered = true;
    for (uint32_t step = 0; step < steps; step++) {
        if (walker_class->patrol && class_step(walker_class, step)->cell != cell)
            continue;
        Joint larger = *state;
        covered &= joint_can_hold(walker_class) && joint_add_at_step(&larger, group, cell, step) &&
                   cover(prover, &larger);
    }
    return covered;
}

/* Covers the cases in which one more walker, whoever it may be, is on `cell`. */
static bool cover_cell(Prover *prover, const Joint *state, uint32_t cell)
{
    const Crowd *crowd = prover->crowd;
    bool covered = true;
    if (prover->from_entries) {
        for (uint32_t at = crowd->classes_on[cell].first; at < crowd->classes_on[cell].end; at++)
            if (crowd_has_home_on(crowd, crowd->classes_by_cell[at], cell))
                covered &= cover_with(prover, state, crowd->classes_by_cell[at], cell);
    } else {
        for (uint32_t i = 0, count = groups_count_on(&prover->groups, cell); i < count; i++)
            covered &= cover_with(prover, state, groups_on(&prover->groups, cell, i), cell);
    }
    return covered;
}

/* The plan needs a slide to be stopped by a walker that is not placed yet. That walker is
 * somewhere, so we try it everywhere. */
static bool cover_stopper(Prover *prover, const Joint *state, uint32_t index)
{
    const Crowd *crowd = prover->crowd;
    const GArray *cells = crowd_class(crowd, index)->cells;
    bool covered = true;
    for (guint i = 0; i < cells->len; i++) {
        uint32_t cell = g_array_index(cells, uint32_t, i);
        bool taken =
            cell == graph_cell(crowd->graph, state->vertex) || joint_has_walker_on(state, cell);
        if ((!taken || crowd->shared[cell]) &&
            (!prover->from_entries || crowd_has_home_on(crowd, index, cell)))
            covered &= cover_with(prover, state, index, cell);
    }
    return covered;
}

/* The plan needs a move that only some of the group of walker `index` have. */
static bool cover_members(Prover *prover, const Joint *state, uint32_t index, JointMove move)
{
    uint32_t parts[2];
    groups_split_by_move(&prover->groups, move.group, move.from, (MpDir)move.way, parts);
    Joint lacking = joint_narrowed(state, index, parts[0]);
    Joint having = joint_narrowed(state, index, parts[1]);
    bool covered = cover(prover, &lacking);
    return cover(prover, &having) && covered;
}

/* The plan in hand places no walker, and none can spoil it. */
static void note_sure_step(const Prover *prover)
{
    const Graph *graph = prover->crowd->graph;
    const GArray *plan = prover->planner.plan;
    if (plan->len != 1 || !prover->problem->sure_steps)
        return;
    const JointMove *move = &g_array_index(plan, JointMove, 0);
    Arc arc = graph_arc(graph, move->from, move->way);
    if (arc.plain && arc.dir <= MP_RIGHT)
        prover->problem->sure_steps[graph_cell(graph, arc.from)] |= (uint8_t)(1U << arc.dir);
}

/* Covers the cases in which a walker that is not placed spoils the plan in hand. */
static bool cover_footprint(Prover *prover, const Joint *state)
{
    const Effort *effort = &prover->effort;
    uint32_t most = state->count < effort->walkers ? effort->cells : 0;
    if (most == 0 && prover->is_cut_short)
        return false; /* The answer could not prove the node now. */
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint64_t flooded =
        footprint_find(prover->footprint, state, &prover->matching, prover->planner.plan, cells);
    joint_search_charge(prover->search, flooded / FLOODED_CELLS_PER_STATE);
    if (cells->len == 0 && state->count == 0)
        note_sure_step(prover);
    bool covered = cells->len <= most;
    for (guint i = 0; i < MIN(cells->len, most); i++)
        covered &= cover_cell(prover, state, g_array_index(cells, uint32_t, i));
    return covered;
}

/* Follows the plan in hand. Where it is only a hope, the state is divided by whether that is met.
 */
static bool cover_plan(Prover *prover, const Joint *state)
{
    const Crowd *crowd = prover->crowd;
    const GArray *plan = prover->planner.plan;
    if (plan->len >= LONG_PLAN && prover->obstruction.count == 0)
        prover->obstruction = *state;
    Joint now = *state; /* Its walkers keep their indices. */
    for (guint i = 0; i < plan->len; i++) {
        JointMove move = g_array_index(plan, JointMove, i);
        if (move.group == MP_NONE) {
            Arc arc = graph_arc(crowd->graph, move.from, move.way);
            uint32_t cell = arc.stopped ? graph_stopper_cell(crowd->graph, arc) : MP_NONE;
            if (arc.stopped && !joint_has_walker_on(&now, cell))
                return cover_stopper(prover, state, joint_unplaced_stopper_on(state, crowd, cell));
            now.vertex = arc.to;
            continue;
        }
        uint32_t index = 0, player = graph_cell(crowd->graph, now.vertex);
        while (now.groups[index] != move.group || now.cells[index] != move.from)
            index++;
        if (!(groups_sure_moves(&prover->groups, move.group, move.from, player) >> move.way & 1))
            return cover_members(prover, state, index, move);
        now.cells[index] = mp_cell_ahead(crowd->map, move.from, (MpDir)move.way);
    }
    return cover_footprint(prover, state);
}

static bool is_out_of_states(const Prover *prover)
{
    return joint_search_spent(prover->search) >=
           MIN(joint_search_limit(prover->search), prover->give_up_at);
}

/* Shows that every full state that agrees with `state` allows progress, or else settles whether the
 * dead ones can come about. False if it gave up. */
static bool cover(Prover *prover, const Joint *state)
{
    OpenNode *node = prover->node;
    bool may_recur = state->count > 1;
    if (!matching_reset(&prover->matching, state) ||
        (may_recur && node->proved && joint_set_has(node->proved, state)))
        return true;
    if (is_out_of_states(prover) || (may_recur && joint_set_has(prover->failed, state)))
        return false;

    JointResult result = step_planner_plan(&prover->planner, state);
    bool covered = result == JOINT_FOUND       ? cover_plan(prover, state)
                   : result == JOINT_EXHAUSTED ? examine_dead_state(prover, state)
                                               : false;
    prover->is_cut_short |= !covered;
    if (may_recur) {
        if (!node->proved)
            node->proved = joint_set_new();
        joint_set_add(covered ? node->proved : prover->failed, state);
        joint_search_charge(prover->search, STATES_PER_CASE);
    }
    return covered;
}

static void close_node(OpenNode *node)
{
    g_clear_pointer(&node->proved, g_hash_table_unref);
}

static bool prove_node(Prover *prover, OpenNode *node, ProgressGoal goal)
{
    prover->node = node;
    prover->planner.goal = goal;
    prover->is_cut_short = false;
    prover->obstruction.count = 0;
    if (g_hash_table_size(prover->failed) > 0)
        g_hash_table_remove_all(prover->failed);
    return cover(prover, &(Joint){.vertex = node->vertex});
}

/* Where the short way from a node is barred, the long way round has too many cells for the other
 * walkers to be tried on all at once. But it is enough that from each node of that way the player
 * can get to a later one, and each of those takes only a step. */
static bool prove_by_detour(Prover *prover)
{
    const Graph *graph = prover->crowd->graph;
    g_autoptr(GArray) path = step_planner_route(&prover->planner, &prover->obstruction);
    g_autofree uint32_t *costs = g_memdup2(prover->planner.route, graph->limit * sizeof *costs);
    g_autofree bool *off_the_way = g_new(bool, graph->limit);
    for (uint32_t i = 0; i < graph->count; i++)
        off_the_way[graph->order[i]] = costs[graph->order[i]] != 0;
    for (guint i = 0; i < path->len; i++)
        off_the_way[g_array_index(path, uint32_t, i)] = false;

    Effort effort = prover->effort;
    prover->effort.cells = UINT32_MAX;
    prover->give_up_at = joint_search_spent(prover->search) + STATES_FOR_A_DETOUR;
    bool proved = true;
    for (guint i = 0; i < path->len && proved; i++) {
        OpenNode node = {g_array_index(path, uint32_t, i), NULL};
        proved =
            costs[node.vertex] == 0 ||
            (!prover->problem->trapped[node.vertex] &&
             prove_node(prover, &node, (ProgressGoal){costs, off_the_way, costs[node.vertex]}));
        close_node(&node);
    }
    prover->give_up_at = UINT64_MAX;
    prover->effort = effort;
    return proved;
}

static void set_effort(Prover *prover, const Effort *effort)
{
    uint64_t most = prover->problem->budget / SEARCHES_IN_A_BUDGET;
    prover->effort = *effort;
    prover->planner.states = MIN(effort->plan_states, most);
    if (prover->report)
        dead_states_allow(prover->dead_states, MIN(effort->witness_states, most));
}

/* Returns how many of the nodes are still open, which it moves to the front. */
static uint32_t run_round(Prover *prover, OpenNode *nodes, uint32_t count)
{
    const LockProblem *problem = prover->problem;
    uint32_t left = 0;
    for (OpenNode *node = nodes; node < nodes + count; node++) {
        uint32_t to_beat = prover->from_entries ? 1 : problem->exits[node->vertex];
        bool proved =
            prove_node(prover, node, (ProgressGoal){problem->exits, problem->trapped, to_beat});
        if (!proved && prover->effort.detours && prover->obstruction.count > 0 &&
            !prover->from_entries && !prover->found)
            proved = prove_by_detour(prover);
        if (proved)
            close_node(node);
        else
            nodes[left++] = *node;
    }
    return left;
}

static bool prove(Prover *prover)
{
    g_autoptr(GArray) doubtful = doubtful_vertices(prover->problem, prover->from_entries);
    uint32_t count = doubtful->len;
    g_autofree OpenNode *nodes = g_new(OpenNode, count);
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = (OpenNode){g_array_index(doubtful, uint32_t, i), NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(efforts) && count > 0 && !is_out_of_states(prover); i++) {
        set_effort(prover, &efforts[i]);
        count = run_round(prover, nodes, count);
    }
    for (uint32_t i = 0; i < count; i++)
        close_node(&nodes[i]);
    return count == 0;
}

static void prover_init(Prover *prover, const LockProblem *problem, MapReport *report)
{
    *prover = (Prover){problem, problem->crowd, report, .give_up_at = UINT64_MAX,
                       .failed = joint_set_new()};
    groups_init(&prover->groups, problem->crowd);
    matching_init(&prover->matching, &prover->groups);
    prover->search = joint_search_new(&prover->groups);
    joint_search_set_limit(prover->search, problem->budget);
    step_planner_init(&prover->planner, &prover->groups, prover->search);
    prover->footprint = footprint_new(&prover->groups);
    if (report)
        prover->dead_states = dead_states_new(&prover->groups, &prover->planner, &prover->matching,
                                              problem->lost, report);
}

static void prover_clear(Prover *prover)
{
    g_clear_pointer(&prover->dead_states, dead_states_free);
    footprint_free(prover->footprint);
    step_planner_clear(&prover->planner);
    joint_search_free(prover->search);
    matching_clear(&prover->matching);
    groups_clear(&prover->groups);
    g_hash_table_unref(prover->failed);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Prover, prover_clear)

bool check_soft_locks(const LockProblem *problem, MapReport *report)
{
    g_auto(Prover) prover;
    prover_init(&prover, problem, report);
    prover.from_entries = crowd_can_undo_everything(problem->crowd);
    bool complete = prove(&prover);
    if (prover.from_entries && !complete && !prover.found) { /* Short plans may be easier. */
        prover.from_entries = false;
        complete = prove(&prover);
    }
    report->states += joint_search_spent(prover.search);
    return complete;
}

JointResult locks_can_leave(const Crowd *crowd, const uint32_t *exits, uint32_t entry,
                            uint64_t budget)
{
    const LockProblem problem = {crowd, exits, NULL, MP_NONE, budget, NULL};
    g_auto(Prover) prover;
    prover_init(&prover, &problem, NULL);
    prover.from_entries = true;
    set_effort(&prover, &efforts[G_N_ELEMENTS(efforts) - 1]);
    OpenNode node = {entry, NULL};
    bool complete = prove_node(&prover, &node, (ProgressGoal){exits, NULL, 1});
    close_node(&node);
    return prover.found ? JOINT_EXHAUSTED : complete ? JOINT_FOUND : JOINT_GAVE_UP;
}
