/* Follows a search's path again, link by link, and walks to each link by a shortest way through the
 * zones, and within each by a shortest walk. */
#include "moves.h"

/* A link to take, and the gain that it is taken for. */
typedef struct Errand {
    Link link;
    bool needed; /* It leads to the next state, and is not only for a gain. */
} Errand;

/* How a breadth-first search got to a place or zone. */
typedef struct Trail {
    uint32_t mark;
    uint32_t from, by;
} Trail;

typedef struct Router {
    Solver *solver;
    Zones *zones;
    Moves *moves;
    uint32_t place;
    Trail *by_place, *by_zone;
    uint32_t mark;
    GArray *queue;
} Router;

Moves *moves_new(uint32_t start)
{
    Moves *moves = g_new(Moves, 1);
    *moves = (Moves){start, g_array_new(FALSE, FALSE, sizeof(Press))};
    return moves;
}

void moves_free(Moves *moves)
{
    g_array_unref(moves->presses);
    g_free(moves);
}

guint moves_replay(const Moves *moves, guint count, const Zones *zones, Play *play)
{
    play_undo(play, (PlayMark){0});
    play_arrive(play, zones->places[moves->start].at);
    guint made = 0;
    for (; made < count && !play_is_won(play); made++)
        if (!play_move(play, g_array_index(moves->presses, Press, made)))
            g_error("move %u of a path that the progress search found is refused", made + 1);
    return made;
}

static void begin_trails(Router *router, Trail *trails, uint32_t start)
{
    trails[start].mark = ++router->mark;
    g_array_set_size(router->queue, 0);
    indices_add(router->queue, start);
}

static void extend_trail(Router *router, Trail *trails, uint32_t to, uint32_t from, uint32_t by)
{
    if (trails[to].mark == router->mark)
        return;
    trails[to] = (Trail){router->mark, from, by};
    indices_add(router->queue, to);
}

/* Within the present zone; or within a region, unless that is MP_NONE. */
static void walk_to(Router *router, uint32_t target, uint32_t region)
{
    const Zones *zones = router->zones;
    Trail *trails = router->by_place;
    begin_trails(router, trails, router->place);
    for (guint head = 0; trails[target].mark != router->mark; head++) {
        g_assert(head < router->queue->len);
        uint32_t place = indices_at(router->queue, head);
        for (uint32_t i = zones->places[place].first_way; i < zones->places[place + 1].first_way;
             i++) {
            const Way *way = &zones->ways[i];
            if (zones->details[way->detail].plain &&
                (region == MP_NONE ? zones->places[way->to].zone == zones->places[place].zone
                                   : puzzles_region_has(router->solver->puzzles, region, way->to)))
                extend_trail(router, trails, way->to, place, i);
        }
    }
    GArray *presses = router->moves->presses;
    guint first = presses->len;
    for (uint32_t place = target; place != router->place; place = trails[place].from)
        g_array_insert_val(presses, first, zones->ways[trails[place].by].press);
    router->place = target;
}

/* Plays a map with boulders from where the player arrived, to a region or else to an outcome. */
static void cross_puzzle(Router *router, uint32_t zone, uint32_t region, uint32_t outcome)
{
    Solver *solver = router->solver;
    Play *play = &solver->play;
    g_autoptr(GArray) path =
        puzzles_path(solver->puzzles, solver_puzzle(solver, zone)->region, region, outcome);
    PlayMark before = play_mark(play);
    play_arrive(play, router->zones->places[router->place].at);
    for (guint i = 0; i < path->len; i++) {
        PuzzleMove move = g_array_index(path, PuzzleMove, i);
        walk_to(router, move.place, move.region);
        g_array_append_val(router->moves->presses, move.press);
        play->at = router->zones->places[move.place].at;
        play_move(play, move.press);
        router->place = zones_place(router->zones, play->at);
    }
    play_undo(play, before);
}

static LinkResult take_link(Router *router, Link link)
{
    const Zones *zones = router->zones;
    if (zones->zones[link.from].has_puzzle) {
        cross_puzzle(router, link.from, MP_NONE, link.index);
    } else {
        const ZoneExit *exit = &zones->exits[link.index];
        walk_to(router, exit->place, MP_NONE);
        g_array_append_val(router->moves->presses, zones->ways[exit->way].press);
    }
    LinkResult result = solver_take(router->solver, link, &router->place);
    g_assert(result != LINK_SHUT);
    return result;
}

