/* Decides soft-locks without the product of all walkers' positions.
 *
 * There is a lock exactly when some reachable state allows no progress: no moves that bring the
 * player nearer to a way out. For each node we find a plan of progress with no walker placed; then,
 * for each cell from which a walker could spoil that plan, we place one there and plan again. A
 * partial state with no plan is dead whatever the others do, and is a lock if it can be reached.
 *
 * Moving a walker farther off is progress too (nudge.h), which keeps the cases few in a crowd.
 *
 * Where every move can be undone, every state leads back to its entry. Then it is enough to plan
 * the whole way out from each entry, and a walker can spoil that only from its home. */
#include "locks.h"

#include "dead_states.h"
#include "doubtful.h"
#include "footprint.h"
#include "nudge.h"

enum {
    FLOODED_CELLS_PER_STATE = 8,
    STATES_PER_CASE = 4, /* For remembering it. */
    SEARCHES_IN_A_BUDGET = 3,
    /* After a lock the verdict is known, so less is worth spending. */
    SHARE_FOR_MORE_LOCKS = 500,
    STATES_FOR_ANOTHER_LOCK = 1000,
    STATES_PER_WITNESS_STEP = 8
};

/* How hard to try. Most locks take few walkers, or have them all in one queue, and one hard case
 * must not hide an easy lock elsewhere. So the effort rises in rounds, and a node is proved by the
 * first round that cuts none of its cases short. */
typedef struct Effort {
    uint32_t walkers; /* In one case. */
    uint32_t cells;   /* Of one plan, on which to try a walker. */
    uint32_t plan_states, witness_states;
    bool nudges; /* See nudge.h. They save nothing where there are few walkers. */
} Effort;

