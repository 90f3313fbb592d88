/* Packs boxes, in the order given, into a block of pleasing shape. */
#ifndef MAPC_BOX_PACK_H
#define MAPC_BOX_PACK_H

#include "canvas.h"

/* Sets each box's `x` and `y`, keeping `gap` between them, and returns the box around them all.
 * `aspect` is the width over the height to aim for. */
Box box_pack(Box *boxes, size_t count, int gap, double aspect);

#endif
