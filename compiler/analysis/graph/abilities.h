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
MpAbilities map_abilities(const MpMap *map);

#endif