static const Effort efforts[] = {
    {1, UINT32_MAX, 1000, 10000, false},
    {2, UINT32_MAX, 1000, 20000, false},
    {3, 2, 1000, 20000, true},
    {JOINT_MAX_WALKERS, 1, 1000, 30000, true},
    {2, UINT32_MAX, 1000, 600000, true}, /* For a simple lock behind many bystanders. */
    {3, UINT32_MAX, 2000, 50000, true},
    {JOINT_MAX_WALKERS, 2, 2000, 50000, true},
    {JOINT_MAX_WALKERS, UINT32_MAX, 10000, 200000, true},
    {JOINT_MAX_WALKERS, UINT32_MAX, 50000, 500000, true},
    {JOINT_MAX_WALKERS, UINT32_MAX, UINT32_MAX, UINT32_MAX, true},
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
    NudgeFinder *nudges; /* Made when it is first needed. */
    DeadStates *dead_states;
    bool from_entries;
    bool found;

    Effort effort;
    OpenNode *node;
    bool *is_vacant;    /* By cell: see cover_cells. */
    GHashTable *failed; /* The cases of this node that this round could not prove. */
    bool is_cut_short;  /* There is one. */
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

/* Whether a member of class `index` that `state` leaves out has its home on `cell`. */
static bool starts_on(const Crowd *crowd, const Joint *state, uint32_t index, uint32_t cell)
{
    uint32_t placed = 0;
    for (uint32_t i = 0; i < state->count; i++)
        placed += state->groups[i] == index && state->cells[i] == cell;
    return crowd_count_homes_on(crowd, index, cell) > placed;
}

/* Covers the cases in which one more walker, whoever it may be, is on `cell`. */
static bool cover_cell(Prover *prover, const Joint *state, uint32_t cell)
{
    const Crowd *crowd = prover->crowd;
    bool covered = true;
    if (prover->from_entries) {
        for (uint32_t at = crowd->classes_on[cell].first; at < crowd->classes_on[cell].end; at++)
            if (starts_on(crowd, state, crowd->classes_by_cell[at], cell))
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
            (!prover->from_entries || starts_on(crowd, state, index, cell)))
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

/* Covers the cases in which a walker that is not placed is on one of `cells`. Once that is done for
 * a cell, the later cases may take it to be vacant. */
static bool cover_cells(Prover *prover, const Joint *state, GArray *cells)
{
    const Effort *effort = &prover->effort;
    uint32_t most = state->count < effort->walkers ? effort->cells : 0;
    uint32_t *cell = (uint32_t *)cells->data, tried = 0, vacant = 0;
    bool covered = true;
    for (guint i = 0; i < cells->len; i++) {
        if (prover->is_vacant[cell[i]] || !crowd_can_be_on(prover->crowd, cell[i]))
            continue;
        if (tried++ < most && cover_cell(prover, state, cell[i]))
            prover->is_vacant[cell[vacant++] = cell[i]] = true;
        else
            covered = false;
    }
    while (vacant > 0)
        prover->is_vacant[cell[--vacant]] = false;
    return covered;
}

/* Covers the cases in which a walker that is not placed spoils the plan in hand. */
static bool cover_footprint(Prover *prover, const Joint *state)
{
    if (state->count >= prover->effort.walkers && prover->is_cut_short)
        return false; /* The answer could not prove the node now. */
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint64_t flooded =
        footprint_find(prover->footprint, state, &prover->matching, prover->planner.plan, cells);
    joint_search_charge(prover->search, flooded / FLOODED_CELLS_PER_STATE);
    if (cells->len == 0 && state->count == 0)
        note_sure_step(prover);
    return cover_cells(prover, state, cells);
}

/* Follows the plan in hand. Where it is only a hope, the state is divided by whether that is met.
 */
static bool cover_plan(Prover *prover, const Joint *state)
{
    const Crowd *crowd = prover->crowd;
    const GArray *plan = prover->planner.plan;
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
    return joint_search_spent(prover->search) >= joint_search_limit(prover->search);
}

/* A nudge is the cheapest progress, so it is tried first. */
static bool cover_progress(Prover *prover, const Joint *state)
{
    if (prover->effort.nudges && !prover->from_entries && state->count > 0) {
        g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        if (nudge_find(prover->nudges, state, cells))
            return cover_cells(prover, state, cells);
    }
    JointResult result = step_planner_plan(&prover->planner, state);
    return result == JOINT_FOUND ? cover_plan(prover, state)
                                 : result == JOINT_EXHAUSTED && examine_dead_state(prover, state);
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

    bool covered = cover_progress(prover, state);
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
    if (g_hash_table_size(prover->failed) > 0)
        g_hash_table_remove_all(prover->failed);
    return cover(prover, &(Joint){.vertex = node->vertex});
}

static void set_effort(Prover *prover, const Effort *effort)
{
    uint64_t most = prover->problem->budget / SEARCHES_IN_A_BUDGET;
    prover->effort = *effort;
    prover->planner.states = MIN(effort->plan_states, most);
    if (effort->nudges && !prover->from_entries && !prover->nudges)
        prover->nudges = nudge_finder_new(&prover->groups, prover->search, prover->problem->exits);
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
    *prover = (Prover){problem, problem->crowd, report, .failed = joint_set_new()};
    groups_init(&prover->groups, problem->crowd);
    matching_init(&prover->matching, &prover->groups);
    prover->search = joint_search_new(&prover->groups);
    joint_search_set_limit(prover->search, problem->budget);
    step_planner_init(&prover->planner, &prover->groups, prover->search);
    prover->footprint = footprint_new(&prover->groups);
    prover->is_vacant = g_new0(bool, problem->crowd->map->cell_count);
    if (report)
        prover->dead_states = dead_states_new(&prover->groups, &prover->planner, &prover->matching,
                                              problem->lost, report);
}

static void prover_clear(Prover *prover)
{
    g_clear_pointer(&prover->dead_states, dead_states_free);
    g_free(prover->is_vacant);
    g_clear_pointer(&prover->nudges, nudge_finder_free);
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
