/* Finds a diagram's rows and legend in a text file.
 *
 * One rule tells rows from titles and captions: a line is text if it has a character that is no
 * glyph, and has either a word or no glyph at all. So "# The inn" and "-----" are text, and "#.@#"
 * is a row with a mistake in it. Text above and below the rows is left out, with a note for each
 * line. */
#include "diagram.h"

#include <string.h>

#include "file.h"

enum {
    MOST_MESSAGES = 10, /* Of one kind, for one file. */
    ELLIPSIS = 0x2026,
    LEFT_QUOTE = 0x201C,
    RIGHT_QUOTE = 0x201D,
    UNDECODED = 0xFFFD
};

typedef enum LineKind {
    LINE_BLANK,
    LINE_ROW,
    LINE_TEXT,
    LINE_FENCE,
    LINE_LEGEND
} LineKind;

typedef struct Line {
    const char *text;
    int length; /* In bytes, with the trailing spaces. */
    int width;  /* Without them. */
    int glyphs; /* Spaces aside. */
    int strays; /* Characters that are not glyphs. */
    LineKind kind;
} Line;

typedef struct Reader {
    const char *path;
    const char *own_glyphs;
    GString *alphabet; /* Those, and the legend's. */
    Line *lines;
    int count;
    int first, end; /* The lines of the rows. */
    int second;     /* The first line of another diagram, or 0. */
    bool has_legend;
    Diags *diags;
} Reader;

/* Undoes a web page's typography, in place. No replacement is longer than what it replaces. */
static void plain_text(char *line)
{
    char *out = line;
    for (const char *in = line, *next; *in; in = next) {
        next = g_utf8_next_char(in);
        gunichar c = next == in + 1 ? 0 : g_utf8_get_char(in);
        if (!c) {
            *out++ = *in;
        } else if (g_unichar_isspace(c)) {
            *out++ = ' ';
        } else if (c == LEFT_QUOTE || c == RIGHT_QUOTE) {
            *out++ = '"';
        } else if (g_unichar_type(c) != G_UNICODE_FORMAT) {
            memmove(out, c == ELLIPSIS ? "..." : in, (size_t)(next - in));
            out += next - in;
        }
    }
    *out = '\0';
}

static const char *unindented(const Line *line)
{
    return line->text + strspn(line->text, " \t");
}

static Line clean_line(char *text)
{
    plain_text(text);
    Line line = {.text = text, .length = (int)strlen(text)};
    line.width = (int)strlen(g_strchomp(text));
    line.kind = line.width == 0                              ? LINE_BLANK
                : g_str_has_prefix(unindented(&line), "```") ? LINE_FENCE
                                                             : LINE_ROW;
    return line;
}

/* ---- The legend ---- */

static void read_definition(Reader *reader, int index, Diagram *diagram)
{
    const char *text = unindented(&reader->lines[index]);
    bool of_map = g_ascii_strncasecmp(text, "map", strlen("map")) == 0;
    const char *after = of_map ? text + strlen("map") : g_utf8_next_char(text);
    after += strspn(after, " \t");
    Loc loc = loc_at(reader->path, index + 1);
    if (*after != '=') {
        if (*text == '#')
            return; /* A comment. */
        diag_error(reader->diags, loc, "bad-legend", "this line of the legend defines no glyph");
        diag_help(reader->diags, "write it like 'k = item; gives key', or begin a comment with #");
    } else if (!of_map && (!g_ascii_isgraph(*text) || strchr(reader->own_glyphs, *text))) {
        diag_error(reader->diags, loc, "bad-legend", "the legend cannot define '%.*s'",
                   (int)(g_utf8_next_char(text) - text), text);
        diag_help(reader->diags, "choose a printable ASCII character that is none of %s",
                  reader->own_glyphs + strspn(reader->own_glyphs, " "));
    } else {
        DiagramDefinition definition = {of_map ? '\0' : *text, after + 1, index + 1};
        g_array_append_val(diagram->legend, definition);
        if (!of_map && !strchr(reader->alphabet->str, *text))
            g_string_append_c(reader->alphabet, *text);
    }
}

/* It runs to the end of the file, or of the code fence that it is in. */
static void read_legend(Reader *reader, Diagram *diagram)
{
    int i = 0;
    while (i < reader->count && g_ascii_strcasecmp(unindented(&reader->lines[i]), "[legend]") != 0)
        i++;
    reader->has_legend = i < reader->count;
    for (int heading = i; i < reader->count && reader->lines[i].kind != LINE_FENCE; i++) {
        if (i > heading && reader->lines[i].kind != LINE_BLANK &&
            reader->diags->errors < MOST_MESSAGES)
            read_definition(reader, i, diagram);
        reader->lines[i].kind = LINE_LEGEND;
    }
}