static LinkResult test_link(Solver *solver, Link link, uint32_t *zone)
{
    PlayMark before = play_mark(&solver->play);
    uint32_t place;
    LinkResult result = solver_take(solver, link, &place);
    play_undo(&solver->play, before);
    *zone = result == LINK_SHUT ? MP_NONE : solver->zones->places[place].zone;
    return result;
}

static void look_from(Router *router, uint32_t zone)
{
    const Zone *own = &router->zones->zones[zone];
    const GArray *outcomes = own->has_puzzle ? solver_puzzle(router->solver, zone)->outcomes : NULL;
    for (uint32_t i = 0; i < (outcomes ? outcomes->len : own->exits.count); i++) {
        Link link = {zone, outcomes ? indices_at(outcomes, i) : own->exits.first + i};
        uint32_t to;
        LinkResult result = test_link(router->solver, link, &to);
        if (result == LINK_QUIET || result == LINK_GAINS)
            extend_trail(router, router->by_zone, to, zone, link.index);
    }
}

static uint32_t present_zone(const Router *router)
{
    return router->zones->places[router->place].zone;
}

/* A gain on the way can change what later links do, so the way is then planned anew. */
static void travel_to(Router *router, uint32_t target)
{
    Trail *trails = router->by_zone;
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    while (present_zone(router) != target) {
        begin_trails(router, trails, present_zone(router));
        for (guint head = 0; trails[target].mark != router->mark; head++) {
            g_assert(head < router->queue->len);
            if (head == 0 || !solver_is_won(router->solver, indices_at(router->queue, head)))
                look_from(router, indices_at(router->queue, head));
        }
        g_array_set_size(links, 0);
        for (uint32_t zone = target; zone != present_zone(router); zone = trails[zone].from)
            g_array_append_vals(links, &(Link){trails[zone].from, trails[zone].by}, 1);
        for (guint i = links->len; i-- > 0;)
            if (take_link(router, g_array_index(links, Link, i)) == LINK_GAINS)
                break;
    }
}

static GArray *list_errands(const Search *search, SearchSpot spot, uint32_t *root)
{
    Solver *solver = search->solver;
    GArray *errands = g_array_new(FALSE, FALSE, sizeof(Errand));
    bool to_win = spot.state == search->won.state && spot.spot.zone == search->won.spot.zone;
    for (uint32_t index = spot.state; index != MP_NONE;) {
        const SearchState *state = search_state(search, index);
        search_load(search, index);
        solver_sweep(solver, state->zone, state->situation,
                     to_win && index == spot.state ? SWEEP_UNTIL_WON : SWEEP_ALL, NULL);
        for (guint i = solver->fetched->len; i-- > 0;)
            g_array_append_vals(
                errands, &(Errand){solver->links[indices_at(solver->fetched, i)].link, false}, 1);
        if (state->parent != MP_NONE)
            g_array_append_vals(errands, &(Errand){state->link, true}, 1);
        *root = index;
        index = state->parent;
    }
    return errands;
}

static uint32_t start_in(const Zones *zones, uint32_t zone)
{
    guint i = 0;
    while (zones->places[indices_at(zones->starts, i)].zone != zone)
        i++;
    return indices_at(zones->starts, i);
}

Moves *moves_to(const Search *search, SearchSpot spot)
{
    Solver *solver = search->solver;
    Zones *zones = solver->zones;
    /* This only repeats what the budget has already allowed. */
    WorkBudget budget = solver->story->budget;
    solver->story->budget.left = INT64_MAX;

    uint32_t root = 0;
    g_autoptr(GArray) errands = list_errands(search, spot, &root); /* The last first. */
    uint32_t start = start_in(zones, search_state(search, root)->zone);
    g_autofree Trail *by_place = g_new0(Trail, zones->place_count);
    g_autofree Trail *by_zone = g_new0(Trail, zones->count);
    g_autoptr(GArray) queue = indices_new();
    Router router = {solver, zones, moves_new(start), start, by_place, by_zone, 0, queue};
    search_load(search, root);
    for (guint i = errands->len; i-- > 0;) {
        Errand errand = g_array_index(errands, Errand, i);
        uint32_t to;
        if (errand.needed || test_link(solver, errand.link, &to) == LINK_GAINS) {
            travel_to(&router, errand.link.from);
            take_link(&router, errand.link);
        }
    }
    travel_to(&router, spot.spot.zone);
    if (spot.spot.region != MP_NONE)
        cross_puzzle(&router, spot.spot.zone, spot.spot.region, MP_NONE);
    solver->story->budget = budget;
    return router.moves;
}
