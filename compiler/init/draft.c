/* A list of guesses, and the small jobs on words that they share. */
#include "draft.h"

#include <string.h>

static void clear_guess(void *item)
{
    g_free(((Guess *)item)->rule);
    g_free(((Guess *)item)->remark);
}

Draft draft_new(Survey *survey)
{
    Draft draft = {.survey = survey,
                   .guesses = g_array_new(FALSE, FALSE, sizeof(Guess)),
                   .ignored = g_array_new(FALSE, FALSE, sizeof(TextPair))};
    g_array_set_clear_func(draft.guesses, clear_guess);
    return draft;
}

void draft_clear(Draft *draft)
{
    g_array_unref(draft->guesses);
    g_array_unref(draft->ignored);
}

Guess *draft_add(Draft *draft, const char *rule, const char *remark, ...)
{
    va_list arguments;
    va_start(arguments, remark);
    Guess guess = {g_strdup(rule), g_strdup_vprintf(remark, arguments)};
    va_end(arguments);
    g_array_append_val(draft->guesses, guess);
    return draft_guess(draft, draft->guesses->len - 1);
}

void guess_extend(Guess *guess, const char *settings)
{
    g_autofree char *rule = guess->rule;
    guess->rule = g_strconcat(rule, ", ", settings, NULL);
}

const char *yaml_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_intern_string(text);
}

static bool is_plain(const char *text)
{
    if (!*text || strchr(" -", *text) || g_str_has_suffix(text, " ") ||
        g_ascii_strcasecmp(text, "null") == 0)
        return false;
    while (g_ascii_isalnum(*text) || (*text && strchr("_./$ -", *text)))
        text++;
    return !*text;
}

const char *yaml_scalar(const char *text)
{
    if (is_plain(text))
        return g_intern_string(text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == '"' || letter == '\\')
            g_string_append_c(out, '\\');
        if (letter == ' ' || (g_unichar_isgraph(letter) && !g_unichar_isspace(letter)))
            g_string_append_unichar(out, letter);
        else
            g_string_append_printf(out, "\\U%08X", letter);
    }
    return yaml_format("\"%s\"", out->str);
}

const char *yaml_name(const char *name)
{
    g_autofree char *bare = g_strstrip(g_strdup(name));
    g_autoptr(GString) pattern = g_string_new(bare);
    g_string_replace(pattern, "$", "$$", 0);
    if (*pattern->str == '/') /* It would begin a regular expression. */
        *pattern->str = '?';
    return yaml_scalar(pattern->str);
}

const char *yaml_variable(const char *property)
{
    const char *end = property;
    while (g_ascii_isalnum(*end) || *end == '_')
        end++;
    return yaml_scalar(yaml_format(*end ? "${%s}" : "$%s", property));
}

bool name_has_word(const char *name, const char *words)
{
    static GHashTable *answers; /* Init runs on one thread, and asks of few names many times. */
    if (!answers)
        answers = g_hash_table_new(NULL, NULL);
    void *key = (void *)yaml_format("%s\n%s", name, words), *answer;
    if (g_hash_table_lookup_extended(answers, key, NULL, &answer))
        return answer;
    g_autoptr(GString) spaced = g_string_new(" ");
    for (const char *at = name; *at; at++) {
        if (at > name && g_ascii_isupper(*at) &&
            (g_ascii_islower(at[-1]) || g_ascii_islower(at[1])))
            g_string_append_c(spaced, ' ');
        g_string_append_c(spaced, g_ascii_isalpha(*at) ? g_ascii_tolower(*at) : ' ');
    }
    g_autofree char *pattern = g_strdup_printf(" (%s)s?\\b", words);
    bool has = g_regex_match_simple(pattern, spaced->str, G_REGEX_RAW, 0);
    g_hash_table_insert(answers, key, has ? key : NULL);
    return has;
}
