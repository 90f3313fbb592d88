/* Floods the zones that are open, fetches the gains from which there is a way back, and tries what
 * was shut again, until nothing is new. What is open stays open, as gains never shut anything. */
#include "sweep.h"

#include <string.h>

enum {
    MOST_KNOWN_WINS = 16, /* For one situation. Each sweep looks through them. */
    LINK_WORK = 4
};

typedef struct Sweep {
    Solver *solver;
    Sightings *sightings;
    uint32_t head; /* Of the solver's queue. */
} Sweep;

static void free_known_wins(void *wins)
{
    if (wins)
        g_ptr_array_unref(wins);
}

void solver_init(Solver *solver, Zones *zones)
{
    *solver = (Solver){.story = zones->story, .zones = zones};
    roles_init(&solver->roles, zones);
    play_init(&solver->play, zones->story);
    solver->puzzles = puzzles_new(zones, &solver->roles);
    solver->situations = record_set_of(solver->roles.dangerous->len);
    solver->known_wins = g_ptr_array_new_with_free_func(free_known_wins);
    solver->gain_words = bits_words(solver->roles.gains->len);
    solver->zone_words = bits_words(zones->count);
    solver->gains = g_new0(uint64_t, solver->gain_words);
    solver->reached = g_new0(uint64_t, solver->zone_words);
    solver->home = g_new0(uint64_t, solver->zone_words);
    solver->first_into = g_new(uint32_t, zones->count);
    solver->queue = g_new(uint32_t, zones->count);
    solver->stack = g_new(uint32_t, zones->count);
    solver->record = g_new(uint32_t, solver->situations.words + 1);
    GArray **lists[] = {&solver->fetched, &solver->waiting, &solver->retrying, &solver->pending,
                        &solver->goals};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        *lists[i] = indices_new();
}

void solver_clear(Solver *solver)
{
    GArray *lists[] = {solver->fetched, solver->waiting, solver->retrying, solver->pending,
                       solver->goals};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_array_unref(lists[i]);
    void *arrays[] = {solver->gains,      solver->reached, solver->home,  solver->links,
                      solver->first_into, solver->queue,   solver->stack, solver->record};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_free(arrays[i]);
    g_ptr_array_unref(solver->known_wins);
    record_set_clear(&solver->situations);
    puzzles_free(solver->puzzles);
    play_clear(&solver->play);
    roles_clear(&solver->roles);
}

/* ---- The loaded state ---- */

uint32_t solver_situation(Solver *solver, const Play *play)
{
    const GArray *dangerous = solver->roles.dangerous;
    for (guint i = 0; i < dangerous->len; i++)
        solver->record[i] = (uint32_t)play->variables[indices_at(dangerous, i)];
    return record_set_add(&solver->situations, solver->record, &solver->story->budget);
}

void solver_load(Solver *solver, uint32_t situation, const uint64_t *gains)
{
    Play *play = &solver->play;
    const Roles *roles = &solver->roles;
    const uint32_t *values = record_set_at(&solver->situations, situation);
    play_undo(play, (PlayMark){0});
    memmove(solver->gains, gains, solver->gain_words * sizeof *gains);

    /* The tallies follow from these effects. What else they change is then overwritten. */
    for (guint i = 0; i < roles->gains->len; i++) {
        if (bits_has(solver->gains, i)) {
            play_apply(play, indices_at(roles->gains, i));
            play_set(play, story_variable(solver->story, indices_at(roles->gains, i)), 1);
        }
    }
    for (guint i = 0; i < roles->dangerous->len; i++)
        if (values[i] && indices_at(roles->dangerous, i) >= solver->story->name_count)
            play_apply(play, indices_at(roles->dangerous, i) - solver->story->name_count);
    for (guint i = 0; i < roles->dangerous->len; i++)
        play_set(play, indices_at(roles->dangerous, i), (int32_t)values[i]);
    work_spend(&solver->story->budget, roles->gains->len + roles->dangerous->len);
}

