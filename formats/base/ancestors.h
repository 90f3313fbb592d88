/* The folders above a source, where a file of settings for it may lie. */
#ifndef MAPC_ANCESTORS_H
#define MAPC_ANCESTORS_H

#include <glib.h>
#include <stdbool.h>

/* `folder`, then each above it as far as the root of its repository, as interned paths such as
 * "maps", ".", "..". What lies above that root differs from one checkout to the next. */
GPtrArray *ancestors_of(const char *folder);

/* Whether a folder is the user's home, the one for temporary files, or above either. These hold
 * much that has nothing to do with a game, and change all the time. */
bool ancestors_is_shared(const char *folder);

#endif
