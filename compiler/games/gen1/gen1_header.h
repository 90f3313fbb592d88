/* The cartridge's binary map header, and the linker's symbol file that has its addresses. */
#ifndef MAPC_GEN1_HEADER_H
#define MAPC_GEN1_HEADER_H

#include "gen1_tree.h"

typedef struct Gen1Symbols {
    const char *path;
    GHashTable *addresses; /* Name to address. Banks play no part in a header. */
    GPtrArray *missing;    /* Names that were asked for and are not there, each once. */
} Gen1Symbols;

/* Reads lines of "bank:address name". NULL after errors. */
Gen1Symbols *gen1_symbols_read(const char *path, Loc named_at, Diags *diags);
void gen1_symbols_free(Gen1Symbols *symbols);

/* What the map_header, connection and end_map_header macros assemble to. Any address that is not
 * in `symbols`, which may be NULL, is 0. */
GBytes *gen1_header_encode(const Gen1Map *map, Gen1Symbols *symbols);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gen1Symbols, gen1_symbols_free)

#endif