static uint32_t take_exit(Solver *solver, const ZoneExit *exit)
{
    Zones *zones = solver->zones;
    Play *play = &solver->play;
    const Way *way = &zones->ways[exit->way];
    const WayDetail *detail = &zones->details[way->detail];
    if (detail->detours.count > 0) {
        play->at = zones->places[exit->place].at;
        if (!play_move(play, way->press))
            return MP_NONE;
        play_put_away(play);
        return zones_place(zones, play->at);
    }
    for (uint32_t i = 0; i < detail->events.count && !detail->plain; i++)
        if (!play_meet(play, zones->events[detail->events.first + i]))
            return MP_NONE;
    return way->to;
}

LinkResult solver_take(Solver *solver, Link link, uint32_t *place)
{
    Play *play = &solver->play;
    PlayMark before = play_mark(play);
    const Zone *zone = &solver->zones->zones[link.from];
    *place = zone->has_puzzle ? puzzles_leave(solver->puzzles, zone->place, link.index, play)
                              : take_exit(solver, &solver->zones->exits[link.index]);
    if (*place == MP_NONE) {
        play_undo(play, before);
        return LINK_SHUT;
    }
    LinkResult result = LINK_QUIET;
    for (uint32_t i = before.change_count; i < play->change_count; i++) {
        VariableRole role = solver->roles.by_variable[play->changes[i].variable];
        if (role == ROLE_DANGEROUS)
            return LINK_ENDANGERS;
        if (role == ROLE_GAIN)
            result = LINK_GAINS;
    }
    return result;
}

void solver_add_gains(const Solver *solver, PlayMark mark, uint64_t *gains)
{
    for (uint32_t i = mark.change_count; i < solver->play.change_count; i++) {
        uint32_t variable = solver->play.changes[i].variable;
        if (solver->roles.by_variable[variable] == ROLE_GAIN)
            bits_add(gains, solver->roles.gain_of[variable - solver->story->name_count]);
    }
}

PuzzleSummary *solver_puzzle(Solver *solver, uint32_t zone)
{
    Play *play = &solver->play;
    PlayMark before = play_mark(play);
    play_arrive(play, solver->zones->places[solver->zones->zones[zone].place].at);
    PuzzleSummary *summary =
        puzzles_solve(solver->puzzles, puzzles_region(solver->puzzles, play), play);
    play_undo(play, before);
    return summary;
}

bool solver_is_won(Solver *solver, uint32_t zone)
{
    const Zone *own = &solver->zones->zones[zone];
    if (!own->has_goal || own->has_puzzle)
        return false;
    solver->play.at = solver->zones->places[own->place].at;
    return play_is_won(&solver->play);
}

/* ---- Known wins ---- */

void solver_add_known_win(Solver *solver, uint32_t zone, uint32_t situation, const uint64_t *gains)
{
    GPtrArray *all = solver->known_wins;
    if (situation >= all->len)
        g_ptr_array_set_size(all, (int)situation + 1);
    if (!all->pdata[situation])
        all->pdata[situation] = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *wins = all->pdata[situation];
    if (wins->len == MOST_KNOWN_WINS)
        return;
    size_t size = solver->gain_words * sizeof *gains;
    KnownWin *win = g_malloc(sizeof *win + size);
    win->zone = zone;
    memcpy(win->gains, gains, size);
    g_ptr_array_add(wins, win);
    work_spend(&solver->story->budget, size + 64);
}

static uint32_t find_known_win(const Solver *solver, uint32_t situation)
{
    const GPtrArray *wins =
        situation < solver->known_wins->len ? solver->known_wins->pdata[situation] : NULL;
    for (guint i = 0; wins && i < wins->len; i++) {
        const KnownWin *win = wins->pdata[i];
        if (bits_has(solver->reached, win->zone) &&
            bits_within(win->gains, solver->gains, solver->gain_words))
            return win->zone;
    }
    return MP_NONE;
}

/* ---- Sweeping ---- */

