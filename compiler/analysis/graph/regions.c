/* Shrinks each strongly connected part of a map's graph to one place.
 *
 * Nearly all steps go both ways. One pass down the rows joins the vertices that such steps link
 * into patches, and only the few arcs between patches are then searched for cycles. */
#include "regions.h"

#include <stdlib.h>

#include "os.h"
#include "parallel.h"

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

typedef struct Patch {
    uint32_t parent; /* A lower one that it was found to join, or itself. */
    uint32_t size;
} Patch;

/* The patches of one slice of the vertices. They count from 1, so that 0 can stand for a vertex
 * that is not reached. */
typedef struct Patches {
    GArray *all;     /* Patch */
    GArray *between; /* Arc: the unlisted steps that do not join a patch. */
} Patches;

typedef struct PatchFinder {
    const Crowd *crowd;
    uint32_t *by_vertex;
    Patches slices[MP_MAX_CELLS / PARALLEL_SLICE * GRAPH_LEVELS];
} PatchFinder;

static inline Patch *patch_at(const Patches *patches, uint32_t patch)
{
    return &g_array_index(patches->all, Patch, patch);
}

static uint32_t find_root(const Patches *patches, uint32_t patch)
{
    Patch *all = patch_at(patches, 0);
    while (all[patch].parent != patch)
        patch = all[patch].parent = all[all[patch].parent].parent;
    return patch;
}

static uint32_t join(const Patches *patches, uint32_t a, uint32_t b)
{
    a = find_root(patches, a);
    b = find_root(patches, b);
    return patch_at(patches, MAX(a, b))->parent = MIN(a, b);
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

/* Bit dir: a step that way ends among the vertices from `first` to before `end`. */
static inline unsigned steps_within(const Graph *graph, uint32_t vertex, uint32_t first,
                                    uint32_t end)
{
    uint32_t width = graph->map->width;
    return (vertex >= first + width) << MP_UP | (vertex + width < end) << MP_DOWN |
           (vertex > first) << MP_LEFT | (vertex + 1 < end) << MP_RIGHT;
}

static void find_patches(void *context, uint32_t first, uint32_t end)
{
    PatchFinder *finder = context;
    const Graph *graph = finder->crowd->graph;
    uint32_t *by_vertex = finder->by_vertex;
    Patches *patches = &finder->slices[first / PARALLEL_SLICE];
    *patches = (Patches){g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Patch)), 1),
                         g_array_new(FALSE, FALSE, sizeof(Arc))};
    for (uint32_t vertex = first; vertex < end; vertex++) {
        if (!graph_reaches(graph, vertex))
            continue;
        unsigned steps =
            two_way_steps(finder->crowd, vertex) & steps_within(graph, vertex, first, end);
        uint32_t left = steps >> MP_LEFT & 1 ? by_vertex[vertex - 1] : 0;
        uint32_t above = steps >> MP_UP & 1 ? by_vertex[vertex + graph->strides[MP_UP]] : 0;
        uint32_t patch = left && above && left != above ? join(patches, left, above) : left | above;
        if (!patch) {
            patch = patches->all->len;
            g_array_append_vals(patches->all, &(Patch){patch, 0}, 1);
        }
        patch_at(patches, by_vertex[vertex] = patch)->size++;
        for (unsigned rest = graph->shapes[vertex] & SHAPE_STEPS & ~steps; rest; rest &= rest - 1) {
            Arc step = graph_step(graph, vertex, (MpDir)__builtin_ctz(rest));
            g_array_append_val(patches->between, step);
        }
    }
}

/* The `parent` of the patch that a vertex is in. */
static inline uint32_t number_of(const PatchFinder *finder, uint32_t vertex)
{
    return patch_at(&finder->slices[vertex / PARALLEL_SLICE], finder->by_vertex[vertex])->parent;
}

static GArray *steps_between(const PatchFinder *finder, uint32_t slice_count)
{
    GArray *steps = finder->slices[0].between;
    for (const Patches *slice = finder->slices + 1; slice < finder->slices + slice_count; slice++) {
        g_array_append_vals(steps, slice->between->data, slice->between->len);
        g_array_unref(slice->between);
    }
    return steps;
}

/* The arcs that join no patch are those steps, and then the listed ones. NULL past the last. */
static inline const Arc *arc_between(const Graph *graph, const GArray *steps, guint index)
{
    if (index < steps->len)
        return &g_array_index(steps, Arc, index);
    return index - steps->len < graph->listed_count ? &graph->listed[index - steps->len].arc : NULL;
}

/* Turns each patch's parent into 1 + its region. */
static void group_patches(Regions *regions, const PatchFinder *finder, uint32_t slice_count,
                          const GArray *between)
{
    const Patches *end = finder->slices + slice_count;
    uint32_t count = 0;
    for (const Patches *slice = finder->slices; slice < end; slice++) {
        Patch *all = patch_at(slice, 0);
        for (uint32_t i = 1; i < slice->all->len; i++)
            all[i].parent = all[i].parent == i ? count++ : all[all[i].parent].parent;
    }
    g_autoptr(GArray) arcs = g_array_new(FALSE, FALSE, sizeof(LabelledArc));
    const Arc *arc;
    for (guint i = 0; (arc = arc_between(finder->crowd->graph, between, i)); i++) {
        if (arc->leaves || number_of(finder, arc->from) == number_of(finder, arc->to))
            continue;
        LabelledArc joining = {number_of(finder, arc->from), number_of(finder, arc->to),
                               passage_of(finder->crowd, *arc)};
        g_array_append_val(arcs, joining);
    }
    g_auto(Digraph) graph = digraph_new(count, arcs, PASSAGE_CROWD, false);
    g_autofree uint32_t *components = digraph_components(&graph, &regions->count);
    regions->sizes = g_new0(uint32_t, regions->count);
    for (const Patches *slice = finder->slices; slice < end; slice++) {
        for (Patch *patch = patch_at(slice, 1); patch < patch_at(slice, slice->all->len); patch++) {
            regions->sizes[components[patch->parent]] += patch->size;
            patch->parent = 1 + components[patch->parent];
        }
    }
}

static void label_vertices(void *context, uint32_t first, uint32_t end)
{
    const PatchFinder *finder = context;
    g_autoptr(GArray) patches = finder->slices[first / PARALLEL_SLICE].all;
    const Patch *all = (const Patch *)patches->data;
    for (uint32_t *label = finder->by_vertex + first; label < finder->by_vertex + end; label++)
        if (*label)
            *label = all[*label].parent;
}

/* Returns the steps for arc_between. */
static GArray *number_regions(Regions *regions, const Crowd *crowd)
{
    PatchFinder finder;
    finder.crowd = crowd;
    finder.by_vertex = regions->by_vertex;
    os_will_fill(regions->by_vertex, crowd->map->cell_count * sizeof *regions->by_vertex);
    parallel_slices(regions->limit, find_patches, &finder);
    GArray *between = steps_between(&finder, parallel_slice_count(regions->limit));
    group_patches(regions, &finder, parallel_slice_count(regions->limit), between);
    parallel_slices(regions->limit, label_vertices, &finder);
    regions->place_count = regions->count;
    return between;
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

static void add_arcs(Regions *regions, const Crowd *crowd, const GArray *steps)
{
    const Graph *graph = crowd->graph;
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (guint i = 0; arc_between(graph, steps, i); i++) {
        Arc arc = *arc_between(graph, steps, i);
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
    g_autoptr(GArray) between = number_regions(regions, crowd);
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
