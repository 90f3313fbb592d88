/* The lexical rules of RGBDS. Every step only shortens the text, so none allocates. */
#include "gen1_line.h"

static bool is_line_end(char c)
{
    return c == '\0' || c == '\n' || c == '\r';
}

static char *pass_line_end(Gen1Lines *lines, char *at)
{
    lines->next_line++;
    return at + (at[0] != '\0') + (at[0] == '\r' && at[1] == '\n');
}

static char *pass_block_comment(Gen1Lines *lines, char *at)
{
    for (at += 2; *at && !(at[0] == '*' && at[1] == '/');)
        at = is_line_end(*at) ? pass_line_end(lines, at) : at + 1;
    return *at ? at + 2 : at;
}

/* Whether a backslash is the last thing on its line but a comment. */
static bool continues(const char *backslash)
{
    const char *next = backslash + 1 + strspn(backslash + 1, " \t");
    return *next == ';' || is_line_end(*next);
}

char *gen1_line_next(Gen1Lines *lines)
{
    char *line = lines->cursor, *in = line, *out = line;
    if (!*line)
        return NULL;
    lines->line = lines->next_line;
    for (bool quoted = false; !is_line_end(*in);) {
        if (*in == ';' && !quoted) {
            in += strcspn(in, "\r\n");
        } else if (*in == '\\' && continues(in)) {
            in = pass_line_end(lines, in + strcspn(in, "\r\n"));
        } else if (*in == '/' && in[1] == '*' && !quoted) {
            in = pass_block_comment(lines, in);
            *out++ = ' ';
        } else if (*in == '\xC2' && in[1] == '\xA0') { /* A no-break space, from a web page. */
            in += 2;
            *out++ = ' ';
        } else {
            quoted ^= *in == '"';
            *out++ = *in == '\t' ? ' ' : *in;
            in++;
        }
    }
    lines->cursor = pass_line_end(lines, in);
    *out = '\0';
    return line;
}

static char *pass_name(char *at)
{
    while (gen1_is_name_char(*at))
        at++;
    return at;
}

char *gen1_line_label(char **line)
{
    char *name = (char *)gen1_skip_spaces(*line), *end = pass_name(name);
    *line = name;
    bool bare_local = *name == '.' && (*end == ' ' || *end == '\0');
    if (end == name || (*end != ':' && !bare_local))
        return NULL;
    *line = end + strspn(end, ": ");
    *end = '\0';
    return name;
}

/* Splits at the commas outside brackets and quotes. Returns what follows a "::", or the end. */
static char *split_args(char *in, Gen1Statement *statement)
{
    char *out = in, *arg = in;
    int depth = 0;
    statement->args = in;
    for (bool quoted = false;; in++) {
        char c = *in;
        bool last = !c || (c == ':' && in[1] == ':' && !quoted);
        if (last || (c == ',' && depth == 0 && !quoted)) {
            while (out > arg && out[-1] == ' ')
                out--;
            statement->count += out > arg || !last;
            *out++ = '\0';
            arg = out;
            statement->size = (int)(out - statement->args);
            if (last)
                return c ? in + 2 : in;
        } else if (c == '"') {
            quoted = !quoted;
        } else if (c != ' ' || out > arg) {
            depth += quoted ? 0 : (c == '(') - (c == ')');
            *out++ = c;
        }
    }
}

static bool starts_assignment(const char *text)
{
    return (text[0] == '=' && text[1] != '=') ||
           (g_ascii_strncasecmp(text, "equ", 3) == 0 && !gen1_is_name_char(text[3]));
}

bool gen1_line_statement(char **line, Gen1Statement *statement)
{
    char *op = (char *)gen1_skip_spaces(*line), *end = pass_name(op);
    if (end == op)
        return false;
    statement->count = 0;
    if (starts_assignment(gen1_skip_spaces(end))) {
        statement->op = "def";
        *line = split_args(op, statement);
        return true;
    }
    for (char *c = op; c < end; c++)
        *c = g_ascii_tolower(*c);
    if (*end && *end != ' ' && *end != '?') {
        /* As in IF(x) or INCBIN"x": there is no room to end the word, so the word is a literal. */
        static const char *const tight[] = {"if", "elif", "db", "dw", "include", "incbin"};
        statement->op = "?";
        for (size_t i = 0; i < G_N_ELEMENTS(tight); i++)
            if (strlen(tight[i]) == (size_t)(end - op) && g_str_has_prefix(op, tight[i]))
                statement->op = tight[i];
    } else {
        statement->op = op;
        if (*end)
            *end++ = '\0';
    }
    *line = split_args(end, statement);
    return true;
}

const char *gen1_arg(const Gen1Statement *statement, int index)
{
    if (index >= statement->count)
        return "";
    const char *arg = statement->args;
    while (index-- > 0)
        arg += strlen(arg) + 1;
    return arg;
}
