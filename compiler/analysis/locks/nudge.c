/* Searches outwards from the player for a place from which a walker's step is on the screen. */
#include "nudge.h"

#include <string.h>

enum {
    MOST_VISITS = 400,
    VISITS_PER_STATE = 4
};

typedef struct Visit {
    uint32_t vertex;
    uint32_t parent; /* An earlier visit. The first is its own. */
} Visit;

struct NudgeFinder {
    const WalkerGroups *groups;
    JointSearch *search;
    const uint32_t *exits;
    uint32_t *met; /* By vertex: the last `round` that did. */
    uint32_t round;
    uint32_t origin;      /* The vertex that `remoteness` is for, or MP_NONE. */
    uint32_t *remoteness; /* By cell. */
    Visit visits[MOST_VISITS];
};

NudgeFinder *nudge_finder_new(const WalkerGroups *groups, JointSearch *search,
                              const uint32_t *exits)
{
    NudgeFinder *finder = g_new(NudgeFinder, 1);
    *finder = (NudgeFinder){groups,
                            search,
                            exits,
                            .met = g_new0(uint32_t, groups->crowd->graph->limit),
                            .origin = MP_NONE,
                            .remoteness = g_new(uint32_t, groups->crowd->map->cell_count)};
    return finder;
}

void nudge_finder_free(NudgeFinder *finder)
{
    g_free(finder->met);
    g_free(finder->remoteness);
    g_free(finder);
}

/* Sets each cell's remoteness to `base` plus its steps from the origin, by the vertices that are at
 * least `least` from a way out. */
static void measure_within(NudgeFinder *finder, uint32_t least, uint32_t base)
{
    const Graph *graph = finder->groups->crowd->graph;
    g_autofree uint32_t *queue = g_new(uint32_t, graph->count);
    uint32_t tail = 0;
    finder->met[queue[tail++] = finder->origin] = ++finder->round;
    finder->remoteness[graph_cell(graph, finder->origin)] = base;
    for (uint32_t head = 0; head < tail; head++) {
        for (Arcs out = graph_arcs_from(graph, queue[head]); arcs_next(&out);) {
            if (!out.arc.plain || finder->met[out.arc.to] == finder->round ||
                finder->exits[out.arc.to] < least)
                continue;
            finder->met[queue[tail++] = out.arc.to] = finder->round;
            finder->remoteness[graph_cell(graph, out.arc.to)] =
                finder->remoteness[graph_cell(graph, out.arc.from)] + 1;
        }
    }
    joint_search_charge(finder->search, tail / VISITS_PER_STATE);
}

/* Any measure would be sound, if it is always the same for one vertex. This one follows the long
 * way round to its end, so that walkers do not come to rest halfway along a ring of corridors. */
static void measure_remoteness(NudgeFinder *finder, uint32_t origin)
{
    const Crowd *crowd = finder->groups->crowd;
    finder->origin = origin;
    memset(finder->remoteness, 0, crowd->map->cell_count * sizeof *finder->remoteness);
    measure_within(finder, 0, crowd->graph->count);
    measure_within(finder, finder->exits[origin], 0);
}

static bool can_step_back(const Graph *graph, Arc step)
{
    for (Arcs back = graph_arcs_from(graph, step.to); arcs_next(&back);)
        if (back.arc.plain && back.arc.to == step.from)
            return true;
    return false;
}

static bool is_on_the_way(const NudgeFinder *finder, uint32_t visit, uint32_t cell)
{
    for (; visit > 0; visit = finder->visits[visit].parent)
        if (graph_cell(finder->groups->crowd->graph, finder->visits[visit].vertex) == cell)
            return true;
    return false;
}

/* The cell that a walker can step away onto while the player is at `visit`; or MP_NONE. */
static uint32_t find_step(const NudgeFinder *finder, const Joint *state, uint32_t visit)
{
    const Crowd *crowd = finder->groups->crowd;
    uint32_t player = graph_cell(crowd->graph, finder->visits[visit].vertex);
    for (uint32_t i = 0; i < state->count; i++) {
        uint32_t cell = state->cells[i];
        unsigned moves = groups_at(finder->groups, state->groups[i])->first->patrol
                             ? 0
                             : groups_sure_moves(finder->groups, state->groups[i], cell, player);
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            uint32_t next = mp_cell_ahead(crowd->map, cell, dir);
            if ((moves >> dir & 1) && !joint_has_walker_on(state, next) &&
                finder->remoteness[next] > finder->remoteness[cell] &&
                !is_on_the_way(finder, visit, next))
                return next;
        }
    }
    return MP_NONE;
}

bool nudge_find(NudgeFinder *finder, const Joint *state, GArray *cells)
{
    const Crowd *crowd = finder->groups->crowd;
    const Graph *graph = crowd->graph;
    if (finder->origin != state->vertex)
        measure_remoteness(finder, state->vertex);
    /* A walker that may be under the player would bar the way back. */
    uint32_t room = crowd->shared[graph_cell(graph, state->vertex)] ? 1 : MOST_VISITS;
    uint32_t head = 0, count = 1, next;
    finder->visits[0] = (Visit){state->vertex, 0};
    finder->met[state->vertex] = ++finder->round;
    for (; head < count && (next = find_step(finder, state, head)) == MP_NONE; head++) {
        for (Arcs out = graph_arcs_from(graph, finder->visits[head].vertex); arcs_next(&out);) {
            if (count == room || !out.arc.plain || finder->met[out.arc.to] == finder->round ||
                joint_has_walker_on(state, graph_cell(graph, out.arc.to)) ||
                !can_step_back(graph, out.arc))
                continue;
            finder->met[out.arc.to] = finder->round;
            finder->visits[count++] = (Visit){out.arc.to, head};
        }
    }
    joint_search_charge(finder->search, 1 + count / VISITS_PER_STATE);
    if (head == count)
        return false;
    g_array_append_val(cells, next);
    for (; head > 0; head = finder->visits[head].parent)
        g_array_prepend_vals(cells, &(uint32_t){graph_cell(graph, finder->visits[head].vertex)}, 1);
    return true;
}
