#include "wrapping.h"

Wrapping wrapping_begin(Lowering *lowering)
{
    MpMap map = lowering_view(lowering);
    uint32_t *transitions = g_new0(uint32_t, map.cell_count);
    for (uint32_t i = map.object_count; i-- > 0;) {
        const MpObject *object = &map.objects[i];
        uint32_t cell = mp_cell_at(&map, object->x, object->y);
        if (cell != MP_NONE && (object->kind == MP_OBJECT_WARP || object->kind == MP_OBJECT_EXIT))
            transitions[cell] = i;
    }
    lowering->header.flags |= MP_MAP_WRAPS;
    return (Wrapping){lowering, (int)map.width, (int)map.height, transitions};
}

void wrapping_clear(Wrapping *wrapping)
{
    g_free(wrapping->transitions);
}

MpEdge *wrapping_add_step(const Wrapping *wrapping, const WrappingStep *step, uint32_t cell)
{
    Lowering *lowering = wrapping->lowering;
    uint32_t from = mp_node_cell(step->from), level = mp_node_level(step->from);
    const MpCell *ahead = &lowering->cells[cell];
    bool wraps = cell != from + (uint32_t)(mp_dy(step->dir) * wrapping->width + mp_dx(step->dir));
    bool fires = step->fires && (ahead->flags & MP_CELL_TRANSITION);
    bool cell_passes_npcs = ahead->flags & MP_CELL_PASS_LEVEL_0 << level;
    if (!wraps && !fires && !step->needs && !step->press && step->passes_npcs == cell_passes_npcs) {
        lowering->cells[from].steps |= (uint16_t)(1U << (level * 4 + step->dir));
        return NULL;
    }

    MpEdge edge = lowering_edge(MP_EDGE_STEP, step->from, step->press ? MP_NO_DIR : step->dir);
    edge.via = mp_node(cell, ahead->levels >> 2 * level & MP_LAYER_LEVELS);
    edge.needs = step->needs ? step->needs : ahead->needs;
    edge.flags = step->passes_npcs ? 0 : MP_EDGE_TESTS_VIA;
    if (step->press) {
        edge.presses = string_table_add(&lowering->strings, step->press);
        lowering->cells[from].flags |= MP_CELL_LINK;
    }
    if (fires)
        lowering_aim(lowering, &edge, wrapping->transitions[cell]);
    lowering_add_edge(lowering, &edge);
    return &g_array_index(lowering->edges, MpEdge, lowering->edges->len - 1);
}
