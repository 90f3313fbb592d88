/* Decides soft-locks without the product of all walkers' positions.
 *
 * There is a lock exactly when some reachable state allows no progress: no moves that bring the
 * player nearer to a way out. For each node we find a plan of progress with no walker placed; then,
 * for each walker and each cell from which it could spoil that plan, we place it and plan again. A
 * partial state with no plan is dead whatever the others do, and is a lock if it can be reached.
 *
 * Where every move can be undone, every state leads back to its entry. Then it is enough to plan
 * the whole way out from each entry, and a walker can spoil that only from its home. */
#include "locks.h"

#include "footprint.h"
#include "lock_list.h"
#include "witness.h"

enum {
    FLOODED_CELLS_PER_STATE = 32,
    SHARE_FOR_ANOTHER_LOCK = 6 /* After a lock the verdict is known, so less is worth spending. */
};

typedef struct Prover {
    const LockProblem *problem;
    const Crowd *crowd;
    JointSearch *search;
    Footprint *footprint;
    WitnessFinder *witnesses; /* Made when the first dead state is met. */
    LockList *locks;          /* NULL where the question is only whether any state is dead. */
    GArray *plan;
    GHashTable *planned;  /* The states of two or more walkers that have been planned for. */
    GHashTable *examined; /* The dead states that have been looked into. */
    uint64_t limit;       /* The states at which to stop. */
    bool from_entries;
    uint32_t to_beat; /* The distance that a plan must get below. */
    bool found, gave_up;
} Prover;

static uint32_t estimate_progress(const void *context, const Joint *state)
{
    const Prover *prover = context;
    if (state->vertex == prover->crowd->graph->count)
        return 0;
    uint32_t distance = prover->problem->exits[state->vertex];
    if (distance == MP_NONE)
        return MP_NONE;
    if (distance >= prover->to_beat)
        return 2 * (distance - prover->to_beat + 1);
    /* Nothing is proved of a node that is not watched, so a plan must go on past it. */
    return prover->problem->watched[state->vertex] ? 0 : 1;
}

static JointResult plan_progress(Prover *prover, const Joint *state, bool hopeful)
{
    JointQuery query = {.estimate = estimate_progress,
                        .context = prover,
                        .local = state->count > 2,
                        .hopeful = hopeful};
    if (query.local &&
        joint_search(prover->search, &query, state, 1, prover->plan, NULL) == JOINT_FOUND)
        return JOINT_FOUND;
    query.local = false;
    return joint_search(prover->search, &query, state, 1, prover->plan, NULL);
}

/* Drops each walker without which the state is still dead. */
static Joint minimize(Prover *prover, Joint dead)
{
    for (uint32_t i = dead.count; i-- > 0 && dead.count > 1;) {
        Joint fewer = joint_without(&dead, i);
        if (plan_progress(prover, &fewer, true) == JOINT_EXHAUSTED)
            dead = fewer;
    }
    return dead;
}

static void examine_dead_state(Prover *prover, const Joint *state)
{
    if (!prover->locks) {
        prover->found = true;
        return;
    }
    Joint dead = minimize(prover, *state);
    if (!joint_set_add(prover->examined, &dead) || lock_list_absorbs(prover->locks, &dead))
        return;

    if (!prover->witnesses)
        prover->witnesses = witness_finder_new(prover->crowd, prover->search);
    Witness witness;
    uint32_t walkers[JOINT_MAX_WALKERS];
    JointResult result = witness_find(prover->witnesses, &dead, &witness, walkers);
    prover->gave_up |= result == JOINT_GAVE_UP;
    if (result != JOINT_FOUND)
        return;
    lock_list_add(prover->locks, &dead, walkers, witness, witness_last_stopper(prover->witnesses));
    prover->found = true;
    uint64_t budget = prover->problem->budget;
    prover->limit =
        MIN(budget, joint_search_spent(prover->search) + budget / SHARE_FOR_ANOTHER_LOCK);
}

static bool should_stop(Prover *prover)
{
    bool stop = joint_search_spent(prover->search) > prover->limit;
    prover->gave_up |= stop;
    return stop || (prover->found && !prover->locks);
}

/* Whether one more of a class could be standing on `cell`. */
static bool could_stand(const Prover *prover, const Joint *state, uint32_t index, uint32_t cell)
{
    const WalkerClass *walker_class = crowd_class(prover->crowd, index);
    if (joint_count_of(state, index) == walker_class->members->len)
        return false;
    for (guint i = 0; prover->from_entries && i < walker_class->members->len; i++)
        if (crowd_home(prover->crowd, class_member(walker_class, i)) == cell)
            return true;
    return !prover->from_entries;
}

static void cover(Prover *prover, const Joint *state);

static void cover_with(Prover *prover, const Joint *state, uint32_t index, uint32_t cell)
{
    if (!could_stand(prover, state, index, cell))
        return;
    /* A patrol may come to one cell several times in its round. */
    const WalkerClass *walker_class = crowd_class(prover->crowd, index);
    uint32_t steps = walker_class->patrol && !prover->from_entries ? walker_class->patrol->len : 1;
    for (uint32_t step = 0; step < steps; step++) {
        if (walker_class->patrol && class_step(walker_class, step)->cell != cell)
            continue;
        Joint larger = *state;
        if (joint_can_hold(walker_class) && joint_add_at_step(&larger, index, cell, step))
            cover(prover, &larger);
        else
            prover->gave_up = true;
    }
}

