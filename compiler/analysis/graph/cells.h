/* Sets of a map's cells. */
#ifndef MAPC_CELLS_H
#define MAPC_CELLS_H

#include <glib.h>

#include "mappack.h"

/* Those (uint32_t, ascending) that have any of `flags`, or any of `layer_bits` in their layer. */
GArray *cells_with(const MpMap *map, uint32_t flags, uint8_t layer_bits);

/* Takes the marked cells that touch `cell`, at any remove, out of `marks` (by cell), and returns
 * them (uint32_t) with `cell` first. */
GArray *connected_component(const MpMap *map, bool *marks, uint32_t cell);

#endif
