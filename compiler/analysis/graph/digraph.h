/* A bare directed graph, and the two things that the checks ask of one: what can be reached, and
 * which nodes can all reach each other. */
#ifndef MAPC_DIGRAPH_H
#define MAPC_DIGRAPH_H

#include <glib.h>

#include "mappack.h"

typedef struct LabelledArc {
    uint32_t from, to;
    unsigned labels; /* A bit for each graph that it belongs to. */
} LabelledArc;

typedef struct Digraph {
    uint32_t count;
    uint32_t *first;   /* By node, and one more: where its targets begin. */
    uint32_t *targets; /* MP_NONE stands for no arc. */
} Digraph;

/* From the `arcs` (LabelledArc) that have any of `labels`, each turned round if `backward`. */
Digraph digraph_new(uint32_t count, const GArray *arcs, unsigned labels, bool backward);
void digraph_clear(Digraph *graph);

/* By node: whether one of `seeds` is it, or leads to it. The caller frees it. */
bool *digraph_flood(const Digraph *graph, const uint32_t *seeds, size_t seed_count);

/* By node: the number of its strongly connected component. The caller frees it. */
uint32_t *digraph_components(const Digraph *graph, uint32_t *component_count);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Digraph, digraph_clear)

#endif
