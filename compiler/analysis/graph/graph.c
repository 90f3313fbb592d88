/* Small questions about a graph's arcs, and about a map's nodes and cells. */
#include "graph.h"

bool graph_listed_arc_needs(const Graph *graph, uint32_t way, uint32_t cell)
{
    const MpMove *move = &graph->listed[way - FIRST_LISTED_WAY].move;
    for (uint32_t i = 0; i < move->needs_free; i++)
        if (mp_move_cell(graph->map, move, i) == cell)
            return true;
    return false;
}

uint32_t graph_stopper_cell(const Graph *graph, Arc arc)
{
    MpMove longer = graph_move(graph, arc);
    longer.span++;
    return mp_move_cell(graph->map, &longer, longer.span - 1);
}

uint32_t graph_count_arcs(const Graph *graph, uint32_t vertex, Arc first[2])
{
    uint32_t count = 0;
    for (Arcs out = graph_arcs_from(graph, vertex); arcs_next(&out); count++)
        if (count < 2)
            first[count] = out.arc;
    return count;
}

int compare_nodes(const void *a, const void *b)
{
    MpNode left = *(const MpNode *)a, right = *(const MpNode *)b;
    return (left > right) - (left < right);
}

bool nodes_contain(const GArray *nodes, MpNode node)
{
    return !nodes || g_array_binary_search((GArray *)nodes, &node, compare_nodes, NULL);
}

bool entry_is_on(const MpMap *map, uint32_t cell)
{
    for (uint32_t i = 0; i < map->entry_count; i++)
        if (mp_node_cell(map->entries[i].node) == cell)
            return true;
    return false;
}
