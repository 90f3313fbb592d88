/* Turns each pattern that is more than plain text into a regular expression. */
#include "text_pattern.h"

#include <string.h>

#include "text.h"
#include "vocabulary.h"

#define SEPARATORS " \t\r\n,;|"

const char *text_pattern_variable(const char **cursor)
{
    const char *start = *cursor + 1, *end = start;
    if (**cursor != '$')
        return NULL;
    bool braced = *start == '{';
    if (braced)
        end = strchr(++start, '}');
    while (!braced && (g_ascii_isalnum(*end) || *end == '_'))
        end++;
    if (!end || end == start)
        return NULL;
    *cursor = braced ? end + 1 : end;
    g_autofree char *name = g_strndup(start, end - start);
    return g_intern_string(name);
}

static void append_capture(GString *regex, TextPattern *pattern, const char *name, PatternUse use)
{
    PropertyId id = property_named(name);
    const char *body = use == PATTERN_ITEM ? "[^" SEPARATORS "]+" : ".+?";
    if (id < PROPERTY_COUNT && property_specs[id].type == TYPE_NUMBER)
        body = "-?\\d+(?:\\.\\d+)?";
    g_string_append_printf(regex, "(%s)", body);
    g_ptr_array_add(pattern->names, (void *)name);
}

static void translate(GString *regex, TextPattern *pattern, PatternUse use)
{
    for (const char *at = pattern->text; *at;) {
        const char *name = text_pattern_variable(&at);
        if (name) {
            append_capture(regex, pattern, name, use);
            continue;
        }
        char letter = *at++;
        if (letter == '*')
            g_string_append(regex, use == PATTERN_ITEM ? "[^" SEPARATORS "]*" : ".*?");
        else if (letter == '?')
            g_string_append_c(regex, '.');
        else if (letter == ' ')
            g_string_append(regex, "\\s+");
        else if (letter == ',')
            g_string_append(regex, "\\s*,\\s*");
        else
            g_string_append_printf(regex, g_ascii_ispunct(letter) ? "\\%c" : "%c", letter);
        if (letter == ' ' || letter == ',')
            at += strspn(at, " ");
        if (letter == '$' && *at == '$')
            at++;
    }
}

static void list_named_groups(TextPattern *pattern)
{
    g_auto(GStrv) parts = g_regex_split_simple("\\(\\?P?<(\\w+)>", pattern->text, 0, 0);
    for (guint i = 1; i < g_strv_length(parts); i += 2)
        g_ptr_array_add(pattern->names, (void *)g_intern_string(parts[i]));
}

static bool is_regex(const char *text)
{
    return strlen(text) > 2 && *text == '/' && g_str_has_suffix(text, "/");
}

TextPattern *text_pattern_plain(const char *text)
{
    TextPattern pattern = {g_intern_string(text), NULL, g_ptr_array_new()};
    return g_memdup2(&pattern, sizeof pattern);
}

TextPattern *text_pattern_new(const char *text, PatternUse use, Loc loc, Diags *diags)
{
    TextPattern *pattern = text_pattern_plain(text);
    if (use == PATTERN_WHOLE && !is_regex(text) && !strpbrk(text, "*?$"))
        return pattern;

    g_autoptr(GString) regex = g_string_new("(?:");
    if (is_regex(text)) {
        g_string_append_len(regex, text + 1, (gssize)strlen(text) - 2);
        list_named_groups(pattern);
    } else {
        translate(regex, pattern, use);
    }
    g_string_append(regex, use == PATTERN_WHOLE ? ")\\z" : ")");
    pattern->regex =
        g_regex_new(regex->str, G_REGEX_CASELESS | G_REGEX_DOTALL | G_REGEX_ANCHORED, 0, NULL);
    if (pattern->regex && pattern->names->len <= PATTERN_MAX_CAPTURES)
        return pattern;
    diag_error(diags, loc, "bad-rule", "'%s' is not a pattern that mapc can use", text);
    diag_help(diags, "close every bracket of a regular expression, and capture at most %d names",
              PATTERN_MAX_CAPTURES);
    text_pattern_free(pattern);
    return NULL;
}

void text_pattern_free(void *item)
{
    TextPattern *pattern = item;
    g_clear_pointer(&pattern->regex, g_regex_unref);
    g_ptr_array_unref(pattern->names);
    g_free(pattern);
}

/* The length of the match at the start of `text`, or -1. */
static int run_regex(const TextPattern *pattern, const char *text, Captures *captures)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_utf8_validate(text, -1, NULL) || !g_regex_match(pattern->regex, text, 0, &match))
        return -1;
    for (guint i = 0; captures && i < pattern->names->len; i++) {
        const char *name = pattern->names->pdata[i];
        g_autofree char *part = is_regex(pattern->text) ? g_match_info_fetch_named(match, name)
                                                        : g_match_info_fetch(match, (int)i + 1);
        if (part && *part && captures->count < PATTERN_MAX_CAPTURES)
            captures->items[captures->count++] = (Capture){name, g_intern_string(g_strstrip(part))};
    }
    int length;
    g_match_info_fetch_pos(match, 0, NULL, &length);
    return length;
}

bool text_pattern_match(const TextPattern *pattern, const char *text, Captures *captures)
{
    return pattern->regex ? run_regex(pattern, text, captures) >= 0
                          : text_same(pattern->text, text);
}

bool text_pattern_next(const TextPattern *pattern, const char **rest, Captures *captures)
{
    *rest += strspn(*rest, SEPARATORS);
    int length = **rest ? run_regex(pattern, *rest, captures) : -1;
    *rest += MAX(length, 0);
    return length > 0;
}
