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

#include <stdlib.h>

#include "footprint.h"
#include "text.h"
#include "witness.h"
#include "wording.h"

enum {
    BASE_BUDGET = 6000000,
    BUDGET_PER_NODE = 16,
    FLOODED_CELLS_PER_STATE = 32,
    MOST_LOCKS = 32,
    SHARE_FOR_ANOTHER_LOCK = 6 /* After a lock the verdict is known, so less is worth spending. */
};

typedef struct Prover {
    const Crowd *crowd;
    const uint32_t *exits;
    MapReport *report;
    JointSearch *search;
    Footprint *footprint;
    WitnessFinder *witnesses; /* Made when the first dead state is met. */
    GArray *plan;
    GHashTable *planned;  /* The states of two or more walkers that have been planned for. */
    GHashTable *examined; /* The dead states that have been looked into. */
    GArray *known; /* Joint: the locks reported, and the dead states that are one with them. */
    int locks;
    uint64_t budget, limit; /* The whole, and the states at which to stop. */
    bool from_entries;
    uint32_t to_beat; /* The distance that a plan must get below. */
    bool gave_up;
} Prover;

static uint32_t estimate_progress(const void *context, const Joint *state)
{
    const Prover *prover = context;
    uint32_t distance =
        state->vertex == prover->crowd->graph->count ? 0 : prover->exits[state->vertex];
    if (distance == MP_NONE)
        return MP_NONE;
    return distance < prover->to_beat ? 0 : 2 * (distance - prover->to_beat + 1);
}

static JointResult plan_progress(Prover *prover, const Joint *state)
{
    JointQuery query = {
        .estimate = estimate_progress, .context = prover, .local = state->count > 2};
    if (query.local &&
        joint_search(prover->search, &query, state, 1, prover->plan, NULL) == JOINT_FOUND)
        return JOINT_FOUND;
    query.local = false;
    return joint_search(prover->search, &query, state, 1, prover->plan, NULL);
}

static bool are_near(const MpMap *map, uint32_t a, uint32_t b)
{
    return abs(mp_cell_x(map, a) - mp_cell_x(map, b)) <= SOFT_LOCK_SPREAD &&
           abs(mp_cell_y(map, a) - mp_cell_y(map, b)) <= SOFT_LOCK_SPREAD;
}

/* Whether `state` is `lock` again: one of its classes, in much the same place. */
static bool has_same_cause(const MpMap *map, const Joint *lock, const Joint *state)
{
    for (uint32_t i = 0; i < lock->count; i++)
        for (uint32_t j = 0; j < state->count; j++)
            if (lock->classes[i] == state->classes[j] &&
                are_near(map, lock->cells[i], state->cells[j]))
                return true;
    return false;
}

static void report_lock(Prover *prover, const Joint *lock, const uint32_t *walkers, Witness witness)
{
    const MpMap *map = prover->crowd->map;
    uint32_t cell = graph_cell(prover->crowd->graph, lock->vertex);
    g_autoptr(GString) who = g_string_new(NULL);
    for (uint32_t i = 0; i < lock->count; i++)
        g_string_append_printf(who, "%s'%s' (at %s)", wording_separator(i, lock->count),
                               walker_name(map, walkers[i]),
                               wording_cell(map, lock->cells[i]).text);

    Finding *finding =
        finding_add(prover->report, FINDING_SOFT_LOCK, map, cell,
                    witness.steps->len ? "%s can lock the player in for good"
                                       : "%s will bar every way out from the moment of arrival",
                    who->str);
    for (uint32_t i = 0; i < lock->count; i++)
        finding_add_actor(finding, walkers[i], lock->cells[i]);
    finding->player_cell = cell;
    finding->object = map->walkers[walkers[0]].object;
    finding->witness = witness;
    finding->help = g_strdup("from here no moves of anyone lead out: give the walker room to step "
                             "aside, or keep it away from this spot");
    prover->locks++;
    prover->limit = MIN(prover->budget, joint_search_spent(prover->search) +
                                            prover->budget / SHARE_FOR_ANOTHER_LOCK);
}

/* Drops each walker without which the state is still dead. */
static Joint minimize(Prover *prover, Joint dead)
{
    for (uint32_t i = dead.count; i-- > 0 && dead.count > 1;) {
        Joint fewer = joint_without(&dead, i);
        if (plan_progress(prover, &fewer) == JOINT_EXHAUSTED)
            dead = fewer;
    }
    return dead;
}

static void examine_dead_state(Prover *prover, const Joint *state)
{
    Joint dead = minimize(prover, *state);
    if (!joint_set_add(prover->examined, &dead))
        return;
    for (guint i = 0; i < prover->known->len; i++) {
        if (has_same_cause(prover->crowd->map, &g_array_index(prover->known, Joint, i), &dead)) {
            g_array_append_val(prover->known, dead);
            return;
        }
    }

    if (!prover->witnesses)
        prover->witnesses = witness_finder_new(prover->crowd, prover->search);
    Witness witness;
    uint32_t walkers[JOINT_MAX_WALKERS];
    JointResult result = witness_find(prover->witnesses, &dead, &witness, walkers);
    prover->gave_up |= result == JOINT_GAVE_UP;
    if (result == JOINT_FOUND) {
        report_lock(prover, &dead, walkers, witness);
        g_array_append_val(prover->known, dead);
    }
}

