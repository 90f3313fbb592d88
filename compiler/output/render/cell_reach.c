#include "cell_reach.h"

#include "graph.h"

static void mark_reach(const MpMap *map, const MpPlayer *player, CellReach passes, CellReach stands,
                       uint8_t *reach, uint8_t *levels)
{
    g_auto(Graph) graph;
    graph_build(&graph, map, player);
    for (uint32_t vertex = 0; vertex < graph.count; vertex++) {
        uint32_t cell = graph_cell(&graph, vertex);
        if (levels)
            levels[cell] |= 1U << mp_node_level(graph.nodes[vertex]);
        reach[cell] = MAX(reach[cell], stands);
        for (const Arc *arc = graph_arcs(&graph, vertex); arc < graph_arcs(&graph, vertex + 1);
             arc++) {
            MpMove move = arc->plain ? (MpMove){0} : graph_move(&graph, vertex, arc);
            for (uint32_t i = 0; i < move.needs_free; i++) {
                uint8_t *crossed = &reach[mp_move_cell(map, &move, i)];
                *crossed = MAX(*crossed, passes);
            }
        }
    }
}

/* Whether anything on the map asks for an ability that the player lacks. */
static bool has_gates(const MpMap *map, const MpPlayer *player)
{
    bool open = true;
    for (uint32_t i = 0; i < map->cell_count; i++)
        open &= mp_has(player->abilities, map->cells[i].needs);
    for (uint32_t i = 0; i < map->edge_count; i++)
        open &= mp_has(player->abilities, map->edges[i].needs);
    for (uint32_t i = 0; i < map->entry_count; i++)
        open &= mp_has(player->abilities, map->entries[i].needs);
    return !open;
}

void cell_reach_find(const MpMap *map, const MpPlayer *player, uint8_t *reach, uint8_t *levels)
{
    mark_reach(map, player, REACH_PASSES, REACH_STANDS, reach, levels);
    if (has_gates(map, player))
        mark_reach(map, &(MpPlayer){.abilities = MP_ALL_ABILITIES}, REACH_GATED, REACH_GATED, reach,
                   levels);
}

bool cell_reach_is_filler(const MpMap *map, const uint8_t *reach, uint32_t cell)
{
    /* Of a map that nothing leads to, no part is more out of reach than another. */
    return reach[cell] == REACH_NEVER && map->entry_count > 0 && map->cells[cell].layer != 0 &&
           !(map->cells[cell].flags & MP_CELL_NPC);
}
