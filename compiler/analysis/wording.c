/* Phrases and groupings that several checks share. */
#include "wording.h"

CellText wording_cell(const MpMap *map, uint32_t cell)
{
    CellText result;
    g_snprintf(result.text, sizeof result.text, "%d,%d", mp_cell_x(map, cell),
               mp_cell_y(map, cell));
    return result;
}

const char *wording_separator(size_t index, size_t count)
{
    return index == 0 ? "" : index + 1 < count ? ", " : " and ";
}

const char *wording_dir(MpDir dir)
{
    static const char *const names[] = {"up", "down", "left", "right"};
    return names[dir & 3];
}

const char *wording_target(const MpCell *cell)
{
    static const char *const names[] = {"treasure", "transition", "save point", "cell"};
    return names[target_of(cell)];
}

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
