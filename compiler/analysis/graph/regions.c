/* Shrinks each strongly connected part of a map's graph to one place. */
#include "regions.h"

#include <stdlib.h>

static unsigned passage_of(const Crowd *crowd, uint32_t vertex, const Arc *arc)
{
    const Graph *graph = crowd->graph;
    if (arc->plain)
        return crowd->homes[graph_cell(graph, arc->to)] ? PASSAGE_EMPTY : PASSAGE_ALWAYS;
    if (arc->stopped)
        return PASSAGE_STOPPED;
    MpMove move = graph_move(graph, vertex, arc);
    for (uint32_t i = 0; i < move.needs_free; i++)
        if (crowd->homes[mp_move_cell(graph->map, &move, i)])
            return PASSAGE_EMPTY;
    return PASSAGE_ALWAYS;
}

static void number_regions(Regions *regions, const Crowd *crowd)
{
    const Graph *graph = crowd->graph;
    g_autofree uint32_t *targets = g_new(uint32_t, graph->first_arc[graph->count]);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        for (const Arc *arc = graph_arcs(graph, vertex); arc < graph_arcs(graph, vertex + 1); arc++)
            targets[arc - graph->arcs] =
                passage_of(crowd, vertex, arc) & PASSAGE_CROWD ? arc->to : MP_NONE;
    regions->by_vertex =
        digraph_components(&(Digraph){graph->count, graph->first_arc, targets}, &regions->count);
    regions->place_count = regions->count;
    regions->sizes = g_new0(uint32_t, regions->count);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        regions->sizes[regions->by_vertex[vertex]]++;
}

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

static void add_arcs(Regions *regions, const Crowd *crowd)
{
    const Graph *graph = crowd->graph;
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        uint32_t from = regions->by_vertex[vertex];
        const Arc *end = graph_arcs(graph, vertex + 1);
        for (const Arc *arc = graph_arcs(graph, vertex); arc < end; arc++) {
            if (!arc->leaves && regions->by_vertex[arc->to] == from)
                continue;
            MpMove move = graph_move(graph, vertex, arc);
            LabelledArc between = {from,
                                   arc->leaves ? add_departure(regions, places, &move)
                                               : regions->by_vertex[arc->to],
                                   passage_of(crowd, vertex, arc)};
            if (arc->plain &&
                (graph->map->cells[graph_cell(graph, vertex)].flags & MP_CELL_TRANSITION))
                between.labels |= PASSAGE_DOORSTEP;
            g_array_append_val(regions->arcs, between);
        }
    }
}

Regions *regions_new(const Crowd *crowd)
{
    const Graph *graph = crowd->graph;
    const MpMap *map = graph->map;
    Regions *regions = g_new(Regions, 1);
    *regions = (Regions){.vertex_count = graph->count,
                         .entry_count = graph->entry_count,
                         .nodes = g_memdup2(graph->nodes, graph->count * sizeof(MpNode)),
                         .by_object = g_new(uint32_t, map->object_count),
                         .ways_out = g_array_new(FALSE, FALSE, sizeof(MpNode)),
                         .departures = g_array_new(FALSE, FALSE, sizeof(Departure)),
                         .arcs = g_array_new(FALSE, FALSE, sizeof(LabelledArc))};
    number_regions(regions, crowd);
    add_arcs(regions, crowd);
    for (uint32_t i = 0; i < map->object_count; i++) {
        MpNode node = mp_node_at(map, map->objects[i].x, map->objects[i].y);
        uint32_t vertex = node == MP_NONE ? MP_NONE : graph_vertex(graph, node);
        regions->by_object[i] = vertex == MP_NONE ? MP_NONE : regions->by_vertex[vertex];
    }
    return regions;
}

void regions_free(Regions *regions)
{
    g_free(regions->nodes);
    g_free(regions->by_vertex);
    g_free(regions->by_object);
    g_free(regions->sizes);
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
        bsearch(&node, regions->nodes, regions->entry_count, sizeof node, compare_nodes);
    return entry ? regions->by_vertex[entry - regions->nodes] : MP_NONE;
}
