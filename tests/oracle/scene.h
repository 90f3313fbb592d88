/* A small random map, as plain data. Nothing in this folder uses the product's code: it is a second
 * reading of the rules, made to be obvious and not fast, and meets mapc only through files. */
#ifndef MAPC_ORACLE_SCENE_H
#define MAPC_ORACLE_SCENE_H

#include <glib.h>
#include <stdbool.h>

enum {
    MAX_SIDE = 18,
    MAX_CELLS = MAX_SIDE * MAX_SIDE,
    MAX_NPCS = 9,
    MAX_WALKERS = 6,
    MAX_POINTS = 4,
    MAX_STEPS = 2 * MAX_POINTS * MAX_SIDE,
    GROUP_SIZE = 4, /* Scenes lead only to others of their group. */
    NONE = -1
};

enum {
    UP,
    DOWN,
    LEFT,
    RIGHT,
    DIRS, /* A walker's. The player may have four more: up-left, down-right, up-right, down-left. */
    PRESSES = 8
};

#define DIR_LETTERS "UDLRQCEZ"

enum {
    SURF = 1,
    CUT = 2,
    KEY = 4
};

typedef enum NpcRules {
    PLAIN,
    YELLOW,
    ENGLISH,
    JAPANESE
} NpcRules;

typedef enum Movement {
    STAY,
    WANDER,
    LEFT_RIGHT,
    UP_DOWN,
    PATROL
} Movement;

typedef enum Trigger {
    NO_TRIGGER,
    EXIT,
    WARP,
    CUTSCENE,        /* Only plays. */
    LEAVING_CUTSCENE /* Repeatable, and has a destination. */
} Trigger;

typedef struct Square {
    int layer; /* As painted: an exit or a warp adds 16. */
    int needs; /* One ability, or 0. */
    int ledge, push;
    int shut_side; /* Nobody comes in through it. */
    bool ice, door, grass, treasure, start;
    bool landing;                 /* A warp or a cutscene arrives here. */
    const struct Scene *to_scene; /* Where its own leads. */
    int to_cell;
    Trigger trigger;
    int facing; /* The only move that fires a cutscene, or NONE. */
    int link;   /* A cell, or NONE. */
} Square;

typedef struct Npc {
    int home;
    Movement movement;
    bool removable;
    int range; /* In columns and rows from home; 0 for no limit. */
    /* A patrol goes to and fro along these cells, each in line with the one before. It starts on
     * the first, or else off the path and in line with the first. */
    int points[MAX_POINTS], point_count;
} Npc;

/* A cell is y * MAX_SIDE + x. Those outside the map are obstacles. */
typedef struct Scene {
    char name[16];
    int width, height;
    Square squares[MAX_CELLS];
    NpcRules npc_rules;
    Npc npcs[MAX_NPCS]; /* The walkers come first. Each is called "n" and its index. */
    int npc_count, walker_count;

    int abilities;
    bool push_is_obstacle;
    bool diagonals; /* Only where no scene has a neighbour. */

    /* One at most lies beside it, on its left or right, with their tops in line. */
    const struct Scene *neighbour;
    int neighbour_side;
    bool is_warped_to; /* By a move that can be made. Only a NaiveWorld knows. */
} Scene;

/* Every link has these presses. */
#define LINK_PRESSES "UDUDUD"

#define X(cell) ((cell) % MAX_SIDE)
#define Y(cell) ((cell) / MAX_SIDE)

/* The cell beside another, or NONE off the map. */
int scene_beside(const Scene *scene, int cell, int dir);

/* The scenes of one seed, in groups that are joined by warps and connections. They share their
 * abilities and settings. */
Scene *scenes_generate(guint32 seed, int count);

/* Writes their TMX files and a mapc.yaml into `folder`. */
void scenes_write(const Scene *scenes, int count, const char *folder);

#endif