static bool should_stop(Prover *prover)
{
    bool stop = joint_search_spent(prover->search) > prover->limit || prover->locks == MOST_LOCKS;
    prover->gave_up |= stop;
    return stop;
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

/* Shows that every full state that agrees with `state` allows progress, or finds the dead ones. */
static void cover(Prover *prover, const Joint *state)
{
    if (should_stop(prover) || (state->count > 1 && !joint_set_add(prover->planned, state)))
        return;
    JointResult result = plan_progress(prover, state);
    prover->gave_up |= result == JOINT_GAVE_UP;
    if (result == JOINT_EXHAUSTED)
        examine_dead_state(prover, state);
    if (result != JOINT_FOUND)
        return;

    const Crowd *crowd = prover->crowd;
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint64_t flooded = footprint_find(prover->footprint, state, prover->plan, cells);
    joint_search_charge(prover->search, flooded / FLOODED_CELLS_PER_STATE);
    for (guint i = 0; i < cells->len; i++) {
        uint32_t cell = g_array_index(cells, uint32_t, i);
        for (uint32_t at = crowd->first_class[cell]; at < crowd->first_class[cell + 1]; at++) {
            Joint larger = *state;
            if (!could_stand(prover, state, crowd->classes_by_cell[at], cell))
                continue;
            if (joint_add(&larger, crowd->classes_by_cell[at], cell))
                cover(prover, &larger);
            else
                prover->gave_up = true;
        }
    }
}

/* Most nodes have a step of progress onto a cell where no walker ever is. */
static bool progress_is_certain(const Prover *prover, uint32_t vertex)
{
    const Graph *graph = prover->crowd->graph;
    for (const Arc *arc = graph_arcs(graph, vertex); arc < graph_arcs(graph, vertex + 1); arc++) {
        if (!arc->plain || prover->exits[arc->to] >= prover->exits[vertex])
            continue;
        const uint32_t *range = &prover->crowd->first_class[graph_cell(graph, arc->to)];
        if (range[0] == range[1])
            return true;
    }
    return false;
}

static void prove(Prover *prover)
{
    const Graph *graph = prover->crowd->graph;
    uint32_t count = prover->from_entries ? graph->entry_count : graph->count;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        if (prover->exits[vertex] == MP_NONE ||
            (!prover->from_entries && progress_is_certain(prover, vertex)))
            continue;
        prover->to_beat = prover->from_entries ? 1 : prover->exits[vertex];
        cover(prover, &(Joint){.vertex = vertex});
        if (g_hash_table_size(prover->planned) > 0)
            g_hash_table_remove_all(prover->planned);
    }
}

void check_soft_locks(const Crowd *crowd, const uint32_t *exits, uint64_t budget, MapReport *report)
{
    if (crowd->classes->len == 0)
        return;
    if (!budget)
        budget = BASE_BUDGET + (uint64_t)BUDGET_PER_NODE * crowd->graph->count;
    Prover prover = {
        .crowd = crowd, .exits = exits, .report = report, .budget = budget, .limit = budget};
    g_autoptr(JointSearch) search = prover.search = joint_search_new(crowd, budget);
    g_autoptr(Footprint) footprint = prover.footprint = footprint_new(crowd);
    g_autoptr(GArray) plan = prover.plan = g_array_new(FALSE, FALSE, sizeof(JointMove));
    g_autoptr(GArray) known = prover.known = g_array_new(FALSE, FALSE, sizeof(Joint));
    g_autoptr(GHashTable) planned = prover.planned = joint_set_new();
    g_autoptr(GHashTable) examined = prover.examined = joint_set_new();

    prover.from_entries = crowd_can_undo_everything(crowd);
    prove(&prover);
    if (prover.from_entries && prover.gave_up && !prover.locks) { /* Short plans may be easier. */
        prover.from_entries = prover.gave_up = false;
        prove(&prover);
    }
    g_clear_pointer(&prover.witnesses, witness_finder_free);

    report->searched = true;
    report->states = joint_search_spent(search);
    report->verdict = prover.locks     ? VERDICT_SOFT_LOCK
                      : prover.gave_up ? VERDICT_UNDECIDED
                                       : VERDICT_SAFE;
    if (prover.gave_up)
        finding_add(report, FINDING_UNDECIDED, crowd->map, MP_NONE,
                    "the search for soft-locks gave up within its budget of %" G_GUINT64_FORMAT
                    " states, so %s",
                    budget, prover.locks ? "there may be more" : "this map is not known to be safe")
            ->help =
            g_strdup("raise 'budget' in mapc.yaml, or keep walkers that share narrow ways apart");
}
