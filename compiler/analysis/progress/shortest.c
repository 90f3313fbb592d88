/* A breadth-first search over whole states. It asks the solver which of them are lost, once for
 * each zone or region and each value of the variables. */
#include "shortest.h"

typedef struct Visit {
    uint32_t place, values;
} Visit;

typedef struct Arrival {
    uint32_t from; /* A visit, or MP_NONE at a start. */
    Press press;
} Arrival;

typedef struct Shortest {
    Solver *solver;
    ShortestTarget target;
    Play play;
    GArray *variables; /* Those that matter. */
    uint32_t *record;
    uint32_t loaded;
    RecordSet values, visits;
    RecordSet winnable; /* A zone, a region or MP_NONE, and values. */
    GArray *arrivals;   /* By visit. */
} Shortest;

bool shortest_is_lost(Solver *solver, const Play *play)
{
    g_auto(Search) search = {0};
    search_init(&search, solver);
    search_add_play(&search, play);
    return !search_can_win(&search) && !work_is_spent(&solver->story->budget);
}

void shortest_cut_witness(Solver *solver, Moves *witness)
{
    g_auto(Play) play = {0};
    play_init(&play, solver->story);
    for (guint low = 0; low < witness->presses->len && !work_is_spent(&solver->story->budget);) {
        guint middle = low + (witness->presses->len - low) / 2;
        moves_replay(witness, middle, solver->zones, &play);
        if (shortest_is_lost(solver, &play))
            g_array_set_size(witness->presses, middle);
        else
            low = middle + 1;
    }
}

static uint32_t store_values(Shortest *shortest)
{
    for (guint i = 0; i < shortest->variables->len; i++)
        shortest->record[i] =
            (uint32_t)shortest->play.variables[indices_at(shortest->variables, i)];
    return record_set_add(&shortest->values, shortest->record, &shortest->solver->story->budget);
}

static void load(Shortest *shortest, Visit visit)
{
    Play *play = &shortest->play;
    if (shortest->loaded != visit.values) {
        const uint32_t *values = record_set_at(&shortest->values, visit.values);
        for (guint i = 0; i < shortest->variables->len; i++)
            play->variables[indices_at(shortest->variables, i)] = (int32_t)values[i];
        work_spend(&play->story->budget, shortest->variables->len / 4);
        shortest->loaded = visit.values;
    }
    play->at = shortest->solver->zones->places[visit.place].at;
}

/* Whether the state of `play` is what is sought. */
static bool is_target(Shortest *shortest, Visit visit)
{
    Solver *solver = shortest->solver;
    if (shortest->target == SHORTEST_TO_WON)
        return play_is_won(&shortest->play);
    uint32_t key[] = {solver->zones->places[visit.place].zone, MP_NONE, visit.values};
    if (solver->zones->zones[key[0]].has_puzzle) {
        key[0] = MP_NONE;
        key[1] = puzzles_region(solver->puzzles, &shortest->play);
    }
    uint32_t known = shortest->winnable.count;
    return record_set_add(&shortest->winnable, key, &solver->story->budget) == known &&
           shortest_is_lost(solver, &shortest->play);
}

/* Adds the state of `play`. True if it is new, and what is sought. */
static bool arrive(Shortest *shortest, uint32_t values, Arrival arrival)
{
    Visit visit = {zones_place(shortest->solver->zones, shortest->play.at), values};
    if (record_set_add(&shortest->visits, &visit, &shortest->play.story->budget) <
        shortest->arrivals->len)
        return false;
    g_array_append_val(shortest->arrivals, arrival);
    return is_target(shortest, visit);
}

static bool expand(Shortest *shortest, uint32_t index)
{
    const Zones *zones = shortest->solver->zones;
    Play *play = &shortest->play;
    Visit visit = *(const Visit *)record_set_at(&shortest->visits, index);
    load(shortest, visit);
    if (play_is_won(play))
        return false;
    bool found = false;
    for (uint32_t i = zones->places[visit.place].first_way;
         i < zones->places[visit.place + 1].first_way && !found; i++) {
        PlayMark before = play_mark(play);
        Arrival arrival = {index, zones->ways[i].press};
        work_spend(&play->story->budget, 8);
        if (play_move(play, arrival.press))
            found = arrive(shortest, play->change_count > 0 ? store_values(shortest) : visit.values,
                           arrival);
        play_undo(play, before);
    }
    return found;
}

static bool run(Shortest *shortest)
{
    const Zones *zones = shortest->solver->zones;
    for (guint i = 0; i < zones->starts->len; i++) {
        play_arrive(&shortest->play, zones->places[indices_at(zones->starts, i)].at);
        if (arrive(shortest, store_values(shortest), (Arrival){.from = MP_NONE}))
            return true;
        play_undo(&shortest->play, (PlayMark){0});
    }
    for (uint32_t i = 0; i < shortest->visits.count && !work_is_spent(&zones->story->budget); i++)
        if (expand(shortest, i))
            return true;
    return false;
}

/* The moves to the latest visit. */
static Moves *trace(const Shortest *shortest)
{
    Moves *moves = moves_new(0);
    uint32_t index = shortest->arrivals->len - 1;
    for (Arrival arrival;
         (arrival = g_array_index(shortest->arrivals, Arrival, index)).from != MP_NONE;
         index = arrival.from)
        g_array_prepend_val(moves->presses, arrival.press);
    moves->start = ((const Visit *)record_set_at(&shortest->visits, index))->place;
    return moves;
}

Moves *shortest_find(Solver *solver, ShortestTarget target)
{
    g_autoptr(GArray) variables = indices_new();
    for (uint32_t i = 0; i < solver->story->variable_count; i++)
        if (solver->roles.by_variable[i] != ROLE_IGNORED)
            indices_add(variables, i);
    g_autofree uint32_t *record = g_new(uint32_t, variables->len + 1);
    g_autoptr(GArray) arrivals = g_array_new(FALSE, FALSE, sizeof(Arrival));
    Shortest shortest = {.solver = solver,
                         .target = target,
                         .variables = variables,
                         .record = record,
                         .loaded = MP_NONE,
                         .values = record_set_of(variables->len),
                         .visits = record_set_of(2),
                         .winnable = record_set_of(3),
                         .arrivals = arrivals};
    play_init(&shortest.play, solver->story);
    Moves *moves = run(&shortest) ? trace(&shortest) : NULL;
    play_clear(&shortest.play);
    record_set_clear(&shortest.values);
    record_set_clear(&shortest.visits);
    record_set_clear(&shortest.winnable);
    return moves;
}