/* ---- Rows and text ---- */

static bool is_letter(const char *character)
{
    return g_unichar_isalnum(g_utf8_get_char(character)) || g_utf8_get_char(character) == UNDECODED;
}

/* A word begins, after a space, with two letters or digits. */
static bool has_word(const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        if ((at == text || at[-1] == ' ') && is_letter(at) && is_letter(g_utf8_next_char(at)))
            return true;
    return false;
}

static void classify(const Reader *reader, Line *line, const Line *above)
{
    for (const char *at = line->text; *at;) {
        for (size_t run = strspn(at, reader->alphabet->str); run > 0; run--)
            if (*at++ != ' ')
                line->glyphs++;
        if (*at) {
            line->strays++;
            at = g_utf8_next_char(at);
        }
    }
    bool underlines =
        above && above->kind == LINE_TEXT && (int)strspn(line->text, "=") == line->width;
    if (underlines || (line->strays > 0 && (line->glyphs == 0 || has_word(line->text))))
        line->kind = LINE_TEXT;
}

static bool is_row(const Reader *reader, int index)
{
    return index >= 0 && index < reader->count && reader->lines[index].kind == LINE_ROW;
}

/* A code fence holds a diagram if it has a row. Outside one, a lone row may be a heading's "###".
 */
static void find_block(Reader *reader)
{
    int start = 0, found = 0;
    bool fenced = false, holds = false;
    for (int i = 0; i <= reader->count && !reader->second; i++) {
        if (i < reader->count && reader->lines[i].kind != LINE_FENCE) {
            if (is_row(reader, i) && (fenced || is_row(reader, i + 1)) && !holds) {
                holds = true;
                reader->second = ++found > 1 ? i : 0;
            }
            continue;
        }
        if (holds) {
            reader->first = start;
            reader->end = i;
        }
        start = i + 1;
        fenced = !fenced;
        holds = false;
    }
}

/* "xxxxx" on top of "#...#" is a row in the wrong glyphs, and no title. */
static bool passes_for_a_row(const Reader *reader, int index, int beside)
{
    if (index < 0 || index >= reader->count || reader->lines[index].kind != LINE_TEXT)
        return false;
    const Line *line = &reader->lines[index];
    return line->strays > 0 && !strchr(unindented(line), ' ') &&
           g_utf8_strlen(line->text, -1) == g_utf8_strlen(reader->lines[beside].text, -1);
}

static void find_rows(Reader *reader)
{
    for (int i = 0; i < reader->count; i++)
        if (reader->lines[i].kind == LINE_ROW)
            classify(reader, &reader->lines[i], i > 0 ? &reader->lines[i - 1] : NULL);
    reader->end = reader->count;
    find_block(reader);
    while (reader->first < reader->end && !is_row(reader, reader->first))
        reader->first++;
    while (reader->first < reader->end && !is_row(reader, reader->end - 1))
        reader->end--;
    while (reader->first < reader->end &&
           passes_for_a_row(reader, reader->first - 1, reader->first))
        reader->lines[--reader->first].kind = LINE_ROW;
    while (reader->first < reader->end && passes_for_a_row(reader, reader->end, reader->end - 1))
        reader->lines[reader->end++].kind = LINE_ROW;
}

/* Tells a diagram, even one with mistakes, from a text with a banner or a rule in it. */
static bool looks_like_a_diagram(const Reader *reader)
{
    int64_t glyphs = 0, strays = 0;
    bool has_ground = false, varied = false, two_clean_rows = false, has_text = false;
    for (int i = reader->first; i < reader->end; i++) {
        const Line *line = &reader->lines[i];
        const char only[] = {' ', *unindented(&reader->lines[reader->first]), '\0'};
        glyphs += line->glyphs;
        strays += line->strays;
        has_ground |= line->kind == LINE_ROW && strpbrk(line->text, "#.,_") != NULL;
        varied |= line->kind == LINE_ROW && (int)strspn(line->text, only) < line->width;
        two_clean_rows |=
            is_row(reader, i) && is_row(reader, i - 1) && line->strays + line[-1].strays == 0;
    }
    for (int i = 0; i < reader->count; i++)
        has_text |= reader->lines[i].kind == LINE_TEXT;
    return has_ground && (varied || !has_text) && (two_clean_rows || glyphs >= 3 * strays);
}

