/* Finds the way to a joint state.
 *
 * It searches backwards first, with the goal's walkers alone: a state that cannot come about mostly
 * has few pasts, so this refutes it cheaply. The way that it finds is replayed with everyone. If a
 * bystander is in it, we search again for a way that leaves the bystander standing aside. That
 * proves nothing if it fails, so the last resort goes forwards from the entries, taking in each
 * that blocks. */
#include "witness.h"

#include "distances.h"

/* A walker's step counts for more than the player's, as the player may have to go and fetch it. */
enum {
    WALKER_WEIGHT = 6,
    PLAYER_WEIGHT = 2,
    ESCORT_DISTANCE = 3,
    BYSTANDERS_SHARE = 4, /* Of the states, since a refuge may be one that cannot be had. */
    LONG_WAY = 48         /* Moves from an entry. */
};

struct WitnessFinder {
    const Crowd *crowd;
    JointSearch *search;
    uint32_t *from_entry; /* By vertex: the player's moves from the nearest entry. */
    uint32_t *to_goal;    /* By vertex. */
    uint32_t *positions;  /* By walker, in a replay. MP_NONE for one that is absent. */
    uint32_t *steps;      /* By walker: of its patrol, in a replay. */
    uint32_t stopper;     /* The last walker to stop a slide in it, or MP_NONE. */
    uint32_t *occupants;  /* By cell: how many walkers are on it, in a replay. */
    GArray *moved;        /* uint32_t: the walkers that are not at home, some more than once. */
    JointMove *clear_way; /* By vertex: see find_clear_ways. */
    GArray *moves;

    const Joint *goal;
    uint32_t *distances[JOINT_MAX_WALKERS]; /* By cell: each goal walker's estimate. */
};

/* By vertex: the last move of a shortest walk to it from an entry that meets no walker's home. Its
 * `from` is MP_NONE if there is none, or the vertex is an entry. */
static JointMove *find_clear_ways(const Crowd *crowd)
{
    const Graph *graph = crowd->graph;
    JointMove *ways = g_new(JointMove, graph->limit);
    g_autofree uint32_t *queue = g_memdup2(graph->order, graph->count * sizeof *queue);
    for (uint32_t i = 0; i < graph->count; i++)
        ways[queue[i]] = (JointMove){MP_NONE, MP_NONE, 0};
    for (uint32_t head = 0, tail = graph->entry_count; head < tail; head++) {
        for (Arcs out = graph_arcs_from(graph, queue[head]); arcs_next(&out);) {
            Arc arc = out.arc;
            if (arc.plain && !graph_is_entry(graph, arc.to) && ways[arc.to].from == MP_NONE &&
                !crowd->homes[graph_cell(graph, arc.to)])
                ways[queue[tail++] = arc.to] = (JointMove){MP_NONE, arc.from, arc.way};
        }
    }
    return ways;
}

WitnessFinder *witness_finder_new(const Crowd *crowd, JointSearch *search)
{
    const Graph *graph = crowd->graph;
    WitnessFinder *finder = g_new(WitnessFinder, 1);
    *finder = (WitnessFinder){.crowd = crowd,
                              .search = search,
                              .from_entry = distances_from_entries(graph),
                              .positions = g_new(uint32_t, crowd->map->walker_count),
                              .steps = g_new0(uint32_t, crowd->map->walker_count),
                              .moves = g_array_new(FALSE, FALSE, sizeof(JointMove)),
                              .occupants = g_new0(uint32_t, crowd->map->cell_count),
                              .moved = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                              .clear_way = find_clear_ways(crowd)};
    const MpMap *map = crowd->map;
    for (uint32_t i = 0; i < map->walker_count; i++) {
        bool absent = map->objects[map->walkers[i].object].flags & MP_OBJECT_REMOVABLE;
        finder->positions[i] = absent ? MP_NONE : map->walkers[i].home;
        finder->occupants[map->walkers[i].home] += absent ? 0 : 1;
    }
    return finder;
}

void witness_finder_free(WitnessFinder *finder)
{
    g_free(finder->from_entry);
    g_free(finder->to_goal);
    g_free(finder->positions);
    g_free(finder->steps);
    g_free(finder->occupants);
    g_free(finder->clear_way);
    g_array_unref(finder->moved);
    g_array_unref(finder->moves);
    for (int i = 0; i < JOINT_MAX_WALKERS; i++)
        g_free(finder->distances[i]);
    g_free(finder);
}

