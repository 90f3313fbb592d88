/* A breadth-first search of the player's graph out to a radius, which notes the targets that it
 * meets. Its cost depends on the radius, not on the size of the map. */
#ifndef MAPC_BOUNDED_BFS_H
#define MAPC_BOUNDED_BFS_H

#include "graph.h"

/* A distance that holds only while `run` is the search's. */
typedef struct BfsMark {
    uint32_t run, distance;
} BfsMark;

typedef struct BoundedBfs {
    const Graph *graph;
    const bool *near_target; /* From bfs_near_targets. */
    uint32_t run;
    BfsMark *vertices, *targets;      /* By vertex, and by cell. */
    uint32_t *reached, reached_count; /* Vertices, nearest first. */
    GArray *met;                      /* uint32_t: target cells. */
} BoundedBfs;

/* By vertex: on a transition or save point, or beside a treasure. The caller frees it. */
bool *bfs_near_targets(const Graph *graph);

void bfs_init(BoundedBfs *bfs, const Graph *graph, const bool *near_target);
void bfs_clear(BoundedBfs *bfs);

typedef struct BfsQuery {
    uint32_t vertex;
    uint32_t blocked;           /* The cell of a walker, or MP_NONE. */
    uint32_t radius;            /* Or MP_NONE. */
    const BfsMark *until;       /* One of the search's own `targets` to stop on meeting, or NULL. */
    const BoundedBfs *short_of; /* Go no further from anything that this has reached; or NULL. */
} BfsQuery;

void bfs_run(BoundedBfs *bfs, const BfsQuery *query);

/* Whether a walker on `blocked` walls in a small area that holds `target` but not `vertex`. It
 * looks outwards from the target, which spares a search of the whole map. */
bool bfs_is_walled_in(BoundedBfs *bfs, uint32_t vertex, uint32_t blocked, uint32_t target);

/* MP_NONE for what the last run did not reach. */
static inline uint32_t bfs_distance(const BoundedBfs *bfs, BfsMark mark)
{
    return mark.run == bfs->run ? mark.distance : MP_NONE;
}

/* The greatest distance that the last run reached. Short of its radius, it reached all that it
 * could. */
static inline uint32_t bfs_farthest(const BoundedBfs *bfs)
{
    return bfs->vertices[bfs->reached[bfs->reached_count - 1]].distance;
}

#endif
