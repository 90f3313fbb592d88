/* A map's gates, items and other things, in text. */
#ifndef MAPC_ASCII_THINGS_H
#define MAPC_ASCII_THINGS_H

#include "ascii.h"

/* Marks those that are not objects too. A boulder is where it starts. */
void ascii_mark_things(AsciiGrid *grid, const MpPack *pack);

/* Appends a line for each, such as "   5,1    gate; takes key". */
void ascii_describe_things(GString *out, const MpPack *pack, const MpMap *map);

#endif
