/* Stores strings end to end. */
#include "string_table.h"

#include <string.h>

void string_table_init(StringTable *table, bool shares)
{
    table->bytes = g_string_new_len("", 1);
    table->offsets = shares ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) : NULL;
}

void string_table_clear(StringTable *table)
{
    g_string_free(table->bytes, TRUE);
    g_clear_pointer(&table->offsets, g_hash_table_unref);
}

uint32_t string_table_add(StringTable *table, const char *text)
{
    if (!text || !*text)
        return 0;
    uint32_t offset =
        table->offsets ? GPOINTER_TO_UINT(g_hash_table_lookup(table->offsets, text)) : 0;
    if (!offset) {
        offset = (uint32_t)table->bytes->len;
        g_string_append_len(table->bytes, text, (gssize)strlen(text) + 1);
        if (table->offsets)
            g_hash_table_insert(table->offsets, g_strdup(text), GUINT_TO_POINTER(offset));
    }
    return offset;
}
