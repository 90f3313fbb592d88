/* Soft-locks by brute force: list every joint state that can be reached, with every move between
 * them, and then strike off those from which some moves lead out. */
#include "naive.h"

typedef struct Edge {
    int from, earlier; /* `earlier` is the previous edge into the same state, from 1. */
} Edge;

typedef struct Visit {
    State state;
    int last_edge; /* From 1. */
    bool escapes;
} Visit;

struct StateSpace {
    const Scene *scene;
    bool traps[MAX_NODES];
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
    bool territory[MAX_CELLS] = {0};
    naive_roam(scene, walker, scene->npcs[walker].home, NONE, territory);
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
        number = number * space->bases[i + 1] + space->digits[i + 1][state->walkers[i]];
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
        Visit first = {.state = *state};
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
        int cell = press == LINK ? NONE
                                 : naive_walker_move(scene, actor, state->walkers[actor], press,
                                                     CELL(state->player));
        if (cell == NONE || has_walker(scene, state, cell))
            return REFUSED;
        state->walkers[actor] = cell;
        return MOVED;
    }
    Move move = naive_move(scene, state->player, press);
    for (int i = 0; i < move.length; i++)
        if (has_walker(scene, state, move.path[i]))
            return REFUSED;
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
        for (int move = 0; move < MOVES; move++) {
            State state = visit_at(space, position)->state;
            Outcome outcome = try_move(space->scene, &state, actor, move);
            visit_at(space, position)->escapes |= outcome == LEFT_THE_MAP;
            if (outcome != MOVED)
                continue;
            Visit *next = visit(space, &state);
            Edge edge = {position, next->last_edge};
            g_array_append_val(space->edges, edge);
            next->last_edge = (int)space->edges->len;
        }
    }
}

static void spread_escapes(StateSpace *space)
{
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(int));
    for (int position = 1; position <= (int)space->visits->len; position++)
        if (visit_at(space, position)->escapes)
            g_array_append_val(queue, position);
    for (guint i = 0; i < queue->len; i++) {
        for (int at = visit_at(space, g_array_index(queue, int, i))->last_edge; at;) {
            Edge edge = g_array_index(space->edges, Edge, at - 1);
            if (!visit_at(space, edge.from)->escapes)
                g_array_append_val(queue, edge.from);
            visit_at(space, edge.from)->escapes = true;
            at = edge.earlier;
        }
    }
}

StateSpace *state_space_new(const Scene *scene)
{
    StateSpace *space = g_new0(StateSpace, 1);
    space->scene = scene;
    naive_traps(scene, space->traps);
    bool reached[MAX_NODES];
    naive_reach(scene, reached);
    space->bases[0] = number_marks(reached, MAX_NODES, space->digits[0]);
    for (int i = 0; i < scene->walker_count; i++)
        space->bases[i + 1] = number_walker_cells(scene, i, space->digits[i + 1]);
    space->positions = g_new0(int, (size_t)naive_state_bound(scene));
    space->visits = g_array_new(FALSE, FALSE, sizeof(Visit));
    space->edges = g_array_new(FALSE, FALSE, sizeof(Edge));

    for (int cell = 0; cell < MAX_CELLS; cell++) {
        State state;
        if (state_space_enter(space, cell, &state))
            visit(space, &state);
    }
    for (int position = 1; position <= (int)space->visits->len; position++)
        explore(space, position);
    spread_escapes(space);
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
    return position && !space->traps[state->player] && !visit_at(space, position)->escapes;
}

bool state_space_has_lock(const StateSpace *space)
{
    for (int position = 1; position <= (int)space->visits->len; position++)
        if (state_space_is_locked(space, &visit_at(space, position)->state))
            return naive_has_way_out(space->scene);
    return false;
}
