/* The pictures of a build. It decodes each image once, and any number of threads may share it. */
#ifndef MAPC_RENDERER_H
#define MAPC_RENDERER_H

#include "emit.h"

typedef struct Renderer Renderer;

/* `kinds` has bit EmitKind for each output of the build, so that the renderer keeps only what a
 * later one needs. `input` must outlive it. */
Renderer *renderer_new(const EmitInput *input, unsigned kinds);
void renderer_free(Renderer *renderer);

/* What its pictures are drawn from, for an emitter that draws some of its own: see map_view.h. */
const struct RenderContext *renderer_context(const Renderer *renderer);

/* Decodes the tilesets of these maps on every thread. Otherwise each is decoded when first needed,
 * while the threads that draw its other maps wait. False after an error. */
bool renderer_decode_images(Renderer *renderer, const bool *maps, Diags *diags);

/* Whether a map's picture is within the size limit, which a build asks before its slow steps. */
bool renderer_art_fits(const WorldMap *map, Diags *diags);

/* Each of these returns a PNG, or NULL after an error. */

/* A map's art alone. A map with no art is drawn from the thumbnails, at 16 pixels a cell, or less
 * where that would pass 8,192 a side. */
GBytes *renderer_art(Renderer *renderer, uint32_t map, Diags *diags);

/* A map with its layers, actors and findings drawn. */
GBytes *renderer_map_page(Renderer *renderer, uint32_t map, Diags *diags);

/* The whole world, as GBytes: the first page is atlas.png, and any more atlas-2.png and so on. */
GPtrArray *renderer_atlas(Renderer *renderer, Diags *diags);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Renderer, renderer_free)

#endif
