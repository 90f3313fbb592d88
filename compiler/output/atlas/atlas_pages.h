/* The whole world as a picture, on as many pages as keep it readable. */
#ifndef MAPC_ATLAS_PAGES_H
#define MAPC_ATLAS_PAGES_H

#include "map_view.h"

/* The pages, each a PNG as GBytes; or NULL after an error. */
GPtrArray *atlas_pages_png(const RenderContext *render, Diags *diags);

#endif
