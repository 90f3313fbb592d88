/* Collects diagnostics and formats them as compilers do. */
#include "diag.h"

#include <string.h>

#include "text.h"

enum {
    LONGEST_END = 400 /* Bytes kept at each end of a text that quotes a huge value. */
};

Loc loc_at(const char *file, int line)
{
    return (Loc){g_intern_string(file), line};
}

Loc loc_or_file(Loc named_at, const char *file)
{
    return named_at.file ? named_at : loc_at(file, 0);
}

void loc_format(GString *out, Loc loc)
{
    text_append_printable(out, loc.file ? loc.file : "mapc");
    if (loc.line > 0)
        g_string_append_printf(out, ":%d", loc.line);
}

const char *severity_name(Severity severity)
{
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

static void push(Diags *diags, Diag diag)
{
    bool full = (diags->count & (diags->count - 1)) == 0; /* Capacity is a power of two. */
    if (full)
        diags->items = g_renew(Diag, diags->items, MAX(1, diags->count * 2));
    diags->items[diags->count++] = diag;
    diags->errors += diag.severity == SEVERITY_ERROR;
}

G_GNUC_PRINTF(3, 0)
static void push_formatted(Diags *diags, Diag diag, const char *format, va_list args)
{
    diag.message = g_strdup_vprintf(format, args);
    push(diags, diag);
}

bool diag_error(Diags *diags, Loc loc, const char *code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    push_formatted(diags, (Diag){SEVERITY_ERROR, code, .loc = loc}, format, args);
    va_end(args);
    return false;
}

void diag_warning(Diags *diags, Loc loc, const char *code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    push_formatted(diags, (Diag){SEVERITY_WARNING, code, .loc = loc}, format, args);
    va_end(args);
}

void diag_note(Diags *diags, Loc loc, const char *code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    push_formatted(diags, (Diag){SEVERITY_NOTE, code, .loc = loc}, format, args);
    va_end(args);
}

void diag_skipped(Diags *diags, Loc loc, const char *code, Skipped what, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    push_formatted(diags, (Diag){SEVERITY_WARNING, code, loc, .skipped = what}, format, args);
    va_end(args);
}

static Diag *latest_of(const Diags *diags)
{
    g_assert(diags->count > 0);
    return &diags->items[diags->count - 1];
}

void diag_on_map(Diags *diags, const char *map, int x, int y)
{
    Diag *latest = latest_of(diags);
    latest->map = g_intern_string(map);
    latest->x = x;
    latest->y = y;
}

bool diag_help(Diags *diags, const char *format, ...)
{
    Diag *latest = latest_of(diags);
    va_list args;
    va_start(args, format);
    char *help = g_strdup_vprintf(format, args); /* It may quote the earlier one. */
    g_free(latest->help);
    latest->help = help;
    va_end(args);
    return false;
}

bool diag_suggest(Diags *diags, const char *word, const char *const *choices)
{
    g_autofree char *help = text_suggest(word, choices);
    return diag_help(diags, "%s", help);
}

void diags_append(Diags *into, const Diags *from)
{
    for (size_t i = 0; i < from->count; i++) {
        Diag copy = from->items[i];
        copy.message = g_strdup(copy.message);
        copy.help = g_strdup(copy.help);
        push(into, copy);
    }
}

void diags_move_warnings(Diags *into, Diags *from)
{
    size_t kept = 0;
    for (size_t i = 0; i < from->count; i++) {
        if (from->items[i].severity == SEVERITY_WARNING)
            push(into, from->items[i]);
        else
            from->items[kept++] = from->items[i];
    }
    from->count = kept;
}

static void append_shortened(GString *out, const char *text)
{
    size_t length = strlen(text);
    if (length <= 2 * (size_t)LONGEST_END) {
        text_append_printable(out, text);
        return;
    }
    g_autofree char *head = g_utf8_make_valid(text, LONGEST_END);
    g_autofree char *tail = g_utf8_make_valid(text + length - LONGEST_END, -1);
    text_append_printable(out, head);
    g_string_append(out, " ... ");
    text_append_printable(out, tail);
}

void diag_format_heading(GString *out, const Diag *diag, bool colour)
{
    static const char *const tints[] = {"\033[1;36m", "\033[1;33m", "\033[1;31m"};
    g_string_append(out, colour ? "\033[1m" : "");
    loc_format(out, diag->loc);
    g_string_append_printf(out, ": %s%s:%s ", colour ? tints[diag->severity] : "",
                           severity_name(diag->severity), colour ? "\033[0m" : "");
    append_shortened(out, diag->message);
    g_string_append_printf(out, " [%s]\n", diag->code);
}

void diags_format(GString *out, const Diags *diags, bool colour)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < diags->count; i++) {
        const Diag *diag = &diags->items[i];
        size_t start = out->len;
        diag_format_heading(out, diag, colour);
        if (diag->help) {
            g_string_append(out, "  help: ");
            append_shortened(out, diag->help);
            g_string_append_c(out, '\n');
        }
        if (!g_hash_table_add(seen, g_strdup(out->str + start)))
            g_string_truncate(out, start);
    }
}

void diags_clear(Diags *diags)
{
    for (size_t i = 0; i < diags->count; i++) {
        g_free(diags->items[i].message);
        g_free(diags->items[i].help);
    }
    g_free(diags->items);
    *diags = (Diags){0};
}
