/* Each image has a lock of its own, so that threads decode different images at once. */
#include "image_cache.h"

#include <pthread.h>

#include "drawn_tiles.h"
#include "image.h"

typedef struct Entry {
    pthread_mutex_t lock;
    Canvas canvas; /* Without pixels until it is decoded. */
} Entry;

struct ImageCache {
    pthread_mutex_t lock;
    GHashTable *entries; /* By colour key and path. */
};

static void free_entry(void *data)
{
    Entry *entry = data;
    pthread_mutex_destroy(&entry->lock);
    canvas_clear(&entry->canvas);
    g_free(entry);
}

ImageCache *image_cache_new(void)
{
    ImageCache *cache = g_new(ImageCache, 1);
    pthread_mutex_init(&cache->lock, NULL);
    cache->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_entry);
    return cache;
}

void image_cache_free(ImageCache *cache)
{
    pthread_mutex_destroy(&cache->lock);
    g_hash_table_unref(cache->entries);
    g_free(cache);
}

static Entry *find_entry(ImageCache *cache, const WorldImage *image)
{
    g_autofree char *name = g_strdup_printf("%d %p %s", image->keyed ? (int)image->key : -1,
                                            (const void *)image->drawn, image->path);
    pthread_mutex_lock(&cache->lock);
    Entry *entry = g_hash_table_lookup(cache->entries, name);
    if (!entry) {
        entry = g_new0(Entry, 1);
        pthread_mutex_init(&entry->lock, NULL);
        g_hash_table_insert(cache->entries, g_steal_pointer(&name), entry);
    }
    pthread_mutex_unlock(&cache->lock);
    return entry;
}

static Canvas decode(const WorldImage *image, Diags *diags)
{
    int width = 0, height = 0;
    Pixel *pixels =
        (void *)(image->drawn ? drawn_tiles_draw(image->drawn, &width, &height)
                              : image_decode(image->path, image->loc, &width, &height, diags));
    if (pixels && image->keyed) {
        Pixel key = PIXEL_RGB(image->key);
        for (size_t i = 0; i < (size_t)width * height; i++)
            pixels[i] = pixels[i] == key ? 0 : pixels[i];
    }
    return (Canvas){pixels, width, {0, 0, width, height}};
}

/* A bad image is tried anew for each who asks, so that each gets an error at its own line. */
const Canvas *image_cache_get(ImageCache *cache, const WorldImage *image, Diags *diags)
{
    Entry *entry = find_entry(cache, image);
    pthread_mutex_lock(&entry->lock);
    if (!entry->canvas.pixels)
        entry->canvas = decode(image, diags);
    bool decoded = entry->canvas.pixels;
    pthread_mutex_unlock(&entry->lock);
    return decoded ? &entry->canvas : NULL;
}
