/* Shrinks each strongly connected part of a map's graph to one place.
 *
 * Nearly all steps go both ways. One pass down the rows joins the vertices that such steps link
 * into patches, and only the few arcs between patches are then searched for cycles. */
#include "regions.h"

#include <stdlib.h>

#include "os.h"

static unsigned passage_of(const Crowd *crowd, Arc arc)
{
    const Graph *graph = crowd->graph;
    if (arc.plain)
        return crowd->homes[graph_cell(graph, arc.to)] ? PASSAGE_EMPTY : PASSAGE_ALWAYS;
    if (arc.stopped)
        return PASSAGE_STOPPED;
    MpMove move = graph_move(graph, arc);
    for (uint32_t i = 0; i < move.needs_free; i++)
        if (crowd->homes[mp_move_cell(graph->map, &move, i)])
            return PASSAGE_EMPTY;
    return PASSAGE_ALWAYS;
}

/* ---- Patches ---- */

/* Sets of vertices, numbered from 1 so that 0 can stand for a vertex that is not reached. */
typedef struct Patches {
    GArray *parents; /* uint32_t: by patch, a lower one that it was found to join, or itself. */
    GArray *between; /* Arc: all that do not join a patch. */
} Patches;

static uint32_t find_root(const Patches *patches, uint32_t patch)
{
    uint32_t *parents = (uint32_t *)patches->parents->data;
    while (parents[patch] != patch)
        patch = parents[patch] = parents[parents[patch]];
    return patch;
}

static uint32_t join(const Patches *patches, uint32_t a, uint32_t b)
{
    a = find_root(patches, a);
    b = find_root(patches, b);
    return g_array_index(patches->parents, uint32_t, MAX(a, b)) = MIN(a, b);
}

/* Bit dir: the unlisted steps of a vertex that go both ways, with the walkers at home. */
static inline unsigned two_way_steps(const Crowd *crowd, uint32_t vertex)
{
    const Graph *graph = crowd->graph;
    unsigned shape = graph->shapes[vertex];
    unsigned steps = shape & shape >> SHAPE_SOURCES_SHIFT & SHAPE_STEPS;
    uint32_t cell = graph_cell(graph, vertex);
    if (crowd->near_home[cell])
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
            if ((steps >> dir & 1) &&
                (crowd->homes[cell] || crowd->homes[cell + graph->strides[dir]]))
                steps &= ~(1U << dir);
    return steps;
}

static void find_patches(const Crowd *crowd, Patches *patches, uint32_t *by_vertex)
{
    const Graph *graph = crowd->graph;
    for (uint32_t vertex = 0; vertex < graph->limit; vertex++) {
        if (!graph_reaches(graph, vertex))
            continue;
        unsigned steps = two_way_steps(crowd, vertex);
        uint32_t left = steps >> MP_LEFT & 1 ? by_vertex[vertex - 1] : 0;
        uint32_t above = steps >> MP_UP & 1 ? by_vertex[vertex + graph->strides[MP_UP]] : 0;
        uint32_t patch = left && above && left != above ? join(patches, left, above) : left | above;
        if (!patch) {
            patch = patches->parents->len;
            g_array_append_val(patches->parents, patch);
        }
        by_vertex[vertex] = patch;
        for (unsigned rest = graph->shapes[vertex] & SHAPE_STEPS & ~steps; rest; rest &= rest - 1) {
            Arc step = graph_step(graph, vertex, (MpDir)__builtin_ctz(rest));
            g_array_append_val(patches->between, step);
        }
    }
    for (uint32_t i = 0; i < graph->listed_count; i++)
        g_array_append_val(patches->between, graph->listed[i].arc);
}

/* Turns each patch's parent into 1 + its region. */
static void group_patches(Regions *regions, const Crowd *crowd, const Patches *patches)
{
    uint32_t *numbers = (uint32_t *)patches->parents->data, count = 0;
    for (uint32_t patch = 1; patch < patches->parents->len; patch++)
        numbers[patch] = numbers[patch] == patch ? count++ : numbers[numbers[patch]];
    g_autoptr(GArray) arcs = g_array_new(FALSE, FALSE, sizeof(LabelledArc));
    for (guint i = 0; i < patches->between->len; i++) {
        Arc arc = g_array_index(patches->between, Arc, i);
        if (arc.leaves)
            continue;
        LabelledArc joining = {numbers[regions->by_vertex[arc.from]],
                               numbers[regions->by_vertex[arc.to]], passage_of(crowd, arc)};
        g_array_append_val(arcs, joining);
    }
    g_auto(Digraph) graph = digraph_new(count, arcs, PASSAGE_CROWD, false);
    g_autofree uint32_t *components = digraph_components(&graph, &regions->count);
    for (uint32_t patch = 1; patch < patches->parents->len; patch++)
        numbers[patch] = 1 + components[numbers[patch]];
}

