/* Floods a map twice: with the player's abilities, and with all. */
#include "cell_reach.h"

#include "graph.h"

static void mark_reach(const MpMap *map, const GArray *entries, const MpPlayer *player,
                       CellReach passes, CellReach stands, uint8_t *reach, uint8_t *levels)
{
    g_auto(Graph) graph;
    graph_build(&graph, map, player, &(GraphOptions){.entries = entries});
    for (uint32_t vertex = 0; vertex < graph.limit; vertex++) {
        if (!graph_reaches(&graph, vertex))
            continue;
        uint32_t cell = graph_cell(&graph, vertex);
        if (levels)
            levels[cell] |= 1U << mp_node_level(graph_node(&graph, vertex));
        reach[cell] = MAX(reach[cell], stands);
    }
    for (uint32_t i = 0; i < graph.listed_count; i++) {
        const MpMove *move = &graph.listed[i].move;
        for (uint32_t j = 0; j < move->needs_free; j++) {
            uint8_t *crossed = &reach[mp_move_cell(map, move, j)];
            *crossed = MAX(*crossed, passes);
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

void cell_reach_find(const MpMap *map, const Report *report, const MpPlayer *player, uint8_t *reach,
                     uint8_t *levels)
{
    const uint8_t *in_play = report->maps[map->index].in_play;
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(MpNode));
    for (const MpEntry *entry = map->entries; entry < map->entries + map->entry_count; entry++)
        if (!in_play || in_play[mp_node_cell(entry->node)])
            g_array_append_val(entries, entry->node);
    g_array_sort(entries, compare_nodes);
    mark_reach(map, entries, player, REACH_PASSES, REACH_STANDS, reach, levels);
    if (has_gates(map, player))
        mark_reach(map, entries, &(MpPlayer){.abilities = MP_ALL_ABILITIES}, REACH_GATED,
                   REACH_GATED, reach, levels);
}

bool cell_reach_is_filler(const MpMap *map, const uint8_t *reach, uint32_t cell)
{
    return reach[cell] == REACH_NEVER && map->cells[cell].layer != 0 &&
           !(map->cells[cell].flags & MP_CELL_NPC);
}

bool cell_reach_has_any(const MpMap *map, const uint8_t *reach)
{
    for (uint32_t cell = 0; cell < map->cell_count; cell++)
        if (reach[cell] != REACH_NEVER)
            return true;
    return false;
}
