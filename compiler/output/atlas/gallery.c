/* The gallery holds what the pictures share, and draws the plainest of them: a map's art. */
#include "gallery.h"

#include "annotated.h"
#include "atlas_picture.h"
#include "page.h"

struct Gallery {
    Studio studio;
    /* By map, so that atlas.html need not draw it again. NULL if the build has no atlas.html. */
    GBytes **kept_art;
};

Gallery *gallery_new(const EmitInput *input, unsigned kinds)
{
    Gallery *gallery = g_new(Gallery, 1);
    gallery->studio = (Studio){input, image_cache_new(), symbol_stamps_new()};
    gallery->kept_art = kinds >> EMIT_HTML & 1 ? g_new0(GBytes *, input->pack->map_count) : NULL;
    return gallery;
}

void gallery_free(Gallery *gallery)
{
    if (!gallery)
        return;
    once_cache_free(gallery->studio.images);
    symbol_stamps_free(gallery->studio.symbols);
    for (uint32_t map = 0; gallery->kept_art && map < gallery->studio.input->pack->map_count; map++)
        g_bytes_unref(gallery->kept_art[map]);
    g_free(gallery->kept_art);
    g_free(gallery);
}

const Studio *gallery_studio(const Gallery *gallery)
{
    return &gallery->studio;
}

bool gallery_art_fits(const WorldMap *map, Diags *diags)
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

static GBytes *thumbnails_png(const Studio *studio, uint32_t map, Diags *diags)
{
    MpMap packed = mp_map(studio->input->pack, map);
    Zoom zoom = map_view_fit(SYMBOL_SIZE, (int)MAX(packed.width, packed.height), PAGE_MAX_SIDE);
    g_autoptr(MapView) view = map_view_new(studio, map, zoom, DETAIL_OVERVIEW, diags);
    Picture picture = {view->width, view->height, map_view_paint, view, .opaque = false};
    return picture_png(&picture, studio->input->jobs);
}

GBytes *gallery_art(Gallery *gallery, uint32_t map, Diags *diags)
{
    const Studio *studio = &gallery->studio;
    const WorldMap *source = emit_source(studio->input, map);
    if (!source || !source->art)
        return thumbnails_png(studio, map, diags);
    GBytes **kept = gallery->kept_art ? &gallery->kept_art[map] : NULL;
    GBytes *earlier = kept ? g_atomic_pointer_get(kept) : NULL;
    if (earlier)
        return g_bytes_ref(earlier);
    if (!gallery_art_fits(source, diags))
        return NULL;
    g_autoptr(Art) art = art_new(source, 0, 0, ZOOM_NONE, ZOOM_NONE, studio->images, diags);
    if (!art)
        return NULL;
    Picture picture = {source->art->width, source->art->height, art_paint, art, .opaque = false};
    GBytes *png = picture_png(&picture, studio->input->jobs);
    if (kept && g_atomic_pointer_compare_and_exchange(kept, NULL, png))
        g_bytes_ref(png);
    return png;
}

GBytes *gallery_annotated(Gallery *gallery, uint32_t map, Diags *diags)
{
    return annotated_png(&gallery->studio, map, diags);
}

GPtrArray *gallery_atlas(Gallery *gallery, Diags *diags)
{
    return atlas_picture_pages(&gallery->studio, diags);
}
