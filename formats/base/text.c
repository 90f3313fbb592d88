/* Word lookup, spelling suggestions and terminal-safe text. */
#include "text.h"

#include <string.h>

#include "name_index.h"

enum {
    MOST_LISTED = 24
};

char *text_fold(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *lower = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_NFC);
}

bool text_same(const char *a, const char *b)
{
    if (g_ascii_strcasecmp(a, b) == 0)
        return true;
    if (g_str_is_ascii(a) || g_str_is_ascii(b))
        return false;
    g_autofree char *first = text_fold(a), *second = text_fold(b);
    return strcmp(first, second) == 0;
}

bool text_is_among(const GPtrArray *names, const char *name)
{
    for (guint i = 0; names && i < names->len; i++)
        if (text_same(names->pdata[i], name))
            return true;
    return false;
}

/* Whether `letter` is in the set that opens at `*at`, which moves past it. */
static bool is_in_set(const char **at, const char *close, gunichar letter)
{
    const char *next = *at + 1;
    bool negated = *next == '!' || *next == '^', found = false;
    for (next += negated ? 1 : 0; next < close; next = g_utf8_next_char(next)) {
        gunichar first = g_utf8_get_char(next);
        if (*g_utf8_next_char(next) == '-' && g_utf8_next_char(next) + 1 < close)
            next = g_utf8_next_char(next) + 1;
        found |= first <= letter && letter <= g_utf8_get_char(next);
    }
    *at = close + 1;
    return found != negated;
}

/* Whether the pattern's next piece takes `letter`. Moves past that piece. */
static bool takes_letter(const char **at, gunichar letter)
{
    const char *close = **at == '[' && (*at)[1] ? strchr(*at + 2, ']') : NULL;
    if (close)
        return is_in_set(at, close, letter);
    gunichar wanted = g_utf8_get_char(*at);
    *at = g_utf8_next_char(*at);
    return wanted == '?' || wanted == letter;
}

/* GLib's patterns lack sets, and fnmatch is not on Windows. Only the latest * ever needs to take
 * more, so there is no deeper backtracking. */
bool text_matches(const char *pattern, const char *name)
{
    g_autofree char *folded_pattern = text_fold(pattern), *folded_name = text_fold(name);
    const char *wanted = folded_pattern, *after_star = NULL, *star_end = NULL;
    for (const char *at = folded_name; *at;) {
        if (*wanted == '*') {
            after_star = ++wanted;
            star_end = at;
        } else if (*wanted && takes_letter(&wanted, g_utf8_get_char(at))) {
            at = g_utf8_next_char(at);
        } else if (after_star) {
            wanted = after_star;
            at = star_end = g_utf8_next_char(star_end);
        } else {
            return text_same(pattern, name); /* A name may have brackets of its own. */
        }
    }
    return wanted[strspn(wanted, "*")] == '\0';
}

char *text_plain_spaces(char *text)
{
    static const char no_break[] = "\u00A0";
    char *out = strstr(text, no_break);
    for (const char *in = out; out && (*out = *in); out++, in++) {
        if (in[0] == no_break[0] && in[1] == no_break[1]) {
            *out = ' ';
            in++;
        }
    }
    return text;
}

int text_compare(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

int text_lookup(const char *word, const char *const *choices)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(word));
    for (int i = 0; choices[i]; i++)
        if (text_same(trimmed, choices[i]))
            return i;
    return -1;
}

const char *text_closest(const char *word, const char *const *choices)
{
    g_autoptr(NameIndex) index = name_index_new(choices);
    return name_index_closest(index, word);
}

char *text_suggest(const char *word, const char *const *choices)
{
    const char *closest = text_closest(word, choices);
    if (closest)
        return g_strdup_printf("did you mean '%s'?", closest);

    GString *list = g_string_new("choose from: ");
    for (int i = 0; choices[i] && i <= MOST_LISTED; i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", i < MOST_LISTED ? choices[i] : "...");
    return g_string_free(list, FALSE);
}

void text_append_printable(GString *out, const char *text)
{
    for (const guchar *at = (const guchar *)text; *at; at++) {
        bool is_c1_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] <= 0x9F;
        at += is_c1_control;
        if (is_c1_control || g_ascii_iscntrl(*at))
            g_string_append_printf(out, "\\x%02x", *at);
        else
            g_string_append_c(out, (char)*at);
    }
}

bool text_to_int(const char *text, int *number)
{
    gint64 value = 0;
    bool ok = g_ascii_string_to_signed(text, 10, G_MININT, G_MAXINT, &value, NULL);
    *number = (int)value;
    return ok;
}

bool text_split_place(char *place, int *x, int *y)
{
    char *colon = strrchr(place, ':');
    g_auto(GStrv) numbers = g_strsplit(colon ? colon + 1 : "", ",", -1);
    if (!colon || g_strv_length(numbers) != 2 || !text_to_int(g_strstrip(numbers[0]), x) ||
        !text_to_int(g_strstrip(numbers[1]), y))
        return false;
    *colon = '\0';
    return true;
}

const char *text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}
