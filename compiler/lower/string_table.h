/* The strings of a pack, or of one lowered map: each stored once, and known by its offset. */
#ifndef MAPC_STRING_TABLE_H
#define MAPC_STRING_TABLE_H

#include <glib.h>
#include <stdint.h>

typedef struct StringTable {
    GString *bytes;
    GHashTable *offsets;
} StringTable;

void string_table_init(StringTable *table);
void string_table_clear(StringTable *table);

/* NULL and "" are at 0. */
uint32_t string_table_add(StringTable *table, const char *text);

#endif
