/* Floods, and Tarjan's strongly connected components without recursion. */
#include "digraph.h"

Digraph digraph_new(uint32_t count, const GArray *arcs, unsigned labels, bool backward)
{
    const LabelledArc *all = (const LabelledArc *)arcs->data;
    Digraph graph = {count, g_new0(uint32_t, count + 2), g_new(uint32_t, arcs->len)};
    for (guint i = 0; i < arcs->len; i++)
        if (all[i].labels & labels)
            graph.first[(backward ? all[i].to : all[i].from) + 2]++;
    for (uint32_t node = 2; node < count + 2; node++)
        graph.first[node] += graph.first[node - 1];
    for (guint i = 0; i < arcs->len; i++)
        if (all[i].labels & labels)
            graph.targets[graph.first[(backward ? all[i].to : all[i].from) + 1]++] =
                backward ? all[i].from : all[i].to;
    return graph;
}

void digraph_clear(Digraph *graph)
{
    g_clear_pointer(&graph->first, g_free);
    g_clear_pointer(&graph->targets, g_free);
}

bool *digraph_flood(const Digraph *graph, const uint32_t *seeds, size_t seed_count)
{
    bool *reached = g_new0(bool, graph->count);
    g_autofree uint32_t *queue = g_new(uint32_t, graph->count + seed_count);
    size_t tail = 0;
    for (; tail < seed_count; tail++)
        reached[queue[tail] = seeds[tail]] = true;
    for (size_t head = 0; head < tail; head++) {
        for (uint32_t i = graph->first[queue[head]]; i < graph->first[queue[head] + 1]; i++) {
            uint32_t next = graph->targets[i];
            if (next != MP_NONE && !reached[next])
                reached[queue[tail++] = next] = true;
        }
    }
    return reached;
}

/* A node on the path of the depth-first search. */
typedef struct TarjanFrame {
    uint32_t node;
    uint32_t next_arc;
    uint32_t place; /* In the stack of open nodes, from 1. */
} TarjanFrame;

typedef struct Tarjan {
    const Digraph *graph;
    /* By node: 0 until it is met; then the lowest place that it is known to reach; and once it is
     * closed, MP_NONE less its component, which is higher than any place. */
    uint32_t *low;
    uint32_t *open, open_count;
    TarjanFrame *path;
    uint32_t components;
} Tarjan;

static TarjanFrame open_node(Tarjan *tarjan, uint32_t node)
{
    tarjan->open[tarjan->open_count++] = node;
    tarjan->low[node] = tarjan->open_count;
    return (TarjanFrame){node, tarjan->graph->first[node], tarjan->open_count};
}

static void search_from(Tarjan *tarjan, uint32_t root)
{
    const Digraph *graph = tarjan->graph;
    uint32_t *low = tarjan->low, depth = 1;
    tarjan->path[0] = open_node(tarjan, root);
    while (depth > 0) {
        TarjanFrame *frame = &tarjan->path[depth - 1];
        uint32_t at = frame->next_arc, end = graph->first[frame->node + 1];
        uint32_t lowest = low[frame->node];
        for (; at < end && (graph->targets[at] == MP_NONE || low[graph->targets[at]]); at++)
            if (graph->targets[at] != MP_NONE)
                lowest = MIN(lowest, low[graph->targets[at]]);
        low[frame->node] = lowest;
        frame->next_arc = at; /* It is looked at again on the way back, for its `low`. */
        if (at < end) {
            tarjan->path[depth++] = open_node(tarjan, graph->targets[at]);
            continue;
        }
        depth--;
        if (lowest < frame->place)
            continue;
        while (tarjan->open_count >= frame->place)
            low[tarjan->open[--tarjan->open_count]] = MP_NONE - tarjan->components;
        tarjan->components++;
    }
}

uint32_t *digraph_components(const Digraph *graph, uint32_t *component_count)
{
    g_autofree uint32_t *open = g_new(uint32_t, graph->count);
    g_autofree TarjanFrame *path = g_new(TarjanFrame, graph->count);
    Tarjan tarjan = {graph, g_new0(uint32_t, graph->count), open, 0, path, 0};
    for (uint32_t node = 0; node < graph->count; node++)
        if (!tarjan.low[node])
            search_from(&tarjan, node);
    for (uint32_t node = 0; node < graph->count; node++)
        tarjan.low[node] = MP_NONE - tarjan.low[node];
    *component_count = tarjan.components;
    return tarjan.low;
}
