/* The rules of movement and the findings, read as literally as can be. */
#ifndef MAPC_ORACLE_NAIVE_H
#define MAPC_ORACLE_NAIVE_H

#include "scene.h"

/* A node is cell * 4 + level. */
enum {
    MAX_NODES = MAX_CELLS * 4,
    LINK = DIRS, /* The player's fifth move. */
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
/* Marks the nodes that can be reached from the entries. */
void naive_reach(const Scene *scene, bool reached[MAX_NODES]);

/* Where a walker's move leads, or NONE. `player` is a cell, or NONE for a territory's moves. */
int naive_walker_move(const Scene *scene, int walker, int cell, int dir, int player);
/* Marks the cells that a walker can reach from one, while the player stands still. */
void naive_roam(const Scene *scene, int walker, int from, int player, bool cells[MAX_CELLS]);

bool naive_has_way_out(const Scene *scene);
/* Marks the nodes that can be reached, and from which there is no way out. */
void naive_traps(const Scene *scene, bool traps[MAX_NODES]);
void naive_pins(const Scene *scene, int walker, bool pins[MAX_CELLS]);

typedef struct State {
    int player; /* A node. */
    int walkers[MAX_WALKERS];
} State;

/* Every joint state that can be reached. */
typedef struct StateSpace StateSpace;

/* No more joint states than this can be reached. */
double naive_state_bound(const Scene *scene);

StateSpace *state_space_new(const Scene *scene);
void state_space_free(StateSpace *space);
size_t state_space_size(const StateSpace *space);
bool state_space_has_lock(const StateSpace *space);

/* False if the player cannot begin there. */
bool state_space_enter(const StateSpace *space, int cell, State *state);
/* One move of a walker, or of the player (NONE). False if it is refused or leaves the map. */
bool state_space_move(const StateSpace *space, State *state, int actor, int move);
bool state_space_is_locked(const StateSpace *space, const State *state);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(StateSpace, state_space_free)

#endif
