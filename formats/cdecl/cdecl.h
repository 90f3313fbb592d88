/* Reads the declarations of C source without compiling it: #define, enum, and initialised
 * variables.
 *
 *     #define WIDTH (2 * 8)                          cdecl_number(decls, "WIDTH + 1") is 17
 *     const u16 gArt[] = INCBIN_U16("art.bin");      cdecl_variable(decls, "gArt")->value
 *
 * #include is not followed, and macros with parameters are not expanded. An #if that depends on a
 * name which was never read keeps every arm, and the first definition of a name wins. An #if that
 * depends on such a choice keeps every arm too. */
#ifndef MAPC_CDECL_H
#define MAPC_CDECL_H

#include <stdint.h>

#include "diag.h"

typedef struct CDecl {
    const char *name;
    Loc loc;
    const char *type;  /* A variable's: all that stands before its name. */
    const char *value; /* The text of a #define, or after the "=". */

    /* An enumerator without "=" lies `offset` past the last one that had one, or past 0. */
    const struct CDecl *base;
    int64_t offset;
    bool is_ambiguous; /* It is defined again with another value, so no #if can rely on it. */
} CDecl;

typedef struct CDecls CDecls;

CDecls *cdecl_new(void);
void cdecl_free(CDecls *decls);

/* Adds a file's declarations. Returns its text without comments or directives, which lasts as long
 * as `decls`; or NULL after an error. */
const char *cdecl_read(CDecls *decls, const char *path, Diags *diags);

/* These copy their strings, and do nothing if the name is taken. */
void cdecl_define(CDecls *decls, const char *name, const char *value, Loc loc);
void cdecl_add_variable(CDecls *decls, const char *name, const char *value, Loc loc);

/* NULL if there is none. */
const CDecl *cdecl_constant(const CDecls *decls, const char *name);
const CDecl *cdecl_variable(const CDecls *decls, const char *name);
/* Every #define and enumerator (CDecl), in the order read. */
const GPtrArray *cdecl_constants(const CDecls *decls);

/* Evaluates an integer expression. False if it is none, or uses a name that is not known. */
bool cdecl_number(const CDecls *decls, const char *expression, int64_t *number);

/* ---- Taking a value apart. The caller frees what these return. ---- */

/* The items between the first bracket of `text`, a ( or a {, and its partner. "{a, f(b, c),}" gives
 * "a" and "f(b, c)". */
GStrv cdecl_items(const char *text);

/* From each designator of an initialiser to its value: "{.x = 1, [KEY] = 2}" has "x" and "KEY". */
GHashTable *cdecl_members(const char *text);

/* The first string literal of `text`, without its quotes; or NULL. */
char *cdecl_first_string(const char *text);

static inline bool cdecl_is_name_letter(char letter)
{
    return g_ascii_isalnum(letter) || letter == '_';
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CDecls, cdecl_free)

#endif
