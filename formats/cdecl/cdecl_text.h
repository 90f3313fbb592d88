/* Steps through C text that has no comments left. Private to formats/cdecl. */
#ifndef MAPC_CDECL_TEXT_H
#define MAPC_CDECL_TEXT_H

#include "cdecl.h"

static inline size_t cdecl_space_length(const char *text)
{
    size_t length = 0;
    while (g_ascii_isspace(text[length]))
        length++;
    return length;
}

static inline size_t cdecl_name_length(const char *text)
{
    size_t length = 0;
    while (cdecl_is_name_letter(text[length]))
        length++;
    return length;
}

/* Of the string or character literal that starts `text`. One left open ends with its line. */
size_t cdecl_literal_length(const char *text);

/* How far it is to the first of `stops` that is outside literals and brackets, or to the end. */
size_t cdecl_length_until(const char *text, const char *stops);

typedef enum Truth {
    TRUTH_NO,
    TRUTH_YES,
    TRUTH_UNKNOWN
} Truth;

/* Of the expression of an #if. */
Truth cdecl_truth(const CDecls *decls, const char *expression);

/* Blanks, in place, the comments, the directives and the arms of an #if that are not taken, and
 * adds each #define to `decls`. Every line keeps its number. */
void cdecl_preprocess(CDecls *decls, const char *path, char *text);

#endif