/* Whether this is what mapc show prints, with rulers and actors, as in a build's ascii folder. */
static bool is_a_view(const Reader *reader)
{
    for (int i = 0; i < reader->count && !reader->has_legend; i++)
        if (strstr(reader->lines[i].text, ", NPC rules "))
            return reader->first < reader->end &&
                   strpbrk(reader->lines[reader->first].text, "0123456789") != NULL;
    return false;
}

/* ---- Messages ---- */

static void report_stray(const Reader *reader, int index, const char *at)
{
    Loc loc = loc_at(reader->path, index + 1);
    const Line *line = &reader->lines[index];
    long column = g_utf8_pointer_to_offset(line->text, at) + 1;
    if (line->kind == LINE_TEXT && line[-1].kind == LINE_BLANK) {
        diag_error(reader->diags, loc, "bad-glyph", "this text has rows both above and below it");
        diag_help(reader->diags,
                  "keep each diagram in a file of its own, with any text outside it");
    } else if (*at == '\t') {
        diag_error(reader->diags, loc, "bad-glyph",
                   "column %ld holds a tab, which has no one width", column);
        diag_help(reader->diags, "replace it with a space for each cell");
    } else if (g_utf8_get_char(at) == UNDECODED) {
        diag_error(reader->diags, loc, "bad-glyph", "column %ld is not UTF-8", column);
        diag_help(reader->diags, "save the file again with the encoding UTF-8");
    } else {
        diag_error(reader->diags, loc, "bad-glyph", "'%.*s' in column %ld is not a glyph",
                   (int)(g_utf8_next_char(at) - at), at, column);
        diag_help(reader->diags,
                  "draw with spaces and %s, or define it under [legend]; keep a title or caption a "
                  "blank line away",
                  reader->alphabet->str + strspn(reader->alphabet->str, " "));
    }
}

static bool check_glyphs(const Reader *reader)
{
    int reported = 0;
    for (int i = reader->first; i < reader->end && reported < MOST_MESSAGES; i++) {
        const char *text = reader->lines[i].text;
        const char *stray = text + strspn(text, reader->alphabet->str);
        if (*stray) {
            report_stray(reader, i, stray);
            reported++;
        }
    }
    return reported == 0;
}

static void note_lines_left_out(const Reader *reader)
{
    int count = 0;
    for (int i = 0; i < reader->count; i++) {
        LineKind kind = reader->lines[i].kind;
        if ((i >= reader->first && i < reader->end) || (kind != LINE_TEXT && kind != LINE_ROW))
            continue;
        if (++count <= MOST_MESSAGES)
            diag_note(reader->diags, loc_at(reader->path, i + 1), "line-left-out",
                      "this line is read as text, and not as a row: %s",
                      unindented(&reader->lines[i]));
    }
    if (count > MOST_MESSAGES)
        diag_note(reader->diags, loc_at(reader->path, 0), "line-left-out",
                  "%d more lines are read as text", count - MOST_MESSAGES);
}

/* False, after an error, unless the file holds just one diagram. */
static bool check_file(const Reader *reader, bool too_long)
{
    Diags *diags = reader->diags;
    if (too_long) {
        diag_error(diags, loc_at(reader->path, DIAGRAM_MAX_LINES + 1), "limit",
                   "this is past the diagram size limit of %d lines", DIAGRAM_MAX_LINES);
        return diag_help(diags, "split it into several maps");
    }
    if (reader->first == reader->end) {
        diag_error(diags, loc_at(reader->path, 1), "not-a-diagram",
                   "there is no diagram in this file");
        return diag_help(diags,
                         "draw a row of cells on each line, with # for a wall and . for a floor");
    }
    if (is_a_view(reader)) {
        diag_error(diags, loc_at(reader->path, reader->first + 1), "not-a-diagram",
                   "this is a view of a map, with rulers and actors drawn in");
        return diag_help(diags, "'mapc show --plain' prints a diagram that can be read back");
    }
    if (reader->second) {
        diag_error(diags, loc_at(reader->path, reader->second + 1), "second-diagram",
                   "a second diagram begins here");
        return diag_help(diags, "keep each diagram in a file of its own");
    }
    return true;
}

/* ---- Collecting the rows ---- */

