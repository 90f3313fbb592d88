#include "ca65.h"

#include <string.h>

#include "file.h"
#include "text.h"

#define WORD_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"

/* Cuts `*text` at the first of `separators`, and leaves it after that, or NULL at the end. */
static char *cut(char **text, const char *separators)
{
    char *start = *text, *end = strpbrk(start, separators);
    *text = end ? end + 1 : NULL;
    if (end)
        *end = '\0';
    return start;
}

/* $hex, %binary or decimal. */
static bool parse_number(char *text, guint64 most, guint64 *value)
{
    g_strstrip(text);
    guint base = text[0] == '$' ? 16 : text[0] == '%' ? 2 : 10;
    return g_ascii_string_to_unsigned(base == 10 ? text : text + 1, base, 0, most, value, NULL);
}

static bool parse_bytes(Ca65File *file, char *list, Diags *diags)
{
    while (list) {
        char *word = cut(&list, ",");
        guint64 value;
        if (!parse_number(word, G_MAXUINT8, &value)) {
            diag_error(diags, file->end, "bad-assembly", "'%.40s' is not a byte", word);
            return diag_help(diags, "write numbers from $00 to $ff, with commas between");
        }
        g_byte_array_append(file->bytes, &(guint8){(guint8)value}, 1);
        g_array_append_val(file->byte_lines, file->end.line);
    }
    return true;
}

static void parse_define(Ca65File *file, char *text)
{
    const char *name = cut(&text, " \t");
    guint64 value;
    if (text && parse_number(text, G_MAXUINT32, &value))
        g_array_append_vals(file->constants, &(Ca65Symbol){name, (guint)value, file->end.line}, 1);
}

/* What follows "name :=", where that is "Base + number". */
static void parse_offset(Ca65File *file, char *name, char *text)
{
    guint64 value;
    cut(&text, "+");
    if (text && parse_number(text, G_MAXUINT32, &value))
        g_array_append_vals(file->offsets,
                            &(Ca65Symbol){g_strchomp(name), (guint)value, file->end.line}, 1);
}

static bool parse_line(Ca65File *file, char *line, Diags *diags)
{
    static const char *const byte_words[] = {".byte", ".byt", ".db", NULL};
    static const char *const other_data[] = {".word",   ".dbyt",   ".dword", ".asciiz", ".res",
                                             ".incbin", ".repeat", ".if",    ".else",   NULL};
    line[strcspn(line, ";")] = '\0';
    g_strstrip(line);
    char *assignment = strstr(line, ":=");
    if (assignment) {
        *assignment = '\0';
        parse_offset(file, line, assignment + 2);
        return true;
    }
    for (size_t length; (length = strspn(line, WORD_CHARACTERS)) && line[length] == ':';) {
        Ca65Symbol label = {cut(&line, ":"), file->bytes->len, file->end.line};
        g_array_append_val(file->labels, label);
        line += strspn(line, " \t");
    }
    bool lists_bytes = strstr(line, ",$") != NULL;
    const char *word = cut(&line, " \t");
    if (line && text_lookup(word, byte_words) >= 0)
        return parse_bytes(file, line, diags);
    if (line && g_ascii_strcasecmp(word, ".define") == 0)
        parse_define(file, g_strchug(line));
    if (!lists_bytes && text_lookup(word, other_data) < 0)
        return true;
    /* Passing over data would shift all that follows it. */
    diag_error(diags, file->end, "bad-assembly", "mapc cannot read the data of '%.40s'", word);
    return diag_help(diags, "write it out as plain .byte lines");
}

Ca65File *ca65_read(const char *path, Diags *diags)
{
    if (file_size(path) > CA65_MAX_BYTES) {
        diag_error(diags, loc_at(path, 0), "limit", "this is past the table size limit of %d MiB",
                   CA65_MAX_BYTES >> 20);
        diag_help(diags, "check that it is the right file: no table of a cartridge is so large");
        return NULL;
    }
    char *text = file_read_text(path, (Loc){0}, diags);
    if (!text)
        return NULL;
    text_plain_spaces(text);

    g_autoptr(Ca65File) file = g_new(Ca65File, 1);
    *file = (Ca65File){
        .bytes = g_byte_array_new(),
        .byte_lines = g_array_new(FALSE, FALSE, sizeof(int)),
        .labels = g_array_new(FALSE, FALSE, sizeof(Ca65Symbol)),
        .constants = g_array_new(FALSE, FALSE, sizeof(Ca65Symbol)),
        .offsets = g_array_new(FALSE, FALSE, sizeof(Ca65Symbol)),
        .end = loc_at(path, 0),
        .text = text,
    };
    for (char *line; (line = file_next_line(&text));) {
        file->end.line++;
        if (!parse_line(file, line, diags))
            return NULL;
    }
    return g_steal_pointer(&file);
}

void ca65_free(Ca65File *file)
{
    g_byte_array_unref(file->bytes);
    g_array_unref(file->byte_lines);
    g_array_unref(file->labels);
    g_array_unref(file->constants);
    g_array_unref(file->offsets);
    g_free(file->text);
    g_free(file);
}
