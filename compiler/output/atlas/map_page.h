/* A map's own page: its picture between rulers, a legend, and its findings in words. */
#ifndef MAPC_MAP_PAGE_H
#define MAPC_MAP_PAGE_H

#include "map_view.h"

/* A PNG, or NULL after an error. */
GBytes *map_page_png(const RenderContext *render, uint32_t map, Diags *diags);

#endif
