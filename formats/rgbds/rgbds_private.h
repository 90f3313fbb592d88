/* What the files of the preprocessor share. */
#ifndef MAPC_RGBDS_PRIVATE_H
#define MAPC_RGBDS_PRIVATE_H

#include "rgbds.h"

/* ---- Lines ---- */

typedef enum RgbdsLineKind {
    LINE_END, /* Of the text. */
    LINE_PLAIN,
    LINE_IF,
    LINE_ELIF,
    LINE_ELSE,
    LINE_ENDC,
    LINE_REPT,
    LINE_FOR,
    LINE_ENDR,
    LINE_MACRO,
    LINE_ENDM
} RgbdsLineKind;

/* A line without its comments, joined to those that continue it. */
typedef struct RgbdsLine {
    RgbdsLineKind kind;
    int number;
    const char *text;       /* After the keyword, if it has one. */
    struct RgbdsLine *next; /* For one that opens a block or a branch, the one that ends it. */
} RgbdsLine;

static inline bool rgbds_is_name_char(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '.' || c == '#' || c == '@' || c == '$';
}

static inline size_t rgbds_name_length(const char *text)
{
    size_t length = 0;
    while (rgbds_is_name_char(text[length]) && !(text[length] == '#' && text[length + 1] == '"'))
        length++;
    return length;
}

static inline const char *rgbds_skip_spaces(const char *text)
{
    while (*text == ' ')
        text++;
    return text;
}

/* What follows `keyword` and its spaces, or NULL if `text` does not start with that whole word. */
const char *rgbds_after_word(const char *text, const char *keyword);

/* The end of the string or character literal at `text`; or `text`, if none starts there. */
const char *rgbds_skip_literal(const char *text);

/* Cuts `text` up in place, and pairs the lines that open and close blocks. `file` is NULL where
 * blocks that do not pair should not be reported. */
RgbdsLine *rgbds_split_lines(Rgbds *source, char *text, const char *file);

/* Splits in place at the commas outside brackets and quotes, filling `args` and `count`. Returns
 * what follows a "::", or the end. */
char *rgbds_split_args(char *text, RgbdsStatement *statement);

/* ---- Symbols ---- */

typedef enum RgbdsSymbolKind {
    SYMBOL_PURGED,
    SYMBOL_NUMBER,
    SYMBOL_STRING,
    SYMBOL_MACRO,
    SYMBOL_NO_VALUE, /* Defined by an expression that could not be worked out. */
    SYMBOL_DOUBTFUL  /* Defined or not, by a condition that could not be. */
} RgbdsSymbolKind;

/* What a name means from one statement on. */
typedef struct RgbdsSymbol {
    RgbdsSymbolKind kind;
    uint32_t order;
    int32_t number;
    const char *text;
    const RgbdsLine *macro; /* Its MACRO line. */
} RgbdsSymbol;

/* NULL if the name was not defined by then. */
const RgbdsSymbol *rgbds_symbol(const Rgbds *source, const RgbdsStatement *at, const char *name,
                                size_t length);
void rgbds_set_symbol(Rgbds *source, const char *name, size_t length, RgbdsSymbol symbol);

/* Handles DEF, REDEF, PURGE, RSSET, RSRESET and the older "NAME EQU 1". False for any other. */
bool rgbds_handle_definition(Rgbds *source, const char *line, Loc loc);

/* ---- Expansion. The results last as long as the source, and are NULL past a limit. ---- */

/* The macro or loop that a line is in. */
typedef struct RgbdsCall {
    RgbdsStatement use; /* Its arguments. */
    int shifted;
    size_t id; /* For \@; 0 outside any. */
} RgbdsCall;

/* A copy with \1, \#, \@ and {symbol} replaced. What cannot be stays as it is. */
char *rgbds_interpolate(Rgbds *source, const RgbdsCall *call, const char *text, Loc loc);

/* `text` itself, or a copy with its string constants replaced. */
char *rgbds_expand_strings(Rgbds *source, char *text, Loc loc);

/* ---- Expressions ---- */

typedef struct RgbdsValue {
    bool known;
    int32_t number;
    const char *text; /* NULL for a number. */
} RgbdsValue;

typedef struct RgbdsResult {
    RgbdsValue value;
    const char *missing;   /* In the text: the first name that has no value, or NULL. */
    const char *undefined; /* In the text: the first name for which DEF() was false, or NULL. */
} RgbdsResult;

RgbdsResult rgbds_evaluate(Rgbds *source, const RgbdsStatement *at, const char *text);

/* Calls a built-in function. Unknown for one that only the linker or a charmap can answer. */
RgbdsValue rgbds_call_function(Rgbds *source, const char *name, const RgbdsValue *args, int count);

/* Appends a value as a format such as "02x" says. False if it is no such format. */
bool rgbds_format(GString *out, const char *format, size_t length, RgbdsValue value);

/* Keeps a string, within the limits. */
RgbdsValue rgbds_string(Rgbds *source, const char *text);

static inline RgbdsValue rgbds_integer(int64_t number)
{
    return (RgbdsValue){.known = true, .number = (int32_t)number};
}

#endif
