/* Symbols, the directives that define them, and their expansion in a line.
 *
 * A name keeps every meaning that it has had, in order. So after "DEF x = 1", "db x" and
 * "DEF x = 2", that `db` is still worth 1 whenever it is looked at. */
#include "rgbds_private.h"

enum {
    MAX_NAME = 255,
    WORD_BYTES = 8 /* A longer word counts as several. */
};

/* RgbdsSymbol, or NULL. */
static GArray *history_of(const Rgbds *source, const char *name, size_t length)
{
    char key[MAX_NAME + 1];
    if (length && *name == '#') /* A raw identifier. */
        return history_of(source, name + 1, length - 1);
    length = MIN(length, MAX_NAME);
    memcpy(key, name, length);
    key[length] = '\0';
    return g_hash_table_lookup(source->symbols, key);
}

const RgbdsSymbol *rgbds_symbol(const Rgbds *source, const RgbdsStatement *at, const char *name,
                                size_t length)
{
    const GArray *history = history_of(source, name, length);
    if (!history)
        return NULL;
    const RgbdsSymbol *symbols = (const RgbdsSymbol *)history->data;
    guint before = at ? 0 : history->len, after = history->len;
    while (before < after) {
        guint middle = (before + after) / 2;
        if (symbols[middle].order <= at->order)
            before = middle + 1;
        else
            after = middle;
    }
    return before && symbols[before - 1].kind != SYMBOL_PURGED ? &symbols[before - 1] : NULL;
}

void rgbds_set_symbol(Rgbds *source, const char *name, size_t length, RgbdsSymbol symbol)
{
    GArray *history = history_of(source, name, length);
    if (!history) {
        size_t hashes = MIN(strspn(name, "#"), length);
        history = g_array_sized_new(FALSE, FALSE, sizeof(RgbdsSymbol), 1);
        g_hash_table_insert(source->symbols,
                            g_string_chunk_insert_len(source->strings, name + hashes,
                                                      (gssize)MIN(length - hashes, MAX_NAME)),
                            history);
    }
    if (source->doubtful)
        symbol.kind = SYMBOL_DOUBTFUL;
    source->begins_a_string_constant[(uint8_t)name[strspn(name, "#")]] |=
        symbol.kind == SYMBOL_STRING;
    symbol.order = source->order;
    if (history->len && g_array_index(history, RgbdsSymbol, history->len - 1).order == symbol.order)
        g_array_index(history, RgbdsSymbol, history->len - 1) = symbol; /* Nothing saw the last. */
    else
        g_array_append_val(history, symbol);
}

static void set_value(Rgbds *source, const char *name, size_t length, RgbdsValue value)
{
    RgbdsSymbolKind kind = value.text ? SYMBOL_STRING : SYMBOL_NUMBER;
    rgbds_set_symbol(source, name, length,
                     (RgbdsSymbol){.kind = value.known ? kind : SYMBOL_NO_VALUE,
                                   .number = value.number,
                                   .text = value.text});
}

void rgbds_define(Rgbds *source, const char *name, int32_t value)
{
    set_value(source, name, strlen(name), rgbds_integer(value));
}

void rgbds_define_as(Rgbds *source, const char *name, const char *expression)
{
    set_value(source, name, strlen(name), rgbds_evaluate(source, NULL, expression).value);
}

void rgbds_define_string(Rgbds *source, const char *name, const char *text)
{
    set_value(source, name, strlen(name), rgbds_string(source, text));
}

bool rgbds_is_defined(const Rgbds *source, const char *name)
{
    return rgbds_symbol(source, NULL, name, strlen(name)) != NULL;
}

/* ---- Directives ---- */

/* What cannot be worked out has no value, which is an error only if data uses it. */
static RgbdsValue value_of(Rgbds *source, const char *text, Loc loc)
{
    const char *expanded = rgbds_expand_strings(source, (char *)text, loc);
    return expanded ? rgbds_evaluate(source, NULL, expanded).value : (RgbdsValue){0};
}

/* "NAME RB count" and its like. */
static bool define_offset(Rgbds *source, const char *name, size_t length, const char *rest, Loc loc)
{
    static const char *const words[] = {"rb", "rw", "rl"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        const char *count = rgbds_after_word(rest, words[i]);
        if (!count)
            continue;
        g_autofree char *next = g_strdup_printf("_RS + %d * (%s)", 1 << i, *count ? count : "1");
        set_value(source, name, length, value_of(source, "_RS", loc));
        set_value(source, "_RS", strlen("_RS"), value_of(source, next, loc));
        return true;
    }
    return false;
}

