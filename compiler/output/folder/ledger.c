/* Reads and writes .mapc-outputs: a line "KIND CRC SIZE PATH" for each file. Anyone may have edited
 * it, so nothing in it is believed without a look at the file. */
#include "ledger.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <libdeflate.h>
#include <string.h>

#include "file.h"
#include "text.h"

enum {
    FIELD_KIND,
    FIELD_CRC,
    FIELD_SIZE,
    FIELD_PATH,
    FIELD_COUNT
};

static int compare_paths(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    return strcmp(a, b);
}

static void read_line(Ledger *ledger, const char *line)
{
    g_auto(GStrv) fields = g_strsplit(line, " ", FIELD_COUNT);
    if (g_strv_length(fields) != FIELD_COUNT)
        return;
    int kind = text_lookup(fields[FIELD_KIND], emit_kind_names);
    guint64 crc, size;
    if (kind >= 0 && g_ascii_string_to_unsigned(fields[FIELD_CRC], 16, 0, UINT32_MAX, &crc, NULL) &&
        g_ascii_string_to_unsigned(fields[FIELD_SIZE], 10, 0, INT64_MAX, &size, NULL))
        ledger_set(ledger, fields[FIELD_PATH], (LedgerEntry){kind, crc, size});
}

Ledger *ledger_read(const char *folder)
{
    Ledger *ledger = g_tree_new_full(compare_paths, NULL, g_free, g_free);
    g_autofree char *file = g_build_filename(folder, LEDGER_NAME, NULL);
    g_auto(Diags) ignored = {0};
    g_autofree char *text = file_read_text(file, (Loc){0}, &ignored);
    for (char *cursor = text, *line; text && (line = file_next_line(&cursor));)
        read_line(ledger, line);
    return ledger;
}

char *ledger_format(Ledger *ledger)
{
    GString *out = g_string_new("# What mapc wrote here, so that it knows what it may delete.\n");
    for (GTreeNode *node = g_tree_node_first(ledger); node; node = g_tree_node_next(node)) {
        const LedgerEntry *entry = g_tree_node_value(node);
        g_string_append_printf(out, "%s %08" PRIx32 " %" PRIu64 " %s\n",
                               emit_kind_names[entry->kind], entry->crc, entry->size,
                               (const char *)g_tree_node_key(node));
    }
    return g_string_free(out, FALSE);
}

LedgerEntry ledger_entry(EmitKind kind, const void *bytes, size_t size)
{
    return (LedgerEntry){kind, libdeflate_crc32(0, bytes, size), size};
}

void ledger_set(Ledger *ledger, const char *path, LedgerEntry entry)
{
    g_tree_insert(ledger, g_strdup(path), g_memdup2(&entry, sizeof entry));
}

bool ledger_matches(const LedgerEntry *entry, const char *file)
{
    GStatBuf info;
    g_autofree char *bytes = NULL;
    size_t size;
    return g_lstat(file, &info) == 0 && S_ISREG(info.st_mode) &&
           (uint64_t)info.st_size == entry->size &&
           g_file_get_contents(file, &bytes, &size, NULL) &&
           libdeflate_crc32(0, bytes, size) == entry->crc;
}

bool ledger_path_is_inside(const char *folder, const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    g_autoptr(GString) so_far = g_string_new(folder);
    for (char **part = parts; *part; part++) {
        g_string_append_printf(so_far, "/%s", *part);
        if (!**part || strcmp(*part, ".") == 0 || strcmp(*part, "..") == 0 ||
            g_file_test(so_far->str, G_FILE_TEST_IS_SYMLINK))
            return false;
    }
    return *parts != NULL;
}
