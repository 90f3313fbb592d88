/* A map's graph in brief, for the checks that look across maps.
 *
 * A region is a set of nodes that the player can walk between, both ways, while every walker stays
 * at home. The regions and the ways out are the places of a small graph:
 *
 *     #>####     Region A has an arc to the way out and, by the ledge, to region B.
 *     #AAAA#     B has one to the way out on its right.
 *     #v####
 *     #BBB>#
 */
#ifndef MAPC_REGIONS_H
#define MAPC_REGIONS_H

#include "crowd.h"
#include "digraph.h"

/* The labels of an arc between places. */
enum Passage {
    PASSAGE_EMPTY = 1 << 0,   /* Open when there are no walkers. */
    PASSAGE_CROWD = 1 << 1,   /* Open to a player who finds the walkers at home. */
    PASSAGE_STOPPED = 1 << 2, /* A slide that ends here only if a walker stops it. */
    PASSAGE_SCRIPT = 1 << 3,  /* A script's, or a cutscene's that plays only once. */
    PASSAGE_DOORSTEP =
        1 << 4,              /* Also a step off a transition, which stepping back does not undo. */
    PASSAGE_LOCAL = 1 << 5,  /* Also one of a map's own, in the graph of the world. */
    PASSAGE_HELPED = 1 << 6, /* Open from home too, but perhaps only if a walker stops a slide. */
    PASSAGE_ALWAYS = PASSAGE_EMPTY | PASSAGE_CROWD,
    PASSAGE_ANY = PASSAGE_EMPTY | PASSAGE_SCRIPT /* Every way that the player may get somewhere. */
};

/* A move that leaves the map. */
typedef struct Departure {
    uint32_t place; /* Its way out. */
    const MpEdge *edge;
} Departure;

typedef struct Regions {
    uint32_t count;       /* The regions are the first places, and the ways out follow. */
    uint32_t place_count; /* Of both. */
    uint32_t limit;       /* Of the graph's vertices. */
    uint32_t *by_vertex;  /* See regions_of. */
    uint32_t entry_count;
    MpNode *entries;          /* Ascending. */
    uint32_t *by_entry;       /* Its region. */
    uint32_t *by_object;      /* The region that it lies in, or MP_NONE. */
    uint32_t *sizes;          /* By region, in nodes. */
    GArray *goals;            /* uint32_t: the regions in which the game can be won. */
    GArray *ways_out;         /* MpNode: where each leaves from. */
    GArray *departures;       /* Departure */
    GArray *arcs;             /* LabelledArc, with Passage bits. */
    bool has_blocked_way_out; /* From some entry, the walkers never let the player take one. */
} Regions;

Regions *regions_new(const Crowd *crowd);
void regions_free(Regions *regions);

/* The region of a vertex below `limit`, or MP_NONE if it is not reached. */
static inline uint32_t regions_of(const Regions *regions, uint32_t vertex)
{
    return regions->by_vertex[vertex] - 1;
}

/* The region of an entry, or MP_NONE if `node` is none. */
uint32_t regions_of_entry(const Regions *regions, MpNode node);

static inline const Departure *regions_departure(const Regions *regions, guint index)
{
    return &g_array_index(regions->departures, Departure, index);
}

static inline MpNode regions_way_out(const Regions *regions, uint32_t place)
{
    return g_array_index(regions->ways_out, MpNode, place - regions->count);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Regions, regions_free)

#endif
