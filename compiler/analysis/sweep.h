/* A breadth-first search of the player's graph out to a radius, which notes the targets that it
 * meets. Its cost depends on the radius, not on the size of the map. */
#ifndef MAPC_SWEEP_H
#define MAPC_SWEEP_H

#include "graph.h"

/* A distance that holds only while `run` is the sweep's. */
typedef struct SweepMark {
    uint32_t run, distance;
} SweepMark;

typedef struct Sweep {
    const Graph *graph;
    const bool *aims; /* From sweep_aims. */
    uint32_t run;
    SweepMark *vertices, *targets;    /* By vertex, and by cell. */
    uint32_t *reached, reached_count; /* Vertices, nearest first. */
    GArray *met;                      /* uint32_t: target cells. */
} Sweep;

/* By vertex: on a transition or save point, or beside a treasure. The caller frees it. */
bool *sweep_aims(const Graph *graph);

void sweep_init(Sweep *sweep, const Graph *graph, const bool *aims);
void sweep_clear(Sweep *sweep);

/* Searches from `vertex` with a walker on `blocked`, which may be MP_NONE. It stops at `radius`, or
 * sooner on meeting the target `until`, which may be MP_NONE. */
void sweep_run(Sweep *sweep, uint32_t vertex, uint32_t blocked, uint32_t radius, uint32_t until);

/* Whether a walker on `blocked` walls in a small area that holds `target` but not `vertex`. It
 * looks outwards from the target, which spares a sweep of the whole map. */
bool sweep_is_walled_in(Sweep *sweep, uint32_t vertex, uint32_t blocked, uint32_t target);

/* MP_NONE for what the last run did not reach. */
static inline uint32_t sweep_distance(const Sweep *sweep, SweepMark mark)
{
    return mark.run == sweep->run ? mark.distance : MP_NONE;
}

#endif