/* The length that every row has, with its trailing spaces; or -1. */
static int common_length(const Reader *reader)
{
    int length = reader->lines[reader->first].length;
    for (int i = reader->first; i < reader->end; i++)
        if (reader->lines[i].kind != LINE_BLANK && reader->lines[i].length != length)
            return -1;
    return length;
}

/* Pasting can put an empty line after every row. */
static bool is_double_spaced(const Reader *reader)
{
    for (int i = reader->first; i < reader->end; i++)
        if ((reader->lines[i].length == 0) != (i - reader->first) % 2)
            return false;
    return reader->end - reader->first > 3;
}

static bool is_void_row(const Reader *reader, int index, int length)
{
    return index >= 0 && index < reader->count && reader->lines[index].kind == LINE_BLANK &&
           reader->lines[index].length == length;
}

static void collect_rows(Reader *reader, Diagram *diagram)
{
    int length = common_length(reader), step = is_double_spaced(reader) ? 2 : 1;
    /* Spaces after every row may come from pasting. Beside a row of void, as show --plain prints
     * one, they are void too. */
    if (is_void_row(reader, reader->first - step, length) ||
        is_void_row(reader, reader->end + step - 1, length))
        diagram->width = length;
    while (is_void_row(reader, reader->first - step, length))
        reader->first -= step;
    while (is_void_row(reader, reader->end + step - 1, length))
        reader->end += step;

    for (int i = reader->first; i < reader->end; i += step) {
        const Line *line = &reader->lines[i];
        DiagramRow row = {line->text, line->width, i + 1};
        g_array_append_val(diagram->rows, row);
        diagram->width = MAX(diagram->width, row.width);
        if (line->length == 0 && line[-1].length > 0) {
            diag_warning(reader->diags, loc_at(reader->path, row.line), "blank-row",
                         "this empty line is read as a row of void, which cuts the map in two");
            diag_help(reader->diags, "delete it; or if it is meant, fill it with spaces");
        }
    }
}

/* A file that only might be a diagram fails no build by being large, or in another encoding. */
static char *read_text(const char *path, bool optional, Diags *diags)
{
    g_auto(Diags) faults = {0};
    char *text = NULL;
    if (file_size(path) > DIAGRAM_MAX_BYTES) {
        diag_error(&faults, loc_at(path, 0), "limit",
                   "this is past the diagram size limit of %d MiB", DIAGRAM_MAX_BYTES >> 20);
        diag_help(&faults, "split it into several maps");
    } else {
        text = file_read_text(path, (Loc){0}, &faults);
    }

    if (!text && optional) {
        diag_warning(diags, loc_at(path, 0), "skipped-file", "not read as a diagram: %s",
                     faults.items[0].message);
        diag_help(diags,
                  "save a diagram as UTF-8; list any other file under 'exclude' in mapc.yaml");
    } else {
        diags_append(diags, &faults);
    }
    return text;
}

Diagram *diagram_read(const char *path, const char *glyphs, bool optional, Diags *diags)
{
    g_autoptr(Diagram) diagram = g_new0(Diagram, 1);
    diagram->rows = g_array_new(FALSE, FALSE, sizeof(DiagramRow));
    diagram->legend = g_array_new(FALSE, FALSE, sizeof(DiagramDefinition));
    diagram->text = read_text(path, optional, diags);
    if (!diagram->text)
        return NULL;

    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    char *cursor = diagram->text;
    for (char *text; lines->len < DIAGRAM_MAX_LINES && (text = file_next_line(&cursor));) {
        Line line = clean_line(text);
        g_array_append_val(lines, line);
    }
    g_autoptr(GString) alphabet = g_string_new(glyphs);
    Reader reader = {.path = path,
                     .own_glyphs = glyphs,
                     .alphabet = alphabet,
                     .lines = (Line *)lines->data,
                     .count = (int)lines->len,
                     .diags = diags};
    size_t errors = diags->errors;
    read_legend(&reader, diagram);
    find_rows(&reader);
    if (optional && !reader.has_legend && (is_a_view(&reader) || !looks_like_a_diagram(&reader)))
        return NULL;
    if (diags->errors > errors || !check_file(&reader, *cursor != '\0') || !check_glyphs(&reader))
        return NULL;
    note_lines_left_out(&reader);
    collect_rows(&reader, diagram);
    return g_steal_pointer(&diagram);
}

void diagram_free(Diagram *diagram)
{
    g_array_unref(diagram->rows);
    g_array_unref(diagram->legend);
    g_free(diagram->text);
    g_free(diagram);
}
