/* Pairs the maps of two versions, compares each pair, and picks the edits to blame. */
#include <string.h>

#include "file.h"
#include "map_pair.h"

enum {
    MOST_ANCHORS = 32, /* Objects that vote on how far a resized map's contents moved. */
    CAUSE_REACH = 2    /* An edit this near a change borders on it. */
};

/* ---- Pairing ---- */

static bool are_alike(const MapPair *pair, const MpObject *old, const MpObject *now)
{
    const char *before = pair->before.map.strings, *after = pair->after.map.strings;
    return old->kind == now->kind && g_str_equal(before + old->name, after + now->name) &&
           g_str_equal(before + old->to_name, after + now->to_name);
}

static int count_objects_moved_by(const MapPair *pair, int dx, int dy)
{
    const MpMap *before = &pair->before.map, *after = &pair->after.map;
    int count = 0;
    for (uint32_t i = 0; i < MIN(MIN(before->object_count, after->object_count), MOST_ANCHORS);
         i++) {
        const MpObject *old = &before->objects[i], *now = &after->objects[i];
        count += are_alike(pair, old, now) && (int64_t)now->x - old->x == dx &&
                 (int64_t)now->y - old->y == dy;
    }
    return count;
}

/* Rows or columns that were added at the top or left have moved every cell, and the objects too. */
static void find_shift(MapPair *pair)
{
    const MpMap *before = &pair->before.map, *after = &pair->after.map;
    if (before->width == after->width && before->height == after->height)
        return;
    int best = count_objects_moved_by(pair, 0, 0);
    for (uint32_t i = 0; i < MIN(MIN(before->object_count, after->object_count), MOST_ANCHORS);
         i++) {
        const MpObject *old = &before->objects[i], *now = &after->objects[i];
        if (mp_cell_at(before, old->x, old->y) == MP_NONE ||
            mp_cell_at(after, now->x, now->y) == MP_NONE)
            continue;
        int count = count_objects_moved_by(pair, now->x - old->x, now->y - old->y);
        if (count > best) {
            best = count;
            pair->dx = now->x - old->x;
            pair->dy = now->y - old->y;
        }
    }
}

/* Two files of one map each are that map's two versions, whatever they are called. */
static uint32_t counterpart(const MpPack *pack, uint32_t map, const MpPack *other)
{
    bool are_single = pack->map_count == 1 && other->map_count == 1;
    return are_single ? 0 : mp_find_map(other, mp_map(pack, map).name);
}

static MapVersion version_of(const DiffSide *side, const MapAccess *access, uint32_t index)
{
    static const MapAccess none = {0};
    return (MapVersion){side->pack, mp_map(side->pack, index),
                        index == MP_NONE ? &none : &access[index]};
}

/* ---- Findings ---- */

static bool is_same_finding(const MapPair *pair, const Finding *old, const Finding *now)
{
    bool by_message =
        now->cell == MP_NONE || now->code == FINDING_BAD_WARP || now->code == FINDING_ENGINE_LIMIT;
    if (!g_str_equal(old->name, now->name) || now->severity > old->severity ||
        (old->cell == MP_NONE) != (now->cell == MP_NONE))
        return false;
    /* A message about the input may hold a path, which differs between two copies. */
    if (now->code == FINDING_INPUT && now->loc.file && old->loc.file &&
        now->loc.line == old->loc.line &&
        g_str_equal(file_stem(now->loc.file), file_stem(old->loc.file)))
        return true;
    if (by_message && !g_str_equal(old->message, now->message))
        return false;
    const MpMap *before = &pair->before.map;
    return now->cell == MP_NONE ||
           finding_covers(now, &pair->after.map, mp_cell_x(before, old->cell) + pair->dx,
                          mp_cell_y(before, old->cell) + pair->dy);
}

/* Either report may be NULL. */
static void compare_findings(Diff *diff, const MapPair *pair, const MapReport *before,
                             const MapReport *after)
{
    guint count = after ? after->findings->len : 0;
    g_autofree bool *is_old = g_new0(bool, count);
    for (guint i = 0; before && i < before->findings->len; i++) {
        guint j = 0;
        while (j < count &&
               (is_old[j] || !is_same_finding(pair, finding_at(before, i), finding_at(after, j))))
            j++;
        if (j < count)
            is_old[j] = true;
        else
            g_ptr_array_add(diff->fixed_findings, finding_at(before, i));
    }
    for (guint j = 0; j < count; j++)
        if (!is_old[j])
            g_ptr_array_add(diff->new_findings, finding_at(after, j));
}

static int compare_pointers(const void *a, const void *b)
{
    return finding_compare(*(const Finding *const *)a, *(const Finding *const *)b);
}

/* ---- Causes ---- */

static bool is_near(const MpMap *map, uint32_t cell, int x, int y)
{
    return ABS(mp_cell_x(map, cell) - x) + ABS(mp_cell_y(map, cell) - y) <= CAUSE_REACH;
}

