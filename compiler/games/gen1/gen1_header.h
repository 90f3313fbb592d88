/* The cartridge's binary map header. */
#ifndef MAPC_GEN1_HEADER_H
#define MAPC_GEN1_HEADER_H

#include "gen1_tree.h"
#include "rgbds_sym_file.h"

/* What the map_header, connection and end_map_header macros assemble to. Any address that is not
 * in `symbols`, which may be NULL, is 0. */
GBytes *gen1_header_encode(const Gen1Map *map, RgbdsSymFile *symbols);

#endif
