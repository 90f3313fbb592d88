/* Finds the cells on which one walker can be pinned. */
#ifndef MAPC_PIN_CELLS_H
#define MAPC_PIN_CELLS_H

#include "pin_probe.h"

/* Returns a PinScene for each of `cells` (uint32_t) that is a pin cell, and sets it in `marks`,
 * which is by cell and must be clear. `walker` is as in PinScene. */
GArray *pin_cells_find(PinProbe *probe, const Graph *graph, const MpWalker *walker,
                       const GArray *cells, bool *marks);

#endif
