/* Finds the one-way moves after which there are still ways out, but none that leads anywhere.
 *
 * "Anywhere" is an anchor: a goal or a way out of the loaded maps or, where none of those could be
 * reached even before the move, the start or the largest part of the game that the player can go
 * round. */
#include "lints.h"

/* Appends a place of each strongly connected component that has the most nodes. */
static void list_largest_parts(const WorldGraph *world, GArray *places)
{
    g_auto(Digraph) graph = digraph_new(world->count, world->arcs, PASSAGE_EMPTY, false);
    uint32_t count;
    g_autofree uint32_t *components = digraph_components(&graph, &count);
    g_autofree uint64_t *sizes = g_new0(uint64_t, count);
    uint64_t largest = 1;
    for (uint32_t map = 0; map < world->pack->map_count; map++) {
        for (uint32_t region = 0; region < world->regions[map]->count; region++) {
            uint64_t *size = &sizes[components[world->first_place[map] + region]];
            *size += world->regions[map]->sizes[region];
            largest = MAX(largest, *size);
        }
    }
    for (uint32_t place = 0; place < world->count; place++) {
        if (sizes[components[place]] == largest)
            g_array_append_val(places, place);
        sizes[components[place]] = 0;
    }
}

static void list_goals(const WorldGraph *world, GArray *places)
{
    for (uint32_t map = 0; map < world->pack->map_count; map++) {
        const GArray *goals = world->regions[map]->goals;
        for (guint i = 0; i < goals->len; i++) {
            uint32_t place = world->first_place[map] + g_array_index(goals, uint32_t, i);
            g_array_append_val(places, place);
        }
    }
}

/* The arcs within maps, and the first place beyond each that costs every anchor. */
static void find_fatal_moves(const WorldGraph *world, GArray *local_arcs, GArray *landings)
{
    g_auto(Digraph) back = digraph_new(world->count, world->arcs, PASSAGE_EMPTY, true);
    g_autoptr(GArray) seeds = g_array_copy(world->starts);
    list_largest_parts(world, seeds);
    g_autofree bool *central = digraph_flood(&back, (const uint32_t *)seeds->data, seeds->len);
    g_array_append_vals(g_array_set_size(seeds, 0), &(uint32_t){PLACE_OUTSIDE}, 1);
    list_goals(world, seeds);
    g_autofree bool *ends = digraph_flood(&back, (const uint32_t *)seeds->data, seeds->len);
    g_autofree bool *unknown = digraph_flood(&back, &(uint32_t){PLACE_UNKNOWN}, 1);
    g_array_set_size(seeds, 0);
    for (uint32_t map = 0; map < world->pack->map_count; map++)
        world_graph_list_entries(world, map, seeds);
    g_autofree bool *entered = world_graph_flood(world, seeds, PASSAGE_EMPTY, false);

    for (uint32_t map = 0; map < world->pack->map_count; map++) {
        const Regions *regions = world->regions[map];
        for (guint i = 0; i < regions->arcs->len; i++) {
            LabelledArc arc = g_array_index(regions->arcs, LabelledArc, i);
            if (arc.to >= regions->count || !(arc.labels & PASSAGE_EMPTY))
                continue;
            arc.from += world->first_place[map];
            arc.to += world->first_place[map];
            g_array_append_val(local_arcs, arc);
            const bool *anchored = ends[arc.from] ? ends : central;
            if (entered[arc.from] && anchored[arc.from] && !anchored[arc.to] && !unknown[arc.to] &&
                !(arc.labels & PASSAGE_DOORSTEP))
                g_array_append_val(landings, arc.to);
        }
    }
}

bool *find_doomed_places(const WorldGraph *world)
{
    g_autoptr(GArray) local_arcs = g_array_new(FALSE, FALSE, sizeof(LabelledArc));
    g_autoptr(GArray) landings = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    find_fatal_moves(world, local_arcs, landings);
    g_auto(Digraph) local = digraph_new(world->count, local_arcs, PASSAGE_EMPTY, false);
    return digraph_flood(&local, (const uint32_t *)landings->data, landings->len);
}
