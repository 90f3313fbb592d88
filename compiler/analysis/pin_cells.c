/* Probes each cell from each side. In a corridor a probe must look to its far end, so that is
 * bisected instead: the pin cells in it run from some point to that end. */
#include "pin_cells.h"

typedef struct PinHunt {
    PinProbe *probe;
    const Graph *graph;
    const MpWalker *walker;
    bool *marks;
    GArray *scenes;
    GHashTable *settled; /* The inner cells of the corridors that have been bisected. */
} PinHunt;

static void record(PinHunt *hunt, PinScene scene)
{
    if (!hunt->marks[scene.cell])
        g_array_append_val(hunt->scenes, scene);
    hunt->marks[scene.cell] = true;
}

static bool steps_plainly(const Graph *graph, uint32_t from, uint32_t to)
{
    for (const Arc *arc = graph_arcs(graph, from); arc < graph_arcs(graph, from + 1); arc++)
        if (arc->plain && arc->to == to)
            return true;
    return false;
}

static void try_cell(PinHunt *hunt, uint32_t cell)
{
    const Graph *graph = hunt->graph;
    for (uint32_t level = 0; level < 4; level++) {
        uint32_t to = graph_vertex(graph, mp_node(cell, level));
        if (to == MP_NONE)
            continue;
        for (uint32_t i = graph->first_source[to]; i < graph->first_source[to + 1]; i++) {
            PinScene scene = {hunt->walker, graph->sources[i], cell};
            if (!hunt->marks[cell] && steps_plainly(graph, scene.vertex, to) &&
                pin_probe_is_pinned(hunt->probe, &scene))
                record(hunt, scene);
        }
    }
}

/* The vertices of the corridor from `vertex` on, going away from its neighbour `behind`. */
static GArray *follow_corridor(const PinHunt *hunt, uint32_t behind, uint32_t vertex)
{
    const Graph *graph = hunt->graph;
    GArray *corridor = g_array_new(FALSE, FALSE, sizeof vertex);
    uint32_t first = vertex;
    do {
        g_array_append_val(corridor, vertex);
        const Arc *arcs = graph_arcs(graph, vertex);
        uint32_t ahead = arcs[arcs[0].to == behind].to;
        behind = vertex;
        vertex = ahead;
    } while (vertex != first &&
             pin_probe_is_corridor(hunt->probe, hunt->walker, graph_cell(graph, vertex)));
    return corridor;
}

/* The player at place `index` - 1 of a corridor, counted from either end, and the walker ahead. */
static PinScene scene_in(const PinHunt *hunt, const GArray *corridor, guint index, bool backwards)
{
    const uint32_t *walker =
        &g_array_index(corridor, uint32_t, backwards ? corridor->len - 1 - index : index);
    return (PinScene){hunt->walker, walker[backwards ? 1 : -1], graph_cell(hunt->graph, *walker)};
}

static void bisect(PinHunt *hunt, const GArray *corridor, bool backwards)
{
    guint low = 1, high = corridor->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        PinScene scene = scene_in(hunt, corridor, middle, backwards);
        if (pin_probe_is_pinned(hunt->probe, &scene))
            high = middle;
        else
            low = middle + 1;
    }
    for (; low < corridor->len; low++)
        record(hunt, scene_in(hunt, corridor, low, backwards));
}

/* Settles all but the two ends of the corridor through `cell`, unless `cell` is one of them. */
static void try_corridor(PinHunt *hunt, uint32_t cell)
{
    const Graph *graph = hunt->graph;
    uint32_t vertex = graph_first_vertex(graph, cell);
    g_autoptr(GArray) half = follow_corridor(hunt, graph_arcs(graph, vertex)[0].to, vertex);
    const uint32_t *end = &g_array_index(half, uint32_t, half->len - 1);
    const Arc *arcs = graph_arcs(graph, *end);
    uint32_t beyond = half->len > 1 ? arcs[arcs[0].to == end[-1]].to : arcs[1].to;
    g_autoptr(GArray) corridor = follow_corridor(hunt, beyond, *end);
    if (half->len == 1 || half->len == corridor->len)
        return;
    bisect(hunt, corridor, false);
    bisect(hunt, corridor, true);
    for (guint i = 1; i + 1 < corridor->len; i++)
        g_hash_table_add(hunt->settled,
                         GUINT_TO_POINTER(graph_cell(graph, g_array_index(corridor, uint32_t, i))));
}

GArray *pin_cells_find(PinProbe *probe, const Graph *graph, const MpWalker *walker,
                       const GArray *cells, bool *marks)
{
    g_autoptr(GHashTable) settled = g_hash_table_new(NULL, NULL);
    PinHunt hunt = {.probe = probe, .graph = graph, .walker = walker, .settled = settled};
    hunt.marks = marks;
    hunt.scenes = g_array_new(FALSE, FALSE, sizeof(PinScene));
    for (guint i = 0; i < cells->len; i++) {
        uint32_t cell = g_array_index(cells, uint32_t, i);
        bool narrow = pin_probe_is_corridor(probe, walker, cell);
        if (narrow && !g_hash_table_contains(settled, GUINT_TO_POINTER(cell)))
            try_corridor(&hunt, cell);
        if (!narrow || !g_hash_table_contains(settled, GUINT_TO_POINTER(cell)))
            try_cell(&hunt, cell);
    }
    return hunt.scenes;
}
