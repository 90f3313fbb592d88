/* Walkers that start in the wrong place, or can stray for good. */
#include "lints.h"
#include "text.h"
#include "wording.h"

static void name_walker(Finding *finding, const MpMap *map, uint32_t walker, const char *help)
{
    finding_add_actor(finding, walker, map->walkers[walker].home);
    finding->object = map->walkers[walker].object;
    finding->help = g_strdup(help);
}

static bool player_arrives_on(const Graph *graph, uint32_t cell)
{
    uint32_t vertex = graph_first_vertex(graph, cell);
    while (vertex != MP_NONE && !graph_is_entry(graph, vertex))
        vertex = graph_next_vertex(graph, vertex);
    return vertex != MP_NONE;
}

static void check_home(const Crowd *crowd, const WalkerClass *walker_class, uint32_t walker,
                       MapReport *report)
{
    const MpMap *map = crowd->map;
    uint32_t home = crowd_home(crowd, walker);
    if (walker_class->cells->len == 1)
        name_walker(finding_add(report, FINDING_NPC_MISPLACED, map, home,
                                "'%s' is meant to walk, but cannot move from where it starts",
                                walker_name(map, walker)),
                    map, walker, "start it on open floor, or make it stay");
    else if (player_arrives_on(crowd->graph, home))
        name_walker(finding_add(report, FINDING_NPC_MISPLACED, map, home,
                                "'%s' starts on a cell where the player arrives",
                                walker_name(map, walker)),
                    map, walker, "move the walker, or the arrival, by a cell");
}

static void check_patrol(const MpMap *map, const WalkerClass *walker_class, MapReport *report)
{
    const PatrolStep *last = class_step(walker_class, walker_class->patrol->len - 1);
    if (last->next != MP_NONE || walker_class->cells->len == 1)
        return;
    uint32_t walker = class_member(walker_class, 0);
    name_walker(finding_add(report, FINDING_NPC_STUCK, map, last->cell,
                            "'%s' can never go %s from here, so its patrol stops for good",
                            walker_name(map, walker), wording_dir(last->dir)),
                map, walker, "keep its path to the floor that it starts on, and off other NPCs");
}

static void check_strays(const Crowd *crowd, const WalkerClass *walker_class, MapReport *report)
{
    const MpMap *map = crowd->map;
    const MpTerritory *territory = &map->territories[walker_class->rules->territory];
    g_autoptr(GArray) stuck = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < walker_class->cells->len; i++) {
        uint32_t cell = g_array_index(walker_class->cells, uint32_t, i);
        if (mp_territory_mask(map, territory, cell) & MP_MASK_STUCK)
            g_array_append_val(stuck, cell);
    }
    if (stuck->len == 0)
        return;
    Finding *finding = finding_add(
        report, FINDING_NPC_STUCK, map, g_array_index(stuck, uint32_t, 0),
        "'%s' can stray to %u cell%s from which it never gets home",
        walker_name(map, class_member(walker_class, 0)), stuck->len, text_plural(stuck->len));
    finding_set_cells(finding, stuck);
    name_walker(finding, map, class_member(walker_class, 0),
                "keep it to an axis, or give it less room in that direction");
    for (guint i = 1; i < walker_class->members->len; i++)
        finding_add_actor(finding, class_member(walker_class, i),
                          crowd_home(crowd, class_member(walker_class, i)));
}

void check_walkers(const Crowd *crowd, MapReport *report)
{
    for (guint i = 0; i < crowd->classes->len; i++) {
        const WalkerClass *walker_class = crowd_class(crowd, i);
        for (guint j = 0; j < walker_class->members->len; j++)
            check_home(crowd, walker_class, class_member(walker_class, j), report);
        if (walker_class->patrol)
            check_patrol(crowd->map, walker_class, report);
        else
            check_strays(crowd, walker_class, report);
    }
}
