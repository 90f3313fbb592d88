/* Traps and pins, by a fresh search of the whole map for each question. */
#include "naive.h"

enum {
    FAR = 1000000,
    SIDESTEP = 2
};

/* The fewest moves from one node. */
typedef struct Distances {
    int stand[MAX_CELLS]; /* To stand on each cell. */
    int leave[MAX_CELLS]; /* To leave the map by each transition. */
    bool crosses;         /* Some step leads over the edge. */
} Distances;

static bool crosses(const Move *move, int cell)
{
    for (int i = 0; i < move->length; i++)
        if (move->path[i] == cell)
            return true;
    return false;
}

static void measure(const Scene *scene, int from, int blocked, Distances *distances)
{
    int steps[MAX_NODES] = {0}, queue[MAX_NODES] = {from}, count = 1; /* Steps count from 1. */
    for (int cell = 0; cell < MAX_CELLS; cell++)
        distances->stand[cell] = distances->leave[cell] = FAR;
    distances->crosses = false;
    steps[from] = 1;
    for (int i = 0; i < count; i++) {
        int node = queue[i];
        distances->stand[CELL(node)] = MIN(distances->stand[CELL(node)], steps[node] - 1);
        for (int press = 0; press < MOVES; press++) {
            Move move = naive_move(scene, node, press);
            distances->crosses |= naive_crossing(scene, node, press) != NONE;
            if (move.to == NONE || crosses(&move, blocked))
                continue;
            if (move.leaves) {
                distances->leave[CELL(move.to)] = MIN(distances->leave[CELL(move.to)], steps[node]);
            } else if (!steps[move.to]) {
                steps[move.to] = steps[node] + 1;
                queue[count++] = move.to;
            }
        }
    }
}

bool naive_has_way_out(const Scene *scene)
{
    bool reached[MAX_NODES];
    naive_reach(scene, reached);
    for (int node = 0; node < MAX_NODES; node++)
        if (naive_is_transition(scene, CELL(node)) ||
            (reached[node] && naive_crossing(scene, node, scene->neighbour_side) != NONE))
            return true;
    return false;
}

/* A map with no way out is a trap only if something leads in. */
static bool can_have_traps(const Scene *scene)
{
    for (int cell = 0; cell < MAX_CELLS; cell++)
        if (naive_is_transition(scene, cell))
            return true;
    return scene->neighbour || scene->is_warped_to;
}

void naive_traps(const Scene *scene, bool traps[MAX_NODES])
{
    naive_reach(scene, traps);
    for (int node = 0; node < MAX_NODES; node++) {
        traps[node] = traps[node] && can_have_traps(scene);
        if (!traps[node])
            continue;
        Distances distances;
        measure(scene, node, NONE, &distances);
        traps[node] = !distances.crosses;
        for (int cell = 0; cell < MAX_CELLS; cell++)
            traps[node] &= distances.leave[cell] == FAR;
    }
}

/* FAR also for a cell that is no target. */
static int walk_to_target(const Scene *scene, const Distances *distances, int cell)
{
    if (naive_is_transition(scene, cell))
        return distances->stand[cell] == 0 ? 0 : distances->leave[cell];
    if (scene->squares[cell].layer == 11)
        return distances->stand[cell];
    int least = FAR;
    for (int dir = 0; scene->squares[cell].treasure && dir < DIRS; dir++) {
        int beside = scene_beside(scene, cell, dir);
        if (beside != NONE)
            least = MIN(least, distances->stand[beside]);
    }
    return least;
}

static bool is_pinned(const Scene *scene, int walker, int player, int cell, int step, bool cut_off)
{
    bool refuges[MAX_CELLS] = {0}, hindered[MAX_CELLS];
    naive_roam(scene, walker, cell, step, CELL(player), refuges);
    Distances clear, blocked;
    measure(scene, player, NONE, &clear);
    for (int target = 0; target < MAX_CELLS; target++)
        hindered[target] = walk_to_target(scene, &clear, target) < FAR;
    for (int refuge = 0; refuge < MAX_CELLS; refuge++) {
        if (!refuges[refuge])
            continue;
        measure(scene, player, refuge, &blocked);
        for (int target = 0; target < MAX_CELLS; target++)
            hindered[target] =
                hindered[target] &&
                walk_to_target(scene, &blocked, target) >
                    (cut_off ? FAR - 1 : walk_to_target(scene, &clear, target) + SIDESTEP);
    }
    for (int target = 0; target < MAX_CELLS; target++)
        if (hindered[target])
            return true;
    return false;
}

void naive_pins(const Scene *scene, int walker, bool cut_off, bool pins[MAX_CELLS])
{
    bool reached[MAX_NODES], territory[MAX_CELLS] = {0};
    naive_reach(scene, reached);
    naive_roam(scene, walker, scene->npcs[walker].home, 0, NONE, territory);
    Patrol patrol = naive_patrol(&scene->npcs[walker]);
    int last_step = naive_steps_made(scene, walker);
    for (int node = 0; node < MAX_NODES; node++) {
        for (int dir = 0; reached[node] && dir < PRESSES; dir++) {
            int cell = scene_beside(scene, CELL(node), dir);
            Move move = naive_move(scene, node, dir);
            if (move.to == NONE || CELL(move.to) != cell || !territory[cell])
                continue;
            for (int step = 0; step <= last_step && !pins[cell]; step++)
                if (scene->npcs[walker].movement != PATROL || patrol.cells[step] == cell)
                    pins[cell] = is_pinned(scene, walker, node, cell, step, cut_off);
        }
    }
}
