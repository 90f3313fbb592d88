/* A map's own page: its picture between rulers, a legend, and its findings in words. */
#ifndef MAPC_ANNOTATED_H
#define MAPC_ANNOTATED_H

#include "map_view.h"

/* A PNG, or NULL after an error. */
GBytes *annotated_png(const Studio *studio, uint32_t map, Diags *diags);

#endif