static bool define(Rgbds *source, const char *name, Loc loc)
{
    size_t length = rgbds_name_length(name);
    const char *rest = rgbds_skip_spaces(name + length), *value;
    int sign_length = (int)strspn(rest, "+-*/%<>&|^");
    if (!length)
        return false;
    if ((value = rgbds_after_word(rest, "equ")) || (value = rgbds_after_word(rest, "equs")) ||
        (value = rgbds_after_word(rest, "set"))) {
        set_value(source, name, length, value_of(source, value, loc));
    } else if (rest[0] == '=' && rest[1] != '=') {
        set_value(source, name, length, value_of(source, rest + 1, loc));
    } else if (sign_length && rest[sign_length] == '=') {
        g_autofree char *whole = g_strdup_printf("%.*s %.*s (%s)", (int)length, name, sign_length,
                                                 rest, rest + sign_length + 1);
        set_value(source, name, length, value_of(source, whole, loc));
    } else {
        return define_offset(source, name, length, rest, loc);
    }
    return true;
}

static void purge(Rgbds *source, const char *names)
{
    for (size_t length; (length = rgbds_name_length(names));) {
        rgbds_set_symbol(source, names, length, (RgbdsSymbol){.kind = SYMBOL_PURGED});
        names += length + strspn(names + length, ", ");
    }
}

bool rgbds_handle_definition(Rgbds *source, const char *line, Loc loc)
{
    const char *exported = rgbds_after_word(line, "export"), *rest;
    if ((rest = rgbds_after_word(exported ? exported : line, "def")) ||
        (rest = rgbds_after_word(exported ? exported : line, "redef")))
        define(source, rest, loc);
    else if ((rest = rgbds_after_word(line, "purge")))
        purge(source, rest);
    else if ((rest = rgbds_after_word(line, "rsset")))
        set_value(source, "_RS", strlen("_RS"), value_of(source, rest, loc));
    else if (rgbds_after_word(line, "rsreset"))
        rgbds_define(source, "_RS", 0);
    else
        return define(source, line, loc);
    return true;
}

/* ---- Expansion ---- */

/* One line while it is expanded. */
typedef struct LineExpansion {
    Rgbds *source;
    const RgbdsCall *call;
    GString *out;
    Loc loc;
} LineExpansion;

static bool has_room(const LineExpansion *expansion, int depth)
{
    if (depth == RGBDS_MAX_NESTING)
        rgbds_stop(expansion->source, expansion->loc, "nested expansions", RGBDS_MAX_NESTING);
    if (expansion->out->len > RGBDS_MAX_LINE_BYTES)
        rgbds_stop(expansion->source, expansion->loc, "bytes in a line", RGBDS_MAX_LINE_BYTES);
    return !expansion->source->stopped;
}

static char *keep_text(Rgbds *source, const char *text, size_t length, Loc loc)
{
    if (length > RGBDS_MAX_LINE_BYTES)
        rgbds_stop(source, loc, "bytes in a line", RGBDS_MAX_LINE_BYTES);
    return rgbds_charge(source, loc, 1 + length / WORD_BYTES)
               ? g_string_chunk_insert_len(source->strings, text, (gssize)length)
               : NULL;
}

RgbdsValue rgbds_string(Rgbds *source, const char *text)
{
    size_t length = strlen(text);
    const char *kept =
        length <= RGBDS_MAX_LINE_BYTES ? keep_text(source, text, length, (Loc){0}) : NULL;
    return (RgbdsValue){.known = kept != NULL, .text = kept};
}

/* `number` counts from 1, or from -1 at the end. */
static void append_argument(const LineExpansion *expansion, int number)
{
    const RgbdsCall *call = expansion->call;
    int64_t index = number < 0 ? call->use.count + number : (int64_t)call->shifted + number - 1;
    if (index >= 0 && index < call->use.count)
        g_string_append(expansion->out, rgbds_arg(&call->use, (int)index));
}