/* The only way on needs a slide to be stopped by a walker that is not placed yet. That walker is
 * somewhere, so we try it everywhere. */
static void place_a_stopper(Prover *prover, const Joint *state)
{
    const Crowd *crowd = prover->crowd;
    uint32_t index = 0;
    while (!crowd_class(crowd, index)->stops_slides ||
           joint_count_of(state, index) == crowd_class(crowd, index)->members->len)
        index++;
    const GArray *cells = crowd_class(crowd, index)->cells;
    for (guint i = 0; i < cells->len; i++) {
        uint32_t cell = g_array_index(cells, uint32_t, i);
        bool taken =
            cell == graph_cell(crowd->graph, state->vertex) || joint_has_walker_on(state, cell);
        if (!taken || crowd->shared[cell])
            cover_with(prover, state, index, cell);
    }
}

/* Shows that every full state that agrees with `state` allows progress, or finds the dead ones. */
static void cover(Prover *prover, const Joint *state)
{
    if (should_stop(prover) || (state->count > 1 && !joint_set_add(prover->planned, state)))
        return;
    const Crowd *crowd = prover->crowd;
    JointResult result = plan_progress(prover, state, false);
    if (result == JOINT_EXHAUSTED && crowd->graph->has_stops) {
        result = plan_progress(prover, state, true);
        if (result == JOINT_FOUND) {
            place_a_stopper(prover, state);
            return;
        }
    }
    prover->gave_up |= result == JOINT_GAVE_UP;
    if (result == JOINT_EXHAUSTED)
        examine_dead_state(prover, state);
    if (result != JOINT_FOUND)
        return;

    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint64_t flooded = footprint_find(prover->footprint, state, prover->plan, cells);
    joint_search_charge(prover->search, flooded / FLOODED_CELLS_PER_STATE);
    for (guint i = 0; i < cells->len; i++) {
        uint32_t cell = g_array_index(cells, uint32_t, i);
        for (uint32_t at = crowd->first_class[cell]; at < crowd->first_class[cell + 1]; at++)
            cover_with(prover, state, crowd->classes_by_cell[at], cell);
    }
}

/* Most nodes have a step of progress onto a cell where no walker ever is. */
static bool progress_is_certain(const Prover *prover, uint32_t vertex)
{
    const Graph *graph = prover->crowd->graph;
    const uint32_t *exits = prover->problem->exits;
    for (const Arc *arc = graph_arcs(graph, vertex); arc < graph_arcs(graph, vertex + 1); arc++) {
        if (!arc->plain || exits[arc->to] >= exits[vertex] || !prover->problem->watched[arc->to])
            continue;
        const uint32_t *range = &prover->crowd->first_class[graph_cell(graph, arc->to)];
        if (range[0] == range[1])
            return true;
    }
    return false;
}

static void prove_at(Prover *prover, uint32_t vertex)
{
    prover->to_beat = prover->from_entries ? 1 : prover->problem->exits[vertex];
    cover(prover, &(Joint){.vertex = vertex});
    if (g_hash_table_size(prover->planned) > 0)
        g_hash_table_remove_all(prover->planned);
}

static void prove(Prover *prover)
{
    const Graph *graph = prover->crowd->graph;
    uint32_t count = prover->from_entries ? graph->entry_count : graph->count;
    for (uint32_t vertex = 0; vertex < count; vertex++)
        if (prover->problem->watched[vertex] &&
            (prover->from_entries || !progress_is_certain(prover, vertex)))
            prove_at(prover, vertex);
}

static void prover_init(Prover *prover, const LockProblem *problem)
{
    *prover = (Prover){.problem = problem,
                       .crowd = problem->crowd,
                       .search = joint_search_new(problem->crowd, problem->budget),
                       .footprint = footprint_new(problem->crowd),
                       .plan = g_array_new(FALSE, FALSE, sizeof(JointMove)),
                       .planned = joint_set_new(),
                       .examined = joint_set_new(),
                       .limit = problem->budget};
}

static void prover_clear(Prover *prover)
{
    g_clear_pointer(&prover->witnesses, witness_finder_free);
    g_clear_pointer(&prover->locks, lock_list_free);
    joint_search_free(prover->search);
    footprint_free(prover->footprint);
    g_array_unref(prover->plan);
    g_hash_table_unref(prover->planned);
    g_hash_table_unref(prover->examined);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Prover, prover_clear)

bool check_soft_locks(const LockProblem *problem, MapReport *report)
{
    g_auto(Prover) prover;
    prover_init(&prover, problem);
    prover.locks = lock_list_new(problem->crowd, problem->lost, report);
    prover.from_entries = crowd_can_undo_everything(problem->crowd);
    prove(&prover);
    if (prover.from_entries && prover.gave_up && !prover.found) { /* Short plans may be easier. */
        prover.from_entries = prover.gave_up = false;
        prove(&prover);
    }
    report->states += joint_search_spent(prover.search);
    return !prover.gave_up;
}

JointResult locks_can_leave(const Crowd *crowd, const uint32_t *exits, uint32_t entry,
                            uint64_t budget)
{
    /* A plan from an entry goes all the way out, so no node is asked whether it is watched. */
    const LockProblem problem = {crowd, exits, NULL, MP_NONE, budget};
    g_auto(Prover) prover;
    prover_init(&prover, &problem);
    prover.from_entries = true;
    prove_at(&prover, entry);
    return prover.found ? JOINT_EXHAUSTED : prover.gave_up ? JOINT_GAVE_UP : JOINT_FOUND;
}
