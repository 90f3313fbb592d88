/* Runs the checks that need only one map. */
#include "check.h"

#include "text.h"

static void check_tiles(const MpMap *map, MapReport *report)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t cell = 0; cell < map->cell_count; cell++)
        if (map->cells[cell].flags & (MP_CELL_TEXT_TILE | MP_CELL_NPC_FROZEN))
            g_array_append_val(cells, cell);
    if (cells->len == 0)
        return;
    Finding *finding = finding_add(
        report, FINDING_TILE_RANGE, map, g_array_index(cells, uint32_t, 0),
        "%u cell%s a tile at or past MAP_TILESET_SIZE (%u), which hides sprites and freezes NPCs",
        cells->len, cells->len == 1 ? " has" : "s have", map->header->tileset_size);
    finding_set_cells(finding, cells);
    finding->help =
        g_strdup("those ids belong to text boxes and menus: use a tile with a lower one");
}

static bool has_way_out(const Graph *graph, const uint32_t *exits)
{
    const MpMap *map = graph->map;
    bool found = map->connection_count > 0;
    for (uint32_t vertex = 0; vertex < graph->entry_count && !found; vertex++)
        found = exits[vertex] != MP_NONE;
    for (uint32_t cell = 0; cell < map->cell_count && !found; cell++)
        found = map->cells[cell].flags & MP_CELL_TRANSITION;
    return found;
}

void check_map(const MpMap *map, const CheckOptions *options, MapReport *report)
{
    g_auto(Graph) graph = {0};
    graph_build(&graph, map, &options->player);
    graph_reverse(&graph);
    g_auto(Crowd) crowd = {0};
    crowd_init(&crowd, &graph);
    g_autofree uint32_t *exits = graph_exit_distances(&graph);

    report->checked = true;
    for (uint32_t i = 0; i < map->walker_count; i++)
        if (map->objects[map->walkers[i].object].flags & MP_OBJECT_REMOVABLE)
            report->removable_walkers++;
    if (has_way_out(&graph, exits)) {
        report->verdict = VERDICT_SAFE; /* Until a walker says otherwise. */
        check_traps(&graph, exits, report);
        check_soft_locks(&crowd, exits, options->budget, report);
    } else {
        finding_add(report, FINDING_NO_WAY_OUT, map, MP_NONE,
                    "this map has no transition or connection, so there is no way out to keep open")
            ->help = g_strdup(
            "add a 'warp' or 'exit' object, or let 'mapc init' find your own door objects");
    }
    check_pins(&crowd, options->any_npc, report);
    check_walkers(&crowd, report);
    check_tiles(map, report);
}
