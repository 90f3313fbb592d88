/* Plays a plan, asking of each cell that it enters whether an unplaced walker could be shuffled
 * off. */
#include "footprint.h"

#include "jam.h"

struct Footprint {
    const Crowd *crowd;
    JamFinder *jams;
    const Joint *state;
    GArray *needed; /* The result: nobody may be shuffled onto these. */
    uint32_t
        *passed; /* By cell: `pass` if an actor has been here, so it is empty and must stay so. */
    uint32_t pass;
    uint64_t work;
};

Footprint *footprint_new(const Crowd *crowd)
{
    Footprint *footprint = g_new(Footprint, 1);
    *footprint = (Footprint){.crowd = crowd,
                             .jams = jam_finder_new(crowd),
                             .passed = g_new0(uint32_t, crowd->map->cell_count)};
    return footprint;
}

void footprint_free(Footprint *footprint)
{
    jam_finder_free(footprint->jams);
    g_free(footprint->passed);
    g_free(footprint);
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
    JamScene scene = {footprint->state, player, footprint->passed, footprint->pass};
    /* An unplaced walker may have been under an actor from the start. */
    bool doubtful = footprint->passed[cell] == footprint->pass
                        ? footprint->crowd->shared[cell]
                        : jam_could_hold(footprint->jams, &scene, cell, &footprint->work);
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
        if (step->walker_class != MP_NONE) {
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
