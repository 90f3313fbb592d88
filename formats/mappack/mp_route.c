/* The questions that a search answers, and the tracing of its answer into a route. */
#include <stdlib.h>
#include <string.h>

#include "mp_search.h"

enum {
    BYTES_PER_CELL = 40, /* A mark, two visits and a share of the route. */
    BYTES_PER_EDGE = 256,
    RETURN_PLACES_PER_MAP = 3,
    SPARE_BYTES = 8192
};

static uint64_t scratch_for(const MpMapHeader *header)
{
    return sizeof(MpMapState) + sizeof(MpMapState *) +
           (uint64_t)header->cells.count * BYTES_PER_CELL +
           (uint64_t)header->edges.count * BYTES_PER_EDGE;
}

size_t mp_scratch_size(const MpPack *pack, uint32_t map)
{
    const MpMapHeader *headers = pack->sections[MP_SECTION_MAPS].records;
    uint64_t size = SPARE_BYTES;
    if (map < pack->map_count)
        size += scratch_for(&headers[map]);
    else
        for (const MpMapHeader *header = headers; header < headers + pack->map_count; header++)
            size +=
                scratch_for(header) * (header->flags & MP_MAP_RETURNS ? RETURN_PLACES_PER_MAP : 1);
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
