/* Phrases that several checks share. */
#include "wording.h"

#include <glib.h>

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
