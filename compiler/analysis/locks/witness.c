/* Finds the way to a joint state.
 *
 * It searches backwards first, with the goal's walkers alone: a state that cannot come about mostly
 * has few pasts, so this refutes it cheaply. The way that it finds is replayed with everyone. If a
 * bystander is in it, we search again: for a way that leaves the bystander standing aside, for
 * moves that put it aside first, and for a way round it. Those prove nothing if they fail, so the
 * last resort goes forwards from the entries, taking in each that blocks. */
#include "witness.h"

#include "distances.h"
#include "joint_replay.h"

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
    JointReplay replay;
    JointMove *clear_way; /* By vertex: see find_clear_ways. */
    GArray *moves;

    const Joint *goal;                      /* Of the search in hand. */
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
                              .moves = g_array_new(FALSE, FALSE, sizeof(JointMove)),
                              .clear_way = find_clear_ways(crowd)};
    joint_replay_init(&finder->replay, crowd);
    return finder;
}

void witness_finder_free(WitnessFinder *finder)
{
    g_free(finder->from_entry);
    g_free(finder->to_goal);
    joint_replay_clear(&finder->replay);
    g_free(finder->clear_way);
    g_array_unref(finder->moves);
    for (int i = 0; i < JOINT_MAX_WALKERS; i++)
        g_free(finder->distances[i]);
    g_free(finder);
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
    return estimate ? estimate : !joint_replay_identify(&finder->replay, state, walkers);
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

/* Adds to `start` a walker that it lacks: one whose home is `cell`, or with MP_NONE another
 * that could stand in for one of the goal's, or stop a slide. JOINT_EXHAUSTED if there is none. */
static JointResult add_walker(const WitnessFinder *finder, Joint *start, uint32_t cell)
{
    const Crowd *crowd = finder->crowd;
    joint_replay_send_home(&finder->replay);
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
            if (joint_replay_identify(&finder->replay, &larger, walkers)) {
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
        blocked = result == JOINT_FOUND
                      ? joint_replay_run(&finder->replay, first.vertex, finder->moves, witness)
                      : MP_NONE;
        if (result == JOINT_GAVE_UP || witness->steps)
            break;
    }
    return result;
}

/* Finds a way to `goal`, and replays it followed by `rest`, which may be NULL. `first` gets the
 * state that it begins in, and `blocked` what the replay returns. */
static JointResult search_backwards(WitnessFinder *finder, const Joint *goal, const GArray *rest,
                                    Witness *witness, Joint *first, uint32_t *blocked)
{
    finder->goal = goal;
    measure(finder, false);
    joint_replay_send_home(&finder->replay);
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
    if (rest)
        g_array_append_vals(finder->moves, rest->data, rest->len);
    *blocked = joint_replay_run(&finder->replay, first->vertex, finder->moves, witness);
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
        if (move->group != MP_NONE)
            distances[mp_cell_ahead(crowd->map, move->from, (MpDir)move->way)] = MP_NONE;
    }
    distances[graph_cell(graph, finder->replay.end)] = MP_NONE;
    uint32_t refuge = MP_NONE, least = MP_NONE;
    for (guint i = 0; i < walker_class->cells->len; i++) {
        uint32_t cell = g_array_index(walker_class->cells, uint32_t, i);
        if (distances[cell] < least && !joint_has_walker_on(goal, cell) && !crowd->homes[cell])
            least = distances[refuge = cell];
    }
    return refuge;
}

/* Where a search is to leave the bystanders. */
typedef enum Bystanding {
    STAND_ASIDE,
    STAND_AT_HOME /* Unless the goal needs that cell. */
} Bystanding;

/* Searches again for a way to `goal`, with each bystander that was in it, or in `rest`. */
static void search_with_bystanders(WitnessFinder *finder, Joint goal, const GArray *rest,
                                   Bystanding standing, uint32_t blocked, Witness *witness)
{
    const Crowd *crowd = finder->crowd;
    uint64_t allowed = joint_search_allowed(finder->search),
             before = joint_search_spent(finder->search);
    joint_search_allow(finder->search, allowed / BYSTANDERS_SHARE);
    Joint first;
    while (!witness->steps && blocked != MP_NONE) {
        uint32_t index = crowd->class_of[joint_replay_walker_on(&finder->replay, blocked)];
        if (crowd_class(crowd, index)->patrol)
            break;
        bool stays = standing == STAND_AT_HOME && !joint_has_walker_on(&goal, blocked) &&
                     graph_cell(crowd->graph, goal.vertex) != blocked;
        uint32_t refuge = stays ? blocked : find_refuge(finder, &goal, index, blocked);
        if (refuge == MP_NONE || !joint_add(&goal, index, refuge) ||
            search_backwards(finder, &goal, rest, witness, &first, &blocked) != JOINT_FOUND)
            break;
    }
    joint_search_allow(finder->search,
                       allowed - MIN(allowed, joint_search_spent(finder->search) - before));
}

/* Keeps the way `moves`, but has the player clear it first, while everyone is still at home. */
static void clear_the_way(WitnessFinder *finder, Joint first, const GArray *moves, Witness *witness)
{
    const JointMove *step = (const JointMove *)moves->data;
    if (step->group != MP_NONE)
        return;
    g_array_append_vals(g_array_set_size(finder->moves, 0), step, moves->len);
    uint32_t blocked = joint_replay_run(&finder->replay, first.vertex, finder->moves, witness);
    /* That must end beside the entry, as a step back onto a door would leave. */
    first.vertex = graph_arc(finder->crowd->graph, step->from, step->way).to;
    g_autoptr(GArray) rest = g_array_remove_index(g_array_copy(finder->moves), 0);
    search_with_bystanders(finder, first, rest, STAND_ASIDE, blocked, witness);
}

/* The moves in hand ran into the bystander on `blocked`. Tries each way past, until one replays. */
static void get_past_bystanders(WitnessFinder *finder, const Joint *goal, Joint first,
                                uint32_t blocked, Witness *witness)
{
    g_autoptr(GArray) moves = g_array_copy(finder->moves);
    search_with_bystanders(finder, *goal, NULL, STAND_ASIDE, blocked, witness);
    if (!witness->steps)
        clear_the_way(finder, first, moves, witness);
    if (!witness->steps) {
        joint_replay_send_home(&finder->replay);
        search_with_bystanders(finder, *goal, NULL, STAND_AT_HOME, blocked, witness);
    }
}

JointResult witness_find(WitnessFinder *finder, const Joint *goal, Witness *witness,
                         uint32_t walkers[JOINT_MAX_WALKERS])
{
    *witness = (Witness){0};
    finder->replay.end = goal->vertex;
    Joint first;
    uint32_t blocked = MP_NONE;
    JointResult result = search_backwards(finder, goal, NULL, witness, &first, &blocked);
    if (result != JOINT_FOUND)
        return result;
    if (!witness->steps)
        get_past_bystanders(finder, goal, first, blocked, witness);
    finder->goal = goal;
    if (!witness->steps)
        result = search_forwards(finder, first, blocked, witness);
    if (result == JOINT_FOUND) {
        bool arrived = joint_replay_identify(&finder->replay, goal, walkers);
        g_assert(arrived);
    }
    return result;
}

FindingActor witness_last_stopper(const WitnessFinder *finder)
{
    uint32_t walker = finder->replay.stopper;
    return (FindingActor){walker, walker == MP_NONE ? MP_NONE : finder->replay.positions[walker]};
}
