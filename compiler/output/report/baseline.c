/* Reads, matches and writes baselines. An entry holds no file, line or object number, since edits
 * elsewhere change those. It is known by its map, code and place; and if the map has been resized,
 * which may shift every place, by the look of the cells around it. The finding there must also be
 * the same fault: a warp that named no map and now lands in a wall is a new one. */
#include "baseline.h"

#include <string.h>

#include "file.h"
#include "json_out.h"
#include "mp_origin.h"
#include "portable_path.h"
#include "text.h"

enum {
    FORMAT = 1,
    LOOK_RADIUS = 2,
    LOOK_DIGITS = 12
};

struct Baseline {
    json_t *by_map; /* From a map's folded name to its entries; from "" to those of no map. */
    bool is_report; /* Its places count as the author's do, and not from the top left. */
};

static bool refuse(Diags *diags, Loc loc, const char *cause)
{
    diag_error(diags, loc, "bad-baseline", "this is no baseline: %s", cause);
    return diag_help(diags, "write it again with 'mapc check --write-baseline FILE --force'");
}

static bool is_coordinate(const json_t *value)
{
    return !value || json_is_null(value) || json_is_integer(value);
}

static bool index_entries(Baseline *baseline, const json_t *root, Loc loc, Diags *diags)
{
    if (json_integer_value(json_object_get(root, "baseline")) > FORMAT) {
        diag_error(diags, loc, "bad-baseline", "this baseline is of a newer format");
        return diag_help(diags, "read it with a newer mapc");
    }
    const json_t *entries = json_object_get(root, "findings");
    if (!json_is_array(entries))
        return refuse(diags, loc, "it has no list of \"findings\"");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        const json_t *name = json_object_get(entry, "map");
        const char *map = json_is_null(name) ? "" : json_string_value(name);
        if (!map || !json_is_string(json_object_get(entry, "code")) ||
            !is_coordinate(json_object_get(entry, "x")) ||
            !is_coordinate(json_object_get(entry, "y"))) {
            g_autofree char *cause =
                g_strdup_printf("finding %zu needs text for \"map\" and \"code\", "
                                "and whole numbers for \"x\" and \"y\"",
                                i + 1);
            return refuse(diags, loc, cause);
        }
        g_autofree char *key = text_fold(map);
        if (!json_object_get(baseline->by_map, key))
            json_object_set_new(baseline->by_map, key, json_array());
        json_array_append(json_object_get(baseline->by_map, key), entry);
    }
    return true;
}

Baseline *baseline_read(const char *path, Loc named_at, Diags *diags)
{
    g_autofree char *text = file_read_text(path, named_at, diags);
    if (!text)
        return NULL;
    json_error_t error;
    json_t *root = json_loads(text, 0, &error);
    if (!root) {
        refuse(diags, loc_at(path, error.line), error.text);
        return NULL;
    }
    g_autoptr(Baseline) baseline = g_new(Baseline, 1);
    baseline->by_map = json_object();
    baseline->is_report = json_object_get(root, "summary"); /* Those of 1.0 have none. */
    bool ok = index_entries(baseline, root, loc_at(path, 0), diags);
    json_decref(root);
    return ok ? g_steal_pointer(&baseline) : NULL;
}

bool baseline_has_form(const char *text)
{
    json_t *root = json_loads(text, 0, NULL);
    bool has_form = json_is_integer(json_object_get(root, "baseline")) &&
                    json_is_array(json_object_get(root, "findings"));
    json_decref(root);
    return has_form;
}

void baseline_free(Baseline *baseline)
{
    json_decref(baseline->by_map);
    g_free(baseline);
}

/* A digest of the layers around a finding. Off the map counts as an obstacle. */
static char *look_of(const MpMap *map, uint32_t cell)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (int dy = -LOOK_RADIUS; dy <= LOOK_RADIUS; dy++) {
        for (int dx = -LOOK_RADIUS; dx <= LOOK_RADIUS; dx++) {
            uint32_t near = mp_cell_at(map, mp_cell_x(map, cell) + dx, mp_cell_y(map, cell) + dy);
            guchar layer = near == MP_NONE ? 0 : map->cells[near].layer;
            g_checksum_update(sum, &layer, 1);
        }
    }
    return g_strndup(g_checksum_get_string(sum), LOOK_DIGITS);
}

static bool has_text(const json_t *entry, const char *key, const char *text)
{
    return g_strcmp0(json_string_value(json_object_get(entry, key)), text) == 0;
}

static int number_of(const json_t *entry, const char *key)
{
    return (int)CLAMP(json_integer_value(json_object_get(entry, key)), -1, MP_MAX_SIDE);
}

