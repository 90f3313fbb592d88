/* The questions that a search answers, and the tracing of its answer into a route. */
#include <stdlib.h>
#include <string.h>

#include "mp_search.h"

enum {
    /* For one map, where it is cheap to be generous. */
    BYTES_PER_CELL = 40, /* A mark, two visits and a share of the route. */
    BYTES_PER_EDGE = 256,
    SPARE_BYTES = 8192,
    /* For a whole pack. */
    BYTES_PER_ROUTE_MOVE = sizeof(MpPlace) + 1,
    BYTES_PER_CROSSING = sizeof(MpLeg) + sizeof(MpVisit)
};

static uint64_t scratch_for_map(const MpMap *map)
{
    return sizeof(MpMapState) + sizeof(MpMapState *) + (uint64_t)map->cell_count * BYTES_PER_CELL +
           (uint64_t)map->edge_count * BYTES_PER_EDGE;
}

/* The nodes that a player can be on, or near enough: obstacles have none, and a bridge two. */
static uint64_t count_nodes(const MpMap *map)
{
    uint64_t count = 0;
    for (const MpCell *cell = map->cells; cell < map->cells + map->cell_count; cell++)
        if (cell->layer != 0 || cell->needs != 0)
            count += cell->layer & MP_LAYER_BRIDGE ? 2 : 1;
    return count;
}

/* Room to visit every node, and for a route through them all. A map is searched again for each
 * return place that leads to it, but the route passes few maps, so its room goes to that. */
static uint64_t scratch_for_pack(const MpPack *pack)
{
    uint64_t size = 0, largest = 0;
    for (uint32_t index = 0; index < pack->map_count; index++) {
        MpMap map = mp_map(pack, index);
        uint64_t marks = sizeof(MpMapState) + sizeof(MpMapState *) + map.cell_count;
        size += marks * (map.header->flags & MP_MAP_RETURNS ? 2 : 1) +
                count_nodes(&map) * (sizeof(MpVisit) + BYTES_PER_ROUTE_MOVE) +
                (uint64_t)map.edge_count * BYTES_PER_CROSSING;
        if (scratch_for_map(&map) > largest)
            largest = scratch_for_map(&map);
    }
    return size + largest;
}

size_t mp_scratch_size(const MpPack *pack, uint32_t map)
{
    MpMap one = mp_map(pack, map);
    uint64_t size = SPARE_BYTES + (one.header ? scratch_for_map(&one) : scratch_for_pack(pack));
    return size < UINT32_MAX ? (size_t)size : UINT32_MAX;
}

static bool is_place(const MpPack *pack, MpPlace place)
{
    return mp_node_cell(place.node) < mp_map(pack, place.map).cell_count;
}

static MpPlace place_of(const MpSearch *search, uint32_t index)
{
    return (MpPlace){mp_search_leg(search, index)->state->map.index, search->visits[index].node};
}

/* Writes the route to visit `end` in what is left of the scratch. False if it does not fit. */
static bool trace(MpSearch *search, uint32_t end, MpRoute *route)
{
    uint32_t count = 0;
    size_t length = 0;
    for (uint32_t index = end; index > 0; index = search->visits[index].parent) {
        count++;
        length += strlen(mp_search_presses(search, index));
    }
    MpPlace *places = mp_search_allocate(search, ((size_t)count + 1) * sizeof *places);
    char *presses = mp_search_allocate(search, length + 1);
    if (!places || !presses)
        return false;

    *route = (MpRoute){presses, places, count, mp_search_leg(search, end)->leaves};
    presses[length] = '\0';
    for (uint32_t index = end; index > 0; index = search->visits[index].parent) {
        places[count--] = place_of(search, index);
        const char *taken = mp_search_presses(search, index);
        for (size_t i = strlen(taken); i > 0; i--)
            presses[--length] = taken[i - 1];
    }
    places[0] = place_of(search, 0);
    return true;
}

/* The first of the visits that are nearest to the goal on its map; else the start. */
static uint32_t nearest_visit(const MpSearch *search)
{
    uint32_t nearest = 0;
    int least = 2 * MP_MAX_SIDE;
    for (uint32_t index = 0; index < search->count; index++) {
        const MpMapState *state = mp_search_leg(search, index)->state;
        if (state->goal == MP_NONE)
            continue;
        const MpMap *map = &state->map;
        uint32_t cell = mp_node_cell(search->visits[index].node);
        int distance = abs(mp_cell_x(map, cell) - mp_cell_x(map, state->goal)) +
                       abs(mp_cell_y(map, cell) - mp_cell_y(map, state->goal));
        if (distance < least) {
            least = distance;
            nearest = index;
        }
    }
    return nearest;
}

static MpStatus find(MpSearch *search, void *scratch, size_t size, MpRoute *route)
{
    MpStatus status = mp_search_run(search, scratch, size);
    if (status == MP_OUT_OF_SPACE)
        return status;
    uint32_t end = status == MP_OK ? search->end : nearest_visit(search);
    return trace(search, end, route) ? status : MP_OUT_OF_SPACE;
}

MpStatus mp_route(const MpPack *pack, const MpQuery *query, void *scratch, size_t size,
                  MpRoute *route)
{
    *route = (MpRoute){.presses = ""};
    bool any_cell = query->to.node == MP_NONE && query->to.map < pack->map_count;
    if (!is_place(pack, query->from) || !(any_cell || is_place(pack, query->to)))
        return MP_BAD_ARGUMENT;
    MpSearch search = {.pack = pack, .query = query, .to = query->to};
    return find(&search, scratch, size, route);
}

MpStatus mp_nearest_unvisited(const MpPack *pack, const MpQuery *query, const uint8_t *visited,
                              void *scratch, size_t size, MpRoute *route)
{
    *route = (MpRoute){.presses = ""};
    if (!is_place(pack, query->from) || !visited)
        return MP_BAD_ARGUMENT;
    MpSearch search = {.pack = pack, .query = query, .to = {MP_NONE, MP_NONE}, .visited = visited};
    return find(&search, scratch, size, route);
}

MpStatus mp_reachable(const MpPack *pack, const MpQuery *query, uint8_t *reached, void *scratch,
                      size_t size)
{
    if (!is_place(pack, query->from) || !reached)
        return MP_BAD_ARGUMENT;
    MpSearch search = {.pack = pack, .query = query, .to = {MP_NONE, MP_NONE}, .reached = reached};
    if (mp_search_run(&search, scratch, size) == MP_OUT_OF_SPACE)
        return MP_OUT_OF_SPACE;
    for (uint32_t index = 0; index < search.count; index++)
        reached[mp_cell_index(pack, place_of(&search, index))] = 1;
    return MP_OK;
}
