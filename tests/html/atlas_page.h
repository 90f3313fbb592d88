/* Builds atlas.html and opens it in the browser. `fragment` is "" or starts with '#'. */
#ifndef MAPC_ATLAS_PAGE_H
#define MAPC_ATLAS_PAGE_H

#include "browser.h"

void open_atlas(const char *source, const char *fragment);

/* Writes the village first. */
void open_village(const char *fragment);

/* The id of the element on top at a spot. */
const char *element_at(Spot spot);

#endif
