/* Floods a world from its start, or with none from every entry. */
#include "reach.h"

#include <string.h>

#include "parallel.h"

/* By map: whether another has a way to it. */
static bool *maps_led_to(const WorldGraph *world)
{
    bool *led_to = g_new0(bool, world->pack->map_count);
    for (guint i = 0; i < world->arcs->len; i++) {
        const LabelledArc *arc = &g_array_index(world->arcs, LabelledArc, i);
        if ((arc->labels & PASSAGE_LOCAL) || arc->to < FIRST_MAP_PLACE)
            continue;
        uint32_t map = world_graph_map_of(world, arc->to);
        led_to[map] |= map != world_graph_map_of(world, arc->from);
    }
    return led_to;
}

static bool is_reached(const WorldGraph *world, const bool *reached, uint32_t map)
{
    return memchr(&reached[world->first_place[map]], true, world->regions[map]->count);
}

/* A way out that does not say where it leads. */
typedef enum BlindExit {
    BLIND_EXIT_NONE,
    BLIND_EXIT_PAINTED, /* A bare transition, which may lead to another on a map with no way in. */
    BLIND_EXIT_DECLARED /* An 'exit', which may lead anywhere. */
} BlindExit;

/* The strongest that a map has, among the places that are `reached` unless that is NULL. */
static BlindExit blind_exit_of(const WorldGraph *world, uint32_t map, const bool *reached)
{
    BlindExit found = BLIND_EXIT_NONE;
    for (guint i = 0; i < world->regions[map]->departures->len; i++) {
        const Departure *departure = regions_departure(world->regions[map], i);
        const MpEdge *edge = departure->edge;
        if (edge->kind != MP_EDGE_WARP || edge->to_map != MP_NONE ||
            (reached && !reached[world->first_place[map] + departure->place]))
            continue;
        if (edge->object == MP_NONE)
            found = BLIND_EXIT_PAINTED;
        else if (world->maps[map].objects[edge->object].kind == MP_OBJECT_EXIT)
            return BLIND_EXIT_DECLARED;
    }
    return found;
}

/* By place: `seeds` lead to it, perhaps through an exit to a map that they do not otherwise. */
static bool *find_reached_places(const WorldGraph *world, GArray *seeds, const bool *led_to)
{
    g_autofree bool *reached = world_graph_flood(world, seeds, PASSAGE_ANY, false);
    BlindExit taken = BLIND_EXIT_NONE;
    for (uint32_t map = 0; map < world->pack->map_count; map++) {
        BlindExit own = blind_exit_of(world, map, reached);
        taken = MAX(taken, own);
    }
    if (taken == BLIND_EXIT_NONE)
        return g_steal_pointer(&reached);
    for (uint32_t map = 0; map < world->pack->map_count; map++)
        if (!is_reached(world, reached, map) &&
            (taken == BLIND_EXIT_DECLARED ||
             (!led_to[map] && blind_exit_of(world, map, NULL) != BLIND_EXIT_NONE)))
            world_graph_list_entries(world, map, seeds);
    return world_graph_flood(world, seeds, PASSAGE_ANY, false);
}

void reach_init(Reach *reach, const WorldGraph *world)
{
    *reach = (Reach){world, .led_to = maps_led_to(world), .has_start = world->starts->len > 0};
    g_autoptr(GArray) seeds = g_array_copy(world->starts);
    for (uint32_t map = 0; map < world->pack->map_count && !reach->has_start; map++)
        world_graph_list_entries(world, map, seeds);
    reach->has_entry = seeds->len > 0;
    reach->places = find_reached_places(world, seeds, reach->led_to);
}

void reach_clear(Reach *reach)
{
    g_free(reach->places);
    g_free(reach->led_to);
}

bool reach_has_map(const Reach *reach, uint32_t map)
{
    return is_reached(reach->world, reach->places, map);
}

typedef struct Visits {
    const Regions *regions;
    const bool *reached; /* By place; NULL for all. */
    uint32_t cell_count;
    uint8_t *by_cell;
} Visits;

static void visit_some_cells(void *context, uint32_t first, uint32_t end)
{
    const Visits visits = *(const Visits *)context;
    const Regions regions = *visits.regions;
    for (uint32_t level = 0; level < regions.limit; level += visits.cell_count) {
        for (uint32_t cell = first; cell < end; cell++) {
            uint32_t region = regions_of(&regions, level + cell);
            if (region != MP_NONE && (!visits.reached || visits.reached[region]))
                visits.by_cell[cell] = VISIT_STANDING;
        }
    }
}

static uint8_t *visit_cells(const Reach *reach, uint32_t map, bool every_place)
{
    const Regions *regions = reach->world->regions[map];
    const bool *reached = reach->places + reach->world->first_place[map];
    uint32_t cell_count = reach->world->maps[map].cell_count;
    Visits visits = {regions, every_place ? NULL : reached, cell_count,
                     g_new0(uint8_t, cell_count)};
    for (uint32_t place = regions->count; place < regions->place_count; place++)
        if (every_place || reached[place])
            visits.by_cell[mp_node_cell(regions_way_out(regions, place))] = VISIT_LEAVING;
    parallel_slices(cell_count, visit_some_cells, &visits);
    return visits.by_cell;
}

uint8_t *reach_cells(const Reach *reach, uint32_t map)
{
    return visit_cells(reach, map, false);
}

uint8_t *reach_cells_in_play(const Reach *reach, uint32_t map)
{
    return visit_cells(reach, map, reach->led_to[map] && !reach_has_map(reach, map));
}

bool reach_gets_to(const MpMap *map, const uint8_t *visits, uint32_t cell)
{
    if (!(map->cells[cell].flags & MP_CELL_TREASURE))
        return visits[cell] != VISIT_NONE;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        uint32_t beside = mp_cell_beside(map, cell, dir);
        if (beside != MP_NONE && visits[beside] == VISIT_STANDING)
            return true;
    }
    return false;
}
