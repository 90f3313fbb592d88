/* Evaluates expressions: 32 bits, wrapping, with RGBDS's order of operators, and strings.
 * What has no value here, such as a label's address, makes the whole unknown; but "0 && X" is 0. */
#include "rgbds_private.h"
#include "text.h"

enum {
    MAX_ARGS = 16,
    MAX_SUGGESTIONS = 20,        /* Each compares a name with every symbol. */
    MAX_COMPARED_BYTES = 400000, /* The name's length times the number of symbols. */
    WORD_BITS = 32,
    FRACTION_BITS = 16
};

typedef struct ExprParser {
    Rgbds *source;
    const RgbdsStatement *statement; /* Or NULL. */
    const char *at;
    int depth;
    bool failed; /* The text is no expression. */
    RgbdsResult result;
} ExprParser;

typedef enum BinaryOperator {
    OP_SAME_TEXT,
    OP_OTHER_TEXT,
    OP_JOIN,
    OP_EITHER,
    OP_BOTH,
    OP_SHIFT_LEFT,
    OP_SHIFT_ZEROS,
    OP_SHIFT_RIGHT,
    OP_POWER,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_AT_MOST,
    OP_AT_LEAST,
    OP_LESS,
    OP_MORE,
    OP_ADD,
    OP_SUBTRACT,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_COUNT
} BinaryOperator;

enum {
    POWER_RANK = 9 /* Above the unary operators. */
};

/* Indexed by BinaryOperator: each comes before those that it starts with. */
static const struct {
    char text[4];
    int rank;
} operators[OP_COUNT] = {{"===", 3}, {"!==", 3}, {"++", 4}, {"||", 1},          {"&&", 2},
                         {"<<", 6},  {">>>", 6}, {">>", 6}, {"**", POWER_RANK}, {"==", 3},
                         {"!=", 3},  {"<=", 3},  {">=", 3}, {"<", 3},           {">", 3},
                         {"+", 4},   {"-", 4},   {"&", 5},  {"|", 5},           {"^", 5},
                         {"*", 7},   {"/", 7},   {"%", 7}};

static const RgbdsValue unknown = {0};

static RgbdsValue parse_binary(ExprParser *parser, int lowest_rank);

static RgbdsValue fail(ExprParser *parser)
{
    parser->failed = true;
    return unknown;
}

static bool accept(ExprParser *parser, char c)
{
    parser->at = rgbds_skip_spaces(parser->at);
    if (*parser->at != c)
        return false;
    parser->at++;
    return true;
}

static bool is_number(RgbdsValue value)
{
    return value.known && !value.text;
}

/* ---- Literals ---- */

static RgbdsValue parse_digits(ExprParser *parser, int base)
{
    const char *start = parser->at;
    int64_t value = 0;
    for (; rgbds_is_name_char(*parser->at); parser->at++) {
        if (*parser->at == '_')
            continue;
        int digit = g_ascii_xdigit_value(*parser->at);
        value = value * base + digit;
        if (digit < 0 || digit >= base || value > UINT32_MAX)
            return fail(parser);
    }
    return parser->at == start ? fail(parser) : rgbds_integer(value);
}

/* 1.5, or 1.5q8. */
static RgbdsValue parse_fixed_point(ExprParser *parser)
{
    char *end;
    double value = g_ascii_strtod(parser->at, &end);
    uint64_t bits = (*end | ' ') == 'q' ? g_ascii_strtoull(end + 1, &end, 10) : FRACTION_BITS;
    parser->at = end;
    if (bits >= WORD_BITS || value * (double)(1ULL << bits) > UINT32_MAX)
        return fail(parser);
    return rgbds_integer((int64_t)(value * (double)(1ULL << bits) + 0.5));
}

static RgbdsValue parse_number(ExprParser *parser)
{
    const char *at = parser->at;
    int letter = at[0] == '0' ? g_ascii_tolower(at[1]) : 0;
    int base = letter == 'x' ? 16 : (letter == 'o' ? 8 : (letter == 'b' ? 2 : 10));
    if (base != 10)
        parser->at += 2;
    else if (at[strspn(at, G_CSET_DIGITS)] == '.')
        return parse_fixed_point(parser);
    return parse_digits(parser, base);
}

