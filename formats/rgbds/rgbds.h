/* The RGBDS preprocessor, after rgbasm(5): source text in, a flat array of statements out.
 *
 * IF keeps one branch, REPT and FOR copy their bodies, INCLUDE inserts a file, and macros, string
 * constants and {interpolations} are expanded. The macros that the caller asks to keep are not, so
 * "warp_event 5, 5, REDS_HOUSE_1F, 1" can stay one statement with four arguments. Arguments stay
 * text until they are asked for, and then see each symbol as it was at their own line. */
#ifndef MAPC_RGBDS_H
#define MAPC_RGBDS_H

#include <stdint.h>
#include <string.h>

#include "diag.h"

enum {
    RGBDS_MAX_SOURCE_BYTES = 32 << 20, /* Of all the files together. */
    RGBDS_MAX_WORDS = 2000000,         /* Each counts whenever it is repeated or used. */
    RGBDS_MAX_LINE_BYTES = 2048,
    RGBDS_MAX_MESSAGES = 1000,
    RGBDS_MAX_INCLUDES = 20000,
    RGBDS_MAX_NESTING = 64 /* Of includes and expansions, of blocks, and of brackets. */
};

#define RGBDS_LABEL ":" /* The `op` of a label, whose one argument is its name. */

/* Each rgbds_read gives an array of these, with a zeroed one before and after. */
typedef struct RgbdsStatement {
    const char *op;      /* In lower case. */
    const char *args;    /* `count` trimmed strings in a row. INCBIN's first is the path itself. */
    const char *written; /* The first argument before its string constants were expanded. */
    const char *scope;   /* The last label that has no dot, or "". */
    Loc loc;             /* For what a macro made, where the macro was used. */
    int count;
    uint32_t order; /* How many were read before it. */
} RgbdsStatement;

typedef enum RgbdsFileKind {
    RGBDS_DATA,        /* Its faults are reported. */
    RGBDS_DEFINITIONS, /* A fault only leaves a symbol without a value. The file may be missing. */
    RGBDS_CODE         /* Likewise, and no macro is expanded in it. */
} RgbdsFileKind;

typedef struct Rgbds Rgbds;

/* What the caller knows of the program. */
typedef struct RgbdsDialect {
    RgbdsFileKind (*file_kind)(const char *relative);
    bool (*keeps_macro)(const char *op);
    /* Sees each statement as it is read, to define what a kept macro would. */
    void (*on_statement)(Rgbds *source, const RgbdsStatement *statement);
} RgbdsDialect;

/* All that has been read of one program. Its strings and statements last until it is freed. */
struct Rgbds {
    const char *root;
    const RgbdsDialect *dialect;
    Diags *diags;
    GPtrArray *inputs; /* The interned path of every file read. */
    bool partial;      /* The caller's: files that define symbols are known to be missing. */
    bool lost_include; /* Data could not be read, so some labels are bound to be missing. */
    bool stopped;      /* A limit was passed, so nothing more is read. */

    /* Private. */
    GHashTable *symbols, *labels, *reported_names;
    GPtrArray *owned;
    GStringChunk *strings;
    struct RgbdsOutput *output; /* Of the rgbds_read in progress. */
    size_t bytes, words, includes, expansions;
    uint32_t order;
    bool begins_a_string_constant[UINT8_MAX + 1]; /* By letter. Few do, which spares lookups. */
    bool quiet;                                   /* The file in hand is not RGBDS_DATA. */
    bool doubtful; /* The lines in hand are under a condition that has no known value. */
};

Rgbds *rgbds_new(const char *root, const RgbdsDialect *dialect, Diags *diags);
void rgbds_free(Rgbds *source);

/* ---- Files. Their paths start from the root, as in an INCLUDE. ---- */

/* The path as the user would type it, interned. The file need not exist. */
const char *rgbds_path(const Rgbds *source, const char *relative);
bool rgbds_exists(const Rgbds *source, const char *relative);

/* A file's bytes, or its text if `size` is NULL. NULL after an error at `named_at`. */
char *rgbds_load(Rgbds *source, const char *relative, Loc named_at, size_t *size);

/* The statements of a file and of those that it includes; none after an error. */
const RgbdsStatement *rgbds_read(Rgbds *source, const char *relative);

/* ---- Limits ---- */

/* Reports that a limit was passed, unless one has been, and stops all reading. Always false. */
bool rgbds_stop(Rgbds *source, Loc loc, const char *what, int limit);

/* Counts work against the limits. False once reading has stopped. */
bool rgbds_charge(Rgbds *source, Loc loc, size_t words);

/* ---- Statements ---- */

static inline bool rgbds_is(const RgbdsStatement *statement, const char *op)
{
    return statement->op && statement->op[0] == op[0] && strcmp(statement->op, op) == 0;
}

/* "" past the last. */
const char *rgbds_arg(const RgbdsStatement *statement, int index);

/* Whether `op` is one of the assembler's own directives or instructions. */
bool rgbds_is_keyword(const char *op);

/* The statement after a label, or NULL. A local label is sought in the scope of `from`. */
const RgbdsStatement *rgbds_label(const Rgbds *source, const char *name,
                                  const RgbdsStatement *from);

/* For on_statement: adds a label before the statement in hand. */
void rgbds_add_label(Rgbds *source, const char *name, Loc loc);

/* ---- Values. Symbols are as they were `at` a statement, or with NULL as they are now. ---- */

void rgbds_define(Rgbds *source, const char *name, int32_t value);

/* Defines a symbol as an expression's value, or as one that has none if that fails. */
void rgbds_define_as(Rgbds *source, const char *name, const char *expression);

/* Defines a string constant, as rgbasm -D does. */
void rgbds_define_string(Rgbds *source, const char *name, const char *text);

bool rgbds_is_defined(const Rgbds *source, const char *name);

/* Evaluates an expression, reporting nothing. */
bool rgbds_try(Rgbds *source, const RgbdsStatement *at, const char *text, int *value);

/* The value of an expression, or `otherwise` if it has none. */
int rgbds_value_or(Rgbds *source, const RgbdsStatement *at, const char *text, int otherwise);

/* Evaluates an expression. False after an error at `at`, which is not NULL. */
bool rgbds_number(Rgbds *source, const RgbdsStatement *at, const char *text, int *value);

/* The same for what must fit a byte. A negative number wraps, so -1 is 255. */
bool rgbds_byte(Rgbds *source, const RgbdsStatement *at, const char *text, int *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rgbds, rgbds_free)

#endif
