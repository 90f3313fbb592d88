/* C source in; the same text out, with spaces in place of all but its declarations. */
#include <string.h>

#include "cdecl_text.h"

/* An #if that is open. */
typedef struct Conditional {
    bool outer_is_kept;
    bool settled; /* An earlier arm is known to be the one taken. */
} Conditional;

typedef struct Preprocessor {
    CDecls *decls;
    Loc loc;
    GArray *open; /* Conditional */
    bool kept;    /* The lines being read count. */
} Preprocessor;

static void blank(char *from, const char *end)
{
    for (; from < end; from++)
        *from = *from == '\n' ? '\n' : ' ';
}

static void blank_comments(char *text)
{
    while (*(text += strcspn(text, "/\"'"))) {
        char *end = text + (*text == '/' ? 1 : cdecl_literal_length(text));
        if (g_str_has_prefix(text, "//")) {
            end = text + strcspn(text, "\n");
            blank(text, end);
        } else if (g_str_has_prefix(text, "/*")) {
            char *close = strstr(text + 2, "*/");
            end = close ? close + 2 : text + strlen(text);
            blank(text, end);
        }
        text = end;
    }
}

static Truth test_condition(const CDecls *decls, const char *directive, const char *rest)
{
    if (strcmp(directive, "else") == 0)
        return TRUTH_YES;
    if (g_str_has_suffix(directive, "def")) {
        if (!cdecl_constant(decls, rest))
            return TRUTH_UNKNOWN;
        return g_str_has_suffix(directive, "ndef") ? TRUTH_NO : TRUTH_YES;
    }
    return cdecl_truth(decls, rest);
}

static void handle_conditional(Preprocessor *state, const char *directive, const char *rest)
{
    if (g_str_has_prefix(directive, "if"))
        g_array_append_vals(state->open, &(Conditional){state->kept, false}, 1);
    if (state->open->len == 0)
        return;
    Conditional *innermost = &g_array_index(state->open, Conditional, state->open->len - 1);
    state->kept = innermost->outer_is_kept;
    if (strcmp(directive, "endif") == 0) {
        g_array_set_size(state->open, state->open->len - 1);
        return;
    }
    Truth truth = test_condition(state->decls, directive, rest);
    state->kept = state->kept && !innermost->settled && truth != TRUTH_NO;
    innermost->settled = innermost->settled || truth == TRUTH_YES;
}

/* `text` follows the "#", and may be changed. */
static void handle_directive(Preprocessor *state, char *text)
{
    text = g_strstrip(g_strdelimit(text, "\\", ' '));
    g_autofree char *directive = g_strndup(text, cdecl_name_length(text));
    char *rest = g_strchug(text + strlen(directive));
    if (g_str_has_prefix(directive, "if") || g_str_has_prefix(directive, "el") ||
        strcmp(directive, "endif") == 0) {
        handle_conditional(state, directive, rest);
    } else if (state->kept && strcmp(directive, "define") == 0) {
        g_autofree char *name = g_strndup(rest, cdecl_name_length(rest));
        char *value = rest + strlen(name);
        if (*value != '(')
            cdecl_define(state->decls, name, g_strchug(value), state->loc);
    }
}

/* Past the line that starts at `line`, and those that a backslash joins to it. */
static char *end_of_line(char *line, int *count)
{
    for (char *end = line;; end++) {
        end += strcspn(end, "\n");
        ++*count;
        const char *last = end > line && end[-1] == '\r' ? end - 1 : end;
        if (!*end)
            return end;
        if (last == line || last[-1] != '\\')
            return end + 1;
    }
}

void cdecl_preprocess(CDecls *decls, const char *path, char *text)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Conditional));
    Preprocessor state = {decls, loc_at(path, 1), open, true};
    for (char *cr = text; (cr = strchr(cr, '\r')); cr++)
        *cr = cr[1] == '\n' ? '\r' : '\n';
    blank_comments(text);
    while (*text) {
        int lines = 0;
        char *end = end_of_line(text, &lines), *first = text + strspn(text, " \t");
        bool is_directive = *first == '#';
        if (is_directive) {
            g_autofree char *directive = g_strndup(first + 1, (size_t)(end - first - 1));
            handle_directive(&state, directive);
        }
        if (is_directive || !state.kept)
            blank(text, end);
        state.loc.line += lines;
        text = end;
    }
}
