/* Sets of abilities. */
#ifndef MAPC_ABILITIES_H
#define MAPC_ABILITIES_H

#include "mappack.h"

/* The set that holds just ability `number`; empty for 0. */
static inline MpAbilities ability_bit(uint32_t number)
{
    return number ? (MpAbilities)1 << (number - 1) : 0;
}

/* All that a map's cells, moves and entries ask for. */
static inline MpAbilities map_abilities(const MpMap *map)
{
    MpAbilities asked = 0;
    for (uint32_t i = 0; i < map->cell_count; i++)
        asked |= ability_bit(map->cells[i].needs);
    for (uint32_t i = 0; i < map->edge_count; i++)
        asked |= ability_bit(map->edges[i].needs);
    for (uint32_t i = 0; i < map->entry_count; i++)
        asked |= ability_bit(map->entries[i].needs);
    return asked;
}

#endif