/* A row of pixels, such as `0123: each digit's low bit goes in the low byte. */
static RgbdsValue parse_pixels(ExprParser *parser)
{
    uint8_t low = 0, high = 0;
    for (; *parser->at >= '0' && *parser->at <= '3'; parser->at++) {
        low = (uint8_t)(low << 1 | (*parser->at & 1));
        high = (uint8_t)(high << 1 | (*parser->at >> 1 & 1));
    }
    return rgbds_integer(high << 8 | low);
}

static RgbdsValue parse_string(ExprParser *parser)
{
    const char *end = rgbds_skip_literal(parser->at);
    bool raw = *parser->at == '#';
    const char *in = raw ? parser->at + 1 : parser->at;
    int quotes = g_str_has_prefix(in, "\"\"\"") ? 3 : 1;
    parser->at = end;
    if (*in == '\'')
        return unknown; /* Its value depends on the charmap. */
    if (end - in < 2 * quotes || end[-1] != '"')
        return fail(parser);
    g_autoptr(GString) text = g_string_new(NULL);
    for (in += quotes; in < end - quotes; in++) {
        if (*in == '{' && !raw)
            return unknown; /* A symbol that could not be pasted in. */
                            /* Any other backslash stays, as in a path written for Windows. */
        bool escaped = *in == '\\' && !raw && strchr("\\\"'{}nt", in[1]);
        if (escaped)
            in++;
        g_string_append_c(text, escaped && *in == 'n' ? '\n' : (escaped && *in == 't' ? ' ' : *in));
    }
    return rgbds_string(parser->source, text->str);
}

/* ---- Names ---- */

static RgbdsValue parse_def(ExprParser *parser)
{
    const char *name = parser->at = rgbds_skip_spaces(parser->at);
    size_t length = rgbds_name_length(name);
    parser->at += length;
    if (!length || !accept(parser, ')'))
        return fail(parser);
    const RgbdsSymbol *symbol = rgbds_symbol(parser->source, parser->statement, name, length);
    if (symbol)
        return symbol->kind == SYMBOL_DOUBTFUL ? unknown : rgbds_integer(1);
    g_autofree char *label = g_strndup(name, length);
    if (g_hash_table_contains(parser->source->labels, label))
        return rgbds_integer(1);
    if (!parser->result.undefined && !g_hash_table_contains(parser->source->symbols, label))
        parser->result.undefined = name;
    return rgbds_integer(0);
}

/* After the opening bracket. */
static RgbdsValue parse_call(ExprParser *parser, const char *name, size_t length)
{
    if (rgbds_after_word(name, "def"))
        return parse_def(parser);
    RgbdsValue args[MAX_ARGS];
    int count = 0;
    do
        args[count++] = parse_binary(parser, 0);
    while (count < MAX_ARGS && accept(parser, ','));
    if (!accept(parser, ')'))
        return fail(parser);
    g_autofree char *function = g_ascii_strdown(name, (gssize)length);
    return rgbds_call_function(parser->source, function, args, count);
}

static RgbdsValue parse_name(ExprParser *parser)
{
    const char *name = parser->at;
    size_t length = rgbds_name_length(name);
    parser->at += length;
    if (!length)
        return fail(parser);
    if (accept(parser, '('))
        return parse_call(parser, name, length);
    /* The linker fills in a name that is defined only further down. */
    const RgbdsSymbol *symbol = rgbds_symbol(parser->source, parser->statement, name, length);
    if (!symbol && parser->statement)
        symbol = rgbds_symbol(parser->source, NULL, name, length);
    if (symbol && (symbol->kind == SYMBOL_NUMBER || symbol->kind == SYMBOL_STRING))
        return (RgbdsValue){true, symbol->number, symbol->text};
    if (!parser->result.missing)
        parser->result.missing = name;
    return unknown;
}

/* ---- Operators ---- */

static RgbdsValue parse_prefixed(ExprParser *parser)
{
    char sign = *parser->at++;
    RgbdsValue value = parse_binary(parser, POWER_RANK);
    int64_t n = value.number;
    if (!is_number(value))
        return unknown;
    return rgbds_integer(sign == '-' ? -n : (sign == '~' ? ~n : (sign == '!' ? !n : n)));
}