static void reach(Solver *solver, uint32_t zone)
{
    if (bits_has(solver->reached, zone))
        return;
    bits_add(solver->reached, zone);
    solver->first_into[zone] = MP_NONE;
    solver->queue[solver->queue_count++] = zone;
}

static void mark_home(Solver *solver, uint32_t zone)
{
    uint32_t count = 0;
    bits_add(solver->home, zone);
    for (solver->stack[count++] = zone; count > 0;) {
        for (uint32_t i = solver->first_into[solver->stack[--count]]; i != MP_NONE;
             i = solver->links[i].next_into) {
            uint32_t from = solver->links[i].link.from;
            if (!bits_has(solver->home, from)) {
                bits_add(solver->home, from);
                solver->stack[count++] = from;
            }
        }
    }
}

static void open_link(Solver *solver, uint32_t index, uint32_t to)
{
    SweptLink *swept = &solver->links[index];
    reach(solver, to);
    swept->to = to;
    swept->next_into = solver->first_into[to];
    solver->first_into[to] = index;
    if (bits_has(solver->home, to) && !bits_has(solver->home, swept->link.from))
        mark_home(solver, swept->link.from);
}

static void note_events(const Sweep *sweep, PlayMark since)
{
    const Play *play = &sweep->solver->play;
    for (uint32_t i = since.event_count; sweep->sightings && i < play->event_count; i++)
        bits_add(sweep->sightings->things, play->events[i].id);
}

static void try_link(const Sweep *sweep, uint32_t index)
{
    Solver *solver = sweep->solver;
    Play *play = &solver->play;
    SweptLink *swept = &solver->links[index];
    PlayMark before = play_mark(play);
    uint32_t place;
    play->balked = false;
    LinkResult earlier = swept->result;
    swept->result = solver_take(solver, swept->link, &place);
    note_events(sweep, before);
    play_undo(play, before);
    work_spend(&solver->story->budget, LINK_WORK);

    if (play->balked)
        indices_add(solver->waiting, index);
    if (swept->result == LINK_GAINS && earlier != LINK_GAINS)
        indices_add(solver->pending, index);
    if ((swept->result == LINK_QUIET || swept->result == LINK_GAINS) && swept->to == MP_NONE)
        open_link(solver, index, solver->zones->places[place].zone);
}

static uint32_t add_link(Solver *solver, Link link)
{
    if (solver->link_count == solver->link_room) {
        solver->link_room = solver->link_room * 2 + 64;
        solver->links = g_renew(SweptLink, solver->links, solver->link_room);
    }
    solver->links[solver->link_count] = (SweptLink){link, MP_NONE, MP_NONE, LINK_SHUT};
    return solver->link_count++;
}

void solver_note_puzzle(const Solver *solver, PuzzleSummary *summary, Sightings *sightings)
{
    summary->search = sightings->id;
    for (guint i = 0; i < summary->met->len; i++)
        bits_add(sightings->things, indices_at(summary->met, i));
    for (guint i = 0; i < summary->places->len; i++)
        bits_add(sightings->zones, solver->zones->places[indices_at(summary->places, i)].zone);
}

static void visit_puzzle(const Sweep *sweep, uint32_t zone)
{
    Solver *solver = sweep->solver;
    PuzzleSummary *summary = solver_puzzle(solver, zone);
    if (sweep->sightings && summary->search != sweep->sightings->id)
        solver_note_puzzle(solver, summary, sweep->sightings);
    if (summary->won != MP_NONE && solver->won.zone == MP_NONE)
        solver->won = (SweepSpot){zone, summary->won};
    if (summary->stuck != MP_NONE && solver->stuck.zone == MP_NONE)
        solver->stuck = (SweepSpot){zone, summary->stuck};
    for (guint i = 0; i < summary->outcomes->len; i++)
        try_link(sweep, add_link(solver, (Link){zone, indices_at(summary->outcomes, i)}));
}

