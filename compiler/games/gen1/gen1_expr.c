/* Evaluates RGBDS expressions: 32 bits, wrapping, with that assembler's order of operators. */
#include "gen1_line.h"
#include "text.h"

enum {
    MAX_NAME = 256,
    MAX_SUGGESTIONS = 20,        /* Each compares a name with every constant. */
    MAX_COMPARED_BYTES = 200000, /* The name's length times the number of constants. */
    WORD_BITS = 32
};

typedef struct Parser {
    const Gen1Asm *source;
    const char *at;
    int depth;
    bool failed;
    char name[MAX_NAME]; /* The latest that was read. */
    bool unknown;        /* It failed for want of that name. */
} Parser;

typedef enum Operator {
    OP_EITHER,
    OP_BOTH,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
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
} Operator;

/* Indexed by Operator: each comes before those that it starts with. */
static const struct {
    char text[3];
    int rank;
} operators[OP_COUNT] = {{"||", 1}, {"&&", 2}, {"<<", 6}, {">>", 6}, {"==", 3}, {"!=", 3},
                         {"<=", 3}, {">=", 3}, {"<", 3},  {">", 3},  {"+", 4},  {"-", 4},
                         {"&", 5},  {"|", 5},  {"^", 5},  {"*", 7},  {"/", 7},  {"%", 7}};

static int64_t parse_binary(Parser *parser, int lowest_rank);

static int64_t fail(Parser *parser)
{
    parser->failed = true;
    return 0;
}

static bool accept(Parser *parser, char c)
{
    parser->at = gen1_skip_spaces(parser->at);
    if (*parser->at != c)
        return false;
    parser->at++;
    return true;
}

static int64_t parse_digits(Parser *parser, int base)
{
    const char *start = parser->at;
    int64_t value = 0;
    for (; gen1_is_name_char(*parser->at); parser->at++) {
        if (*parser->at == '_')
            continue;
        int digit = g_ascii_xdigit_value(*parser->at);
        value = value * base + digit;
        if (digit < 0 || digit >= base || value > UINT32_MAX)
            return fail(parser);
    }
    return parser->at == start ? fail(parser) : (int32_t)value;
}

static void parse_name(Parser *parser)
{
    size_t length = 0;
    parser->at = gen1_skip_spaces(parser->at);
    while (gen1_is_name_char(*parser->at) && length < MAX_NAME - 1)
        parser->name[length++] = *parser->at++;
    parser->name[length] = '\0';
    parser->failed |= length == 0;
}

static int64_t close_bracket(Parser *parser, int64_t value)
{
    return accept(parser, ')') ? value : fail(parser);
}

/* After the name and the opening bracket. */
static int64_t parse_call(Parser *parser)
{
    if (g_ascii_strcasecmp(parser->name, "def") == 0) {
        parse_name(parser);
        return close_bracket(parser,
                             g_hash_table_contains(parser->source->constants, parser->name));
    }
    bool high = g_ascii_strcasecmp(parser->name, "high") == 0;
    if (!high && g_ascii_strcasecmp(parser->name, "low") != 0)
        return fail(parser);
    uint32_t word = (uint32_t)close_bracket(parser, parse_binary(parser, 0));
    return (uint8_t)(high ? word >> 8 : word);
}

static int64_t parse_symbol(Parser *parser)
{
    void *value = NULL;
    parse_name(parser);
    if (parser->failed)
        return 0;
    if (accept(parser, '('))
        return parse_call(parser);
    if (g_hash_table_lookup_extended(parser->source->constants, parser->name, NULL, &value))
        return GPOINTER_TO_INT(value);
    if (strcmp(parser->name, "const_value") == 0)
        return parser->source->const_value;
    parser->unknown = true;
    return fail(parser);
}

static int64_t parse_number(Parser *parser)
{
    const char *at = parser->at;
    int letter = at[0] == '0' ? g_ascii_tolower(at[1]) : 0;
    int base = letter == 'x' ? 16 : (letter == 'b' ? 2 : 10);
    parser->at += base == 10 ? 0 : 2;
    return parse_digits(parser, base);
}

static int64_t parse_unary(Parser *parser)
{
    if (parser->failed || parser->depth == GEN1_MAX_NESTING)
        return fail(parser);
    int64_t value;
    parser->depth++;
    parser->at = gen1_skip_spaces(parser->at);
    if (g_ascii_isdigit(*parser->at))
        value = parse_number(parser);
    else if (accept(parser, '$'))
        value = parse_digits(parser, 16);
    else if (accept(parser, '%'))
        value = parse_digits(parser, 2);
    else if (accept(parser, '-'))
        value = (int32_t)-parse_unary(parser);
    else if (accept(parser, '+'))
        value = parse_unary(parser);
    else if (accept(parser, '~'))
        value = ~parse_unary(parser);
    else if (accept(parser, '!'))
        value = !parse_unary(parser);
    else if (accept(parser, '('))
        value = close_bracket(parser, parse_binary(parser, 0));
    else
        value = parse_symbol(parser);
    parser->depth--;
    return value;
}

