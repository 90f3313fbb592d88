/* The kinds of finding, and the lists that hold them. */
#include "finding.h"

#include <stdlib.h>
#include <string.h>

const char *const finding_codes[] = {
    [FINDING_SOFT_LOCK] = "soft-lock",
    [FINDING_TRAP] = "trap",
    [FINDING_BAD_WARP] = "bad-warp",
    [FINDING_TILE_RANGE] = "tile-range",
    [FINDING_ENGINE_LIMIT] = "engine-limit",
    [FINDING_UNWINNABLE] = "unwinnable",
    [FINDING_DEAD_END] = "dead-end",
    [FINDING_UNDECIDED] = "undecided",
    [FINDING_NOT_UNDERSTOOD] = "not-understood",
    [FINDING_CONNECTION_MISMATCH] = "connection-mismatch",
    [FINDING_DEAD_WARP] = "dead-warp",
    [FINDING_BLOCKED_DOOR] = "blocked-door",
    [FINDING_DOOR_MISMATCH] = "door-mismatch",
    [FINDING_ONE_WAY_CONNECTION] = "one-way-connection",
    [FINDING_OFF_MAP] = "off-map",
    [FINDING_OPEN_EDGE] = "open-edge",
    [FINDING_UNREACHABLE] = "unreachable",
    [FINDING_UNOBTAINABLE] = "unobtainable",
    [FINDING_NPC_MISPLACED] = "npc-misplaced",
    [FINDING_PIN] = "pin",
    [FINDING_NPC_STUCK] = "npc-stuck",
    [FINDING_NO_RETURN] = "no-return",
    [FINDING_NO_WAY_OUT] = "no-way-out",
    [FINDING_NOT_LOADED] = "not-loaded",
    [FINDING_INPUT] = "input",
    [FINDING_CODE_COUNT] = NULL,
};

static const Severity severities[FINDING_CODE_COUNT] = {
    [FINDING_SOFT_LOCK] = SEVERITY_ERROR,
    [FINDING_TRAP] = SEVERITY_ERROR,
    [FINDING_BAD_WARP] = SEVERITY_ERROR,
    [FINDING_TILE_RANGE] = SEVERITY_ERROR,
    [FINDING_ENGINE_LIMIT] = SEVERITY_ERROR,
    [FINDING_UNDECIDED] = SEVERITY_ERROR,
    [FINDING_NOT_UNDERSTOOD] = SEVERITY_ERROR,
    [FINDING_UNREACHABLE] = SEVERITY_WARNING,
    [FINDING_NPC_MISPLACED] = SEVERITY_WARNING,
    [FINDING_PIN] = SEVERITY_WARNING,
    [FINDING_NPC_STUCK] = SEVERITY_NOTE,
    [FINDING_NO_RETURN] = SEVERITY_NOTE,
    [FINDING_NO_WAY_OUT] = SEVERITY_NOTE,
    [FINDING_NOT_LOADED] = SEVERITY_NOTE,
    [FINDING_CONNECTION_MISMATCH] = SEVERITY_ERROR,
    [FINDING_DEAD_WARP] = SEVERITY_WARNING,
    [FINDING_BLOCKED_DOOR] = SEVERITY_WARNING,
    [FINDING_DOOR_MISMATCH] = SEVERITY_WARNING,
    [FINDING_ONE_WAY_CONNECTION] = SEVERITY_WARNING,
    [FINDING_OFF_MAP] = SEVERITY_WARNING,
    [FINDING_OPEN_EDGE] = SEVERITY_WARNING,
    [FINDING_INPUT] = SEVERITY_WARNING,
    [FINDING_UNWINNABLE] = SEVERITY_ERROR,
    [FINDING_DEAD_END] = SEVERITY_ERROR,
    [FINDING_UNOBTAINABLE] = SEVERITY_WARNING,
};

Severity finding_severity(FindingCode code)
{
    return severities[code];
}

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {"unchecked", "safe", "soft-lock", "undecided"};
    return names[verdict];
}

static void clear_finding(void *item)
{
    Finding *finding = item;
    g_array_unref(finding->cells);
    g_array_unref(finding->actors);
    g_clear_pointer(&finding->witness.steps, g_array_unref);
    g_free(finding->message);
    g_free(finding->help);
    g_free(finding->fix.text);
}

void map_report_init(MapReport *report)
{
    *report = (MapReport){.findings = g_array_new(FALSE, FALSE, sizeof(Finding)),
                          .pins = g_array_new(FALSE, FALSE, sizeof(MpPin))};
    g_array_set_clear_func(report->findings, clear_finding);
}

void map_report_clear(MapReport *report)
{
    g_clear_pointer(&report->findings, g_array_unref);
    g_clear_pointer(&report->pins, g_array_unref);
    g_clear_pointer(&report->questions, g_ptr_array_unref);
    g_clear_pointer(&report->in_play, g_free);
}

bool map_report_has(const MapReport *report, FindingCode code)
{
    for (guint i = 0; i < report->findings->len; i++)
        if (finding_at(report, i)->code == code)
            return true;
    return false;
}

