/* Asks the runtime about each move, so that a witness does not rest on the proof's own graphs. */
#include "joint_replay.h"

void joint_replay_init(JointReplay *replay, const Crowd *crowd)
{
    const MpMap *map = crowd->map;
    *replay = (JointReplay){.crowd = crowd,
                            .positions = g_new(uint32_t, map->walker_count),
                            .steps = g_new0(uint32_t, map->walker_count),
                            .occupants = g_new0(uint32_t, map->cell_count),
                            .moved = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    for (uint32_t i = 0; i < map->walker_count; i++) {
        bool absent = map->objects[map->walkers[i].object].flags & MP_OBJECT_REMOVABLE;
        replay->positions[i] = absent ? MP_NONE : map->walkers[i].home;
        replay->occupants[map->walkers[i].home] += absent ? 0 : 1;
    }
}

void joint_replay_clear(JointReplay *replay)
{
    g_free(replay->positions);
    g_free(replay->steps);
    g_free(replay->occupants);
    g_array_unref(replay->moved);
}

static void put_walker(const JointReplay *replay, uint32_t walker, uint32_t cell, uint32_t step)
{
    replay->occupants[replay->positions[walker]]--;
    replay->occupants[replay->positions[walker] = cell]++;
    replay->steps[walker] = step;
}

void joint_replay_send_home(const JointReplay *replay)
{
    for (guint i = 0; i < replay->moved->len; i++) {
        uint32_t walker = g_array_index(replay->moved, uint32_t, i);
        put_walker(replay, walker, crowd_home(replay->crowd, walker), 0);
    }
    g_array_set_size(replay->moved, 0);
}

bool joint_replay_identify(const JointReplay *replay, const Joint *state, uint32_t *walkers)
{
    for (uint32_t i = 0; i < state->count; i++) {
        const WalkerClass *walker_class = crowd_class(replay->crowd, state->groups[i]);
        bool twin = i > 0 && state->groups[i - 1] == state->groups[i] &&
                    state->cells[i - 1] == state->cells[i];
        walkers[i] = MP_NONE;
        for (guint j = 0; j < walker_class->members->len && walkers[i] == MP_NONE; j++) {
            uint32_t member = class_member(walker_class, j);
            if (replay->positions[member] == state->cells[i] &&
                replay->steps[member] == state->steps[i] && !(twin && member <= walkers[i - 1]))
                walkers[i] = member;
        }
        if (walkers[i] == MP_NONE)
            return false;
    }
    return true;
}

uint32_t joint_replay_walker_on(const JointReplay *replay, uint32_t cell)
{
    for (uint32_t i = 0; i < replay->crowd->map->walker_count && replay->occupants[cell]; i++)
        if (replay->positions[i] == cell)
            return i;
    return MP_NONE;
}

/* Makes one move by the runtime's own rules. If it fails, `blocked` gets the cell of the walker in
 * its way, unless what it lacks is one to stop a slide. */
static bool replay_move(JointReplay *replay, const JointMove *planned, MpNode *player,
                        GArray *steps, uint32_t *blocked)
{
    const Graph *graph = replay->crowd->graph;
    const MpMap *map = graph->map;
    WitnessStep step = {MP_NONE, NULL, 0};
    uint32_t next_step = 0;
    MpMove move = {.dir = (MpDir)planned->way, .span = 1, .needs_free = 1};
    if (planned->group == MP_NONE) {
        Arc arc = graph_arc(graph, planned->from, planned->way);
        if (arc.dir == MP_NO_DIR || arc.stopped) {
            move = graph_move(graph, arc);
        } else {
            bool legal = mp_step(map, &graph->player, *player, (MpDir)arc.dir, &move);
            g_assert(legal);
        }
        g_assert(move.from == *player && !mp_move_leaves(&move));
        if (arc.stopped)
            replay->stopper = joint_replay_walker_on(replay, graph_stopper_cell(graph, arc));
        if (arc.stopped && replay->stopper == MP_NONE)
            return false;
    } else {
        Joint mover = {.count = 1, .groups = {planned->group}, .cells = {planned->from}};
        const WalkerClass *walker_class = crowd_class(replay->crowd, planned->group);
        if (walker_class->patrol) {
            mover.steps[0] = (uint16_t)replay->steps[class_member(walker_class, 0)];
            g_assert(class_step(walker_class, mover.steps[0])->dir == move.dir);
            next_step = class_step(walker_class, mover.steps[0])->next;
        }
        bool legal = joint_replay_identify(replay, &mover, &step.walker) &&
                     mp_walker_moves(map, &map->walkers[step.walker], planned->from,
                                     mp_node_cell(*player)) >>
                             move.dir &
                         1;
        g_assert(legal);
        move.from = mp_node(planned->from, 0);
        move.to = mp_node(mp_cell_ahead(map, planned->from, move.dir), 0);
    }
    for (uint32_t i = 0; i < move.needs_free; i++) {
        if (joint_replay_walker_on(replay, mp_move_cell(map, &move, i)) != MP_NONE) {
            *blocked = mp_move_cell(map, &move, i);
            return false;
        }
    }
    if (step.walker == MP_NONE) {
        *player = move.to;
    } else {
        put_walker(replay, step.walker, mp_node_cell(move.to), next_step);
        g_array_append_val(replay->moved, step.walker);
    }
    step.presses = mp_move_presses(map, &move);
    step.to = move.to;
    g_array_append_val(steps, step);
    return true;
}

uint32_t joint_replay_run(JointReplay *replay, uint32_t entry, const GArray *moves,
                          Witness *witness)
{
    MpNode player = witness->entry = graph_node(replay->crowd->graph, entry);
    g_autoptr(GArray) steps = g_array_sized_new(FALSE, FALSE, sizeof(WitnessStep), moves->len);
    joint_replay_send_home(replay);
    uint32_t blocked = replay->stopper = MP_NONE;
    for (guint i = 0; i < moves->len; i++)
        if (!replay_move(replay, &g_array_index(moves, JointMove, i), &player, steps, &blocked))
            return blocked;
    g_assert(player == graph_node(replay->crowd->graph, replay->end));
    witness->steps = g_steal_pointer(&steps);
    return MP_NONE;
}