static void put_walker(const WitnessFinder *finder, uint32_t walker, uint32_t cell, uint32_t step)
{
    finder->occupants[finder->positions[walker]]--;
    finder->occupants[finder->positions[walker] = cell]++;
    finder->steps[walker] = step;
}

static void send_home(const WitnessFinder *finder)
{
    for (guint i = 0; i < finder->moved->len; i++) {
        uint32_t walker = g_array_index(finder->moved, uint32_t, i);
        put_walker(finder, walker, crowd_home(finder->crowd, walker), 0);
    }
    g_array_set_size(finder->moved, 0);
}

/* Finds a different member of its class on each cell of `state`. False if there is none. */
static bool identify_walkers(const WitnessFinder *finder, const Joint *state, uint32_t *walkers)
{
    for (uint32_t i = 0; i < state->count; i++) {
        const WalkerClass *walker_class = crowd_class(finder->crowd, state->groups[i]);
        bool twin = i > 0 && state->groups[i - 1] == state->groups[i] &&
                    state->cells[i - 1] == state->cells[i];
        walkers[i] = MP_NONE;
        for (guint j = 0; j < walker_class->members->len && walkers[i] == MP_NONE; j++) {
            uint32_t member = class_member(walker_class, j);
            if (finder->positions[member] == state->cells[i] &&
                finder->steps[member] == state->steps[i] && !(twin && member <= walkers[i - 1]))
                walkers[i] = member;
        }
        if (walkers[i] == MP_NONE)
            return false;
    }
    return true;
}

/* The player's part in a walker's errand: one that obeys the screen moves only with the player
 * near. */
static uint32_t steps_to_escort(const WitnessFinder *finder, const Joint *state, uint32_t index)
{
    const Crowd *crowd = finder->crowd;
    uint32_t steps =
        cells_apart(crowd->map, graph_cell(crowd->graph, state->vertex), state->cells[index]);
    return steps - MIN(steps, ESCORT_DISTANCE);
}

/* Takes the walkers home one after another, and then the player to an entry. */
static uint32_t estimate_back(const void *context, const Joint *state)
{
    const WitnessFinder *finder = context;
    const MpMap *map = finder->crowd->map;
    uint32_t estimate = 0, escort = MP_NONE;
    for (uint32_t i = 0; i < state->count; i++) {
        const WalkerClass *walker_class = crowd_class(finder->crowd, state->groups[i]);
        uint32_t steps = walker_class->patrol
                             ? state->steps[i]
                             : MIN(finder->distances[i][state->cells[i]], MP_MAX_CELLS);
        estimate += WALKER_WEIGHT * steps;
        if (steps == 0 || !(walker_class->rules->flags & MP_WALKER_SCREEN))
            continue;
        /* Finishing with one must gain more than the walk to the next can cost. */
        estimate += PLAYER_WEIGHT * (map->width + map->height);
        uint32_t own = steps_to_escort(finder, state, i);
        escort = MIN(escort, own);
    }
    /* The rest of a long way is the same for many locks, so it is not searched for each. */
    bool is_known = estimate == 0 && finder->from_entry[state->vertex] > LONG_WAY &&
                    finder->clear_way[state->vertex].from != MP_NONE;
    if (!is_known)
        estimate +=
            PLAYER_WEIGHT * (escort == MP_NONE ? finder->from_entry[state->vertex] : escort);
    uint32_t walkers[JOINT_MAX_WALKERS];
    return estimate ? estimate : !identify_walkers(finder, state, walkers);
}

/* The moves from walker `j` of a state to goal walker `i`, of the same class; or MP_NONE. */
static uint32_t distance_to_goal(const WitnessFinder *finder, uint32_t i, const Joint *state,
                                 uint32_t j)
{
    const WalkerClass *walker_class = crowd_class(finder->crowd, state->groups[j]);
    if (!walker_class->patrol)
        return finder->distances[i][state->cells[j]];
    uint32_t from = state->steps[j], to = finder->goal->steps[i], count = walker_class->patrol->len;
    uint32_t round_start = class_step(walker_class, count - 1)->next;
    if (from <= to)
        return to - from;
    return round_start <= to ? count - from + to - round_start : MP_NONE;
}

