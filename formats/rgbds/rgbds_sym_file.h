/* The .sym file that rgblink writes beside a ROM. */
#ifndef MAPC_RGBDS_SYM_FILE_H
#define MAPC_RGBDS_SYM_FILE_H

#include "diag.h"

typedef struct RgbdsSymFile {
    const char *path;
    GHashTable *addresses; /* Name to address. Banks are left out. */
    GPtrArray *missing;    /* Names that were asked for and are not there, each once. */
} RgbdsSymFile;

/* Reads lines of "bank:address name". NULL after errors. */
RgbdsSymFile *rgbds_sym_file_read(const char *path, Loc named_at, Diags *diags);
void rgbds_sym_file_free(RgbdsSymFile *symbols);

/* A label's address; or 0, and it is then `missing`. */
int rgbds_sym_file_address(RgbdsSymFile *symbols, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgbdsSymFile, rgbds_sym_file_free)

#endif
