/* Finds the cells on which one walker can be pinned. */
#ifndef MAPC_PIN_CELLS_H
#define MAPC_PIN_CELLS_H

#include "pin_probe.h"

/* Returns a PinScene for each of `cells` (uint32_t) that is a pin cell, and sets it in `marks`,
 * which is by cell and must be clear. `walker` is as in PinScene. */
GArray *pin_cells_find(PinProbe *probe, const Graph *graph, const MpWalker *walker,
                       const GArray *cells, bool *marks);

/* Whether any of `cells` is a pin cell that `marks` lacks. If so, it may add some to `marks`. */
bool pin_cells_exist(PinProbe *probe, const Graph *graph, const MpWalker *walker,
                     const GArray *cells, bool *marks);

/* Looks among `cells` for a scene in which the walker cuts a target off altogether. If there is one
 * it replaces `scene`, and returns that target; else MP_NONE. */
uint32_t pin_cells_find_cut(PinProbe *probe, const Graph *graph, const GArray *cells,
                            PinScene *scene);

#endif