static uint32_t estimate_forth(const void *context, const Joint *state)
{
    const WitnessFinder *finder = context;
    const Joint *goal = finder->goal;
    if (state->vertex == finder->crowd->graph->limit || finder->to_goal[state->vertex] == MP_NONE)
        return MP_NONE;
    uint32_t estimate = PLAYER_WEIGHT * finder->to_goal[state->vertex];
    for (uint32_t i = 0; i < goal->count; i++) {
        uint32_t nearest = MP_NONE;
        for (uint32_t j = 0; j < state->count; j++)
            if (state->groups[j] == goal->groups[i])
                nearest = MIN(nearest, distance_to_goal(finder, i, state, j));
        if (nearest == MP_NONE)
            return MP_NONE;
        estimate += PLAYER_WEIGHT * nearest;
    }
    return estimate;
}

/* Measures each goal walker's distance from its class's homes, or `forth` to its cell. */
static void measure(WitnessFinder *finder, bool forth)
{
    const Crowd *crowd = finder->crowd;
    for (uint32_t i = 0; i < finder->goal->count; i++) {
        const WalkerClass *walker_class = crowd_class(crowd, finder->goal->groups[i]);
        g_autofree uint32_t *homes = g_new(uint32_t, walker_class->members->len);
        for (guint j = 0; j < walker_class->members->len; j++)
            homes[j] = crowd_home(crowd, class_member(walker_class, j));
        if (!finder->distances[i])
            finder->distances[i] = g_new(uint32_t, crowd->map->cell_count);
        crowd_distances(crowd, finder->goal->groups[i], forth ? &finder->goal->cells[i] : homes,
                        forth ? 1 : walker_class->members->len, forth, finder->distances[i]);
        joint_search_charge(finder->search, walker_class->cells->len / 8);
    }
}

static uint32_t walker_on(const WitnessFinder *finder, uint32_t cell)
{
    for (uint32_t i = 0; i < finder->crowd->map->walker_count && finder->occupants[cell]; i++)
        if (finder->positions[i] == cell)
            return i;
    return MP_NONE;
}

/* Makes one move by the runtime's own rules. If it fails, `blocked` gets the cell of the walker in
 * its way, unless what it lacks is one to stop a slide. */
static bool replay_move(WitnessFinder *finder, const JointMove *planned, MpNode *player,
                        GArray *steps, uint32_t *blocked)
{
    const Graph *graph = finder->crowd->graph;
    const MpMap *map = graph->map;
    WitnessStep step = {MP_NONE, NULL, 0};
    uint32_t next_step = 0;
    MpMove move = {.dir = (MpDir)planned->way, .span = 1, .needs_free = 1};
    if (planned->group == MP_NONE) {
        Arc arc = graph_arc(graph, planned->from, planned->way);
        if (arc.dir == MP_NO_DIR || arc.stopped) {
            move = graph_move(graph, arc);
        } else {
            bool legal = mp_step(map, &graph->player, *player, (MpDir)arc.dir, &move);
            g_assert(legal);
        }
        g_assert(move.from == *player && !mp_move_leaves(&move));
        if (arc.stopped)
            finder->stopper = walker_on(finder, graph_stopper_cell(graph, arc));
        if (arc.stopped && finder->stopper == MP_NONE)
            return false;
    } else {
        Joint mover = {.count = 1, .groups = {planned->group}, .cells = {planned->from}};
        const WalkerClass *walker_class = crowd_class(finder->crowd, planned->group);
        if (walker_class->patrol) {
            mover.steps[0] = (uint16_t)finder->steps[class_member(walker_class, 0)];
            g_assert(class_step(walker_class, mover.steps[0])->dir == move.dir);
            next_step = class_step(walker_class, mover.steps[0])->next;
        }
        bool legal = identify_walkers(finder, &mover, &step.walker) &&
                     mp_walker_moves(map, &map->walkers[step.walker], planned->from,
                                     mp_node_cell(*player)) >>
                             move.dir &
                         1;
        g_assert(legal);
        move.from = mp_node(planned->from, 0);
        move.to = mp_node(mp_cell_ahead(map, planned->from, move.dir), 0);
    }
    for (uint32_t i = 0; i < move.needs_free; i++) {
        if (walker_on(finder, mp_move_cell(map, &move, i)) != MP_NONE) {
            *blocked = mp_move_cell(map, &move, i);
            return false;
        }
    }
    if (step.walker == MP_NONE) {
        *player = move.to;
    } else {
        put_walker(finder, step.walker, mp_node_cell(move.to), next_step);
        g_array_append_val(finder->moved, step.walker);
    }
    step.presses = mp_move_presses(map, &move);
    step.to = move.to;
    g_array_append_val(steps, step);
    return true;
}

