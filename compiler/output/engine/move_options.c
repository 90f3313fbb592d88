/* Edges are copied. What a plain step needs is found by asking the runtime, as several players. */
#include "move_options.h"

static bool is_ice(const MpMap *map, MpNode node)
{
    return map->cells[mp_node_cell(node)].flags & MP_CELL_ICE;
}

static MoveOption edge_option(const MpMap *map, const MpEdge *edge)
{
    MpMove move = {edge->from, edge->via, (MpDir)edge->dir, edge->span, edge->span, edge};
    bool straight =
        edge->span > 0 && mp_move_cell(map, &move, edge->span - 1U) == mp_node_cell(edge->via);
    return (MoveOption){.edge = edge,
                        .presses = mp_move_presses(map, &move),
                        .dir = move.dir,
                        .to = edge->via,
                        .needs = edge->needs,
                        .span = edge->span,
                        .tests_end = (edge->flags & MP_EDGE_TESTS_VIA) && !straight,
                        .guarded = edge->flags & MP_EDGE_NPC,
                        .slides = straight && is_ice(map, edge->via) && !mp_edge_leaves(edge)};
}

static void add_step(const MpMap *map, MpNode from, MpDir dir, GArray *options)
{
    const uint32_t ghost = MP_IGNORE_NPCS | MP_STOP_ON_ICE;
    MpMove move, unused;
    if (!mp_step(map, &(MpPlayer){MP_ALL_ABILITIES, ghost}, from, dir, &move))
        return;
    MoveOption option = {.presses = mp_move_presses(map, &move),
                         .dir = dir,
                         .to = move.to,
                         .span = (uint8_t)move.needs_free,
                         .slides = is_ice(map, move.to)};
    const MpCell *ahead = &map->cells[mp_node_cell(move.to)];
    bool object_gate = ahead->needs && (ahead->flags & MP_CELL_OBJECT_GATE) &&
                       !mp_step(map, &(MpPlayer){0, MP_STOP_ON_ICE}, from, dir, &unused);
    if (object_gate || (ahead->needs && !mp_step(map, &(MpPlayer){0, ghost}, from, dir, &unused)))
        option.needs = ahead->needs;
    g_array_append_val(options, option);
    if (object_gate) { /* A player who ignores NPCs ignores the object too. */
        option.needs = 0;
        option.guarded = true;
        g_array_append_val(options, option);
    }
}

static const MpEdge *first_edge_from(const MpMap *map, MpNode from)
{
    uint32_t low = 0, high = map->edge_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (map->edges[middle].from < from)
            low = middle + 1;
        else
            high = middle;
    }
    return map->edges + low;
}

void move_options_from(const MpMap *map, MpNode from, GArray *options)
{
    g_array_set_size(options, 0);
    unsigned edge_dirs = 0;
    const MpEdge *end = map->edges + map->edge_count;
    for (const MpEdge *edge = first_edge_from(map, from); edge < end && edge->from == from;
         edge++) {
        MoveOption option = edge_option(map, edge);
        if (option.dir == MP_NO_DIR) { /* Of two with the same presses, the later wins. */
            g_array_prepend_val(options, option);
        } else {
            g_array_append_val(options, option);
            edge_dirs |= 1U << option.dir;
        }
    }
    for (MpDir dir = MP_UP; dir <= MP_DOWN_LEFT; dir++)
        if (!(edge_dirs >> dir & 1))
            add_step(map, from, dir, options);
}
