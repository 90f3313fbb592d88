/* Asks a pack everything, for the tests that damage one and for the fuzzer. */
#ifndef MAPC_PACK_TOUR_H
#define MAPC_PACK_TOUR_H

#include "mappack.h"

/* Gives bytes of any length the checksum that they should have. */
void pack_seal(uint8_t *bytes, size_t size);

/* Reads every record and string, makes every move, and runs every kind of search. Aborts if a
 * route does not lead where it says. Returns a hash of what it read. */
uint32_t pack_tour(const MpPack *pack);

#endif
