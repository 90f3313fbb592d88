/* Reads the data files of the ca65 assembler: text in; bytes, labels and constants out.
 *
 *     .define ItemCount 2      the constant ItemCount, 2
 *     _7 := Items + $38        the symbol _7, at offset 56 from another
 *     Item_0001:               a label at offset 0
 *         .byte $81,%10,7      three bytes
 *
 * Nothing is evaluated, so a directive that makes data in any other way is an error. */
#ifndef MAPC_CA65_H
#define MAPC_CA65_H

#include "diag.h"

enum {
    CA65_MAX_BYTES = 2 << 20 /* Of a file's text. */
};

typedef struct Ca65Symbol {
    const char *name;
    guint value; /* For a label, its offset in the file's bytes. */
    int line;
} Ca65Symbol;

typedef struct Ca65File {
    GByteArray *bytes;
    GArray *byte_lines;                   /* int: the line of each byte. */
    GArray *labels, *constants, *offsets; /* Ca65Symbol, in the file's order. */
    Loc end;                              /* The last line; 0 in an empty file. */
    char *text;                           /* What the names point into. */
} Ca65File;

/* NULL after an error. */
Ca65File *ca65_read(const char *path, Diags *diags);
void ca65_free(Ca65File *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ca65File, ca65_free)

#endif
