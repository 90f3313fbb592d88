/* The list of what mapc wrote in an output folder, which is all that it may ever delete there. */
#ifndef MAPC_LEDGER_H
#define MAPC_LEDGER_H

#include "emit.h"

#define LEDGER_NAME ".mapc-outputs"

typedef struct LedgerEntry {
    EmitKind kind;
    uint32_t crc;
    uint64_t size;
} LedgerEntry;

/* LedgerEntry by path, in order. */
typedef GTree Ledger;

/* Empty if the folder has no list. Lines that make no sense are passed over. */
Ledger *ledger_read(const char *folder);
/* The caller frees it. */
char *ledger_format(Ledger *ledger);

LedgerEntry ledger_entry(EmitKind kind, const void *bytes, size_t size);
void ledger_set(Ledger *ledger, const char *path, LedgerEntry entry);

/* Whether `file` is a regular file that still holds what `entry` records. */
bool ledger_matches(const LedgerEntry *entry, const char *file);

/* Whether `path` stays inside `folder`: no "..", and no symbolic link on the way. */
bool ledger_path_is_inside(const char *folder, const char *path);

#endif
