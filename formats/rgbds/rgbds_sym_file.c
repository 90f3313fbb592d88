/* Reads the .sym file that rgblink writes beside a ROM. */
#include "rgbds_sym_file.h"

#include <string.h>

#include "file.h"

void rgbds_sym_file_free(RgbdsSymFile *symbols)
{
    if (!symbols)
        return;
    g_hash_table_unref(symbols->addresses);
    g_ptr_array_unref(symbols->missing);
    g_free(symbols);
}

int rgbds_sym_file_address(RgbdsSymFile *symbols, const char *name)
{
    void *value = NULL;
    if (!g_hash_table_lookup_extended(symbols->addresses, name, NULL, &value) &&
        !g_ptr_array_find_with_equal_func(symbols->missing, name, g_str_equal, NULL))
        g_ptr_array_add(symbols->missing, g_strdup(name));
    return GPOINTER_TO_INT(value);
}

/* A line is "bank:address name" for a label, or "value name" for an exported constant. */
static bool read_line(RgbdsSymFile *symbols, char *line)
{
    char *end;
    uint64_t number = g_ascii_strtoull(line, &end, 16);
    bool label = end > line && *end == ':';
    if (label) {
        line = end + 1;
        number = g_ascii_strtoull(line, &end, 16);
    }
    if (end == line || !g_ascii_isspace(*end) || (label && number > UINT16_MAX))
        return false;
    if (label)
        g_hash_table_insert(symbols->addresses, g_strdup(g_strchug(end)), GUINT_TO_POINTER(number));
    return true;
}

RgbdsSymFile *rgbds_sym_file_read(const char *path, Loc named_at, Diags *diags)
{
    g_autofree char *text = file_read_text(path, named_at, diags);
    if (!text)
        return NULL;
    g_autoptr(RgbdsSymFile) symbols = g_new(RgbdsSymFile, 1);
    symbols->path = g_intern_string(path);
    symbols->addresses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    symbols->missing = g_ptr_array_new_with_free_func(g_free);

    char *cursor = text, *line;
    for (int number = 1; (line = file_next_line(&cursor)); number++) {
        line[strcspn(line, ";")] = '\0';
        if (!*g_strstrip(line) || read_line(symbols, line))
            continue;
        diag_error(diags, loc_at(path, number), "bad-symbol",
                   "this line is not of the form 'bank:address name'");
        diag_help(diags, "give --sym the file that rgblink -n writes, such as pokered.sym");
        return NULL;
    }
    return g_steal_pointer(&symbols);
}
