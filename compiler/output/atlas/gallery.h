/* The pictures of a build. It decodes each image once, and any number of threads may share it. */
#ifndef MAPC_GALLERY_H
#define MAPC_GALLERY_H

#include "emit.h"

typedef struct Gallery Gallery;

/* `kinds` has bit EmitKind for each output of the build, so that the gallery keeps only what a
 * later one needs. `input` must outlive it. */
Gallery *gallery_new(const EmitInput *input, unsigned kinds);
void gallery_free(Gallery *gallery);

/* What its pictures are drawn from, for an emitter that draws some of its own: see map_view.h. */
const struct Studio *gallery_studio(const Gallery *gallery);

/* Whether a map's picture is within the size limit, which a build asks before its slow steps. */
bool gallery_art_fits(const WorldMap *map, Diags *diags);

/* Each of these returns a PNG, or NULL after an error. */

/* A map's art alone. A map with no art is drawn from the thumbnails, at 16 pixels a cell, or less
 * where that would pass 8,192 a side. */
GBytes *gallery_art(Gallery *gallery, uint32_t map, Diags *diags);

/* A map with its layers, actors and findings drawn. */
GBytes *gallery_annotated(Gallery *gallery, uint32_t map, Diags *diags);

/* The whole world, as GBytes: the first page is atlas.png, and any more atlas-2.png and so on. */
GPtrArray *gallery_atlas(Gallery *gallery, Diags *diags);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gallery, gallery_free)

#endif
