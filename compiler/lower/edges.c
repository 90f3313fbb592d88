/* Helps rule files to make edges, and to aim them at other maps. */
#include "lowering.h"

MpEdge lowering_edge(MpEdgeKind kind, MpNode from, MpDir dir)
{
    return (MpEdge){.from = from,
                    .via = from,
                    .to_map = MP_NONE,
                    .object = MP_NONE,
                    .kind = (uint8_t)kind,
                    .dir = (uint8_t)dir};
}

void lowering_aim(const Lowering *lowering, MpEdge *edge, uint32_t object)
{
    const WorldObject *source = world_object(lowering->source, object);
    const MpObject *warp = lowering_object(lowering, object);
    edge->kind = warp->flags & MP_OBJECT_RETURNS ? MP_EDGE_RETURN : MP_EDGE_WARP;
    edge->object = object;
    edge->warp = (uint16_t)source->to_warp;
    edge->flags |= source->remembers ? MP_EDGE_REMEMBERS : 0;
    if (warp->to_map == MP_NONE)
        return;

    const WorldMap *target = world_map(lowering->linker->world, warp->to_map);
    const WorldCell *landing = world_cell(target, warp->to_x, warp->to_y);
    if (!landing)
        return;
    uint8_t layer = linker_layer(lowering->linker, landing);
    edge->to_map = warp->to_map;
    edge->to = linker_arrival(lowering->linker, target, landing);
    edge->flags |= layer == LAYER_OBSTACLE ? MP_EDGE_BAD : 0;
}

void lowering_add_edge(Lowering *lowering, const MpEdge *edge)
{
    MpEdge added = *edge;
    MpPlace caller = lowering->linker->sole_callers[lowering->index];
    if (edge->kind == MP_EDGE_RETURN && edge->warp == 0 && caller.map != MP_NONE) {
        added.to_map = caller.map;
        added.to = caller.node;
    }
    MpCell *cell = &lowering->cells[mp_node_cell(edge->from)];
    if (edge->dir == MP_NO_DIR)
        cell->flags |= MP_CELL_LINK;
    else if (edge->dir > MP_RIGHT)
        cell->flags |= MP_CELL_DIAGONAL_EDGES;
    else
        cell->edges |= (uint16_t)(1U << (mp_node_level(edge->from) * 4 + edge->dir));
    g_array_append_val(lowering->edges, added);
}

bool lowering_beyond(const Lowering *lowering, MpDir side, int x, int y, uint32_t *map,
                     uint32_t *cell)
{
    for (guint i = 0; i < lowering->connections->len; i++) {
        const MpConnection *connection = &g_array_index(lowering->connections, MpConnection, i);
        if (connection->side != side)
            continue;
        const WorldMap *other = world_map(lowering->linker->world, connection->to_map);
        int there_x = side == MP_LEFT    ? x + other->width
                      : side == MP_RIGHT ? x - lowering->source->width
                                         : x - connection->offset;
        int there_y = side == MP_UP     ? y + other->height
                      : side == MP_DOWN ? y - lowering->source->height
                                        : y - connection->offset;
        const WorldCell *there = world_cell(other, there_x, there_y);
        if (there) {
            *map = connection->to_map;
            *cell = (uint32_t)(there - other->cells);
            return true;
        }
    }
    return false;
}
