/* Matches paths a name at a time. */
#include "pattern.h"

#include <string.h>

#include "file.h"
#include "text.h"

bool pattern_has_wildcard(const char *text)
{
    return strpbrk(text, "*?[") != NULL;
}

Pattern *pattern_new(const char *folder, const char *text)
{
    g_autofree char *turned = g_strdelimit(g_strdup(text), "\\", '/');
    size_t literal = strcspn(turned, "*?[");
    while (turned[literal] && literal > 0 && turned[literal - 1] != '/')
        literal--;
    g_autofree char *head = g_strndup(turned, literal);

    Pattern *pattern = g_new(Pattern, 1);
    pattern->base = file_resolve(folder, head);
    pattern->anchor = file_absolute(pattern->base);
    pattern->names = g_strsplit(turned + literal, "/", -1);
    return pattern;
}

void pattern_free(Pattern *pattern)
{
    if (!pattern)
        return;
    g_free(pattern->anchor);
    g_strfreev(pattern->names);
    g_free(pattern);
}

/* Only the latest ** ever needs to swallow more, so there is no deeper backtracking. */
static bool matches_start(char **wanted, char **names)
{
    char **after_stars = NULL, **swallowed = NULL;
    while (*wanted) {
        if (!**wanted) {
            wanted++;
        } else if (strcmp(*wanted, "**") == 0) {
            after_stars = ++wanted;
            swallowed = names;
        } else if (*names && text_matches(*wanted, *names)) {
            wanted++;
            names++;
        } else if (after_stars && *swallowed) {
            wanted = after_stars;
            names = ++swallowed;
        } else {
            return false;
        }
    }
    return true;
}

bool pattern_covers(const Pattern *pattern, const char *path)
{
    g_autofree char *whole = file_absolute(path);
    size_t length = strlen(pattern->anchor) - (g_str_has_suffix(pattern->anchor, "/") ? 1 : 0);
    if (strncmp(whole, pattern->anchor, length) != 0 || (whole[length] && whole[length] != '/'))
        return false;
    g_auto(GStrv) names = g_strsplit(whole + length + (whole[length] == '/'), "/", -1);
    return matches_start(pattern->names, names);
}
