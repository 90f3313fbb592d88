/* Cleans each line of what pasting does to it, tells rows from titles and captions, and checks the
 * rows. A row with a slip in it must never pass for a title, or the map would silently lose it. */
#include "diagram.h"

#include <string.h>

#include "file.h"

enum {
    MOST_STRAYS_SHOWN = 10,
    SHORTEST_WORD = 3,
    ELLIPSIS = 0x2026,
    LEFT_QUOTE = 0x201C,
    RIGHT_QUOTE = 0x201D,
    UNDECODED = 0xFFFD
};

typedef enum LineKind {
    LINE_BLANK,
    LINE_ROW,
    LINE_PROSE,
    LINE_FENCE
} LineKind;

typedef struct Line {
    const char *text;
    int length; /* In bytes, with the trailing spaces. */
    int width;  /* Without them. */
    int marks;  /* Glyphs that are not letters. */
    int strays; /* Characters that are not glyphs. */
    LineKind kind;
} Line;

typedef struct Reader {
    const char *path, *alphabet;
    bool is_glyph[G_MAXUINT8 + 1];
    const Line *lines;
    int count;
    int first, end; /* The lines of the diagram itself. */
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

/* Whether letters stand apart as a word, as in "=== Town ===". */
static bool has_word(const char *text)
{
    for (const char *space = strchr(text, ' '); space; space = strchr(space + 1, ' ')) {
        int letters = 0;
        while (g_ascii_isalpha(space[letters + 1]))
            letters++;
        if (letters >= SHORTEST_WORD && space[letters + 1] == ' ')
            return true;
    }
    return false;
}

static Line measure(const Reader *reader, char *text)
{
    plain_text(text);
    Line line = {.text = text, .length = (int)strlen(text)};
    line.width = (int)strlen(g_strchomp(text));
    const char *start = text + strspn(text, " \t");
    bool walled = strpbrk(start, "#+>_") != NULL;
    int letters = 0, glyphs = 0;
    for (const char *c = start; *c; c = g_utf8_next_char(c)) {
        gunichar character = g_utf8_get_char(c);
        /* Among walls and ways out, a byte that is not UTF-8 is most likely a no-break space. */
        if (g_ascii_isspace(*c) || (walled && character == UNDECODED))
            continue;
        bool is_glyph = reader->is_glyph[(guchar)*c];
        glyphs += is_glyph;
        line.strays += !is_glyph;
        letters += g_unichar_isalnum(character) || character == UNDECODED;
        line.marks += is_glyph && !g_ascii_isalpha(*c);
    }
    bool wordy = letters > line.marks && (line.marks == 0 || *start != '#' || strchr(start, ' '));
    if (line.width == 0)
        line.kind = LINE_BLANK;
    else if (g_str_has_prefix(start, "```"))
        line.kind = LINE_FENCE;
    else if (line.strays > 1 && (wordy || has_word(start) || glyphs == 0))
        line.kind = LINE_PROSE;
    else
        line.kind = LINE_ROW;
    return line;
}

static int find_kind(const Reader *reader, int from, LineKind kind)
{
    while (from < reader->end && reader->lines[from].kind != kind)
        from++;
    return from;
}

static bool underlines_title(const Reader *reader, int index)
{
    const Line *line = &reader->lines[index];
    return index > 0 && line[-1].kind == LINE_PROSE && (int)strspn(line->text, "=") == line->width;
}

/* Narrows `first` and `end` to a code fence, if there is one, and then to the rows. */
static void find_rows(Reader *reader)
{
    const Line *lines = reader->lines;
    int fence = find_kind(reader, 0, LINE_FENCE);
    if (find_kind(reader, fence, LINE_ROW) < reader->end) {
        reader->first = fence + 1;
        reader->end = find_kind(reader, fence + 1, LINE_FENCE);
    } else {
        reader->end = fence;
    }
    reader->first = find_kind(reader, reader->first, LINE_ROW);
    while (reader->first < reader->end && underlines_title(reader, reader->first))
        reader->first = find_kind(reader, reader->first + 1, LINE_ROW);

    /* A caption needs a blank line above it. */
    int last = reader->end;
    while (last > reader->first && lines[last - 1].kind != LINE_ROW)
        last--;
    while (last < reader->end && lines[last].kind != LINE_BLANK)
        last++;
    reader->end = last;
}

/* Tells a diagram, even one with slips, from a text with a banner or a rule in it. */
static bool looks_like_a_diagram(const Reader *reader)
{
    int64_t marks = 0, strays = 0, rows = 0, prose = 0;
    bool has_ground = false, varied = false;
    for (int i = reader->first; i < reader->end; i++) {
        const Line *line = &reader->lines[i];
        const char only[] = {' ', reader->lines[reader->first].text[0], '\0'};
        marks += line->marks;
        strays += line->strays;
        rows += line->kind == LINE_ROW;
        prose += line->kind == LINE_PROSE;
        has_ground |= strpbrk(line->text, "#.,_") != NULL;
        varied |= line->kind == LINE_ROW && (int)strspn(line->text, only) < line->width;
    }
    bool alone = true;
    for (int i = 0; i < reader->count; i++)
        alone &= reader->lines[i].kind != LINE_PROSE;
    bool stands_out = varied && (rows > 1 || strays == 0);
    return has_ground && marks >= 3 * strays && rows > 2 * prose && (alone || stands_out);
}

/* Whether this is what mapc show prints, with rulers and actors, as in a build's ascii folder. */
static bool is_a_view(const Reader *reader)
{
    if (reader->first == reader->end || !strpbrk(reader->lines[reader->first].text, "0123456789"))
        return false;
    for (int i = 0; i < reader->count; i++)
        if (strstr(reader->lines[i].text, ", NPC rules "))
            return true;
    return false;
}

/* Whether a line is words that would pass for a caption, if no row came after it. */
static bool stands_apart(const Reader *reader, int index)
{
    const Line *line = &reader->lines[index];
    return line->kind == LINE_PROSE && line[-1].kind == LINE_BLANK &&
           find_kind(reader, index, LINE_ROW) < reader->end;
}

static void report_stray(const Reader *reader, int index, const char *at)
{
    Loc loc = loc_at(reader->path, index + 1);
    const char *text = reader->lines[index].text;
    long column = g_utf8_pointer_to_offset(text, at) + 1;
    if (stands_apart(reader, index)) {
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
        diag_help(reader->diags, "draw with spaces and %s; keep other text a blank line away",
                  reader->alphabet + strspn(reader->alphabet, " "));
    }
}

static bool check_glyphs(const Reader *reader)
{
    int reported = 0;
    for (int i = reader->first; i < reader->end && reported < MOST_STRAYS_SHOWN; i++) {
        const char *text = reader->lines[i].text;
        const char *stray = text + strspn(text, reader->alphabet);
        if (*stray) {
            report_stray(reader, i, stray);
            reported++;
        }
    }
    return reported == 0;
}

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

Diagram *diagram_read(const char *path, const char *alphabet, bool optional, Diags *diags)
{
    g_autoptr(Diagram) diagram = g_new0(Diagram, 1);
    diagram->rows = g_array_new(FALSE, FALSE, sizeof(DiagramRow));
    diagram->text = read_text(path, optional, diags);
    if (!diagram->text)
        return NULL;

    Reader reader = {.path = path, .alphabet = alphabet, .diags = diags};
    for (const char *glyph = alphabet; *glyph; glyph++)
        reader.is_glyph[(guchar)*glyph] = true;
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    char *cursor = diagram->text;
    for (char *text; lines->len < DIAGRAM_MAX_LINES && (text = file_next_line(&cursor));) {
        Line line = measure(&reader, text);
        g_array_append_val(lines, line);
    }
    reader.lines = (const Line *)lines->data;
    reader.count = reader.end = (int)lines->len;
    find_rows(&reader);

    bool view = is_a_view(&reader);
    if (optional && (view || !looks_like_a_diagram(&reader)))
        return NULL;
    if (*cursor) {
        diag_error(diags, loc_at(path, DIAGRAM_MAX_LINES + 1), "limit",
                   "this is past the diagram size limit of %d lines", DIAGRAM_MAX_LINES);
        diag_help(diags, "split it into several maps");
        return NULL;
    }
    if (reader.first == reader.end) {
        diag_error(diags, loc_at(path, 1), "not-a-diagram", "there is no diagram in this file");
        diag_help(diags, "draw a row of cells on each line, with # for a wall and . for a floor");
        return NULL;
    }
    if (view) {
        diag_error(diags, loc_at(path, reader.first + 1), "not-a-diagram",
                   "this is a view of a map, with rulers and actors drawn in");
        diag_help(diags, "'mapc show --plain' prints a diagram that can be read back");
        return NULL;
    }
    if (!check_glyphs(&reader))
        return NULL;
    collect_rows(&reader, diagram);
    return g_steal_pointer(&diagram);
}

void diagram_free(Diagram *diagram)
{
    g_array_unref(diagram->rows);
    g_free(diagram->text);
    g_free(diagram);
}
