/* The walkers of one map, arranged for searches of joint states. */
#ifndef MAPC_CROWD_H
#define MAPC_CROWD_H

#include <stdlib.h>

#include "graph.h"

/* A patrolling walker's state: where it is in its round. */
typedef struct PatrolStep {
    uint32_t cell;
    uint32_t next; /* The step after it, or MP_NONE if the ground never allows this one. */
    MpDir dir;
} PatrolStep;

/* Walkers that move alike. Which of them stands where makes no difference to anyone. */
typedef struct WalkerClass {
    const MpWalker *rules; /* Its first member's. */
    GArray *members;       /* uint32_t: indices of the map's walkers. */
    GArray *cells;         /* uint32_t: its territory. */
    GArray *patrol;        /* PatrolStep, from home on; or NULL. A patrol has a class to itself. */
    bool stops_slides;     /* From some cell of it. */
} WalkerClass;

typedef struct ClassRange {
    uint32_t first, end;
} ClassRange;

/* Its arrays by cell are written only where walkers are, so a huge map pays for no more. */
typedef struct Crowd {
    const Graph *graph;
    const MpMap *map;
    GArray *classes;           /* WalkerClass. Removable walkers are in none. */
    uint32_t *class_of;        /* By walker that is in one. */
    ClassRange *classes_on;    /* By cell: the classes whose territory holds it, */
    uint32_t *classes_by_cell; /* in this list. */
    bool *shared;    /* By cell: two actors can be on it at once, as when both start there. */
    bool *homes;     /* By cell. */
    bool *near_home; /* By cell: on or beside one. */
    bool any_shared;
} Crowd;

void crowd_init(Crowd *crowd, const Graph *graph);
void crowd_clear(Crowd *crowd);

static inline const WalkerClass *crowd_class(const Crowd *crowd, uint32_t walker_class)
{
    return &g_array_index(crowd->classes, WalkerClass, walker_class);
}

static inline uint32_t class_member(const WalkerClass *walker_class, guint index)
{
    return g_array_index(walker_class->members, uint32_t, index);
}

static inline const PatrolStep *class_step(const WalkerClass *walker_class, uint32_t step)
{
    return &g_array_index(walker_class->patrol, PatrolStep, step);
}

static inline uint32_t crowd_home(const Crowd *crowd, uint32_t walker)
{
    return crowd->map->walkers[walker].home;
}

static inline bool crowd_can_be_on(const Crowd *crowd, uint32_t cell)
{
    return crowd->classes_on[cell].end > 0;
}

/* In steps, if there were no walls. */
static inline uint32_t cells_apart(const MpMap *map, uint32_t a, uint32_t b)
{
    return (uint32_t)(abs(mp_cell_x(map, a) - mp_cell_x(map, b)) +
                      abs(mp_cell_y(map, a) - mp_cell_y(map, b)));
}

/* How many members of class `index` have their home on `cell`. */
uint32_t crowd_count_homes_on(const Crowd *crowd, uint32_t index, uint32_t cell);

/* Whether every move of the player and the walkers can be taken back at once. */
bool crowd_can_undo_everything(const Crowd *crowd);

/* Fills `distances`, by cell, with the moves of a member of class `index` from the nearest of
 * `cells`, or with `towards` to it, ignoring the screen. Only the class's own cells are written;
 * MP_NONE for no way. */
void crowd_distances(const Crowd *crowd, uint32_t index, const uint32_t *cells, size_t count,
                     bool towards, uint32_t *distances);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Crowd, crowd_clear)

#endif
