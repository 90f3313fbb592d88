/* The renderer holds what the pictures share, and draws the plainest of them: a map's art. */
#include "renderer.h"

#include "atlas_pages.h"
#include "map_page.h"
#include "page.h"
#include "parallel.h"

struct Renderer {
    RenderContext render;
    /* By map, so that atlas.html need not draw it again. NULL if the build has no atlas.html. */
    GBytes **kept_art;
};

Renderer *renderer_new(const EmitInput *input, unsigned kinds)
{
    Renderer *renderer = g_new(Renderer, 1);
    renderer->render = (RenderContext){input, image_cache_new(), symbol_bitmaps_new()};
    renderer->kept_art = kinds >> EMIT_HTML & 1 ? g_new0(GBytes *, input->pack->map_count) : NULL;
    return renderer;
}

void renderer_free(Renderer *renderer)
{
    if (!renderer)
        return;
    once_cache_free(renderer->render.images);
    symbol_bitmaps_free(renderer->render.symbols);
    for (uint32_t map = 0; renderer->kept_art && map < renderer->render.input->pack->map_count;
         map++)
        g_bytes_unref(renderer->kept_art[map]);
    g_free(renderer->kept_art);
    g_free(renderer);
}

const RenderContext *renderer_context(const Renderer *renderer)
{
    return &renderer->render;
}

typedef struct ImageList {
    ImageCache *cache;
    GPtrArray *images; /* WorldImage */
} ImageList;

static void decode_image(void *context, size_t index, Diags *diags)
{
    const ImageList *list = context;
    image_cache_get(list->cache, list->images->pdata[index], diags);
}

bool renderer_decode_images(Renderer *renderer, const bool *maps, Diags *diags)
{
    const EmitInput *input = renderer->render.input;
    g_autoptr(GPtrArray) images = g_ptr_array_new();
    g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
    for (uint32_t map = 0; input->world && map < input->pack->map_count; map++) {
        const WorldArt *art = maps[map] ? world_map(input->world, map)->art : NULL;
        for (guint i = 0; art && i < art->tiles->len; i++) {
            WorldImage *image = &g_array_index(art->tiles, WorldTile, i).image;
            if (image->path && !image->drawn && g_hash_table_add(paths, (void *)image->path))
                g_ptr_array_add(images, image);
        }
    }
    size_t errors = diags->errors;
    parallel_for(images->len, input->jobs, decode_image,
                 &(ImageList){renderer->render.images, images}, diags);
    return diags->errors == errors;
}

bool renderer_art_fits(const WorldMap *map, Diags *diags)
{
    const WorldArt *art = map->art;
    if (!art || (art->width <= PICTURE_MAX_SIDE && art->height <= PICTURE_MAX_SIDE &&
                 (int64_t)art->width * art->height <= PICTURE_MAX_PIXELS))
        return true;
    diag_error(diags, map->loc, "limit",
               "the picture of '%s' would be %d x %d pixels, past the picture size limit of %d a "
               "side and %d in all",
               map->name, art->width, art->height, PICTURE_MAX_SIDE, PICTURE_MAX_PIXELS);
    return diag_help(diags,
                     "split the map, or leave png out of --emit; the atlases draw it smaller");
}

static GBytes *thumbnails_png(const RenderContext *render, uint32_t map, Diags *diags)
{
    MpMap packed = mp_map(render->input->pack, map);
    Zoom zoom = map_view_fit(SYMBOL_SIZE, (int)MAX(packed.width, packed.height), PAGE_MAX_SIDE);
    g_autoptr(MapView) view = map_view_new(render, map, zoom, DETAIL_OVERVIEW, diags);
    Picture picture = {view->width, view->height, map_view_paint, view, .opaque = false};
    return picture_png(&picture, render->input->jobs);
}

GBytes *renderer_art(Renderer *renderer, uint32_t map, Diags *diags)
{
    const RenderContext *render = &renderer->render;
    const WorldMap *source = emit_source(render->input, map);
    if (!source || !source->art)
        return thumbnails_png(render, map, diags);
    GBytes **kept = renderer->kept_art ? &renderer->kept_art[map] : NULL;
    GBytes *earlier = kept ? g_atomic_pointer_get(kept) : NULL;
    if (earlier)
        return g_bytes_ref(earlier);
    if (!renderer_art_fits(source, diags))
        return NULL;
    g_autoptr(Art) art = art_new(source, 0, 0, ZOOM_NONE, ZOOM_NONE, render->images, diags);
    if (!art)
        return NULL;
    Picture picture = {source->art->width, source->art->height, art_paint, art, .opaque = false};
    GBytes *png = picture_png(&picture, render->input->jobs);
    if (kept && g_atomic_pointer_compare_and_exchange(kept, NULL, png))
        g_bytes_ref(png);
    return png;
}

GBytes *renderer_map_page(Renderer *renderer, uint32_t map, Diags *diags)
{
    return map_page_png(&renderer->render, map, diags);
}

GPtrArray *renderer_atlas(Renderer *renderer, Diags *diags)
{
    return atlas_pages_png(&renderer->render, diags);
}