static bool note_win(Solver *solver, uint32_t zone)
{
    bool won = solver_is_won(solver, zone);
    if (won && solver->won.zone == MP_NONE)
        solver->won = (SweepSpot){zone, MP_NONE};
    return won;
}

static void visit(const Sweep *sweep, uint32_t zone)
{
    Solver *solver = sweep->solver;
    const Zones *zones = solver->zones;
    const Zone *own = &zones->zones[zone];
    if (own->has_puzzle) {
        visit_puzzle(sweep, zone);
        return;
    }
    if (own->has_goal) {
        if (note_win(solver, zone))
            return;
        indices_add(solver->goals, zone);
    }
    for (uint32_t i = own->exits.first; i < own->exits.first + own->exits.count; i++) {
        uint32_t index = add_link(solver, (Link){zone, i});
        if (zones_detail(zones, &zones->exits[i])->plain) {
            solver->links[index].result = LINK_QUIET;
            open_link(solver, index, zones->exits[i].to);
        } else {
            try_link(sweep, index);
        }
    }
    work_spend(&solver->story->budget, own->exits.count + 1);
}

/* False if there was none to fetch. */
static bool fetch_gains(const Sweep *sweep)
{
    Solver *solver = sweep->solver;
    guint kept = 0, fetched = solver->fetched->len;
    for (guint i = 0; i < solver->pending->len; i++) {
        uint32_t index = indices_at(solver->pending, i), place;
        SweptLink *swept = &solver->links[index];
        if (!bits_has(solver->home, swept->to)) {
            g_array_index(solver->pending, uint32_t, kept++) = index;
            continue;
        }
        PlayMark before = play_mark(&solver->play);
        swept->result = solver_take(solver, swept->link, &place);
        note_events(sweep, before);
        if (swept->result == LINK_GAINS) {
            swept->result = LINK_QUIET;
            solver_add_gains(solver, before, solver->gains);
            indices_add(solver->fetched, index);
        } else {
            play_undo(&solver->play, before);
        }
    }
    work_spend(&solver->story->budget, solver->pending->len * LINK_WORK);
    solver->pending->len = kept;
    return solver->fetched->len > fetched;
}

static void retry(const Sweep *sweep)
{
    Solver *solver = sweep->solver;
    GArray *retrying = solver->waiting;
    solver->waiting = solver->retrying;
    solver->retrying = retrying;
    solver->waiting->len = 0;
    for (guint i = 0; i < retrying->len; i++)
        try_link(sweep, indices_at(retrying, i));
    for (guint i = 0; i < solver->goals->len; i++)
        note_win(solver, indices_at(solver->goals, i));
    work_spend(&solver->story->budget, solver->goals->len);
}

void solver_sweep(Solver *solver, uint32_t zone, uint32_t situation, SweepEnd end,
                  Sightings *sightings)
{
    memset(solver->reached, 0, solver->zone_words * sizeof(uint64_t));
    memset(solver->home, 0, solver->zone_words * sizeof(uint64_t));
    solver->link_count = solver->queue_count = 0;
    solver->fetched->len = solver->waiting->len = solver->pending->len = solver->goals->len = 0;
    solver->won.zone = solver->stuck.zone = MP_NONE;
    work_spend(&solver->story->budget, solver->zone_words + 16);
    reach(solver, zone);
    bits_add(solver->home, zone);

    Sweep sweep = {solver, sightings, 0};
    while (!work_is_spent(&solver->story->budget)) {
        while (sweep.head < solver->queue_count)
            visit(&sweep, solver->queue[sweep.head++]);
        if (end == SWEEP_UNTIL_WINNABLE && solver->won.zone == MP_NONE)
            solver->won.zone = find_known_win(solver, situation);
        if ((end != SWEEP_ALL && solver->won.zone != MP_NONE) || !fetch_gains(&sweep))
            break;
        retry(&sweep);
    }
    for (size_t i = 0; sightings && i < solver->zone_words; i++)
        sightings->zones[i] |= solver->reached[i];
}
