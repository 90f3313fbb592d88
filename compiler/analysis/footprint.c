/* Plays a plan, asking before each cell is entered whether a stranger on it could be shuffled off.
 */
#include "footprint.h"

/* Each array holds the number of the last pass or flood that marked an item. */
struct Footprint {
    const Crowd *crowd;
    const Joint *state;
    GArray *needed;    /* The result: nobody may be shuffled onto these. */
    uint32_t *passed;  /* By cell: an actor has been here, so it is empty and must stay so. */
    uint32_t *flooded; /* By cell. */
    uint32_t *counted; /* By troupe. */
    uint32_t *queue;
    uint32_t pass, flood;
    uint64_t work;
};

Footprint *footprint_new(const Crowd *crowd)
{
    uint32_t cells = crowd->map->cell_count;
    Footprint *footprint = g_new(Footprint, 1);
    *footprint = (Footprint){.crowd = crowd,
                             .passed = g_new0(uint32_t, cells),
                             .flooded = g_new0(uint32_t, cells),
                             .counted = g_new0(uint32_t, crowd->troupes->len),
                             .queue = g_new(uint32_t, cells)};
    return footprint;
}

void footprint_free(Footprint *footprint)
{
    g_free(footprint->passed);
    g_free(footprint->flooded);
    g_free(footprint->counted);
    g_free(footprint->queue);
    g_free(footprint);
}

static uint32_t strangers_in(const Footprint *footprint, uint32_t troupe)
{
    return crowd_troupe(footprint->crowd, troupe)->members->len -
           joint_count_of(footprint->state, troupe);
}

/* How many strangers could be on `cell` that this flood has not counted yet. */
static uint32_t count_strangers(Footprint *footprint, uint32_t cell)
{
    const Crowd *crowd = footprint->crowd;
    uint32_t count = 0;
    for (uint32_t i = crowd->first_guest[cell]; i < crowd->first_guest[cell + 1]; i++) {
        uint32_t troupe = crowd->guests[i];
        count +=
            footprint->counted[troupe] == footprint->flood ? 0 : strangers_in(footprint, troupe);
        footprint->counted[troupe] = footprint->flood;
    }
    return count;
}

/* The moves that any stranger on `cell` has, whoever it is. */
static unsigned common_moves(const Footprint *footprint, uint32_t cell, uint32_t player)
{
    const Crowd *crowd = footprint->crowd;
    unsigned moves = crowd->shared[cell] ? 0 : MP_MASK_MOVES; /* One of two may stay behind. */
    for (uint32_t i = crowd->first_guest[cell]; i < crowd->first_guest[cell + 1]; i++)
        if (strangers_in(footprint, crowd->guests[i]))
            moves &= mp_walker_moves(crowd->map, crowd_troupe(crowd, crowd->guests[i])->rules, cell,
                                     player);
    return moves;
}

static bool can_be_emptied(Footprint *footprint, uint32_t start, uint32_t player)
{
    uint32_t flood = ++footprint->flood, size = 0;
    uint32_t strangers = count_strangers(footprint, start);
    footprint->queue[size++] = start;
    footprint->flooded[start] = flood;
    for (uint32_t head = 0; head < size && size <= strangers; head++) {
        uint32_t cell = footprint->queue[head];
        unsigned moves = common_moves(footprint, cell, player);
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            uint32_t next = mp_cell_ahead(footprint->crowd->map, cell, dir);
            if (!(moves >> dir & 1) || footprint->flooded[next] == flood ||
                footprint->passed[next] == footprint->pass)
                continue;
            footprint->flooded[next] = flood;
            footprint->queue[size++] = next;
            strangers += count_strangers(footprint, next);
        }
    }
    footprint->work += size;
    return size > strangers;
}

static bool is_needed(const Footprint *footprint, uint32_t cell)
{
    for (guint i = 0; i < footprint->needed->len; i++)
        if (g_array_index(footprint->needed, uint32_t, i) == cell)
            return true;
    return false;
}

static void enter(Footprint *footprint, uint32_t cell, uint32_t player)
{
    /* A stranger may have been under an actor from the start. */
    bool doubtful = footprint->passed[cell] == footprint->pass
                        ? footprint->crowd->shared[cell]
                        : !can_be_emptied(footprint, cell, player);
    if (doubtful && !is_needed(footprint, cell))
        g_array_append_val(footprint->needed, cell);
    footprint->passed[cell] = footprint->pass;
}

static void play(Footprint *footprint, const GArray *plan)
{
    const Graph *graph = footprint->crowd->graph;
    const Joint *state = footprint->state;
    uint32_t pass = ++footprint->pass, player = graph_cell(graph, state->vertex);
    footprint->passed[player] = pass;
    for (uint32_t i = 0; i < state->count; i++)
        footprint->passed[state->cells[i]] = pass;
    for (guint i = 0; i < footprint->needed->len; i++)
        footprint->passed[g_array_index(footprint->needed, uint32_t, i)] = pass;

    for (guint i = 0; i < plan->len; i++) {
        const JointMove *step = &g_array_index(plan, JointMove, i);
        if (step->troupe != MP_NONE) {
            enter(footprint, mp_cell_ahead(graph->map, step->from, (MpDir)step->way), player);
            continue;
        }
        MpMove move = graph_move(graph, step->from, &graph->arcs[step->way]);
        for (uint32_t j = 0; j < move.needs_free; j++)
            enter(footprint, mp_move_cell(graph->map, &move, j), player);
        player = mp_node_cell(move.to);
        footprint->passed[player] = pass;
    }
}

uint64_t footprint_find(Footprint *footprint, const Joint *state, const GArray *plan, GArray *cells)
{
    footprint->state = state;
    footprint->needed = cells;
    footprint->work = 0;
    /* A cell found to be needed is closed to the shuffles before it too, so play again. */
    guint known;
    do {
        known = cells->len;
        play(footprint, plan);
    } while (cells->len > known);
    return footprint->work;
}
