/* Carries the player from map to map, remembering where return warps lead. */
#include <string.h>

#include "mappack.h"

/* The node under a map's warp `number`, which counts from 1; or MP_NONE. */
static MpNode numbered_warp(const MpMap *map, uint32_t number)
{
    for (uint32_t i = 0; i < map->object_count; i++)
        if (map->objects[i].kind == MP_OBJECT_WARP && --number == 0)
            return mp_node_at(map, map->objects[i].x, map->objects[i].y);
    return MP_NONE;
}

bool mp_destination(const MpPack *pack, const MpPlayer *player, const MpEdge *edge,
                    const MpPlace *return_place, MpPlace *place)
{
    bool returns = edge->kind == MP_EDGE_RETURN && return_place;
    MpPlace end = returns ? *return_place : (MpPlace){edge->to_map, edge->to};
    if (end.map >= pack->map_count)
        return false;
    MpMap map = mp_map(pack, end.map);
    if (returns && edge->warp)
        end.node = numbered_warp(&map, edge->warp);
    if (mp_node_cell(end.node) >= map.cell_count)
        return false;

    MpMove out;
    if (edge->kind != MP_EDGE_CONNECTION &&
        (map.cells[mp_node_cell(end.node)].flags & MP_CELL_STEP_OUT) &&
        mp_step(&map, player, end.node, MP_DOWN, &out) && !mp_move_leaves(&out))
        end.node = out.to;
    *place = end;
    return true;
}

static void remember(MpJourney *journey, MpPlace place)
{
    if (journey->depth >= MP_RETURN_DEPTH) {
        journey->depth = MP_RETURN_DEPTH - 1;
        memmove(journey->returns, journey->returns + 1, journey->depth * sizeof place);
    }
    journey->returns[journey->depth++] = place;
}

bool mp_follow(const MpPack *pack, const MpPlayer *player, const MpMove *move, MpJourney *journey)
{
    journey->at.node = move->to;
    if (!mp_move_leaves(move))
        return true;

    const MpEdge *edge = move->edge;
    MpPlace left = journey->at;
    const MpPlace *latest = journey->depth ? &journey->returns[journey->depth - 1] : NULL;
    if (!mp_destination(pack, player, edge, latest, &journey->at))
        return false;
    if (edge->kind == MP_EDGE_RETURN && edge->warp == 0 && latest)
        journey->depth--;
    if (edge->flags & MP_EDGE_REMEMBERS)
        remember(journey, left);
    return true;
}

static bool begins_with(const char *presses, const char *wanted)
{
    for (; *wanted; presses++, wanted++)
        if (*presses != *wanted)
            return false;
    return true;
}

size_t mp_read_move(const MpMap *map, const MpPlayer *player, MpNode from, const char *presses,
                    MpMove *move)
{
    size_t used = 0;
    *move = (MpMove){.from = from, .to = from};
    for (MpMoves cursor = {0}; mp_next_move(map, player, from, &cursor);) {
        const char *wanted = mp_move_presses(map, &cursor.move);
        size_t length = strlen(wanted);
        bool link_beats_step = length == used && cursor.move.dir == MP_NO_DIR;
        if (begins_with(presses, wanted) && (length > used || link_beats_step)) {
            *move = cursor.move;
            used = length;
        }
    }
    return used;
}

bool mp_walk(const MpPack *pack, const MpPlayer *player, const char *presses, MpJourney *journey)
{
    while (*presses) {
        if (journey->at.map >= pack->map_count)
            return false;
        MpMap map = mp_map(pack, journey->at.map);
        MpMove move;
        size_t used = mp_read_move(&map, player, journey->at.node, presses, &move);
        if (used && !mp_follow(pack, player, &move, journey))
            return false;
        presses += used ? used : 1;
    }
    return true;
}
