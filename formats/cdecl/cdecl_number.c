/* Evaluates C's integer expressions, such as "(1 << SHIFT) - 1", by precedence climbing. */
#include <string.h>

#include "cdecl_text.h"

enum {
    MAX_DEPTH = 200,      /* A constant may be defined by itself. */
    MAX_OPERANDS = 100000 /* Forty constants that each use the last twice would take hours. */
};

typedef struct Evaluation {
    const CDecls *decls;
    const char *at;
    int depth, operands;
    bool failed, is_ambiguous;
} Evaluation;

typedef struct Operator {
    const char *text;
    int precedence;
} Operator;

/* Longer ones come first. */
static const Operator operators[] = {
    {"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<=", 7}, {">=", 7},
    {"<<", 8}, {">>", 8}, {"|", 3},  {"^", 4},  {"&", 5},  {"<", 7},
    {">", 7},  {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10},
};

static int64_t conditional(Evaluation *state);

static int64_t fail(Evaluation *state)
{
    state->failed = true;
    return 0;
}

static int64_t truth(bool holds)
{
    return holds ? 1 : 0;
}

static bool accept(Evaluation *state, char letter)
{
    state->at += cdecl_space_length(state->at);
    if (*state->at != letter)
        return false;
    state->at++;
    return true;
}

static int64_t whole_text(Evaluation *state, const char *text)
{
    const char *resume = state->at;
    state->at = text;
    int64_t number = conditional(state);
    if (state->at[cdecl_space_length(state->at)])
        fail(state);
    state->at = resume;
    return number;
}

static int64_t name_value(Evaluation *state)
{
    g_autofree char *name = g_strndup(state->at, cdecl_name_length(state->at));
    state->at += strlen(name);
    const CDecl *constant = cdecl_constant(state->decls, name);
    if (!constant)
        return fail(state);
    state->is_ambiguous = state->is_ambiguous || constant->is_ambiguous;
    const char *text = constant->base ? constant->base->value : constant->value;
    return (int64_t)((uint64_t)(text ? whole_text(state, text) : 0) + (uint64_t)constant->offset);
}

static int64_t literal_value(Evaluation *state)
{
    bool binary = g_ascii_strncasecmp(state->at, "0b", 2) == 0;
    char *end;
    uint64_t number = g_ascii_strtoull(state->at + (binary ? 2 : 0), &end, binary ? 2 : 0);
    state->at = end + strspn(end, "uUlL");
    return (int64_t)number;
}

static int64_t operand(Evaluation *state)
{
    if (state->failed || state->depth >= MAX_DEPTH || ++state->operands > MAX_OPERANDS)
        return fail(state);
    state->depth++;
    int64_t number;
    if (accept(state, '-')) {
        number = (int64_t)(0 - (uint64_t)operand(state));
    } else if (accept(state, '~')) {
        number = ~operand(state);
    } else if (accept(state, '!')) {
        number = truth(operand(state) == 0);
    } else if (accept(state, '(')) {
        number = conditional(state);
        number = accept(state, ')') ? number : fail(state);
    } else {
        number = g_ascii_isdigit(*state->at) ? literal_value(state) : name_value(state);
    }
    state->depth--;
    return number;
}

static int64_t apply_pair(Evaluation *state, const char *text, int64_t left, int64_t right)
{
    if (strcmp(text, "<<") == 0 || strcmp(text, ">>") == 0) {
        if (right < 0 || right > 63)
            return fail(state);
        return *text == '<' ? (int64_t)((uint64_t)left << right) : left >> right;
    }
    switch (*text) {
    case '|':
        return truth(left != 0 || right != 0);
    case '&':
        return truth(left != 0 && right != 0);
    case '=':
        return truth(left == right);
    case '!':
        return truth(left != right);
    default:
        return truth(*text == '<' ? left <= right : left >= right);
    }
}

/* Sums and products wrap round. */
static int64_t apply(Evaluation *state, const char *text, int64_t left, int64_t right)
{
    if (text[1])
        return apply_pair(state, text, left, right);
    switch (*text) {
    case '|':
        return left | right;
    case '^':
        return left ^ right;
    case '&':
        return left & right;
    case '<':
        return truth(left < right);
    case '>':
        return truth(left > right);
    case '+':
        return (int64_t)((uint64_t)left + (uint64_t)right);
    case '-':
        return (int64_t)((uint64_t)left - (uint64_t)right);
    case '*':
        return (int64_t)((uint64_t)left * (uint64_t)right);
    default:
        if (right == 0 || (left == INT64_MIN && right == -1))
            return fail(state);
        return *text == '/' ? left / right : left % right;
    }
}

static const Operator *next_operator(Evaluation *state)
{
    state->at += cdecl_space_length(state->at);
    for (size_t i = 0; *state->at && i < G_N_ELEMENTS(operators); i++)
        if (g_str_has_prefix(state->at, operators[i].text))
            return &operators[i];
    return NULL;
}

static int64_t binary(Evaluation *state, int lowest)
{
    int64_t left = operand(state);
    const Operator *next;
    while (!state->failed && (next = next_operator(state)) && next->precedence >= lowest) {
        state->at += strlen(next->text);
        left = apply(state, next->text, left, binary(state, next->precedence + 1));
    }
    return left;
}

static int64_t conditional(Evaluation *state)
{
    int64_t condition = binary(state, 0);
    if (state->failed || !accept(state, '?'))
        return condition;
    state->depth++;
    int64_t yes = conditional(state);
    int64_t no = accept(state, ':') ? conditional(state) : fail(state);
    state->depth--;
    return condition != 0 ? yes : no;
}

bool cdecl_number(const CDecls *decls, const char *expression, int64_t *number)
{
    Evaluation state = {.decls = decls};
    int64_t result = whole_text(&state, expression);
    if (!state.failed)
        *number = result;
    return !state.failed;
}

Truth cdecl_truth(const CDecls *decls, const char *expression)
{
    Evaluation state = {.decls = decls};
    int64_t result = whole_text(&state, expression);
    if (state.failed || state.is_ambiguous)
        return TRUTH_UNKNOWN;
    return result != 0 ? TRUTH_YES : TRUTH_NO;
}
