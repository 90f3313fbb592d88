/* Plays a plan, asking of each cell that it enters whether an unplaced walker could be shuffled
 * off. */
#include "footprint.h"

#include "jam.h"

struct Footprint {
    const Crowd *crowd;
    JamFinder *jams;
    const Joint *state;
    GArray *needed; /* The result: nobody may be shuffled onto these. */
    Matching *placed;
    GArray *closed;   /* uint32_t: where an actor has been, so that it is empty and must stay so. */
    uint32_t *passed; /* By cell: `pass` for those. */
    uint32_t pass;
    uint64_t work;
};

Footprint *footprint_new(WalkerGroups *groups)
{
    const Crowd *crowd = groups->crowd;
    Footprint *footprint = g_new(Footprint, 1);
    *footprint = (Footprint){.crowd = crowd,
                             .jams = jam_finder_new(groups),
                             .closed = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                             .passed = g_new0(uint32_t, crowd->map->cell_count)};
    return footprint;
}

void footprint_free(Footprint *footprint)
{
    jam_finder_free(footprint->jams);
    g_array_unref(footprint->closed);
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

static void close_cell(Footprint *footprint, uint32_t cell)
{
    if (footprint->passed[cell] != footprint->pass)
        g_array_append_val(footprint->closed, cell);
    footprint->passed[cell] = footprint->pass;
}

static void enter(Footprint *footprint, uint32_t cell, uint32_t player)
{
    JamScene scene = {footprint->placed, player, footprint->closed, footprint->passed,
                      footprint->pass};
    /* An unplaced walker may have been under an actor from the start. */
    bool doubtful = footprint->passed[cell] == footprint->pass
                        ? footprint->crowd->shared[cell]
                        : jam_could_hold(footprint->jams, &scene, cell, &footprint->work);
    if (doubtful && !is_needed(footprint, cell))
        g_array_append_val(footprint->needed, cell);
    close_cell(footprint, cell);
}

static void play(Footprint *footprint, const GArray *plan)
{
    const Graph *graph = footprint->crowd->graph;
    const Joint *state = footprint->state;
    footprint->pass++;
    g_array_set_size(footprint->closed, 0);
    uint32_t player = graph_cell(graph, state->vertex);
    close_cell(footprint, player);
    for (uint32_t i = 0; i < state->count; i++)
        close_cell(footprint, state->cells[i]);
    for (guint i = 0; i < footprint->needed->len; i++)
        close_cell(footprint, g_array_index(footprint->needed, uint32_t, i));

    for (guint i = 0; i < plan->len; i++) {
        const JointMove *step = &g_array_index(plan, JointMove, i);
        if (step->group != MP_NONE) {
            enter(footprint, mp_cell_ahead(graph->map, step->from, (MpDir)step->way), player);
            continue;
        }
        MpMove move = graph_move(graph, graph_arc(graph, step->from, step->way));
        for (uint32_t j = 0; j < move.needs_free; j++)
            enter(footprint, mp_move_cell(graph->map, &move, j), player);
        player = mp_node_cell(move.to);
        close_cell(footprint, player);
    }
}

uint64_t footprint_find(Footprint *footprint, const Joint *state, Matching *placed,
                        const GArray *plan, GArray *cells)
{
    footprint->state = state;
    footprint->placed = placed;
    footprint->needed = cells;
    footprint->work = 0;
    /* A cell found to be needed is closed to the shuffles before it too, so play again. */
    guint known;
    do {
        known = cells->len;
        play(footprint, plan);
    } while (cells->len > known && footprint->closed->len > state->count + 2);
    return footprint->work;
}
