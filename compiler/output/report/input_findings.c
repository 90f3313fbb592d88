/* Finds the maps that each warning bears on, from the files that each map was read from. */
#include "input_findings.h"

/* From an interned path to the GArray of the maps that were read from it. */
static GHashTable *index_readers(const World *world)
{
    GHashTable *readers = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (uint32_t map = 0; world && map < world->maps->len; map++) {
        const GPtrArray *inputs = world_map(world, map)->inputs;
        for (guint i = 0; i < inputs->len; i++) {
            if (!g_hash_table_contains(readers, inputs->pdata[i]))
                g_hash_table_insert(readers, inputs->pdata[i],
                                    g_array_new(FALSE, FALSE, sizeof map));
            g_array_append_val(g_hash_table_lookup(readers, inputs->pdata[i]), map);
        }
    }
    return readers;
}

/* Empty for a warning that is about no map in particular. */
static GArray *maps_concerned(const Diag *warning, const MpPack *pack, GHashTable *readers)
{
    uint32_t named = warning->map ? mp_find_map(pack, warning->map) : MP_NONE;
    GArray *reading = g_hash_table_lookup(readers, warning->loc.file);
    if (named == MP_NONE && reading)
        return g_array_ref(reading);
    GArray *maps = g_array_new(FALSE, FALSE, sizeof named);
    return named == MP_NONE ? maps : g_array_append_val(maps, named);
}

static void withdraw_proof(MapReport *map)
{
    if (map->verdict == VERDICT_SAFE)
        map->verdict = VERDICT_UNCHECKED;
}

static void withdraw_proofs(Report *report, const Diag *skip, const GArray *maps)
{
    if (skip->skipped == SKIPPED_FILE && !skip->map)
        return;
    for (guint i = 0; i < maps->len; i++)
        withdraw_proof(&report->maps[g_array_index(maps, uint32_t, i)]);
    /* Part of a file that belongs to no map, such as a table of ledges, may bear on any. */
    for (uint32_t i = 0; maps->len == 0 && i < report->map_count; i++)
        withdraw_proof(&report->maps[i]);
}

static bool is_wanted(const Report *report, const GArray *maps)
{
    for (guint i = 0; i < maps->len; i++)
        if (report->maps[g_array_index(maps, uint32_t, i)].checked)
            return true;
    return maps->len == 0;
}

void input_finding_add(MapReport *report, const MpMap *map, const Diag *warning)
{
    uint32_t cell = map && warning->map ? mp_cell_at(map, warning->x, warning->y) : MP_NONE;
    Finding *finding = finding_add(report, FINDING_INPUT, map, cell, "%s", warning->message);
    finding->name = warning->code;
    finding->loc = warning->loc;
    finding->help = g_strdup(warning->help);
    if (warning->skipped != SKIPPED_NOTHING)
        finding->severity = SEVERITY_ERROR;
}

/* A file that many maps share gives the same warning for each. */
static bool is_repeat(GHashTable *seen, const Diag *warning)
{
    return !g_hash_table_add(seen, g_strdup_printf("%s %p:%d %p:%d,%d %s", warning->code,
                                                   (const void *)warning->loc.file,
                                                   warning->loc.line, (const void *)warning->map,
                                                   warning->x, warning->y, warning->message));
}

void input_findings_add(Report *report, const MpPack *pack, const World *world,
                        const Diags *warnings)
{
    g_autoptr(GHashTable) readers = index_readers(warnings->count ? world : NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    /* The importer's own warning says what it was. The pack keeps only this. */
    for (uint32_t i = 0; i < pack->map_count; i++) {
        MpMap map = mp_map(pack, i);
        if (mp_attribute(&map, NULL, "not_understood"))
            withdraw_proof(&report->maps[i]);
    }
    for (size_t i = 0; i < warnings->count; i++) {
        const Diag *warning = &warnings->items[i];
        g_autoptr(GArray) maps = maps_concerned(warning, pack, readers);
        if (is_repeat(seen, warning) || !is_wanted(report, maps))
            continue;
        if (maps->len == 1) {
            MpMap map = mp_map(pack, g_array_index(maps, uint32_t, 0));
            input_finding_add(&report->maps[map.index], &map, warning);
        } else {
            input_finding_add(&report->general, NULL, warning);
        }
        if (warning->skipped == SKIPPED_NOTHING)
            continue;
        withdraw_proofs(report, warning, maps);
        if (warning->skipped == SKIPPED_FILE)
            report->skipped_files++;
        else
            report->skipped_objects++;
    }
}
