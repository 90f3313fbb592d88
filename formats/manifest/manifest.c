/* Reads and writes .mapc-outputs. */
#include "manifest.h"

#include <inttypes.h>
#include <string.h>

#include "file.h"

#define ORIGIN_PREFIX "from "

enum {
    FIELD_KIND,
    FIELD_CRC,
    FIELD_SIZE,
    FIELD_PATH,
    FIELD_COUNT
};

static void read_entry(GArray *entries, const char *line, const char *origin)
{
    g_auto(GStrv) fields = g_strsplit(line, " ", FIELD_COUNT);
    guint64 crc, size;
    if (g_strv_length(fields) != FIELD_COUNT ||
        !g_ascii_string_to_unsigned(fields[FIELD_CRC], 16, 0, UINT32_MAX, &crc, NULL) ||
        !g_ascii_string_to_unsigned(fields[FIELD_SIZE], 10, 0, INT64_MAX, &size, NULL))
        return;
    ManifestEntry entry = {g_intern_string(fields[FIELD_PATH]), g_intern_string(fields[FIELD_KIND]),
                           origin, (uint32_t)crc, size};
    g_array_append_val(entries, entry);
}

GArray *manifest_read(const char *folder)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(ManifestEntry));
    g_autofree char *file = file_join(folder, MANIFEST_NAME);
    g_auto(Diags) ignored = {0};
    g_autofree char *text = file_read_text(file, (Loc){0}, &ignored);
    const char *origin = g_intern_string("");
    for (char *cursor = text, *line; text && (line = file_next_line(&cursor));) {
        if (g_str_has_prefix(line, ORIGIN_PREFIX))
            origin = g_intern_string(line + strlen(ORIGIN_PREFIX));
        else
            read_entry(entries, line, origin);
    }
    return entries;
}

static int compare_entries(const void *a, const void *b)
{
    const ManifestEntry *left = a, *right = b;
    return left->origin != right->origin ? strcmp(left->origin, right->origin)
                                         : strcmp(left->path, right->path);
}

void manifest_format(GString *out, GArray *entries)
{
    g_array_sort(entries, compare_entries);
    g_string_append(out,
                    "# What mapc wrote here, so that it knows what it may replace or delete.\n");
    for (guint i = 0; i < entries->len; i++) {
        const ManifestEntry *entry = &g_array_index(entries, ManifestEntry, i);
        if (i == 0 || entry->origin != entry[-1].origin)
            g_string_append_printf(out, ORIGIN_PREFIX "%s\n", entry->origin);
        g_string_append_printf(out, "%s %08" PRIx32 " %" PRIu64 " %s\n", entry->kind, entry->crc,
                               entry->size, entry->path);
    }
}