/* Replaces what was appended from `start` on, "format:name", with the symbol's value. */
static void paste_symbol(const LineExpansion *expansion, size_t start)
{
    GString *out = expansion->out;
    g_autofree char *inside = g_strdup(out->str + start);
    const char *colon = strchr(inside, ':'), *name = colon ? colon + 1 : inside;
    const RgbdsSymbol *symbol = rgbds_symbol(expansion->source, NULL, name, strlen(name));
    g_string_truncate(out, start);
    if (symbol && (symbol->kind == SYMBOL_NUMBER || symbol->kind == SYMBOL_STRING)) {
        RgbdsValue value = {true, symbol->number, symbol->text};
        const char *format = colon ? inside : (symbol->text ? "s" : "#X");
        if (rgbds_format(out, format, colon ? (size_t)(colon - inside) : strlen(format), value))
            return;
    }
    g_string_append_printf(out, "{%s}", inside);
}

static const char *interpolate(const LineExpansion *expansion, const char *in, char end, int depth);

/* `in` is just after a backslash. Returns the last character used. */
static const char *paste_escape(const LineExpansion *expansion, const char *in, int depth)
{
    const RgbdsCall *call = expansion->call;
    GString *out = expansion->out;
    if (*in >= '1' && *in <= '9') {
        append_argument(expansion, *in - '0');
    } else if (*in == '#') {
        for (int n = 1; n <= call->use.count - call->shifted; n++) {
            g_string_append(out, n > 1 ? "," : "");
            append_argument(expansion, n);
        }
    } else if (*in == '@') {
        g_string_append_printf(out, "_u%zu", call->id);
    } else if (*in == '<') {
        size_t start = out->len;
        in = interpolate(expansion, in + 1, '>', depth + 1);
        int number = rgbds_value_or(expansion->source, NULL, out->str + start, 0);
        g_string_truncate(out, start);
        append_argument(expansion, number);
    } else {
        g_string_append_len(out, in - 1, 2);
    }
    return *in ? in : in - 1;
}

/* Appends up to `end`, and returns where that is. */
static const char *interpolate(const LineExpansion *expansion, const char *in, char end, int depth)
{
    for (; *in && *in != end && has_room(expansion, depth); in++) {
        if (*in == '\\' && in[1]) {
            in = paste_escape(expansion, in + 1, depth);
        } else if (*in == '{') {
            size_t start = expansion->out->len;
            in = interpolate(expansion, in + 1, '}', depth + 1);
            paste_symbol(expansion, start);
            if (!*in)
                break;
        } else {
            const char *after = *in == '#' ? rgbds_skip_literal(in) : in; /* A raw string. */
            g_string_append_len(expansion->out, in, MAX(after - in, 1));
            in = MAX(after - 1, in);
        }
    }
    return in;
}

char *rgbds_interpolate(Rgbds *source, const RgbdsCall *call, const char *text, Loc loc)
{
    size_t plain = strcspn(text, "\\{");
    if (!text[plain])
        return keep_text(source, text, plain, loc);
    g_autoptr(GString) out = g_string_new(NULL);
    interpolate(&(LineExpansion){source, call, out, loc}, text, '\0', 0);
    return keep_text(source, out->str, out->len, loc);
}

/* The next name that is a string constant, with its value; or NULL. */
static const char *find_string_constant(const Rgbds *source, const char *text, const char **value)
{
    while (*text) {
        size_t length = rgbds_name_length(text);
        if (!length) {
            text = MAX(rgbds_skip_literal(text), text + 1);
            continue;
        }
        const char *bracket = rgbds_after_word(text, "def");
        const RgbdsSymbol *symbol = (g_ascii_isalpha(*text) || *text == '_') &&
                                            source->begins_a_string_constant[(uint8_t)*text]
                                        ? rgbds_symbol(source, NULL, text, length)
                                        : NULL;
        if (symbol && symbol->kind == SYMBOL_STRING) {
            *value = symbol->text;
            return text;
        }
        text = bracket ? bracket + strcspn(bracket, ")") : text + length;
    }
    return NULL;
}

static void expand_strings(const LineExpansion *expansion, const char *text, int depth)
{
    const char *name, *value;
    while (has_room(expansion, depth) && rgbds_charge(expansion->source, expansion->loc, 1) &&
           (name = find_string_constant(expansion->source, text, &value))) {
        g_string_append_len(expansion->out, text, name - text);
        expand_strings(expansion, value, depth + 1);
        text = name + rgbds_name_length(name);
    }
    g_string_append(expansion->out, text);
}

char *rgbds_expand_strings(Rgbds *source, char *text, Loc loc)
{
    const char *value;
    if (!find_string_constant(source, text, &value))
        return text;
    g_autoptr(GString) out = g_string_new(NULL);
    expand_strings(&(LineExpansion){source, NULL, out, loc}, text, 0);
    return keep_text(source, out->str, out->len, loc);
}
