/* Traps and soft-locks across maps, from what each state of each map can take. */
#include <string.h>

#include "naive.h"

/* Ways out, each a bit of its scene's word by naive_port. */
typedef struct WaySet {
    guint64 bits[GROUP_SIZE];
} WaySet;

/* What the player can get to from a node when there are no walkers. */
typedef struct EmptyReach {
    WaySet taken;
    bool start;
} EmptyReach;

struct NaiveWorld {
    const Scene *originals;
    Scene scenes[GROUP_SIZE];
    StateSpace *spaces[GROUP_SIZE];
    bool reached[GROUP_SIZE][MAX_NODES], traps[GROUP_SIZE][MAX_NODES];
    EmptyReach empty[GROUP_SIZE][MAX_NODES];
    WaySet after[GROUP_SIZE][64]; /* By way out: all that is takeable by it, and it too. */
    WaySet from[GROUP_SIZE][64];  /* By entry: all that is takeable. */
    WaySet outside;               /* Those that leave the game. */
    WaySet stakes; /* Transitions, and the steps over an edge that can be made again. */
};

static bool meet(WaySet a, WaySet b)
{
    for (int i = 0; i < GROUP_SIZE; i++)
        if (a.bits[i] & b.bits[i])
            return true;
    return false;
}

static void add_ways(WaySet *set, WaySet more)
{
    for (int i = 0; i < GROUP_SIZE; i++)
        set->bits[i] |= more.bits[i];
}

static guint64 port_bit(const NaiveWorld *world, int scene, int cell)
{
    return (guint64)1 << naive_port(&world->scenes[scene], cell);
}

/* Where leaving from `cell` brings the player. False if it is out of the game, or nowhere. */
static bool arrival(const NaiveWorld *world, int scene, int cell, int *to_scene, int *to_cell)
{
    const Scene *here = &world->scenes[scene];
    const Square *square = &here->squares[cell];
    *to_cell = square->to_scene
                   ? square->to_cell
                   : naive_crossing(here, naive_node(here, cell), here->neighbour_side);
    if (*to_cell != NONE)
        *to_scene = square->to_scene ? (int)(square->to_scene - world->originals)
                                     : (int)(here->neighbour - world->scenes);
    return *to_cell != NONE;
}

static void walk_empty(const NaiveWorld *world, int scene, int node, bool seen[][MAX_NODES],
                       EmptyReach *reach)
{
    if (seen[scene][node])
        return;
    seen[scene][node] = true;
    const Scene *here = &world->scenes[scene];
    reach->start |= here->squares[CELL(node)].start;
    for (int press = 0; press < MOVES; press++) {
        Move move = naive_move(here, node, press);
        bool crosses = naive_crossing(here, node, press) != NONE;
        if (!crosses && !move.leaves) {
            if (move.to != NONE)
                walk_empty(world, scene, move.to, seen, reach);
            continue;
        }
        int cell = CELL(crosses ? node : move.to), to_scene, to_cell;
        reach->taken.bits[scene] |= port_bit(world, scene, cell);
        if (arrival(world, scene, cell, &to_scene, &to_cell))
            walk_empty(world, to_scene, naive_node(&world->scenes[to_scene], to_cell), seen, reach);
    }
}

static WaySet takeable(const NaiveWorld *world, int scene, guint64 ways_out)
{
    WaySet set = {0};
    for (int port = 0; port < 64 && ways_out >> port; port++)
        if (ways_out >> port & 1)
            add_ways(&set, world->after[scene][port]);
    return set;
}

/* Brings one cell's sets up to date with the others'. */
static void update_port(NaiveWorld *world, int scene, int cell)
{
    const Scene *here = &world->scenes[scene];
    int to_scene, to_cell;
    bool leads_on = arrival(world, scene, cell, &to_scene, &to_cell);
    State state;
    if (state_space_enter(world->spaces[scene], cell, &state))
        world->from[scene][naive_port(here, cell)] =
            takeable(world, scene, state_space_find(world->spaces[scene], &state)->ways_out);
    if (!leads_on && !naive_is_transition(here, cell))
        return;
    guint64 bit = port_bit(world, scene, cell);
    WaySet after = {0};
    if (leads_on)
        after = world->from[to_scene][naive_port(&world->scenes[to_scene], to_cell)];
    else
        world->outside.bits[scene] |= bit;
    if (naive_is_transition(here, cell) || (after.bits[scene] & bit))
        world->stakes.bits[scene] |= bit;
    after.bits[scene] |= bit;
    world->after[scene][naive_port(here, cell)] = after;
}

static void follow_ways_out(NaiveWorld *world)
{
    WaySet before[GROUP_SIZE][64];
    do {
        memcpy(before, world->from, sizeof before);
        for (int pass = 0; pass < 2; pass++)
            for (int scene = 0; scene < GROUP_SIZE; scene++)
                for (int cell = 0; cell < MAX_CELLS; cell++)
                    if (world->scenes[scene].squares[cell].layer)
                        update_port(world, scene, cell);
    } while (memcmp(before, world->from, sizeof before) != 0);
}