/* Plays the moves in hand with everyone present. If they fail, the witness has no steps, and it
 * returns the cell of the walker in the way or MP_NONE. */
static uint32_t replay(WitnessFinder *finder, uint32_t entry, Witness *witness)
{
    MpNode player = witness->entry = graph_node(finder->crowd->graph, entry);
    g_autoptr(GArray) steps =
        g_array_sized_new(FALSE, FALSE, sizeof(WitnessStep), finder->moves->len);
    send_home(finder);
    uint32_t blocked = finder->stopper = MP_NONE;
    for (guint i = 0; i < finder->moves->len; i++)
        if (!replay_move(finder, &g_array_index(finder->moves, JointMove, i), &player, steps,
                         &blocked))
            return blocked;
    g_assert(player == graph_node(finder->crowd->graph, finder->goal->vertex));
    witness->steps = g_steal_pointer(&steps);
    return MP_NONE;
}

/* Adds to `start` a walker that it lacks: one whose home is `cell`, or with MP_NONE another
 * that could stand in for one of the goal's, or stop a slide. JOINT_EXHAUSTED if there is none. */
static JointResult add_walker(const WitnessFinder *finder, Joint *start, uint32_t cell)
{
    const Crowd *crowd = finder->crowd;
    send_home(finder);
    for (uint32_t i = 0; i < crowd->classes->len; i++) {
        const WalkerClass *walker_class = crowd_class(crowd, i);
        for (guint j = 0; j < walker_class->members->len; j++) {
            uint32_t home = crowd_home(crowd, class_member(walker_class, j)),
                     walkers[JOINT_MAX_WALKERS];
            bool may_help = joint_count_of(finder->goal, i) || walker_class->stops_slides;
            if (cell == MP_NONE ? !may_help : home != cell)
                continue;
            Joint larger = *start;
            if (!joint_can_hold(walker_class) || !joint_add(&larger, i, home))
                return JOINT_GAVE_UP;
            if (identify_walkers(finder, &larger, walkers)) {
                *start = larger;
                return JOINT_FOUND;
            }
        }
    }
    return JOINT_EXHAUSTED;
}

static JointResult search_forwards(WitnessFinder *finder, Joint start, uint32_t blocked,
                                   Witness *witness)
{
    const Graph *graph = finder->crowd->graph;
    g_free(finder->to_goal);
    finder->to_goal = distances_to(graph, finder->goal->vertex);
    joint_search_charge(finder->search, graph->count / 8);
    measure(finder, true);

    const JointQuery query = {
        .estimate = estimate_forth, .context = finder, .avoid = finder->crowd->homes};
    g_autofree Joint *starts = g_new(Joint, graph->entry_count);
    JointResult result;
    while ((result = add_walker(finder, &start, blocked)) == JOINT_FOUND) {
        for (uint32_t entry = 0; entry < graph->entry_count; entry++) {
            starts[entry] = start;
            starts[entry].vertex = graph->order[entry];
        }
        Joint first;
        result =
            joint_search(finder->search, &query, starts, graph->entry_count, finder->moves, &first);
        blocked = result == JOINT_FOUND ? replay(finder, first.vertex, witness) : MP_NONE;
        if (result == JOINT_GAVE_UP || witness->steps)
            break;
    }
    return result;
}