static void number_regions(Regions *regions, const Crowd *crowd, Patches *patches)
{
    os_will_fill(regions->by_vertex, crowd->map->cell_count * sizeof *regions->by_vertex);
    find_patches(crowd, patches, regions->by_vertex);
    group_patches(regions, crowd, patches);
    regions->place_count = regions->count;
    regions->sizes = g_new0(uint32_t, regions->count);
    for (uint32_t vertex = 0; vertex < regions->limit; vertex++) {
        if (!graph_reaches(crowd->graph, vertex))
            continue;
        regions->by_vertex[vertex] =
            g_array_index(patches->parents, uint32_t, regions->by_vertex[vertex]);
        regions->sizes[regions_of(regions, vertex)]++;
    }
}

/* ---- Places ---- */

/* Returns the place of the move's way out. `places` has them by node. */
static uint32_t add_departure(Regions *regions, GHashTable *places, const MpMove *move)
{
    /* Place 0 is a region, so it can stand for a way out that is new. */
    uint32_t place = GPOINTER_TO_UINT(g_hash_table_lookup(places, GUINT_TO_POINTER(move->to)));
    if (place == 0) {
        place = regions->place_count++;
        g_hash_table_insert(places, GUINT_TO_POINTER(move->to), GUINT_TO_POINTER(place));
        g_array_append_val(regions->ways_out, move->to);
    }
    g_array_append_vals(regions->departures, &(Departure){place, move->edge}, 1);
    return place;
}

static void add_arcs(Regions *regions, const Crowd *crowd, const GArray *candidates)
{
    const Graph *graph = crowd->graph;
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < candidates->len; i++) {
        Arc arc = g_array_index(candidates, Arc, i);
        uint32_t from = regions_of(regions, arc.from);
        if (!arc.leaves && regions_of(regions, arc.to) == from)
            continue;
        MpMove move = graph_move(graph, arc);
        LabelledArc between = {
            from, arc.leaves ? add_departure(regions, places, &move) : regions_of(regions, arc.to),
            passage_of(crowd, arc)};
        if (arc.plain && (graph->map->cells[mp_node_cell(move.from)].flags & MP_CELL_TRANSITION))
            between.labels |= PASSAGE_DOORSTEP;
        g_array_append_val(regions->arcs, between);
    }
}

static GArray *find_goals(const Regions *regions, const Graph *graph)
{
    g_autoptr(GArray) cells = cells_with(graph->map, MP_CELL_GOAL, 0);
    GArray *goals = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < cells->len; i++)
        for (uint32_t vertex = graph_first_vertex(graph, g_array_index(cells, uint32_t, i));
             vertex != MP_NONE; vertex = graph_next_vertex(graph, vertex))
            g_array_append_vals(goals, &(uint32_t){regions_of(regions, vertex)}, 1);
    return goals;
}

Regions *regions_new(const Crowd *crowd)
{
    const Graph *graph = crowd->graph;
    const MpMap *map = graph->map;
    Regions *regions = g_new(Regions, 1);
    *regions = (Regions){.limit = graph->limit,
                         .by_vertex = g_new0(uint32_t, graph->limit),
                         .entry_count = graph->entry_count,
                         .entries = g_new(MpNode, graph->entry_count),
                         .by_entry = g_new(uint32_t, graph->entry_count),
                         .by_object = g_new(uint32_t, map->object_count),
                         .ways_out = g_array_new(FALSE, FALSE, sizeof(MpNode)),
                         .departures = g_array_new(FALSE, FALSE, sizeof(Departure)),
                         .arcs = g_array_new(FALSE, FALSE, sizeof(LabelledArc))};
    g_autoptr(GArray) parents = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(uint32_t)), 1);
    g_autoptr(GArray) between = g_array_new(FALSE, FALSE, sizeof(Arc));
    number_regions(regions, crowd, &(Patches){parents, between});
    add_arcs(regions, crowd, between);
    regions->goals = find_goals(regions, graph);
    for (uint32_t i = 0; i < graph->entry_count; i++) {
        regions->entries[i] = graph_node(graph, graph->order[i]);
        regions->by_entry[i] = regions_of(regions, graph->order[i]);
    }
    for (uint32_t i = 0; i < map->object_count; i++) {
        MpNode node = mp_node_at(map, map->objects[i].x, map->objects[i].y);
        uint32_t vertex = node == MP_NONE ? MP_NONE : graph_vertex(graph, node);
        regions->by_object[i] = vertex == MP_NONE ? MP_NONE : regions_of(regions, vertex);
    }
    return regions;
}

void regions_free(Regions *regions)
{
    g_free(regions->entries);
    g_free(regions->by_entry);
    g_free(regions->by_vertex);
    g_free(regions->by_object);
    g_free(regions->sizes);
    g_array_unref(regions->goals);
    g_array_unref(regions->ways_out);
    g_array_unref(regions->departures);
    g_array_unref(regions->arcs);
    g_free(regions);
}

uint32_t regions_of_entry(const Regions *regions, MpNode node)
{
    if (regions->entry_count == 0)
        return MP_NONE;
    const MpNode *entry =
        bsearch(&node, regions->entries, regions->entry_count, sizeof node, compare_nodes);
    return entry ? regions->by_entry[entry - regions->entries] : MP_NONE;
}
