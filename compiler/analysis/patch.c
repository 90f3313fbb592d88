/* Floods a patch of marked cells. */
#include "patch.h"

GArray *patch_take(const MpMap *map, bool *marks, uint32_t cell)
{
    GArray *patch = g_array_new(FALSE, FALSE, sizeof cell);
    g_array_append_val(patch, cell);
    marks[cell] = false;
    for (guint i = 0; i < patch->len; i++) {
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            uint32_t next = mp_cell_beside(map, g_array_index(patch, uint32_t, i), dir);
            if (next != MP_NONE && marks[next]) {
                marks[next] = false;
                g_array_append_val(patch, next);
            }
        }
    }
    return patch;
}
