/* Values that many threads want and that are slow to make, such as decoded images. The first to ask
 * for a key makes its value. Others who ask for that key wait, and those who ask for another go on.
 */
#ifndef MAPC_ONCE_CACHE_H
#define MAPC_ONCE_CACHE_H

#include <glib.h>

typedef struct OnceCache OnceCache;

OnceCache *once_cache_new(GDestroyNotify free_value);
void once_cache_free(OnceCache *cache);

/* The value of `key`, from `make(context)` if it has none yet. NULL is not kept, so the next to ask
 * tries again. `make` may ask for other keys, so long as none leads back to this one. */
void *once_cache_get(OnceCache *cache, const char *key, void *(*make)(void *context),
                     void *context);

#endif
