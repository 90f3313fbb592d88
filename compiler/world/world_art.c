/* The lifetime of a map's art. */
#include "world_art.h"

static void clear_layer(void *layer)
{
    g_free(((WorldArtLayer *)layer)->squares);
    g_clear_pointer(&((WorldArtLayer *)layer)->objects, g_array_unref);
}

WorldArt *world_art_new(void)
{
    WorldArt *art = g_new0(WorldArt, 1);
    art->tiles = g_array_new(FALSE, TRUE, sizeof(WorldTile));
    art->layers = g_array_new(FALSE, TRUE, sizeof(WorldArtLayer));
    g_array_set_clear_func(art->layers, clear_layer);
    return art;
}

void world_art_free(WorldArt *art)
{
    if (!art)
        return;
    g_array_unref(art->tiles);
    g_array_unref(art->layers);
    g_clear_pointer(&art->drawn, g_ptr_array_unref);
    g_free(art);
}

bool world_art_has_objects(const WorldArt *art)
{
    for (guint i = 0; i < art->layers->len; i++)
        if (g_array_index(art->layers, WorldArtLayer, i).objects)
            return true;
    return false;
}
