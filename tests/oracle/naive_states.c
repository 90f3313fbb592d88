/* Soft-locks by brute force: list every joint state that can be reached, with every move between
 * them, and then spread along those moves where each came from and how each can leave. */
#include "naive.h"

typedef struct Edge {
    int from, earlier; /* `earlier` is the previous edge into the same state, from 1. */
} Edge;

typedef struct Visit {
    StateFacts facts;
    int last_edge; /* From 1. */
} Visit;

struct StateSpace {
    const Scene *scene;
    bool traps[MAX_NODES];
    int ports[MAX_CELLS];
    /* A state's number has a digit for the player's node and for each walker's cell. */
    int digits[1 + MAX_WALKERS][MAX_NODES], bases[1 + MAX_WALKERS];
    int *positions; /* By number: its place in `visits`, from 1. */
    GArray *visits, *edges;
};

static int number_marks(const bool *marks, int count, int *digits)
{
    int base = 0;
    for (int i = 0; i < count; i++)
        if (marks[i])
            digits[i] = base++;
    return base;
}

static int number_walker_cells(const Scene *scene, int walker, int *digits)
{
    if (scene->npcs[walker].movement == PATROL) /* Its digit is its step. */
        return naive_steps_made(scene, walker) + 1;
    bool territory[MAX_CELLS] = {0};
    naive_roam(scene, walker, scene->npcs[walker].home, 0, NONE, territory);
    return number_marks(territory, MAX_CELLS, digits);
}

double naive_state_bound(const Scene *scene)
{
    int digits[MAX_CELLS];
    double bound = 0;
    for (int cell = 0; cell < MAX_CELLS; cell++)
        bound += scene->squares[cell].layer == 5 ? 3 : scene->squares[cell].layer != 0;
    for (int walker = 0; walker < scene->walker_count; walker++)
        bound *= number_walker_cells(scene, walker, digits);
    return bound;
}

static int *position_of(const StateSpace *space, const State *state)
{
    size_t number = space->digits[0][state->player];
    for (int i = 0; i < space->scene->walker_count; i++)
        number = number * space->bases[i + 1] + space->digits[i + 1][state->walkers[i]] +
                 state->steps[i];
    return &space->positions[number];
}

static Visit *visit_at(const StateSpace *space, int position)
{
    return &g_array_index(space->visits, Visit, position - 1);
}

static Visit *visit(StateSpace *space, const State *state)
{
    int *position = position_of(space, state);
    if (!*position) {
        Visit first = {.facts.state = *state};
        g_array_append_val(space->visits, first);
        *position = (int)space->visits->len;
    }
    return visit_at(space, *position);
}

static bool has_walker(const Scene *scene, const State *state, int cell)
{
    for (int i = 0; i < scene->walker_count; i++)
        if (state->walkers[i] == cell)
            return true;
    return false;
}

bool state_space_enter(const StateSpace *space, int cell, State *state)
{
    const Scene *scene = space->scene;
    *state = (State){.player = naive_node(scene, cell)};
    for (int i = 0; i < scene->walker_count; i++)
        state->walkers[i] = scene->npcs[i].home;
    return naive_is_entry(scene, cell); /* Even on top of a walker, as an engine would put it. */
}

typedef enum Outcome {
    REFUSED,
    MOVED,
    LEFT_THE_MAP
} Outcome;

static Outcome try_move(const Scene *scene, State *state, int actor, int press)
{
    if (actor != NONE) {
        int cell = state->walkers[actor], step = state->steps[actor];
        if (!naive_walk(scene, actor, press, CELL(state->player), &cell, &step) ||
            has_walker(scene, state, cell))
            return REFUSED;
        state->walkers[actor] = cell;
        state->steps[actor] = step;
        return MOVED;
    }
    if (naive_crossing(scene, state->player, press) != NONE)
        return LEFT_THE_MAP;
    Move move = naive_move(scene, state->player, press);
    for (int i = 0; i < move.length; i++) {
        if (!has_walker(scene, state, move.path[i]))
            continue;
        if (i > 0) /* It ends a slide. */
            state->player = naive_node(scene, move.path[i - 1]);
        return i > 0 ? MOVED : REFUSED;
    }
    if (move.to == NONE)
        return REFUSED;
    state->player = move.to;
    return move.leaves ? LEFT_THE_MAP : MOVED;
}

bool state_space_move(const StateSpace *space, State *state, int actor, int move)
{
    return try_move(space->scene, state, actor, move) == MOVED;
}

