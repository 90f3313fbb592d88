/* Gathers what the checks for slips share, and runs them. */
#include "slips.h"

static void slip_map_init(SlipMap *own, const Reach *reach, uint32_t index, MapReport *report)
{
    const MpMap *map = &reach->world->maps[index];
    *own = (SlipMap){
        .map = map,
        .report = report->checked ? report : NULL,
        .visits = reach_cells_in_play(reach, index),
        .firing = g_new0(const MpEdge *, map->object_count),
        .is_taken = g_new0(bool, map->object_count),
        .is_arrival = g_new0(bool, map->cell_count),
        .warps = g_hash_table_new(NULL, NULL),
        .in_play = reach->led_to[index] || reach_has_map(reach, index),
    };
    for (uint32_t i = map->object_count; i-- > 0;) {
        const MpObject *object = &map->objects[i];
        if (object->kind == MP_OBJECT_WARP && object_cell(map, object) != MP_NONE)
            g_hash_table_insert(own->warps, GUINT_TO_POINTER(object_cell(map, object) + 1),
                                (void *)object);
    }
}

static void note_warps(const Slips *slips, SlipMap *own)
{
    const MpMap *map = own->map;
    for (const MpEdge *edge = map->edges; edge < map->edges + map->edge_count; edge++) {
        if (edge->object == MP_NONE || !mp_edge_leaves(edge))
            continue;
        own->firing[edge->object] = edge;
        if (own->visits[mp_node_cell(edge->from)] != VISIT_STANDING)
            continue;
        own->is_taken[edge->object] = true;
        if (edge->to_map == MP_NONE)
            continue;
        /* These differ where the player steps out of the door as part of the warp. */
        const SlipMap *target = &slips->maps[edge->to_map];
        const MpObject *warp = &map->objects[edge->object];
        uint32_t named = warp->to_map == edge->to_map
                             ? mp_cell_at(target->map, warp->to_x, warp->to_y)
                             : MP_NONE;
        target->is_arrival[mp_node_cell(edge->to)] = true;
        if (named != MP_NONE)
            target->is_arrival[named] = true;
    }
}

void check_slips(const Reach *reach, Report *report)
{
    uint32_t count = reach->world->pack->map_count;
    g_autofree SlipMap *maps = g_new(SlipMap, count);
    Slips slips = {reach, maps, count};
    for (uint32_t i = 0; i < count; i++)
        slip_map_init(&maps[i], reach, i, &report->maps[i]);
    for (uint32_t i = 0; i < count; i++)
        note_warps(&slips, &maps[i]);
    check_round_trips(&slips);
    for (const SlipMap *own = maps; own < maps + count; own++) {
        check_connections(&slips, own);

        if (!own->report)
            continue;
        check_dead_warps(&slips, own);
        refine_bad_warps(&slips, own);
        check_blocked_doors(&slips, own);
        check_placement(own);
    }
    for (uint32_t i = 0; i < count; i++) {
        report->maps[i].in_play = maps[i].visits;
        g_free(maps[i].firing);
        g_free(maps[i].is_taken);
        g_free(maps[i].is_arrival);
        g_hash_table_unref(maps[i].warps);
    }
}
