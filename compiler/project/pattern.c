/* Matches paths a name at a time, since fnmatch has no **. */
#include "pattern.h"

#include <fnmatch.h>
#include <string.h>

#include "file.h"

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
    pattern->anchor = g_canonicalize_filename(pattern->base, NULL);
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

static bool name_matches(const char *wanted, const char *name)
{
    g_autofree char *lower_wanted = g_ascii_strdown(wanted, -1);
    g_autofree char *lower_name = g_ascii_strdown(name, -1);
    return fnmatch(lower_wanted, lower_name, 0) == 0;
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
        } else if (*names && name_matches(*wanted, *names)) {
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
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    size_t length = strcmp(pattern->anchor, "/") == 0 ? 0 : strlen(pattern->anchor);
    if (strncmp(whole, pattern->anchor, length) != 0 || (whole[length] && whole[length] != '/'))
        return false;
    g_auto(GStrv) names = g_strsplit(whole + length + (whole[length] == '/'), "/", -1);
    return matches_start(pattern->names, names);
}
