/* One lock guards the table, and each value has another. */
#include "once_cache.h"

typedef struct CacheSlot {
    GMutex lock;
    void *value;
    GDestroyNotify free_value;
} CacheSlot;

struct OnceCache {
    GMutex lock;
    GHashTable *slots;
    GDestroyNotify free_value;
};

static void free_slot(void *item)
{
    CacheSlot *slot = item;
    if (slot->value)
        slot->free_value(slot->value);
    g_mutex_clear(&slot->lock);
    g_free(slot);
}

OnceCache *once_cache_new(GDestroyNotify free_value)
{
    OnceCache *cache = g_new(OnceCache, 1);
    g_mutex_init(&cache->lock);
    cache->slots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_slot);
    cache->free_value = free_value;
    return cache;
}

void once_cache_free(OnceCache *cache)
{
    g_hash_table_unref(cache->slots);
    g_mutex_clear(&cache->lock);
    g_free(cache);
}

static CacheSlot *slot_of(OnceCache *cache, const char *key)
{
    g_mutex_lock(&cache->lock);
    CacheSlot *slot = g_hash_table_lookup(cache->slots, key);
    if (!slot) {
        slot = g_new0(CacheSlot, 1);
        g_mutex_init(&slot->lock);
        slot->free_value = cache->free_value;
        g_hash_table_insert(cache->slots, g_strdup(key), slot);
    }
    g_mutex_unlock(&cache->lock);
    return slot;
}

void *once_cache_get(OnceCache *cache, const char *key, void *(*make)(void *context), void *context)
{
    CacheSlot *slot = slot_of(cache, key);
    g_mutex_lock(&slot->lock);
    if (!slot->value)
        slot->value = make(context);
    void *value = slot->value;
    g_mutex_unlock(&slot->lock);
    return value;
}