static RgbdsValue parse_operand(ExprParser *parser)
{
    const char *at = parser->at = rgbds_skip_spaces(parser->at);
    if (g_ascii_isdigit(*at))
        return parse_number(parser);
    if (g_ascii_isalpha(*at))
        return parse_name(parser);
    if (*at && strchr("+-~!", *at))
        return parse_prefixed(parser);
    if (rgbds_skip_literal(at) > at)
        return parse_string(parser);
    if (accept(parser, '$'))
        return parse_digits(parser, 16);
    if (accept(parser, '&'))
        return parse_digits(parser, 8);
    if (accept(parser, '%'))
        return parse_digits(parser, 2);
    if (accept(parser, '`'))
        return parse_pixels(parser);
    if (!accept(parser, '('))
        return parse_name(parser);
    RgbdsValue value = parse_binary(parser, 0);
    return accept(parser, ')') ? value : fail(parser);
}

/* Rounds down, as RGBDS does. */
static int64_t divide(int64_t a, int64_t b)
{
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

/* Leftwards; a negative count shifts right. */
static int64_t shift(int64_t value, int64_t bits)
{
    if (bits >= 0)
        return bits < WORD_BITS ? (uint32_t)value << bits : 0;
    return divide(value, (int64_t)1 << MIN(-bits, WORD_BITS));
}

static uint32_t power(uint32_t base, int64_t exponent)
{
    uint32_t result = 1;
    for (; exponent; exponent /= 2, base *= base)
        result *= exponent % 2 ? base : 1;
    return result;
}

static RgbdsValue apply_to_numbers(BinaryOperator op, int64_t a, int64_t b)
{
    switch (op) {
    case OP_SHIFT_LEFT:
        return rgbds_integer(shift(a, b));
    case OP_SHIFT_RIGHT:
        return rgbds_integer(shift(a, -b));
    case OP_SHIFT_ZEROS:
        return rgbds_integer(shift((uint32_t)a, -b));
    case OP_POWER:
        return b >= 0 ? rgbds_integer(power((uint32_t)a, b)) : unknown;
    case OP_DIVIDE:
        return b ? rgbds_integer(divide(a, b)) : unknown;
    case OP_REMAINDER:
        return b ? rgbds_integer(a - b * divide(a, b)) : unknown;
    default:
        break;
    }
    const int64_t results[OP_COUNT] = {
        [OP_EITHER] = a || b,  [OP_BOTH] = a && b,     [OP_EQUAL] = a == b, [OP_UNEQUAL] = a != b,
        [OP_AT_MOST] = a <= b, [OP_AT_LEAST] = a >= b, [OP_LESS] = (a < b), [OP_MORE] = (a > b),
        [OP_ADD] = a + b,      [OP_SUBTRACT] = a - b,  [OP_AND] = a & b,    [OP_OR] = a | b,
        [OP_XOR] = a ^ b,      [OP_MULTIPLY] = a * b};
    return rgbds_integer(results[op]);
}

static RgbdsValue apply(ExprParser *parser, BinaryOperator op, RgbdsValue a, RgbdsValue b)
{
    if (op == OP_JOIN)
        return rgbds_call_function(parser->source, "strcat", (RgbdsValue[]){a, b}, 2);
    if (op == OP_SAME_TEXT || op == OP_OTHER_TEXT)
        return a.text && b.text
                   ? rgbds_integer((strcmp(a.text, b.text) == 0) == (op == OP_SAME_TEXT))
                   : unknown;
    if (is_number(a) && is_number(b))
        return apply_to_numbers(op, a.number, b.number);
    RgbdsValue known = is_number(a) ? a : b;
    if (is_number(known) && (op == OP_BOTH || op == OP_AND) && known.number == 0)
        return known;
    return is_number(known) && op == OP_EITHER && known.number ? rgbds_integer(1) : unknown;
}

static RgbdsValue parse_binary(ExprParser *parser, int lowest_rank)
{
    if (parser->failed || parser->depth == RGBDS_MAX_NESTING)
        return fail(parser);
    parser->depth++;
    RgbdsValue value = parse_operand(parser);
    while (!parser->failed && *(parser->at = rgbds_skip_spaces(parser->at))) {
        BinaryOperator op = 0;
        while (op < OP_COUNT && (*parser->at != *operators[op].text ||
                                 !g_str_has_prefix(parser->at, operators[op].text)))
            op++;
        if (op == OP_COUNT || operators[op].rank < lowest_rank)
            break;
        parser->at += strlen(operators[op].text);
        int right_rank = op == OP_POWER ? POWER_RANK : operators[op].rank + 1;
        value = apply(parser, op, value, parse_binary(parser, right_rank));
    }
    parser->depth--;
    return value;
}

RgbdsResult rgbds_evaluate(Rgbds *source, const RgbdsStatement *at, const char *text)
{
    ExprParser parser = {.source = source, .statement = at, .at = text};
    RgbdsValue value = parse_binary(&parser, 0);
    if (parser.failed || *parser.at)
        return (RgbdsResult){0};
    parser.result.value = value;
    return parser.result;
}

/* ---- For callers ---- */

bool rgbds_try(Rgbds *source, const RgbdsStatement *at, const char *text, int *value)
{
    RgbdsValue result = rgbds_evaluate(source, at, text).value;
    if (is_number(result))
        *value = result.number;
    return is_number(result);
}

int rgbds_value_or(Rgbds *source, const RgbdsStatement *at, const char *text, int otherwise)
{
    rgbds_try(source, at, text, &otherwise);
    return otherwise;
}

static const char *closest_symbol(const Rgbds *source, const char *name)
{
    if (g_hash_table_size(source->reported_names) > MAX_SUGGESTIONS ||
        strlen(name) * g_hash_table_size(source->symbols) > MAX_COMPARED_BYTES)
        return NULL;
    guint count;
    g_autofree const char **names =
        (const char **)g_hash_table_get_keys_as_array(source->symbols, &count);
    qsort(names, count, sizeof *names, text_compare);
    const char *closest = text_closest(name, names);
    return closest && rgbds_is_defined(source, closest) ? closest : NULL;
}

/* Once for each name, since one slip in a definition breaks every use. */
static bool report_missing(Rgbds *source, const char *text, Loc loc)
{
    char *name = g_strndup(text, rgbds_name_length(text));
    if (!g_hash_table_add(source->reported_names, name))
        return false;
    if (rgbds_is_defined(source, name)) {
        diag_error(source->diags, loc, "unknown-constant", "cannot work out the value of '%s'",
                   name);
        return diag_help(source->diags, "define it from numbers and constants, not from labels");
    }
    diag_error(source->diags, loc, "unknown-constant", "the constant '%s' is not defined", name);
    const char *closest = closest_symbol(source, name);
    return closest
               ? diag_help(source->diags, "did you mean '%s'?", closest)
               : diag_help(source->diags, "define it in this file, or with the other constants");
}

bool rgbds_number(Rgbds *source, const RgbdsStatement *at, const char *text, int *value)
{
    *value = 0;
    if (!rgbds_charge(source, at->loc, 1))
        return false;
    RgbdsResult result = rgbds_evaluate(source, at, text);
    if (is_number(result.value)) {
        *value = result.value.number;
        return true;
    }
    if (source->quiet || source->doubtful)
        return false;
    if (result.missing)
        return report_missing(source, result.missing, at->loc);
    diag_error(source->diags, at->loc, "bad-number", "cannot read '%s' as a number", text);
    return diag_help(source->diags,
                     "write it as 12, $0c or a constant, with commas between values");
}

bool rgbds_byte(Rgbds *source, const RgbdsStatement *at, const char *text, int *value)
{
    if (!rgbds_number(source, at, text, value))
        return false;
    bool fits = *value >= INT8_MIN && *value <= UINT8_MAX;
    if (!fits) {
        diag_error(source->diags, at->loc, "bad-number", "'%s' does not fit in a byte", text);
        diag_help(source->diags, "it comes to %d; use a value from 0 to 255", *value);
    }
    *value = fits ? (uint8_t)*value : 0;
    return fits;
}