static void mark_destinations(NaiveWorld *world, Scene scene)
{
    scene.abilities = SURF | CUT | KEY;
    for (int node = 0; node < MAX_NODES; node++) {
        int layer = scene.squares[CELL(node)].layer;
        bool is_real =
            layer == 5 ? LEVEL(node) > 0 : layer && node == naive_node(&scene, CELL(node));
        for (int press = 0; press < MOVES && is_real; press++) {
            Move move = naive_move(&scene, node, press);
            const Scene *to = move.leaves ? scene.squares[CELL(move.to)].to_scene : NULL;
            if (to)
                world->scenes[to - world->originals].is_warped_to = true;
        }
    }
}

NaiveWorld *naive_world_new(const Scene group[GROUP_SIZE], int abilities)
{
    NaiveWorld *world = g_new0(NaiveWorld, 1);
    world->originals = group;
    for (int i = 0; i < GROUP_SIZE; i++) {
        world->scenes[i] = group[i];
        world->scenes[i].abilities |= abilities;
        if (group[i].neighbour)
            world->scenes[i].neighbour = &world->scenes[group[i].neighbour - group];
    }
    for (int i = 0; i < GROUP_SIZE; i++)
        mark_destinations(world, group[i]);
    for (int i = 0; i < GROUP_SIZE; i++) {
        world->spaces[i] = state_space_new(&world->scenes[i]);
        naive_reach(&world->scenes[i], world->reached[i]);
        naive_traps(&world->scenes[i], world->traps[i]);
        for (int node = 0; node < MAX_NODES; node++)
            if (world->reached[i][node])
                walk_empty(world, i, node, (bool[GROUP_SIZE][MAX_NODES]){0},
                           &world->empty[i][node]);
    }
    follow_ways_out(world);
    return world;
}

void naive_world_free(NaiveWorld *world)
{
    for (int i = 0; i < GROUP_SIZE; i++)
        state_space_free(world->spaces[i]);
    g_free(world);
}

const Scene *naive_world_scene(const NaiveWorld *world, int scene)
{
    return &world->scenes[scene];
}

const StateSpace *naive_world_space(const NaiveWorld *world, int scene)
{
    return world->spaces[scene];
}

bool naive_world_is_locked(const NaiveWorld *world, int scene, const StateFacts *facts,
                           guint64 origins)
{
    int node = facts->state.player;
    if (world->traps[scene][node] || !facts->ways_out)
        return !world->traps[scene][node];
    WaySet now = takeable(world, scene, facts->ways_out), lost = {0};
    for (int port = 0; port < 64 && origins >> port; port++)
        if (origins >> port & 1)
            add_ways(&lost, world->from[scene][port]);
    for (int i = 0; i < GROUP_SIZE; i++)
        lost.bits[i] &= world->stakes.bits[i] & ~now.bits[i];
    /* A node that takes a walker to get to is the walkers' fault, whatever it leads to. */
    WaySet wanted = world->reached[scene][node] ? world->empty[scene][node].taken : lost;
    return meet(lost, wanted) && !meet(now, world->outside);
}

static void mark_beyond(const Scene *scene, int node, bool nodes[MAX_NODES])
{
    if (nodes[node])
        return;
    nodes[node] = true;
    for (int press = 0; press < MOVES; press++) {
        Move move = naive_move(scene, node, press);
        if (move.to != NONE && !move.leaves)
            mark_beyond(scene, move.to, nodes);
    }
}

void naive_world_traps(const NaiveWorld *world, int scene, bool cells[MAX_CELLS])
{
    const Scene *here = &world->scenes[scene];
    bool doomed[MAX_NODES] = {0};
    bool has_way_out = naive_has_way_out(here);
    for (int node = 0; node < MAX_NODES && has_way_out; node++) {
        for (int press = 0; press < MOVES && world->reached[scene][node]; press++) {
            Move move = naive_move(here, node, press);
            bool steps_off = naive_is_transition(here, CELL(node)) && move.length == 1 &&
                             press != LINK &&
                             CELL(move.to) == scene_beside(here, CELL(node), press);
            if (move.to == NONE || move.leaves || steps_off)
                continue;
            const EmptyReach *before = &world->empty[scene][node];
            const EmptyReach *after = &world->empty[scene][move.to];
            if (meet(before->taken, world->outside) ? !meet(after->taken, world->outside)
                                                    : before->start && !after->start)
                mark_beyond(here, move.to, doomed);
        }
    }
    for (int node = 0; node < MAX_NODES; node++)
        cells[CELL(node)] |= doomed[node] || world->traps[scene][node];
}
