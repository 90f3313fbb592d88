/* Whether a walker can get out of the player's way. It floods only the cells of the path, since
 * the first cell off the path settles the question. */
#include <string.h>

#include "mappack.h"

enum {
    OFF_PATH,
    ON_PATH,
    FLOODED
};

/* The scratch: a mark for each cell of the territory's box, then a stack of cells. */
typedef struct PathFlood {
    const MpMap *map;
    const MpTerritory *box;
    uint8_t *marks;
    uint8_t *stack; /* Of uint32_t, unaligned. */
    size_t depth;
} PathFlood;

/* `cell` is in the territory. */
static uint8_t *mark_of(const PathFlood *flood, uint32_t cell)
{
    uint32_t x = cell % flood->map->width - flood->box->x;
    uint32_t y = cell / flood->map->width - flood->box->y;
    return &flood->marks[y * flood->box->width + x];
}

/* Marks the path's cells in the territory, as far as it stays on the map. Returns how many. */
static size_t mark_path(const PathFlood *flood, const MpPinQuery *query)
{
    size_t count = 0;
    MpNode node = query->at.node;
    MpMove move;
    for (const char *presses = query->presses; *presses;) {
        size_t used = mp_read_move(flood->map, &query->player, node, presses, &move);
        presses += used ? used : 1;
        if (!used)
            continue;
        for (uint32_t i = 0; i < move.needs_free; i++) {
            uint32_t cell = mp_move_cell(flood->map, &move, i);
            if (mp_territory_mask(flood->map, flood->box, cell) && !*mark_of(flood, cell)) {
                *mark_of(flood, cell) = ON_PATH;
                count++;
            }
        }
        if (mp_move_leaves(&move))
            break;
        node = move.to;
    }
    return count;
}

/* True if `cell` is off the path. */
static bool flood_cell(PathFlood *flood, uint32_t cell)
{
    uint8_t *mark = mark_of(flood, cell);
    if (*mark == ON_PATH) {
        *mark = FLOODED;
        memcpy(flood->stack + flood->depth++ * sizeof cell, &cell, sizeof cell);
    }
    return *mark == OFF_PATH;
}

static bool escapes(PathFlood *flood, uint32_t cell, uint32_t player_cell)
{
    bool escaped = flood_cell(flood, cell);
    while (!escaped && flood->depth > 0) {
        memcpy(&cell, flood->stack + --flood->depth * sizeof cell, sizeof cell);
        unsigned moves = mp_territory_mask(flood->map, flood->box, cell);
        for (MpDir dir = MP_UP; dir <= MP_RIGHT && !escaped; dir++) {
            uint32_t next = mp_cell_ahead(flood->map, cell, dir);
            escaped = (moves >> dir & 1) && next != player_cell && flood_cell(flood, next);
        }
    }
    return escaped;
}

static bool is_sound(const MpMap *map, const MpPinQuery *query)
{
    return mp_node_cell(query->at.node) < map->cell_count && query->presses &&
           query->walker < map->walker_count &&
           mp_territory_mask(map, &map->territories[map->walkers[query->walker].territory],
                             query->walker_cell);
}

MpStatus mp_is_pinned(const MpPack *pack, const MpPinQuery *query, void *scratch, size_t size,
                      bool *pinned)
{
    *pinned = false;
    MpMap map = mp_map(pack, query->at.map);
    if (!is_sound(&map, query))
        return MP_BAD_ARGUMENT;
    const MpTerritory *box = &map.territories[map.walkers[query->walker].territory];
    size_t area = (size_t)box->width * box->height;
    if (size < area)
        return MP_OUT_OF_SPACE;

    PathFlood flood = {&map, box, scratch, (uint8_t *)scratch + area, 0};
    memset(flood.marks, OFF_PATH, area);
    if (mark_path(&flood, query) * sizeof(uint32_t) > size - area)
        return MP_OUT_OF_SPACE;
    *pinned = !escapes(&flood, query->walker_cell, mp_node_cell(query->at.node));
    return MP_OK;
}

MpStatus mp_would_pin(const MpPack *pack, const MpPinQuery *query, void *scratch, size_t size,
                      bool *pinned)
{
    *pinned = false;
    MpMap map = mp_map(pack, query->at.map);
    if (!is_sound(&map, query))
        return MP_BAD_ARGUMENT;
    MpMove move;
    size_t used = mp_read_move(&map, &query->player, query->at.node, query->presses, &move);
    if (!used)
        return mp_is_pinned(pack, query, scratch, size, pinned);
    for (uint32_t i = 0; i < move.needs_free; i++)
        *pinned |= mp_move_cell(&map, &move, i) == query->walker_cell;
    if (*pinned || mp_move_leaves(&move))
        return MP_OK;

    MpPinQuery after = *query;
    after.at.node = move.to;
    after.presses += used;
    return mp_is_pinned(pack, &after, scratch, size, pinned);
}
