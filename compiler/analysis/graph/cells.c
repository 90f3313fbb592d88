/* Scans and floods of the cells. */
#include "cells.h"

#include "parallel.h"

typedef struct CellScan {
    const MpCell *cells;
    uint32_t flags;
    uint8_t layer_bits;
} CellScan;

static void scan_cells(const void *context, uint32_t first, uint32_t end, GArray *found)
{
    const CellScan scan = *(const CellScan *)context;
    for (uint32_t cell = first; cell < end; cell++)
        if ((scan.cells[cell].flags & scan.flags) | (scan.cells[cell].layer & scan.layer_bits))
            g_array_append_vals(found, &(uint32_t){cell}, 1);
}

GArray *cells_with(const MpMap *map, uint32_t flags, uint8_t layer_bits)
{
    return parallel_search(map->cell_count, scan_cells, &(CellScan){map->cells, flags, layer_bits});
}

GArray *connected_component(const MpMap *map, bool *marks, uint32_t cell)
{
    GArray *component = g_array_new(FALSE, FALSE, sizeof cell);
    g_array_append_val(component, cell);
    marks[cell] = false;
    for (guint i = 0; i < component->len; i++) {
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            uint32_t next = mp_cell_beside(map, g_array_index(component, uint32_t, i), dir);
            if (next != MP_NONE && marks[next]) {
                marks[next] = false;
                g_array_append_val(component, next);
            }
        }
    }
    return component;
}