/* `first` gets the state that the way begins in, and `blocked` what its replay returns. */
static JointResult search_backwards(WitnessFinder *finder, const Joint *goal, Witness *witness,
                                    Joint *first, uint32_t *blocked)
{
    finder->goal = goal;
    measure(finder, false);
    send_home(finder);
    const JointQuery query = {.backward = true,
                              .estimate = estimate_back,
                              .context = finder,
                              .avoid = finder->crowd->homes,
                              .hopeful = true};
    JointResult result = joint_search(finder->search, &query, goal, 1, finder->moves, first);
    if (result != JOINT_FOUND)
        return result;
    uint32_t length = 0;
    for (uint32_t at = first->vertex; finder->clear_way[at].from != MP_NONE; length++)
        at = finder->clear_way[at].from;
    g_autofree JointMove *way = g_new(JointMove, length);
    for (uint32_t i = length; i-- > 0; first->vertex = way[i].from)
        way[i] = finder->clear_way[first->vertex];
    g_array_prepend_vals(finder->moves, way, length);
    *blocked = replay(finder, first->vertex, witness);
    return result;
}

/* The nearest cell to a bystander's home that the moves in hand leave alone; or MP_NONE. */
static uint32_t find_refuge(const WitnessFinder *finder, const Joint *goal, uint32_t index,
                            uint32_t home)
{
    const Crowd *crowd = finder->crowd;
    const Graph *graph = crowd->graph;
    const WalkerClass *walker_class = crowd_class(crowd, index);
    g_autofree uint32_t *distances = g_new(uint32_t, crowd->map->cell_count);
    crowd_distances(crowd, index, &home, 1, false, distances);
    joint_search_charge(finder->search, walker_class->cells->len / 8);
    for (guint i = 0; i < finder->moves->len; i++) {
        const JointMove *move = &g_array_index(finder->moves, JointMove, i);
        distances[move->group == MP_NONE ? graph_cell(graph, move->from) : move->from] = MP_NONE;
    }
    distances[graph_cell(graph, goal->vertex)] = MP_NONE;
    uint32_t refuge = MP_NONE, least = MP_NONE;
    for (guint i = 0; i < walker_class->cells->len; i++) {
        uint32_t cell = g_array_index(walker_class->cells, uint32_t, i);
        if (distances[cell] < least && !joint_has_walker_on(goal, cell) && !crowd->homes[cell])
            least = distances[refuge = cell];
    }
    return refuge;
}

/* Looks for a way that ends with each bystander that was in it standing aside. */
static void search_with_bystanders(WitnessFinder *finder, Joint goal, uint32_t blocked,
                                   Witness *witness)
{
    Joint first;
    while (!witness->steps && blocked != MP_NONE) {
        uint32_t index = finder->crowd->class_of[walker_on(finder, blocked)];
        uint32_t refuge = crowd_class(finder->crowd, index)->patrol
                              ? MP_NONE
                              : find_refuge(finder, &goal, index, blocked);
        if (refuge == MP_NONE || !joint_add(&goal, index, refuge) ||
            search_backwards(finder, &goal, witness, &first, &blocked) != JOINT_FOUND)
            return;
    }
}

JointResult witness_find(WitnessFinder *finder, const Joint *goal, Witness *witness,
                         uint32_t walkers[JOINT_MAX_WALKERS])
{
    *witness = (Witness){0};
    Joint first;
    uint32_t blocked = MP_NONE;
    JointResult result = search_backwards(finder, goal, witness, &first, &blocked);
    if (result != JOINT_FOUND)
        return result;
    uint64_t left = joint_search_allowed(finder->search),
             spent = joint_search_spent(finder->search);
    joint_search_allow(finder->search, left / BYSTANDERS_SHARE);
    search_with_bystanders(finder, *goal, blocked, witness);
    joint_search_allow(finder->search,
                       left - MIN(left, joint_search_spent(finder->search) - spent));
    finder->goal = goal;
    if (!witness->steps)
        result = search_forwards(finder, first, blocked, witness);
    if (result == JOINT_FOUND) {
        bool arrived = identify_walkers(finder, goal, walkers);
        g_assert(arrived);
    }
    return result;
}

FindingActor witness_last_stopper(const WitnessFinder *finder)
{
    uint32_t walker = finder->stopper;
    return (FindingActor){walker, walker == MP_NONE ? MP_NONE : finder->positions[walker]};
}
