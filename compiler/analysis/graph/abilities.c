/* Finds what a map asks for. */
#include "abilities.h"

#include "parallel.h"

static void list_needs(const void *cells, uint32_t first, uint32_t end, GArray *found)
{
    uint32_t last = 0;
    for (const MpCell *cell = (const MpCell *)cells + first; first++ < end; cell++)
        if (cell->needs && cell->needs != last)
            g_array_append_vals(found, &(uint32_t){last = cell->needs}, 1);
}

MpAbilities map_abilities(const MpMap *map)
{
    MpAbilities asked = 0;
    g_autoptr(GArray) needs = parallel_search(map->cell_count, list_needs, map->cells);
    for (guint i = 0; i < needs->len; i++)
        asked |= ability_bit(g_array_index(needs, uint32_t, i));
    for (uint32_t i = 0; i < map->edge_count; i++)
        asked |= ability_bit(map->edges[i].needs);
    for (uint32_t i = 0; i < map->entry_count; i++)
        asked |= ability_bit(map->entries[i].needs);
    return asked;
}