void report_init(Report *report, uint32_t map_count)
{
    *report = (Report){map_count, .maps = g_new(MapReport, map_count)};
    map_report_init(&report->general);
    for (uint32_t i = 0; i < map_count; i++)
        map_report_init(&report->maps[i]);
}

void report_clear(Report *report)
{
    for (uint32_t i = 0; i < report->map_count; i++)
        map_report_clear(&report->maps[i]);
    map_report_clear(&report->general);
    g_free(report->maps);
    *report = (Report){0};
}

size_t report_count(const Report *report, Severity severity)
{
    size_t count = 0;
    for (guint i = 0; i < report->general.findings->len; i++)
        count += finding_at(&report->general, i)->severity == severity;
    for (uint32_t map = 0; map < report->map_count; map++)
        for (guint i = 0; i < report->maps[map].findings->len; i++)
            count += finding_at(&report->maps[map], i)->severity == severity;
    return count;
}

int finding_compare(const void *a, const void *b)
{
    const Finding *left = a, *right = b;
    if (left->severity != right->severity)
        return (int)right->severity - (int)left->severity;
    if (left->code != right->code)
        return (int)left->code - (int)right->code;
    if (strcmp(left->name, right->name) != 0)
        return strcmp(left->name, right->name);
    if (left->map != right->map)
        return left->map < right->map ? -1 : 1;
    if (left->cell != right->cell)
        return left->cell < right->cell ? -1 : 1;
    if (left->loc.file != right->loc.file)
        return g_strcmp0(left->loc.file, right->loc.file);
    return left->loc.line - right->loc.line;
}

static int compare_pointers(const void *a, const void *b)
{
    return finding_compare(*(const Finding *const *)a, *(const Finding *const *)b);
}

GPtrArray *report_worst_first(const Report *report)
{
    GPtrArray *findings = g_ptr_array_new();
    for (guint i = 0; i < report->general.findings->len; i++)
        g_ptr_array_add(findings, finding_at(&report->general, i));
    for (uint32_t map = 0; map < report->map_count; map++)
        for (guint i = 0; i < report->maps[map].findings->len; i++)
            g_ptr_array_add(findings, finding_at(&report->maps[map], i));
    g_ptr_array_sort(findings, compare_pointers);
    return findings;
}

Finding *finding_add(MapReport *report, FindingCode code, const MpMap *map, uint32_t cell,
                     const char *format, ...)
{
    va_list args;
    va_start(args, format);
    Finding finding = {
        .code = code,
        .name = finding_codes[code],
        .severity = severities[code],
        .map = map ? map->index : MP_NONE,
        .cell = cell,
        .cells = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .actors = g_array_new(FALSE, FALSE, sizeof(FindingActor)),
        .player_cell = MP_NONE,
        .target = MP_NONE,
        .object = MP_NONE,
        .landing = {MP_NONE, 0},
        .message = g_strdup_vprintf(format, args),
    };
    va_end(args);
    if (cell != MP_NONE)
        g_array_append_val(finding.cells, cell);
    g_array_append_val(report->findings, finding);
    return finding_at(report, report->findings->len - 1);
}

void finding_add_actor(Finding *finding, uint32_t walker, uint32_t cell)
{
    FindingActor actor = {walker, cell};
    g_array_append_val(finding->actors, actor);
}

static int compare_cells(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

void finding_set_cells(Finding *finding, const GArray *cells)
{
    g_array_set_size(finding->cells, 0);
    g_array_append_vals(finding->cells, cells->data, cells->len);
    g_array_sort(finding->cells, compare_cells);

    uint32_t *sorted = (uint32_t *)finding->cells->data;
    guint kept = 0;
    for (guint i = 0; i < cells->len; i++)
        if (kept == 0 || sorted[kept - 1] != sorted[i])
            sorted[kept++] = sorted[i];
    g_array_set_size(finding->cells, kept);
}

bool finding_covers(const Finding *finding, const MpMap *map, int x, int y)
{
    if (finding->code == FINDING_SOFT_LOCK)
        return abs(mp_cell_x(map, finding->cell) - x) <= SOFT_LOCK_SPREAD &&
               abs(mp_cell_y(map, finding->cell) - y) <= SOFT_LOCK_SPREAD;
    uint32_t cell = mp_cell_at(map, x, y);
    return g_array_binary_search(finding->cells, &cell, compare_cells, NULL);
}

char *finding_key(const Finding *finding, const MpMap *map)
{
    const char *code = finding->name;
    if (finding->map == MP_NONE)
        return g_strdup_printf("%s %s", code, finding->message);
    if (finding->cell == MP_NONE)
        return g_strdup_printf("%s %s %s", code, map->name, finding->message);
    uint32_t first = g_array_index(finding->cells, uint32_t, 0);
    return g_strdup_printf("%s %s:%d,%d", code, map->name, mp_cell_x(map, first),
                           mp_cell_y(map, first));
}
