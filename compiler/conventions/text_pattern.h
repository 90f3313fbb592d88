/* The patterns of rules, which match a name or a value and can take it apart.
 *
 * "$to_map:$to_x,$to_y" matches "inn:4,7", and captures to_map = inn, to_x = 4 and to_y = 7. * is
 * any text and ? any one letter. Text between slashes is a regular expression, whose named groups
 * are captures. Letter case never counts. */
#ifndef MAPC_TEXT_PATTERN_H
#define MAPC_TEXT_PATTERN_H

#include "diag.h"

enum {
    PATTERN_MAX_CAPTURES = 32
};

/* Both strings are interned. */
typedef struct Capture {
    const char *name, *text;
} Capture;

typedef struct Captures {
    size_t count;
    Capture items[PATTERN_MAX_CAPTURES];
} Captures;

typedef struct TextPattern {
    const char *text; /* As written. */
    GRegex *regex;    /* NULL for plain text. */
    GPtrArray *names; /* Of its captures. */
} TextPattern;

typedef enum PatternUse {
    PATTERN_WHOLE, /* It must match all of a text. */
    PATTERN_ITEM   /* It is one item of a list, and its captures are single words. */
} PatternUse;

/* NULL after an error at `loc`. */
TextPattern *text_pattern_new(const char *text, PatternUse use, Loc loc, Diags *diags);
/* One that matches only this text, whatever it holds. */
TextPattern *text_pattern_plain(const char *text);
void text_pattern_free(void *item);

/* Adds to `captures`, which may be NULL, if it matches. */
bool text_pattern_match(const TextPattern *pattern, const char *text, Captures *captures);

/* Matches the next item of a list, after any spaces, commas, semicolons and bars. Moves `*rest`
 * past those, and past the item if there is one. */
bool text_pattern_next(const TextPattern *pattern, const char **rest, Captures *captures);

/* Reads "$name" or "${name}" at `*cursor` and moves past it. The name is interned. NULL, with the
 * cursor where it was, if there is none. */
const char *text_pattern_variable(const char **cursor);

#endif