static bool borders_on(const MpMap *map, const DiffCause *edit, const PlaceChange *change)
{
    if (edit->cell == MP_NONE || change->kind == PLACE_MAP)
        return edit->cell == MP_NONE && change->kind == PLACE_DOOR;
    for (guint i = 0; change->cells && i < change->cells->len; i++) {
        uint32_t cell = g_array_index(change->cells, uint32_t, i);
        if (is_near(map, edit->cell, mp_cell_x(map, cell), mp_cell_y(map, cell)))
            return true;
    }
    return is_near(map, edit->cell, change->x, change->y);
}

static void clear_cause(void *cause)
{
    g_free(((DiffCause *)cause)->text);
}

static GArray *new_causes(void)
{
    GArray *causes = g_array_new(FALSE, FALSE, sizeof(DiffCause));
    g_array_set_clear_func(causes, clear_cause);
    return causes;
}

static void blame(Diff *diff, const DiffCause *edit)
{
    DiffCause cause = *edit;
    cause.text = g_strdup(edit->text);
    g_array_append_val(diff->causes, cause);
}

/* ---- The whole ---- */

static void clear_change(void *item)
{
    PlaceChange *change = item;
    g_clear_pointer(&change->cells, g_array_unref);
    g_clear_pointer(&change->now_needs, g_ptr_array_unref);
    g_clear_pointer(&change->no_longer_needs, g_ptr_array_unref);
}

static void compare_pair(Diff *diff, MapPair *pair, GArray *edits)
{
    guint first_change = diff->changes->len, first_edit = edits->len;
    if (pair->before.map.header && pair->after.map.header) {
        find_shift(pair);
        diff_edits(pair, edits);
    }
    diff_places(pair, diff->changes);
    for (guint i = first_edit; i < edits->len; i++) {
        guint j = first_change;
        while (j < diff->changes->len &&
               !borders_on(&pair->after.map, &g_array_index(edits, DiffCause, i),
                           &g_array_index(diff->changes, PlaceChange, j)))
            j++;
        if (j < diff->changes->len)
            blame(diff, &g_array_index(edits, DiffCause, i));
    }
}

void diff_init(Diff *diff, const DiffSide *before, const DiffSide *after)
{
    *diff = (Diff){g_array_new(FALSE, FALSE, sizeof(PlaceChange)), new_causes(), g_ptr_array_new(),
                   g_ptr_array_new()};
    g_array_set_clear_func(diff->changes, clear_change);
    MapAccess *old_access = access_find(before->pack, before->player, before->without);
    MapAccess *new_access = access_find(after->pack, after->player, after->without);
    g_autoptr(GArray) edits = new_causes();

    /* The new version's maps, and then those that only the old one has. */
    uint32_t count = after->pack->map_count;
    for (uint32_t i = 0; i < count + before->pack->map_count; i++) {
        uint32_t old = i < count ? counterpart(after->pack, i, before->pack) : i - count;
        uint32_t now = i < count ? i : counterpart(before->pack, old, after->pack);
        const MapReport *old_report = old == MP_NONE ? NULL : &before->report->maps[old];
        const MapReport *new_report = now == MP_NONE ? NULL : &after->report->maps[now];
        if ((i >= count && new_report) || (old_report && !old_report->checked) ||
            (new_report && !new_report->checked))
            continue;
        MapPair pair = {version_of(before, old_access, old), version_of(after, new_access, now), 0,
                        0};
        compare_pair(diff, &pair, edits);
        guint fixed_so_far = diff->fixed_findings->len;
        compare_findings(diff, &pair, old_report, new_report);
        /* To cut a map off mends nothing on it, though the checks then say less. */
        if (new_report && pair.before.access->is_reached && !pair.after.access->is_reached)
            g_ptr_array_set_size(diff->fixed_findings, (gint)fixed_so_far);
    }
    compare_findings(diff, &(MapPair){0}, &before->report->general, &after->report->general);
    g_ptr_array_sort(diff->new_findings, compare_pointers);
    g_ptr_array_sort(diff->fixed_findings, compare_pointers);
    if (edits->len == 1 && diff->causes->len == 0 && diff->changes->len > 0)
        blame(diff, &g_array_index(edits, DiffCause, 0));
    access_free(old_access, before->pack->map_count);
    access_free(new_access, after->pack->map_count);
}

void diff_clear(Diff *diff)
{
    g_array_unref(diff->changes);
    g_array_unref(diff->causes);
    g_ptr_array_unref(diff->new_findings);
    g_ptr_array_unref(diff->fixed_findings);
}

guint diff_count(const Diff *diff, PlaceFate fate)
{
    guint count = 0;
    for (guint i = 0; i < diff->changes->len; i++)
        count += g_array_index(diff->changes, PlaceChange, i).fate == fate;
    return count;
}
