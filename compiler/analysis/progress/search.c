/* A depth-first search over swept states. Going deep first finds the states with the most gains
 * early, and those make many of the others needless. */
#include "search.h"

#include <string.h>

void search_init(Search *search, Solver *solver)
{
    *search = (Search){
        .solver = solver,
        .states = g_array_new(FALSE, FALSE, sizeof(SearchState)),
        .bits = g_array_new(FALSE, FALSE, sizeof(uint64_t)),
        .open = indices_new(),
        .latest = g_hash_table_new(NULL, NULL),
        .seen = {g_new0(uint64_t, solver->zone_words),
                 g_new0(uint64_t, bits_words(solver->story->thing_count)), ++solver->search_count},
        .won.state = MP_NONE,
        .stuck.state = MP_NONE,
    };
    work_spend(&solver->story->budget, 128);
}

void search_clear(Search *search)
{
    if (!search->solver)
        return;
    g_array_unref(search->states);
    g_array_unref(search->bits);
    g_array_unref(search->open);
    g_hash_table_unref(search->latest);
    g_free(search->seen.zones);
    g_free(search->seen.things);
    *search = (Search){0};
}

static uint64_t *bits_at(const Search *search, uint32_t offset)
{
    return &g_array_index(search->bits, uint64_t, offset);
}

static uint32_t store(Search *search, const uint64_t *bits, size_t words)
{
    g_array_append_vals(search->bits, bits, (guint)words);
    work_spend(&search->solver->story->budget, words * sizeof *bits);
    return search->bits->len - (uint32_t)words;
}

static uint32_t latest_of(const Search *search, uint32_t situation)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(search->latest, GUINT_TO_POINTER(situation))) - 1;
}

/* With no `gains`, any will do. */
static uint32_t find_cover(const Search *search, uint32_t zone, uint32_t situation,
                           const uint64_t *gains)
{
    uint32_t state = latest_of(search, situation);
    for (; state != MP_NONE; state = search_state(search, state)->earlier) {
        work_spend(&search->solver->story->budget, 1);
        if (bits_has(search_home(search, state), zone) &&
            (!gains || bits_within(gains, bits_at(search, search_state(search, state)->swept),
                                   search->solver->gain_words)))
            break;
    }
    return state;
}

uint32_t search_find(const Search *search, uint32_t zone, uint32_t situation)
{
    return find_cover(search, zone, situation, NULL);
}

static void add_state(Search *search, SearchState state, const uint64_t *gains)
{
    if (find_cover(search, state.zone, state.situation, gains) != MP_NONE)
        return;
    state.gains = store(search, gains, search->solver->gain_words);
    state.swept = state.earlier = MP_NONE;
    indices_add(search->open, search->states->len);
    g_array_append_val(search->states, state);
    work_spend(&search->solver->story->budget, sizeof state);
}

void search_add(Search *search, uint32_t zone, uint32_t situation, const uint64_t *gains)
{
    add_state(search, (SearchState){.zone = zone, .situation = situation, .parent = MP_NONE},
              gains);
}

void search_add_starts(Search *search)
{
    Solver *solver = search->solver;
    const Zones *zones = solver->zones;
    g_autofree uint64_t *none = g_new0(uint64_t, solver->gain_words);
    play_undo(&solver->play, (PlayMark){0});
    for (guint i = zones->starts->len; i-- > 0;)
        search_add(search, zones->places[indices_at(zones->starts, i)].zone,
                   solver_situation(solver, &solver->play), none);
}

static void aim_play(const Search *search)
{
    search->solver->play.working = search->working;
    search->solver->play.forbidden = search->forbidden;
}

void search_load(const Search *search, uint32_t state)
{
    aim_play(search);
    solver_load(search->solver, search_state(search, state)->situation,
                bits_at(search, search_state(search, state)->gains));
}

