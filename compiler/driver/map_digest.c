/* An edit to one map moves the strings of all later ones in the pack. So records that hold strings
 * are taken as `mapc dump` prints them, and only the others as their bytes. */
#include "map_digest.h"

#include "data_files.h"

static void append_bytes(GString *out, const void *bytes, size_t size)
{
    g_string_append_len(out, bytes, (gssize)size);
}

static void append_report(GString *out, const MapReport *report)
{
    g_string_append_printf(out, "%d", report->verdict);
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = finding_at(report, i);
        g_string_append_printf(out, "%d %u %u %s", finding->severity, finding->cell,
                               finding->fix.cell, finding->message);
        append_bytes(out, finding->cells->data, finding->cells->len * sizeof(uint32_t));
        append_bytes(out, finding->actors->data, finding->actors->len * sizeof(FindingActor));
    }
}

char *map_digest(const Game *game, uint32_t index)
{
    MpMap map = mp_map(&game->pack, index);
    g_autoptr(GString) all = g_string_new(NULL);
    emit_dump(all, &game->pack, index);
    append_bytes(all, map.cells, map.cell_count * sizeof *map.cells);
    append_bytes(all, map.entries, map.entry_count * sizeof *map.entries);
    append_bytes(all, map.masks, map.header->masks.count);
    append_report(all, &game->report.maps[index]);
    return g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)all->str, all->len);
}
