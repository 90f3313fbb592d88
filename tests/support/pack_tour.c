/* Uses only what mappack.h promises of an open pack, so any fault here is the library's. */
#include "pack_tour.h"

#include <glib.h>
#include <string.h>

#include "mp_layout.h"

enum {
    SCRATCH = 1 << 16
};

typedef struct Tour {
    const MpPack *pack;
    MpMap map;
    void *scratch;
    uint32_t hash;
} Tour;

static const MpPlayer anyone = {MP_ALL_ABILITIES, 0};

void pack_seal(uint8_t *bytes, size_t size)
{
    MpFileHeader header;
    if (size < sizeof header)
        return;
    memcpy(&header, bytes, sizeof header);
    header.checksum = mp_checksum(bytes, CLAMP(header.size, sizeof header, size));
    memcpy(bytes, &header, sizeof header);
}

static void note(Tour *tour, uint32_t value)
{
    tour->hash = tour->hash * 31 + value;
}

static void read_strings(Tour *tour, const uint32_t *offsets, size_t count)
{
    for (size_t i = 0; i < count; i++)
        note(tour, g_str_hash(tour->map.strings + offsets[i]));
}

#define READ_STRINGS(tour, ...)                                                                    \
    read_strings(tour, (uint32_t[]){__VA_ARGS__}, G_N_ELEMENTS(((uint32_t[]){__VA_ARGS__})))

static void read_records(Tour *tour)
{
    const MpMap *map = &tour->map;
    const MpMapHeader *header = map->header;
    READ_STRINGS(tour, header->name, header->group, header->music, header->rules,
                 header->npc_rules);
    note(tour, mp_find_map(tour->pack, map->name) + !mp_attribute(map, NULL, "tileset"));
    for (const MpObject *object = map->objects; object < map->objects + map->object_count;
         object++) {
        READ_STRINGS(tour, object->name, object->to_name);
        note(tour, !mp_attribute(map, object, "sprite"));
    }
    for (uint32_t i = 0; i < map->attribute_count; i++)
        READ_STRINGS(tour, map->attributes[i].key, map->attributes[i].value);
    for (uint32_t i = 0; i < map->encounter_count; i++)
        READ_STRINGS(tour, map->encounters[i].terrain, map->encounters[i].species);
    for (uint32_t i = 0; i < map->connection_count; i++)
        note(tour, mp_map(tour->pack, map->connections[i].to_map).header->id);
    uint32_t count;
    for (const MpPin *pins = mp_pins(tour->pack, map->index, &count); count > 0; count--)
        note(tour, map->cells[pins[count - 1].cell].layer);
}

static void make_every_move(Tour *tour)
{
    const MpMap *map = &tour->map;
    for (MpNode node = 0; mp_node_cell(node) < map->cell_count; node++) {
        for (MpMoves moves = {0}; mp_next_move(map, &anyone, node, &moves);) {
            const MpMove *move = &moves.move;
            for (uint32_t i = 0; i < move->needs_free; i++)
                note(tour, map->cells[mp_move_cell(map, move, i)].layer);
            note(tour, g_str_hash(mp_move_presses(map, move)));
            note(tour, !mp_cutscene(map, mp_node_cell(move->to), move->dir));
            if (!mp_move_leaves(move))
                continue;
            MpJourney journey = {.at = {map->index, node}, .depth = node & 1};
            mp_follow(tour->pack, &anyone, move, &journey);
            note(tour,
                 mp_map(tour->pack, journey.at.map).cells[mp_node_cell(journey.at.node)].layer);
        }
    }
}

static void meet_walkers(Tour *tour, MpPlace at, const char *presses)
{
    const MpMap *map = &tour->map;
    g_autofree char *path = g_strdup(presses);
    for (uint32_t i = 0; i < map->walker_count; i++) {
        const MpWalker *walker = &map->walkers[i];
        for (uint32_t cell = 0; cell < map->cell_count; cell++) {
            unsigned moves = mp_walker_moves(map, walker, cell, mp_node_cell(at.node));
            for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
                if (moves >> dir & 1)
                    note(tour, map->cells[mp_cell_ahead(map, cell, dir)].layer);
        }
        bool pinned;
        MpPinQuery query = {anyone, at, path, i, walker->home};
        note(tour, mp_would_pin(tour->pack, &query, tour->scratch, SCRATCH, &pinned));
        note(tour, pinned);
    }
}

static void search(Tour *tour, MpNode from)
{
    const MpPack *pack = tour->pack;
    MpQuery query = {.player = anyone, .from = {tour->map.index, from}};
    query.to = (MpPlace){(tour->map.index + 1) % pack->map_count, MP_NONE};
    MpRoute route;
    if (mp_route(pack, &query, tour->scratch, SCRATCH, &route) == MP_OK)
        g_assert(route.places[route.move_count].map == query.to.map);
    MpJourney journey = {.at = query.from};
    note(tour, mp_walk(pack, &anyone, route.presses, &journey));
    meet_walkers(tour, query.from, route.presses);

    g_autofree uint8_t *reached = g_malloc0(mp_cell_total(pack));
    note(tour, mp_reachable(pack, &query, reached, tour->scratch, SCRATCH));
    query.flags = MP_QUERY_LEAVE_MAP;
    note(tour, mp_nearest_unvisited(pack, &query, reached, tour->scratch, SCRATCH, &route));
    note(tour, g_str_hash(route.presses));
}

uint32_t pack_tour(const MpPack *pack)
{
    g_autofree void *scratch = g_malloc(SCRATCH);
    Tour tour = {.pack = pack, .scratch = scratch};
    for (uint32_t number = 1; number <= pack->ability_count; number++)
        note(&tour, mp_ability(pack, mp_ability_name(pack, number)) & mp_assumed_abilities(pack));
    for (uint32_t index = 0; index < pack->map_count; index++) {
        tour.map = mp_map(pack, index);
        read_records(&tour);
        make_every_move(&tour);
        search(&tour, tour.map.entry_count ? tour.map.entries[0].node : 0);
    }
    return tour.hash;
}
