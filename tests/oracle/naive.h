/* The rules of movement and the findings, read as literally as can be. */
#ifndef MAPC_ORACLE_NAIVE_H
#define MAPC_ORACLE_NAIVE_H

#include "scene.h"

/* A node is cell * 4 + level. */
enum {
    MAX_NODES = MAX_CELLS * 4,
    LINK = PRESSES, /* The player's last move. */
    MOVES
};

#define CELL(node) ((node) / 4)
#define LEVEL(node) ((node) % 4)

typedef struct Move {
    int to; /* A node, or NONE if the move is refused. */
    bool leaves;
    int path[MAX_SIDE]; /* The cells entered; a walker on any refuses the move. */
    int length;
} Move;

int naive_layer(const Scene *scene, int cell);
bool naive_has_bystander(const Scene *scene, int cell);
bool naive_is_transition(const Scene *scene, int cell);
/* Whether the player, with `abilities` and NPCs aside, can stand there. */
bool naive_is_floor(const Scene *scene, int cell, int abilities);
/* The node of a player who is put on a cell. */
int naive_node(const Scene *scene, int cell);
bool naive_is_entry(const Scene *scene, int cell);

/* What a move does with no walker on the map. */
Move naive_move(const Scene *scene, int node, int move);
/* The neighbour's cell onto which a move steps over the edge, or NONE. */
int naive_crossing(const Scene *scene, int node, int move);
/* Marks the nodes that can be reached from the entries. */
void naive_reach(const Scene *scene, bool reached[MAX_NODES]);

/* Where a walker's move leads, or NONE. `player` is a cell, or NONE for a territory's moves. */
int naive_walker_move(const Scene *scene, int walker, int cell, int dir, int player);
/* A patrol as it goes: its cell before each step, and the first step of those that repeat. Any
 * other walker has one step. */
typedef struct Patrol {
    int cells[MAX_STEPS], count, repeat_from;
} Patrol;

Patrol naive_patrol(const Npc *npc);
/* The greatest step that a walker comes to: a wall may stop a patrol. */
int naive_steps_made(const Scene *scene, int walker);
/* Makes a walker's move, if it can. `step` counts a patrol's steps, and is otherwise 0. */
bool naive_walk(const Scene *scene, int walker, int dir, int player, int *cell, int *step);
/* Marks the cells that a walker can reach from one, while the player stands still. */
void naive_roam(const Scene *scene, int walker, int from, int step, int player,
                bool cells[MAX_CELLS]);

bool naive_has_way_out(const Scene *scene);
/* Marks the nodes that can be reached, and from which there is no way out. */
void naive_traps(const Scene *scene, bool traps[MAX_NODES]);
/* With `cut_off`, only where the walker leaves no way round. */
void naive_pins(const Scene *scene, int walker, bool cut_off, bool pins[MAX_CELLS]);

typedef struct State {
    int player; /* A node. */
    int walkers[MAX_WALKERS], steps[MAX_WALKERS];
} State;

/* Every joint state that can be reached. */
typedef struct StateSpace StateSpace;

/* No more joint states than this can be reached. */
double naive_state_bound(const Scene *scene);

StateSpace *state_space_new(const Scene *scene);
void state_space_free(StateSpace *space);
size_t state_space_size(const StateSpace *space);
/* Whether the player can be left with no way off the map. */
bool state_space_has_lock(const StateSpace *space);

/* False if the player cannot begin there. */
bool state_space_enter(const StateSpace *space, int cell, State *state);
/* One move of a walker, or of the player (NONE). False if it is refused or leaves the map. */
bool state_space_move(const StateSpace *space, State *state, int actor, int move);
bool state_space_is_locked(const StateSpace *space, const State *state);

/* What is known of a reachable state. A bit stands for a cell, in the order of naive_port. */
typedef struct StateFacts {
    State state;
    guint64 origins;  /* The entries that lead to it. */
    guint64 ways_out; /* Those that it leads to. */
} StateFacts;

/* The number of a cell among those where the player may come or go. */
int naive_port(const Scene *scene, int cell);

/* `index` is below the size. */
const StateFacts *state_space_at(const StateSpace *space, size_t index);
/* NULL if it cannot be reached. */
const StateFacts *state_space_find(const StateSpace *space, const State *state);

/* A group of scenes, for a player with some abilities besides their own. */
typedef struct NaiveWorld NaiveWorld;

NaiveWorld *naive_world_new(const Scene group[GROUP_SIZE], int abilities);
void naive_world_free(NaiveWorld *world);
const Scene *naive_world_scene(const NaiveWorld *world, int scene);
const StateSpace *naive_world_space(const NaiveWorld *world, int scene);
/* Whether a state is a soft-lock, on its map or across maps, for a player from any of `origins`. */
bool naive_world_is_locked(const NaiveWorld *world, int scene, const StateFacts *facts,
                           guint64 origins);
/* Marks the cells beyond a one-way move that costs every anchor. */
void naive_world_traps(const NaiveWorld *world, int scene, bool cells[MAX_CELLS]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NaiveWorld, naive_world_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StateSpace, state_space_free)

#endif
