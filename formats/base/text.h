/* Small jobs on words that people typed. */
#ifndef MAPC_TEXT_H
#define MAPC_TEXT_H

#include <glib.h>
#include <stdbool.h>

/* A name without its letter case, and with each accent in one form: macOS stores them apart from
 * their letters. The caller frees it. */
char *text_fold(const char *name);

/* Whether two names fold alike. */
bool text_same(const char *a, const char *b);

/* Whether one of `names`, which may be NULL, is text_same as `name`. */
bool text_is_among(const GPtrArray *names, const char *name);

/* Whether `name` fits a pattern with the shell's *, ? and [a-m] or [!a-m], in any letter case. */
bool text_matches(const char *pattern, const char *name);

/* Turns each no-break space, as pasted from a web page, into a plain one. Returns `text`. */
char *text_plain_spaces(char *text);

/* For sorting an array of strings into byte order. */
int text_compare(const void *a, const void *b);

/* The position of `word` in a NULL-terminated list, ignoring case and outer spaces; or -1. */
int text_lookup(const char *word, const char *const *choices);

/* The entry of a NULL-terminated list that `word` is probably a slip for, or NULL. */
const char *text_closest(const char *word, const char *const *choices);

/* A remedy for an unknown word: "did you mean 'x'?", or else the list. The caller frees it. */
char *text_suggest(const char *word, const char *const *choices);

/* Appends `text` with control characters escaped, so that it cannot drive a terminal. */
void text_append_printable(GString *out, const char *text);

/* Reads a whole decimal number, with or without a sign, that fits an int. */
bool text_to_int(const char *text, int *number);

/* If `place` ends in ":X,Y", cuts that off and reads it. */
bool text_split_place(char *place, int *x, int *y);

/* "" for one, else "s". */
const char *text_plural(size_t count);

#endif
