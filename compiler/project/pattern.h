/* Wildcards in paths: those of the shell within a name, and ** for any number of folders. */
#ifndef MAPC_PATTERN_H
#define MAPC_PATTERN_H

#include <glib.h>
#include <stdbool.h>

typedef struct Pattern {
    const char *base; /* The part before the first wildcard, ready to open. */
    char *anchor;     /* The same, absolute. */
    char **names;     /* The rest. */
} Pattern;

bool pattern_has_wildcard(const char *text);

/* `text` as written in a file of `folder`, whose own name is never taken for wildcards. */
Pattern *pattern_new(const char *folder, const char *text);
void pattern_free(Pattern *pattern);

/* Whether it matches `path`, or a folder that holds it. */
bool pattern_covers(const Pattern *pattern, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pattern, pattern_free)

#endif
