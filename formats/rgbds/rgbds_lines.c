/* The lexical rules: text in, lines without comments out, each block's first tied to its last.
 * Every step only shortens the text, so it is cut up in place. */
#include "rgbds_private.h"

static bool is_line_end(char c)
{
    return c == '\0' || c == '\n' || c == '\r';
}

const char *rgbds_after_word(const char *text, const char *keyword)
{
    for (; *keyword; text++, keyword++)
        if ((*text | ' ') != *keyword) /* Keywords are lower-case letters. */
            return NULL;
    if (rgbds_is_name_char(*text) || *text == '{' || *text == '\\')
        return NULL;
    return rgbds_skip_spaces(*text == '?' ? text + 1
                                          : text); /* The '?' only shortens backtraces. */
}

const char *rgbds_skip_literal(const char *text)
{
    bool raw = text[0] == '#' && text[1] == '"';
    const char *at = raw ? text + 1 : text;
    if (*at != '"' && *at != '\'')
        return text;
    const char *quote = strncmp(at, "\"\"\"", 3) == 0 ? "\"\"\"" : (*at == '"' ? "\"" : "'");
    bool one_line = !quote[1];
    for (at += strlen(quote); *at && !(one_line && is_line_end(*at)); at++) {
        if (*at == *quote && g_str_has_prefix(at, quote))
            return at + strlen(quote);
        if (*at == '\\' && !raw && at[1])
            at += at[1] == '\r' && at[2] == '\n' ? 2 : 1;
    }
    return at;
}

/* ---- Lines ---- */

typedef struct LineCursor {
    char *at;
    int line;
} LineCursor;

static void advance_to(LineCursor *cursor, const char *end)
{
    for (; cursor->at < end; cursor->at++)
        cursor->line += *cursor->at == '\n' || (*cursor->at == '\r' && cursor->at[1] != '\n');
}

static void pass_line(LineCursor *cursor)
{
    char *end = cursor->at + strcspn(cursor->at, "\r\n");
    cursor->at = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
    cursor->line++;
}

/* Whether a backslash is the last thing on its line but a comment. */
static bool continues(const char *backslash)
{
    const char *next = backslash + 1 + strspn(backslash + 1, " \t");
    return *next == ';' || is_line_end(*next);
}

static char *cut_line(LineCursor *cursor)
{
    char *line = cursor->at, *out = line;
    for (const char *in; !is_line_end(*(in = cursor->at)) && *in != ';';) {
        size_t plain = strcspn(in, "\r\n;\\/\xC2\"'#\t");
        if (plain) {
            out = (char *)memmove(out, in, plain) + plain;
            cursor->at += plain;
        } else if (*in == '\\' && continues(in)) {
            pass_line(cursor);
        } else if (*in == '/' && in[1] == '*') {
            const char *end = strstr(in + 2, "*/");
            advance_to(cursor, end ? end + 2 : in + strlen(in));
            *out++ = ' ';
        } else if (*in == '\xC2' && in[1] == '\xA0') { /* A no-break space, from a web page. */
            cursor->at += 2;
            *out++ = ' ';
        } else if (*in == '"' || *in == '\'' || (*in == '#' && in[1] == '"')) {
            advance_to(cursor, rgbds_skip_literal(in));
            memmove(out, in, cursor->at - in);
            out += cursor->at - in;
        } else {
            *out++ = *in == '\t' ? ' ' : *in;
            cursor->at++;
        }
    }
    pass_line(cursor);
    while (out > line && out[-1] == ' ')
        out--;
    *out = '\0';
    return line;
}

static RgbdsLine classify(char *text, int number)
{
    static const char *const keywords[] = {
        [LINE_IF] = "if",     [LINE_ELIF] = "elif",   [LINE_ELSE] = "else",
        [LINE_ENDC] = "endc", [LINE_REPT] = "rept",   [LINE_FOR] = "for",
        [LINE_ENDR] = "endr", [LINE_MACRO] = "macro", [LINE_ENDM] = "endm"};
    for (RgbdsLineKind kind = LINE_IF; kind <= LINE_ENDM; kind++) {
        const char *rest = rgbds_after_word(text, keywords[kind]);
        if (rest)
            return (RgbdsLine){kind, number, rest, NULL};
    }
    char *colon = text + rgbds_name_length(text); /* The older "name: MACRO". */
    if (*colon == ':' && rgbds_after_word(colon + strspn(colon, ": "), "macro")) {
        *colon = '\0';
        return (RgbdsLine){LINE_MACRO, number, text, NULL};
    }
    return (RgbdsLine){LINE_PLAIN, number, text, NULL};
}

/* ---- Blocks ---- */

static bool is_loop(const RgbdsLine *line)
{
    return line->kind == LINE_REPT || line->kind == LINE_FOR;
}

static void report_stray(Rgbds *source, const RgbdsLine *line, const char *file)
{
    static const char *const words[] = {[LINE_ELIF] = "ELIF has no IF",
                                        [LINE_ELSE] = "ELSE has no IF",
                                        [LINE_ENDC] = "ENDC has no IF",
                                        [LINE_ENDR] = "ENDR has no REPT or FOR",
                                        [LINE_ENDM] = "ENDM has no MACRO"};
    Loc loc = {file, line->number};
    if (!file || !rgbds_charge(source, loc, 1))
        return;
    diag_error(source->diags, loc, "bad-assembly", "this %s", words[line->kind]);
    diag_help(source->diags, "remove it, or put back the line that it closes");
}