/* Where one place can go wrong in several ways, only the message tells them apart. The messages of
 * the others name walkers and cells, which may be renamed or move with the map. */
static bool is_known_by_message(const Finding *finding)
{
    return finding->code == FINDING_BAD_WARP || finding->code == FINDING_ENGINE_LIMIT ||
           finding->code == FINDING_INPUT;
}

static bool has_message(const json_t *entry, const char *base, const Finding *finding)
{
    json_t *message = portable_message(base, finding->message);
    bool same = json_equal(json_object_get(entry, "message"), message);
    json_decref(message);
    return same;
}

/* One finding holds every cell of a trap, so a new fault beside it only makes it larger. */
static bool has_grown(const json_t *entry, const Finding *finding)
{
    const json_t *cells = json_object_get(entry, "cells"); /* A count, or a report's list. */
    size_t before =
        json_is_array(cells) ? json_array_size(cells) : (size_t)json_integer_value(cells);
    bool gathers = finding->code == FINDING_TRAP || finding->code == FINDING_TILE_RANGE;
    return gathers && cells && finding->cells->len > before;
}

static bool is_same_fault(const json_t *entry, const char *base, const Finding *finding)
{
    bool was_milder = has_text(entry, "severity", "note") && finding->severity != SEVERITY_NOTE;
    bool may_differ = is_known_by_message(finding) && json_object_get(entry, "message");
    return has_text(entry, "code", finding->name) && !was_milder && !has_grown(entry, finding) &&
           (!may_differ || has_message(entry, base, finding));
}

static bool is_unmoved(const json_t *entry, const MpMap *map, const Finding *finding)
{
    if (finding->cell == MP_NONE || !json_is_integer(json_object_get(entry, "x")))
        return finding->cell == MP_NONE && has_text(entry, "message", finding->message);
    return number_of(entry, "x") == mp_cell_x(map, finding->cell) &&
           number_of(entry, "y") == mp_cell_y(map, finding->cell);
}

static bool is_close(const json_t *entry, const MpMap *map, const Finding *finding)
{
    if (finding->cell == MP_NONE || !json_is_integer(json_object_get(entry, "x")))
        return finding->cell == MP_NONE && !json_is_integer(json_object_get(entry, "x"));
    return finding_covers(finding, map, number_of(entry, "x"), number_of(entry, "y"));
}

static bool is_anywhere(const json_t *entry G_GNUC_UNUSED, const MpMap *map G_GNUC_UNUSED,
                        const Finding *finding)
{
    return finding->cell != MP_NONE;
}

static bool is_resized(const json_t *entry, const MpMap *map)
{
    return map && (number_of(entry, "width") != (int)map->width ||
                   number_of(entry, "height") != (int)map->height);
}

/* So that an entry is tried only against the findings that it could be, both are filed under keys:
 * a cell, a look, a message, or "" for the map as a whole. */
typedef struct FindingIndex {
    GHashTable *by_key; /* A GPtrArray of Finding, in the report's order. */
    const MpMap *map;
    const char *base;
} FindingIndex;

typedef bool (*EntryTest)(const json_t *entry, const MpMap *map, const Finding *finding);

/* Takes `key`. */
static void file_finding(FindingIndex *index, char *key, Finding *finding)
{
    GPtrArray *list = g_hash_table_lookup(index->by_key, key);
    if (list)
        g_free(key);
    else
        g_hash_table_insert(index->by_key, key, list = g_ptr_array_new());
    g_ptr_array_add(list, finding);
}

static char *cell_key(int x, int y)
{
    return g_strdup_printf("%d,%d", x, y);
}

static void index_finding(FindingIndex *index, Finding *finding)
{
    const MpMap *map = index->map;
    if (finding->cell == MP_NONE) {
        file_finding(index, g_strdup(finding->message), finding);
        file_finding(index, g_strdup(""), finding);
        return;
    }
    file_finding(index, look_of(map, finding->cell), finding);
    for (guint i = 0; i <= finding->cells->len; i++) {
        uint32_t cell = i ? g_array_index(finding->cells, uint32_t, i - 1) : finding->cell;
        file_finding(index, cell_key(mp_cell_x(map, cell), mp_cell_y(map, cell)), finding);
    }
}

/* Accepts the first finding under `key` that the entry stands for. Returns whether there is one. */
static bool accept_under(const FindingIndex *index, const char *key, const json_t *entry,
                         EntryTest test)
{
    const GPtrArray *list = key ? g_hash_table_lookup(index->by_key, key) : NULL;
    for (guint i = 0; list && i < list->len; i++) {
        Finding *finding = list->pdata[i];
        if (!finding->accepted && test(entry, index->map, finding) &&
            is_same_fault(entry, index->base, finding))
            return finding->accepted = true;
    }
    return false;
}

