/* Applies the sources' positions, the settings and the `accept` property to a map's findings. */
#include "triage.h"

#include <string.h>

#include "text.h"

enum {
    LEVEL_OFF = SEVERITY_ERROR + 1
};

bool triage_init(Triage *triage, const Project *project, Diags *diags)
{
    static const char *const levels[] = {"note", "warning", "error", "off", NULL};
    size_t errors = diags->errors;
    triage->pack = loc_at(g_array_index(project->sources, Source, 0).path, 0);
    for (int code = 0; code < FINDING_CODE_COUNT; code++)
        triage->levels[code] = -1;

    const GArray *overrides = project->settings.severities;
    for (guint i = 0; overrides && i < overrides->len; i++) {
        SeverityOverride given = g_array_index(overrides, SeverityOverride, i);
        int code =
            setting_choose((Setting){given.code, given.loc}, "finding", finding_codes, diags);
        int level = setting_choose((Setting){given.level, given.loc}, "severity", levels, diags);
        if (code >= 0)
            triage->levels[code] = level;
    }
    return diags->errors == errors;
}

static void add_lints(const MpMap *map, const WorldMap *source, MapReport *report)
{
    for (guint i = 0; i < source->lints->len; i++) {
        const WorldLint *lint = &g_array_index(source->lints, WorldLint, i);
        int code = text_lookup(lint->code, finding_codes);
        g_assert(code >= 0);
        Finding *finding = finding_add(report, (FindingCode)code, map,
                                       mp_cell_at(map, lint->x, lint->y), "%s", lint->message);
        finding->help = g_strdup(lint->help);
        finding->loc = lint->loc;
    }
}

static Loc locate(const MpMap *map, const WorldMap *source, const Finding *finding)
{
    if (finding->object != MP_NONE && world_object(source, finding->object)->loc.file)
        return world_object(source, finding->object)->loc;
    return world_cell_loc(source, finding->cell == MP_NONE ? -1 : mp_cell_y(map, finding->cell));
}

static unsigned accepted_codes(const MpMap *map, MpRange range, Loc loc, Diags *diags)
{
    unsigned codes = 0;
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        if (strcmp(map->strings + map->attributes[i].key, "accept") != 0)
            continue;
        const char *word = map->strings + map->attributes[i].value;
        int code = text_lookup(word, finding_codes);
        if (code >= 0) {
            codes |= 1U << code;
        } else {
            diag_warning(diags, loc, "unknown-finding", "'accept' names '%s', which is no finding",
                         word);
            diag_suggest(diags, word, finding_codes);
        }
    }
    return codes;
}

static void accept_by_property(const Triage *triage, const MpMap *map, const WorldMap *source,
                               MapReport *report, Diags *diags)
{
    unsigned by_map = accepted_codes(map, (MpRange){0, map->header->own_attributes},
                                     source ? source->loc : triage->pack, diags);
    g_autofree unsigned *by_object = g_new(unsigned, map->object_count);
    for (uint32_t i = 0; i < map->object_count; i++)
        by_object[i] = accepted_codes(map, map->objects[i].attributes,
                                      source ? world_object(source, i)->loc : triage->pack, diags);

    for (guint i = 0; i < report->findings->len; i++) {
        Finding *finding = finding_at(report, i);
        unsigned codes = by_map | (finding->object == MP_NONE ? 0 : by_object[finding->object]);
        for (guint j = 0; j < finding->actors->len; j++) {
            uint32_t walker = g_array_index(finding->actors, FindingActor, j).walker;
            codes |= walker == MP_NONE ? 0 : by_object[map->walkers[walker].object];
        }
        finding->accepted = codes >> finding->code & 1;
    }
}

/* A warp three cells wide is three objects, written in one place and wrong in one way. */
static bool repeats(const Finding *earlier, const Finding *finding)
{
    return finding->code == FINDING_BAD_WARP && earlier->code == finding->code &&
           finding->cell != MP_NONE && earlier->cell != MP_NONE && finding->loc.line > 0 &&
           earlier->loc.line == finding->loc.line && earlier->loc.file == finding->loc.file &&
           strcmp(earlier->message, finding->message) == 0;
}

static void fold_repeats(MapReport *report)
{
    for (guint i = report->findings->len; i-- > 1;) {
        Finding *earlier = finding_at(report, i - 1), *finding = finding_at(report, i);
        if (repeats(earlier, finding)) {
            finding_set_cells(earlier, g_array_append_val(finding->cells, earlier->cell));
            g_array_remove_index_fast(report->findings, i);
        }
    }
}

void triage_map(const Triage *triage, const MpMap *map, const WorldMap *source, MapReport *report,
                Diags *diags)
{
    if (source)
        add_lints(map, source, report);
    for (guint i = 0; i < report->findings->len; i++) {
        Finding *finding = finding_at(report, i);
        if (!finding->loc.file)
            finding->loc = source ? locate(map, source, finding) : triage->pack;
    }
    fold_repeats(report);

    for (guint i = report->findings->len; i-- > 0;) {
        int level = triage->levels[finding_at(report, i)->code];
        if (level == LEVEL_OFF)
            g_array_remove_index_fast(report->findings, i);
        else if (level >= 0)
            finding_at(report, i)->severity = (Severity)level;
    }
    accept_by_property(triage, map, source, report, diags);
    g_array_sort(report->findings, finding_compare);
}

static guint index_of(const MapReport *report, FindingCode code)
{
    guint i = 0;
    while (i < report->findings->len && finding_at(report, i)->code != code)
        i++;
    return i;
}

void triage_drop_accepted(MapReport *report)
{
    for (guint i = report->findings->len; i-- > 0;) {
        if (finding_at(report, i)->accepted) {
            g_array_remove_index_fast(report->findings, i);
            report->accepted++;
        }
    }
    /* That there may be more soft-locks is news only once those found are out of sight. */
    guint count = report->findings->len, undecided = index_of(report, FINDING_UNDECIDED);
    if (undecided < count && index_of(report, FINDING_SOFT_LOCK) < count)
        g_array_remove_index_fast(report->findings, undecided);
    g_array_sort(report->findings, finding_compare);
}