void search_add_play(Search *search, const Play *play)
{
    Solver *solver = search->solver;
    const Zones *zones = solver->zones;
    g_autofree uint64_t *gains = g_new0(uint64_t, solver->gain_words);
    for (guint i = 0; i < solver->roles.gains->len; i++)
        if (play->variables[story_variable(solver->story, indices_at(solver->roles.gains, i))])
            bits_add(gains, i);
    uint32_t place = zones_place(solver->zones, play->at),
             situation = solver_situation(solver, play);
    if (!solver->story->by_map[play->at.map].movables) {
        search_add(search, zones->places[place].zone, situation, gains);
        return;
    }

    aim_play(search);
    solver_load(solver, situation, gains);
    PuzzleSummary *summary =
        puzzles_solve(solver->puzzles, puzzles_region(solver->puzzles, play), &solver->play);
    solver_note_puzzle(solver, summary, &search->seen);
    if (summary->won != MP_NONE)
        search->won.state = 0; /* No state stands for it, so there is no path to it. */
    for (guint i = 0; i < summary->outcomes->len; i++) {
        uint32_t to =
            puzzles_leave(solver->puzzles, place, indices_at(summary->outcomes, i), &solver->play);
        search_add(search, zones->places[to].zone, solver_situation(solver, &solver->play), gains);
    }
}

static void add_successors(Search *search, uint32_t parent)
{
    Solver *solver = search->solver;
    g_autofree uint64_t *gains = g_new(uint64_t, solver->gain_words);
    for (uint32_t i = solver->link_count; i-- > 0;) {
        const SweptLink *swept = &solver->links[i];
        if (swept->result == LINK_SHUT || !bits_has(solver->home, swept->link.from) ||
            (swept->result != LINK_ENDANGERS && bits_has(solver->home, swept->to)))
            continue;
        PlayMark before = play_mark(&solver->play);
        uint32_t place;
        if (solver_take(solver, swept->link, &place) == LINK_SHUT)
            continue;
        memcpy(gains, solver->gains, solver->gain_words * sizeof *gains);
        solver_add_gains(solver, before, gains);
        add_state(search,
                  (SearchState){.zone = solver->zones->places[place].zone,
                                .situation = solver_situation(solver, &solver->play),
                                .parent = parent,
                                .link = swept->link},
                  gains);
        play_undo(&solver->play, before);
    }
}

static uint32_t next_open(Search *search)
{
    while (search->open->len > 0) {
        uint32_t index = indices_at(search->open, --search->open->len);
        const SearchState *state = search_state(search, index);
        if (find_cover(search, state->zone, state->situation, bits_at(search, state->gains)) ==
            MP_NONE)
            return index;
    }
    return MP_NONE;
}

bool search_step(Search *search, SweepEnd end)
{
    Solver *solver = search->solver;
    uint32_t index = work_is_spent(&solver->story->budget) ? MP_NONE : next_open(search);
    if (index == MP_NONE)
        return false;
    SearchState *state = &g_array_index(search->states, SearchState, index);
    search_load(search, index);
    solver_sweep(solver, state->zone, state->situation, end, &search->seen);
    if (search->won.state == MP_NONE && solver->won.zone != MP_NONE)
        search->won = (SearchSpot){index, solver->won};
    if (search->stuck.state == MP_NONE && solver->stuck.zone != MP_NONE)
        search->stuck = (SearchSpot){index, solver->stuck};
    if (end != SWEEP_ALL && search->won.state != MP_NONE)
        return false;

    state->swept = store(search, solver->gains, solver->gain_words);
    store(search, solver->home, solver->zone_words);
    state->earlier = latest_of(search, state->situation);
    g_hash_table_insert(search->latest, GUINT_TO_POINTER(state->situation),
                        GUINT_TO_POINTER(index + 1));
    add_successors(search, index);
    return true;
}

void search_finish(Search *search)
{
    while (search_step(search, SWEEP_ALL))
        continue;
    const GArray *all = search->solver->zones->loot;
    for (guint i = 0; i < all->len; i++) {
        ZoneLoot loot = g_array_index(all, ZoneLoot, i);
        if (bits_has(search->seen.zones, loot.zone))
            bits_add(search->seen.things, loot.thing);
    }
}

bool search_can_win(Search *search)
{
    if (search->won.state != MP_NONE)
        return true;
    while (search_step(search, SWEEP_UNTIL_WINNABLE))
        continue;
    for (uint32_t index = search->won.state; index != MP_NONE;) {
        const SearchState *state = search_state(search, index);
        solver_add_known_win(search->solver, state->zone, state->situation,
                             bits_at(search, state->gains));
        index = state->parent;
    }
    return search->won.state != MP_NONE;
}
