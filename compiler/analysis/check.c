/* Runs the checks that need only one map. */
#include "check.h"

#include "lints.h"
#include "locks.h"
#include "pins.h"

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