static bool accept_near(const FindingIndex *index, const json_t *entry, int reach, EntryTest test)
{
    for (int dy = -reach; dy <= reach; dy++) {
        for (int dx = -reach; dx <= reach; dx++) {
            g_autofree char *key = cell_key(number_of(entry, "x") + dx, number_of(entry, "y") + dy);
            if (accept_under(index, key, entry, test))
                return true;
        }
    }
    return false;
}

static bool accept_unmoved(const FindingIndex *index, const json_t *entry)
{
    return accept_near(index, entry, 0, is_unmoved) ||
           accept_under(index, json_string_value(json_object_get(entry, "message")), entry,
                        is_unmoved);
}

static bool accept_shifted(const FindingIndex *index, const json_t *entry)
{
    return is_resized(entry, index->map) &&
           accept_under(index, json_string_value(json_object_get(entry, "look")), entry,
                        is_anywhere);
}

static bool accept_close(const FindingIndex *index, const json_t *entry)
{
    return accept_near(index, entry, SOFT_LOCK_SPREAD, is_close) ||
           accept_under(index, "", entry, is_close);
}

/* A copy of a report's entries, with their places counted as a baseline's are. */
static json_t *count_from_corner(const json_t *entries, const MpMap *map)
{
    json_t *copy = json_deep_copy(entries), *entry;
    size_t i;
    json_array_foreach (copy, i, entry) {
        int x, y;
        if (json_unpack(entry, "{si si}", "x", &x, "y", &y) != 0)
            continue;
        mp_unshow(map, &x, &y);
        json_object_update_new(entry, json_pack("{si si}", "x", x, "y", y));
    }
    return copy;
}

void baseline_accept(const Baseline *baseline, const MpMap *map, const char *base,
                     MapReport *report)
{
    /* The surest matches come first, so that no entry is spent on a newcomer beside its own. */
    static bool (*const passes[])(const FindingIndex *,
                                  const json_t *) = {accept_unmoved, accept_shifted, accept_close};
    g_autofree char *key = text_fold(map ? map->name : "");
    const json_t *entries = json_object_get(baseline->by_map, key);
    json_t *moved = baseline->is_report && map ? count_from_corner(entries, map) : NULL;
    entries = moved ? moved : entries;
    g_autoptr(GHashTable) by_key =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    FindingIndex index = {by_key, map, base};
    for (guint i = 0; entries && i < report->findings->len; i++)
        index_finding(&index, finding_at(report, i));

    g_autofree bool *spent = g_new0(bool, json_array_size(entries));
    for (size_t pass = 0; pass < G_N_ELEMENTS(passes); pass++)
        for (size_t i = 0; i < json_array_size(entries); i++)
            spent[i] = spent[i] || passes[pass](&index, json_array_get(entries, i));
    json_decref(moved);
}

static json_t *entry_for(const MpMap *map, const char *base, const Finding *finding)
{
    json_t *entry = json_pack("{so? ss ss}", "map", map ? json_text(map->name) : NULL, "code",
                              finding->name, "severity", severity_name(finding->severity));
    if (finding->cell != MP_NONE) {
        g_autofree char *look = look_of(map, finding->cell);
        json_object_update_new(
            entry, json_pack("{si si si si si ss}", "x", mp_cell_x(map, finding->cell), "y",
                             mp_cell_y(map, finding->cell), "cells", finding->cells->len, "width",
                             map->width, "height", map->height, "look", look));
    }
    json_object_set_new(entry, "message", portable_message(base, finding->message));
    return entry;
}

bool baseline_write(const char *path, const MpPack *pack, const Report *report, Diags *diags)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "{\"baseline\": %d, \"findings\": [", FORMAT);
    for (guint i = 0; i < report->general.findings->len; i++)
        json_append_item(text,
                         entry_for(NULL, report->base_folder, finding_at(&report->general, i)));
    for (uint32_t i = 0; i < report->map_count; i++) {
        MpMap map = mp_map(pack, i);
        for (guint j = 0; j < report->maps[i].findings->len; j++)
            json_append_item(text,
                             entry_for(&map, report->base_folder, finding_at(&report->maps[i], j)));
    }
    if (file_write_text(path, g_string_append(text, "\n]}\n")->str))
        return true;
    diag_error(diags, (Loc){0}, "unwritable-output", "cannot write the baseline '%s'", path);
    return diag_help(diags, "check that path, its permissions, and the room on its disk");
}