static void explore(StateSpace *space, int position)
{
    for (int actor = NONE; actor < space->scene->walker_count; actor++) {
        for (int move = 0; move < (actor == NONE ? MOVES : DIRS); move++) {
            State state = visit_at(space, position)->facts.state;
            Outcome outcome = try_move(space->scene, &state, actor, move);
            if (outcome == LEFT_THE_MAP)
                visit_at(space, position)->facts.ways_out |= (guint64)1
                                                             << space->ports[CELL(state.player)];
            if (outcome != MOVED)
                continue;
            Visit *next = visit(space, &state);
            Edge edge = {position, next->last_edge};
            g_array_append_val(space->edges, edge);
            next->last_edge = (int)space->edges->len;
        }
    }
}

static bool spread_into(StateSpace *space, Visit *to)
{
    bool changed = false;
    for (int at = to->last_edge; at;) {
        Edge edge = g_array_index(space->edges, Edge, at - 1);
        StateFacts *from = &visit_at(space, edge.from)->facts;
        changed |= (from->origins & ~to->facts.origins) || (to->facts.ways_out & ~from->ways_out);
        to->facts.origins |= from->origins;
        from->ways_out |= to->facts.ways_out;
        at = edge.earlier;
    }
    return changed;
}

static void spread_facts(StateSpace *space)
{
    int count = (int)space->visits->len;
    for (bool changed = true; changed;) {
        changed = false;
        for (int position = 1; position <= count; position++) {
            changed |= spread_into(space, visit_at(space, position));
            changed |= spread_into(space, visit_at(space, count + 1 - position));
        }
    }
}

int naive_port(const Scene *scene, int cell)
{
    int number = 0;
    for (int other = 0; other < cell; other++) {
        const Square *square = &scene->squares[other];
        bool border =
            scene->neighbour && X(other) == (scene->neighbour_side == LEFT ? 0 : scene->width - 1);
        number += square->layer && (border || square->start || square->landing || square->trigger ||
                                    square->layer >= 16);
    }
    g_assert(number < 64);
    return number;
}

const StateFacts *state_space_at(const StateSpace *space, size_t index)
{
    return &visit_at(space, (int)index + 1)->facts;
}

const StateFacts *state_space_find(const StateSpace *space, const State *state)
{
    int position = *position_of(space, state);
    return position ? &visit_at(space, position)->facts : NULL;
}

StateSpace *state_space_new(const Scene *scene)
{
    StateSpace *space = g_new0(StateSpace, 1);
    space->scene = scene;
    naive_traps(scene, space->traps);
    bool reached[MAX_NODES];
    for (int node = 0; node < MAX_NODES; node++) {
        int layer = scene->squares[CELL(node)].layer;
        reached[node] = layer == 5 ? LEVEL(node) > 0 : layer && LEVEL(node) == (layer & 3);
    }
    space->bases[0] = number_marks(reached, MAX_NODES, space->digits[0]);
    for (int i = 0; i < scene->walker_count; i++)
        space->bases[i + 1] = number_walker_cells(scene, i, space->digits[i + 1]);
    space->positions = g_new0(int, (size_t)naive_state_bound(scene));
    space->visits = g_array_new(FALSE, FALSE, sizeof(Visit));
    space->edges = g_array_new(FALSE, FALSE, sizeof(Edge));

    for (int cell = 0; cell < MAX_CELLS; cell++) {
        State state;
        space->ports[cell] = naive_port(scene, cell);
        if (state_space_enter(space, cell, &state))
            visit(space, &state)->facts.origins |= (guint64)1 << space->ports[cell];
    }
    for (int position = 1; position <= (int)space->visits->len; position++)
        explore(space, position);
    spread_facts(space);
    return space;
}

void state_space_free(StateSpace *space)
{
    g_free(space->positions);
    g_array_unref(space->visits);
    g_array_unref(space->edges);
    g_free(space);
}

size_t state_space_size(const StateSpace *space)
{
    return space->visits->len;
}

bool state_space_is_locked(const StateSpace *space, const State *state)
{
    int position = *position_of(space, state);
    return position && !space->traps[state->player] && !visit_at(space, position)->facts.ways_out;
}

bool state_space_has_lock(const StateSpace *space)
{
    for (int position = 1; position <= (int)space->visits->len; position++)
        if (state_space_is_locked(space, &visit_at(space, position)->facts.state))
            return naive_has_way_out(space->scene);
    return false;
}
