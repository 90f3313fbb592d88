/* Reads as much of RGBDS assembly as a disassembly's tables use: labels, constants, conditions and
 * includes. Macros are not expanded: a use of one is a statement like any other. */
#ifndef MAPC_GEN1_ASM_H
#define MAPC_GEN1_ASM_H

#include <stdint.h>
#include <string.h>

#include "diag.h"

enum {
    GEN1_MAX_SOURCE_BYTES = 32 << 20, /* Of all the files of a tree together. */
    GEN1_MAX_WORDS = 1000000,         /* Each counts whenever it is repeated or used. */
    GEN1_MAX_STATEMENT_BYTES = 2048,
    GEN1_MAX_MESSAGES = 1000,
    GEN1_MAX_INCLUDES = 20000,
    GEN1_MAX_NESTING = 64 /* Of includes, of conditions and of brackets. */
};

#define GEN1_LABEL ":" /* The `op` of a label, whose one argument is its name. */

/* Statements lie in runs, one for each gen1_asm_read, with a zeroed one before and after. */
typedef struct Gen1Statement {
    const char *op;    /* In lower case. */
    const char *args;  /* `count` strings in a row, trimmed and without quotes. */
    const char *scope; /* The last label that did not start with a dot, or "". */
    Loc loc;
    int count;
    int size; /* Of `args`, in bytes. */
} Gen1Statement;

/* All that has been read of one tree. Its strings and statements last until it is freed. */
typedef struct Gen1Asm {
    const char *root;
    Diags *diags;
    GPtrArray *inputs;     /* The interned path of every file read. */
    GHashTable *constants; /* Name to value. */
    GHashTable *labels;    /* Name, or "Scope.local", to the statement after it. */
    GHashTable *unknown;   /* Names already reported. */
    GPtrArray *owned;      /* Texts and runs. */
    GStringChunk *names;
    int32_t const_value, const_step;
    size_t bytes, words, includes; /* So far, against the limits. */
    bool lost_include; /* One could not be read, so some labels are bound to be missing. */
    bool stopped;      /* A limit was passed, so nothing more is read. */
} Gen1Asm;

Gen1Asm *gen1_asm_new(const char *root, Diags *diags);
void gen1_asm_free(Gen1Asm *source);

/* ---- Files. Their paths start from the root, as in an INCLUDE. ---- */

/* The path as the user would type it, interned. The file need not exist. */
const char *gen1_asm_path(const Gen1Asm *source, const char *relative);
bool gen1_asm_exists(const Gen1Asm *source, const char *relative);

/* A file's bytes, or its text if `size` is NULL. NULL after an error at `named_at`. */
char *gen1_asm_load(Gen1Asm *source, const char *relative, Loc named_at, size_t *size);

/* The statements of a file and of the data files that it includes; none after an error. An INCLUDE
 * of code or text is left as a statement. */
const Gen1Statement *gen1_asm_read(Gen1Asm *source, const char *relative, Loc named_at);

/* The same for text from gen1_asm_load, which it cuts up. */
const Gen1Statement *gen1_asm_parse(Gen1Asm *source, const char *relative, char *text);

/* ---- Limits ---- */

/* Reports that a limit was passed, unless one has been, and stops all reading. Always false. */
bool gen1_asm_stop(Gen1Asm *source, Loc loc, const char *what, int limit);

/* Counts a statement against the limits. False once reading has stopped. */
bool gen1_asm_charge(Gen1Asm *source, const Gen1Statement *statement);

/* ---- Statements ---- */

static inline bool gen1_is(const Gen1Statement *statement, const char *op)
{
    return statement->op && statement->op[0] == op[0] && strcmp(statement->op, op) == 0;
}

/* "" past the last. */
const char *gen1_arg(const Gen1Statement *statement, int index);

/* The statement after a label, or NULL. A local label is sought in the scope of `from`. */
const Gen1Statement *gen1_asm_label(const Gen1Asm *source, const char *name,
                                    const Gen1Statement *from);

/* ---- Values ---- */

void gen1_asm_define(Gen1Asm *source, const char *name, int32_t value);

/* Evaluates an expression, reporting nothing. */
bool gen1_asm_try(const Gen1Asm *source, const char *text, int *value);

/* The value of an expression, or `otherwise` if it has none. */
int gen1_asm_value_or(const Gen1Asm *source, const char *text, int otherwise);

/* Evaluates an expression. False after an error at `loc`. */
bool gen1_asm_number(Gen1Asm *source, const char *text, Loc loc, int *value);

/* The same for what must fit a byte. A negative number wraps, so -1 is 255. */
bool gen1_asm_byte(Gen1Asm *source, const char *text, Loc loc, int *value);

/* Obeys a statement that defines constants, such as `const` or `DEF`. Ignores any other. */
void gen1_asm_assign(Gen1Asm *source, const Gen1Statement *statement);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gen1Asm, gen1_asm_free)

#endif
