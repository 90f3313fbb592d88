/* "Did you mean": finds the name that a word is probably a typo for, among any number of names. */
#ifndef MAPC_NAME_INDEX_H
#define MAPC_NAME_INDEX_H

#include <glib.h>

typedef struct NameIndex NameIndex;

/* `names` ends with NULL, and its strings must outlive the index. Threads may share one. */
NameIndex *name_index_new(const char *const *names);
void name_index_free(NameIndex *index);

/* The name that takes the fewest edits, and of those the first; or NULL if none is close. */
const char *name_index_closest(const NameIndex *index, const char *word);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NameIndex, name_index_free)

#endif
