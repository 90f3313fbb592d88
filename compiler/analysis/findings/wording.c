/* Phrases that several checks share. */
#include "wording.h"

#include "mp_origin.h"

CellText wording_cell(const MpMap *map, uint32_t cell)
{
    CellText result;
    g_snprintf(result.text, sizeof result.text, "%d,%d", mp_shown_cell_x(map, cell),
               mp_shown_cell_y(map, cell));
    return result;
}

const char *wording_separator(size_t index, size_t count)
{
    return index == 0 ? "" : index + 1 < count ? ", " : " and ";
}

char *wording_list(const GPtrArray *items)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < items->len; i++)
        g_string_append(g_string_append(list, wording_separator(i, items->len)), items->pdata[i]);
    return g_string_free(list, FALSE);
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
