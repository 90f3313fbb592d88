/* Touching cells have one cause, and so make one finding. */
#ifndef MAPC_PATCH_H
#define MAPC_PATCH_H

#include <glib.h>

#include "mappack.h"

/* Takes the marked cells that touch `cell`, at any remove, out of `marks` (by cell), and returns
 * them (uint32_t) with `cell` first. */
GArray *patch_take(const MpMap *map, bool *marks, uint32_t cell);

#endif