static void report_open(Rgbds *source, const RgbdsLine *line, const char *file)
{
    if (!file)
        return;
    diag_error(source->diags, (Loc){file, line->number}, "bad-assembly",
               "the file ends before this block does");
    diag_help(source->diags, "close it with %s",
              line->kind == LINE_MACRO ? "ENDM" : (is_loop(line) ? "ENDR" : "ENDC"));
}

/* Sets `next` up to the end of the text or of a macro's body, which it returns. A block that is not
 * closed runs to there, and a line that closes nothing keeps a NULL. */
static RgbdsLine *pair_blocks(Rgbds *source, RgbdsLine *line, bool in_macro, const char *file)
{
    RgbdsLine *open[RGBDS_MAX_NESTING];
    int depth = 0;
    for (; line->kind != LINE_END && !(in_macro && line->kind == LINE_ENDM); line++) {
        if (line->kind == LINE_PLAIN || source->stopped)
            continue;
        if (line->kind == LINE_MACRO && !in_macro) {
            /* rgbasm finds no fault in a body until it is used. */
            line->next = pair_blocks(source, line + 1, true, NULL);
            if (line->next->kind == LINE_END)
                report_open(source, line, file);
            line = line->next->kind == LINE_END ? line->next - 1 : line->next;
        } else if (line->kind == LINE_IF || is_loop(line)) {
            if (depth == RGBDS_MAX_NESTING)
                rgbds_stop(source, (Loc){file, line->number}, "nested blocks", RGBDS_MAX_NESTING);
            else
                open[depth++] = line;
        } else if (depth && line->kind <= LINE_ENDR &&
                   is_loop(open[depth - 1]) == (line->kind == LINE_ENDR)) {
            open[--depth]->next = line;
            if (line->kind == LINE_ELIF || line->kind == LINE_ELSE)
                open[depth++] = line;
        } else {
            report_stray(source, line, file);
        }
    }
    if (depth && !source->stopped)
        report_open(source, open[depth - 1], file);
    while (depth)
        open[--depth]->next = line;
    return line;
}

RgbdsLine *rgbds_split_lines(Rgbds *source, char *text, const char *file)
{
    GArray *lines = g_array_new(TRUE, FALSE, sizeof(RgbdsLine));
    LineCursor cursor = {.line = 1};
    for (cursor.at = text; *cursor.at;) {
        int number = cursor.line;
        char *start = (char *)rgbds_skip_spaces(cut_line(&cursor));
        if (!*start)
            continue;
        if (!rgbds_charge(source, (Loc){file, number}, 1))
            break;
        RgbdsLine line = classify(start, number);
        g_array_append_val(lines, line);
    }
    RgbdsLine *first = (RgbdsLine *)g_array_free(lines, FALSE);
    g_ptr_array_add(source->owned, first);
    pair_blocks(source, first, false, file);
    return first;
}

/* ---- Arguments ---- */

char *rgbds_split_args(char *text, RgbdsStatement *statement)
{
    char *out = text, *arg = text;
    statement->args = text;
    statement->count = 0;
    int depth = 0;
    for (char *in = text;; in++) {
        char c = *in;
        if (g_ascii_isalnum(c) || c == '_') {
            *out++ = c;
            continue;
        }
        bool last = !c || (c == ':' && in[1] == ':');
        if (last || (c == ',' && depth == 0)) {
            while (out > arg && out[-1] == ' ')
                out--;
            statement->count += out > arg || !last;
            *out++ = '\0';
            arg = out;
            if (last)
                return c ? in + 2 : in;
        } else if (c == '"' || c == '\'' || (c == '#' && in[1] == '"')) {
            size_t length = rgbds_skip_literal(in) - in;
            memmove(out, in, length);
            out += length;
            in += length - 1;
        } else if (c == '\\' && in[1] && strchr(",()", in[1])) {
            *out++ = *++in;
        } else if (c != ' ' || out > arg) {
            depth += (c == '(') - (c == ')');
            *out++ = c;
        }
    }
}

const char *rgbds_arg(const RgbdsStatement *statement, int index)
{
    if (index >= statement->count)
        return "";
    const char *arg = statement->args;
    while (index-- > 0)
        arg += strlen(arg) + 1;
    return arg;
}

bool rgbds_is_keyword(const char *op)
{
    static const char words[] =
        " db dw dl ds incbin section endsection export assert static_assert warn print println"
        " opt pusho popo pushs pops align union nextu endu load endl charmap newcharmap setcharmap"
        " pushc popc adc add and bit call ccf cp cpl daa dec di ei halt inc jp jr ld ldd ldh ldi"
        " nop or pop push res ret reti rl rla rlc rlca rr rra rrc rrca rst sbc scf set sla sra srl"
        " stop sub swap xor ";
    size_t length = strlen(op);
    for (const char *at = words; length && (at = strstr(at + 1, op));)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}
