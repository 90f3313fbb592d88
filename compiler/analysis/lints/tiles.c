/* Finds the tiles that the engine keeps for text boxes. */
#include "lints.h"

void check_tiles(const MpMap *map, MapReport *report)
{
    g_autoptr(GArray) cells = cells_with(map, MP_CELL_TEXT_TILE | MP_CELL_NPC_FROZEN, 0);
    if (cells->len == 0)
        return;
    Finding *finding = finding_add(
        report, FINDING_TILE_RANGE, map, g_array_index(cells, uint32_t, 0),
        "%u cell%s a tile at or past MAP_TILESET_SIZE (%u), which hides sprites and freezes NPCs",
        cells->len, cells->len == 1 ? " has" : "s have", map->header->tileset_size);
    finding_set_cells(finding, cells);
    finding->help =
        g_strdup("those ids belong to text boxes and menus: use a tile with a lower one");
}