/* Rounds down, as RGBDS does. */
static int64_t divide(Parser *parser, int64_t a, int64_t b)
{
    return b ? a / b - (a % b != 0 && (a < 0) != (b < 0)) : fail(parser);
}

static int64_t power_of_two(Parser *parser, int64_t bits)
{
    return bits >= 0 && bits < WORD_BITS ? (int64_t)1 << bits : fail(parser);
}

static int64_t apply(Parser *parser, Operator op, int64_t a, int64_t b)
{
    switch (op) {
    case OP_SHIFT_LEFT:
        return a * power_of_two(parser, b);
    case OP_SHIFT_RIGHT:
        return divide(parser, a, power_of_two(parser, b));
    case OP_DIVIDE:
        return divide(parser, a, b);
    case OP_REMAINDER:
        return a - b * divide(parser, a, b);
    default:
        break;
    }
    const int64_t results[OP_COUNT] = {
        [OP_EITHER] = a || b,  [OP_BOTH] = a && b,     [OP_EQUAL] = a == b, [OP_UNEQUAL] = a != b,
        [OP_AT_MOST] = a <= b, [OP_AT_LEAST] = a >= b, [OP_LESS] = (a < b), [OP_MORE] = (a > b),
        [OP_ADD] = a + b,      [OP_SUBTRACT] = a - b,  [OP_AND] = a & b,    [OP_OR] = a | b,
        [OP_XOR] = a ^ b,      [OP_MULTIPLY] = a * b};
    return results[op];
}

static int64_t parse_binary(Parser *parser, int lowest_rank)
{
    int64_t value = parse_unary(parser);
    while (!parser->failed && *(parser->at = gen1_skip_spaces(parser->at))) {
        Operator op = 0;
        while (op < OP_COUNT && !g_str_has_prefix(parser->at, operators[op].text))
            op++;
        if (op == OP_COUNT || operators[op].rank < lowest_rank)
            break;
        parser->at += strlen(operators[op].text);
        value = (int32_t)apply(parser, op, value, parse_binary(parser, operators[op].rank + 1));
    }
    return value;
}

static bool evaluate(Parser *parser, const Gen1Asm *source, const char *text, int *value)
{
    parser->source = source;
    parser->at = text;
    parser->depth = 0;
    parser->failed = parser->unknown = false;
    int result = (int)parse_binary(parser, 0);
    if (parser->failed || *parser->at)
        return false;
    *value = result;
    return true;
}

bool gen1_asm_try(const Gen1Asm *source, const char *text, int *value)
{
    Parser parser;
    return evaluate(&parser, source, text, value);
}

int gen1_asm_value_or(const Gen1Asm *source, const char *text, int otherwise)
{
    gen1_asm_try(source, text, &otherwise);
    return otherwise;
}

/* Once for each name, since one slip in a definition breaks every use. */
static bool report_unknown(Gen1Asm *source, const char *name, Loc loc)
{
    if (!g_hash_table_add(source->unknown, g_strdup(name)))
        return false;
    diag_error(source->diags, loc, "unknown-constant", "the constant '%s' is not defined", name);
    guint count;
    g_autofree const char **names = NULL;
    if (g_hash_table_size(source->unknown) <= MAX_SUGGESTIONS &&
        strlen(name) * g_hash_table_size(source->constants) <= MAX_COMPARED_BYTES) {
        names = (const char **)g_hash_table_get_keys_as_array(source->constants, &count);
        qsort(names, count, sizeof *names, text_compare);
    }
    const char *closest = names ? text_closest(name, names) : NULL;
    return closest ? diag_help(source->diags, "did you mean '%s'?", closest)
                   : diag_help(source->diags, "define it in this file, or with the map, tileset "
                                              "or sprite constants");
}

bool gen1_asm_number(Gen1Asm *source, const char *text, Loc loc, int *value)
{
    Parser parser;
    *value = 0;
    if (!gen1_asm_charge(source, &(Gen1Statement){.loc = loc}))
        return false;
    if (evaluate(&parser, source, text, value))
        return true;
    if (parser.unknown)
        return report_unknown(source, parser.name, loc);
    diag_error(source->diags, loc, "bad-number", "cannot read '%s' as a number", text);
    return diag_help(source->diags,
                     "write it as 12, $0c or a constant, with commas between values");
}

bool gen1_asm_byte(Gen1Asm *source, const char *text, Loc loc, int *value)
{
    if (!gen1_asm_number(source, text, loc, value))
        return false;
    bool fits = *value >= INT8_MIN && *value <= UINT8_MAX;
    if (!fits) {
        diag_error(source->diags, loc, "bad-number", "'%s' does not fit in a byte", text);
        diag_help(source->diags, "it comes to %d; use a value from 0 to 255", *value);
    }
    *value = fits ? (uint8_t)*value : 0;
    return fits;
}
