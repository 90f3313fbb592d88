/* The strings of a pack, or of one lowered map: each known by its offset. */
#ifndef MAPC_STRING_TABLE_H
#define MAPC_STRING_TABLE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct StringTable {
    GString *bytes;
    GHashTable *offsets;
} StringTable;

/* One that `shares` stores each text once. A map's need not, since it is merged into a pack's. */
void string_table_init(StringTable *table, bool shares);
void string_table_clear(StringTable *table);

/* NULL and "" are at 0. */
uint32_t string_table_add(StringTable *table, const char *text);

#endif
