/* Applies the sources' positions, the settings and the `accept` property to a map's findings. */
#include "triage.h"

#include "game_module.h"

#include <string.h>

#include "input_findings.h"
#include "messages.h"
#include "text.h"

typedef struct Level {
    const char *code;
    bool off;
    Severity severity;
} Level;

bool triage_init(Triage *triage, const Project *project, Diags *diags)
{
    static const char *const names[] = {"note", "warning", "error", "off", NULL};
    static const Level levels[] = {{.severity = SEVERITY_NOTE},
                                   {.severity = SEVERITY_WARNING},
                                   {.severity = SEVERITY_ERROR},
                                   {.off = true}};
    size_t errors = diags->errors;
    triage->pack = loc_at(g_array_index(project->sources, Source, 0).path, 0);
    triage->levels = g_array_new(FALSE, FALSE, sizeof(Level));

    const GArray *overrides = project->settings.severities;
    for (guint i = 0; overrides && i < overrides->len; i++) {
        SeverityOverride given = g_array_index(overrides, SeverityOverride, i);
        int code =
            setting_choose((Setting){given.code, given.loc}, "finding", message_codes(), diags);
        int name = setting_choose((Setting){given.level, given.loc}, "severity", names, diags);
        if (code < 0 || name < 0)
            continue;
        Level level = levels[name];
        level.code = message_codes()[code];
        g_array_append_val(triage->levels, level);
    }
    return diags->errors == errors;
}

void triage_clear(Triage *triage)
{
    g_clear_pointer(&triage->levels, g_array_unref);
}

void triage_set_severities(const Triage *triage, MapReport *report)
{
    for (guint i = 0; i < triage->levels->len; i++) {
        const Level *level = &g_array_index(triage->levels, Level, i);
        for (guint j = report->findings->len; j-- > 0;) {
            if (strcmp(finding_at(report, j)->name, level->code) != 0)
                continue;
            if (level->off)
                g_array_remove_index_fast(report->findings, j);
            else
                finding_at(report, j)->severity = level->severity;
        }
    }
}

static void add_lints(const MpMap *map, const WorldMap *source, MapReport *report)
{
    for (guint i = 0; i < source->lints->len; i++) {
        const WorldLint *lint = &g_array_index(source->lints, WorldLint, i);
        uint32_t cell = mp_cell_at(map, lint->x, lint->y);
        if (lint->needs_player && (cell == MP_NONE || !report->in_play || !report->in_play[cell]))
            continue;
        int code = text_lookup(lint->code, finding_codes);
        Finding *finding = finding_add(report, code < 0 ? FINDING_INPUT : (FindingCode)code, map,
                                       cell, "%s", lint->message);
        finding->name = lint->code;
        if (code < 0 || lint->harmless)
            finding->severity = lint->harmless ? SEVERITY_NOTE : SEVERITY_ERROR;
        finding->help = g_strdup(lint->help);
        finding->loc = lint->loc;
    }
}

static bool has_strayed_walker(const MpMap *map, const Finding *finding)
{
    for (guint i = 0; i < finding->actors->len; i++) {
        FindingActor actor = g_array_index(finding->actors, FindingActor, i);
        const MpTerritory *territory = &map->territories[map->walkers[actor.walker].territory];
        if (mp_territory_mask(map, territory, actor.cell) & MP_MASK_STUCK)
            return true;
    }
    return false;
}

static void append_clause(char **text, const char *joint, const char *clause)
{
    g_autofree char *before = *text;
    *text = before ? g_strconcat(before, joint, clause, NULL) : g_strdup(clause);
}

static void replace_clause(char **text, const char *old, const char *clause)
{
    const char *found = *text ? strstr(*text, old) : NULL;
    if (!found)
        return;
    g_autofree char *before = *text;
    *text = g_strdup_printf("%.*s%s%s", (int)(found - before), before, clause, found + strlen(old));
}

/* Adds what only the game can say: how its authors write the remedy, and its engine's bugs. */
static void add_game_words(const MpMap *map, const WorldMap *source, Finding *finding)
{
    const GameAdvice *advice = source->game ? source->game->advice : NULL;
    for (; advice && advice->code; advice++)
        if (strcmp(advice->code, finding->name) == 0)
            append_clause(&finding->help, "; ", advice->help);
    const GameRewording *words = source->game ? source->game->rewordings : NULL;
    for (; words && words->usual; words++)
        replace_clause(&finding->help, words->usual, words->own);
    const char *bug = source->npc_rules ? source->npc_rules->straying_bug : NULL;
    if (bug && finding->code == FINDING_SOFT_LOCK && has_strayed_walker(map, finding))
        append_clause(&finding->message, ", because of ", bug);
}

static Loc locate(const MpMap *map, const WorldMap *source, const Finding *finding)
{
    for (guint i = 0; finding->connection && i < source->connections->len; i++) {
        const WorldConnection *written = &g_array_index(source->connections, WorldConnection, i);
        if (written->side == finding->connection->side &&
            written->offset == finding->connection->offset && written->loc.file)
            return written->loc;
    }
    if (finding->object != MP_NONE && world_object(source, finding->object)->loc.file)
        return world_object(source, finding->object)->loc;
    return world_cell_loc(source, finding->cell == MP_NONE ? -1 : mp_cell_y(map, finding->cell));
}

/* The code that an attribute accepts, or NULL if it is no `accept`. */
static const char *accepted_code(const MpMap *map, uint32_t attribute)
{
    bool accepts = strcmp(map->strings + map->attributes[attribute].key, "accept") == 0;
    return accepts ? map->strings + map->attributes[attribute].value : NULL;
}

static MpRange own_attributes(const MpMap *map)
{
    return (MpRange){0, map->header->own_attributes};
}

static void check_accepted_codes(const MpMap *map, MpRange range, Loc loc, MapReport *report)
{
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const char *code = accepted_code(map, i);
        if (!code || text_lookup(code, message_codes()) >= 0)
            continue;
        g_auto(Diags) diags = {0};
        diag_warning(&diags, loc, "unknown-finding", "'accept' names '%s', which is no finding",
                     code);
        diag_suggest(&diags, code, message_codes());
        input_finding_add(report, map, &diags.items[0]);
    }
}

static bool accepts(const MpMap *map, MpRange range, const Finding *finding)
{
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const char *code = accepted_code(map, i);
        if (code && text_lookup(code, (const char *[]){finding->name, NULL}) >= 0)
            return true;
    }
    return false;
}

static bool is_accepted_by_property(const MpMap *map, const Finding *finding)
{
    for (guint i = 0; i < finding->actors->len; i++) {
        uint32_t walker = g_array_index(finding->actors, FindingActor, i).walker;
        if (walker != MP_NONE &&
            accepts(map, map->objects[map->walkers[walker].object].attributes, finding))
            return true;
    }
    return accepts(map, own_attributes(map), finding) ||
           (finding->object != MP_NONE &&
            accepts(map, map->objects[finding->object].attributes, finding));
}

/* A warp three cells wide is three objects, written in one place and wrong in one way. */
static bool repeats(const Finding *earlier, const Finding *finding)
{
    return (finding->code == FINDING_BAD_WARP || finding->code == FINDING_INPUT) &&
           earlier->code == finding->code && earlier->accepted == finding->accepted &&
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

/* A treasure that no route reaches cannot be had either, which is the same fault told twice. */
static void fold_unobtainable(MapReport *report)
{
    g_autoptr(GHashTable) cut_off = g_hash_table_new(NULL, NULL); /* By cell: 1 + its severity. */
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = finding_at(report, i);
        for (guint j = 0; finding->code == FINDING_UNREACHABLE && j < finding->cells->len; j++)
            g_hash_table_insert(cut_off,
                                GUINT_TO_POINTER(g_array_index(finding->cells, uint32_t, j)),
                                GUINT_TO_POINTER(1 + finding->severity));
    }
    for (guint i = report->findings->len; i-- > 0;) {
        const Finding *finding = finding_at(report, i);
        guint told =
            GPOINTER_TO_UINT(g_hash_table_lookup(cut_off, GUINT_TO_POINTER(finding->cell)));
        if (finding->code == FINDING_UNOBTAINABLE && told > finding->severity)
            g_array_remove_index_fast(report->findings, i);
    }
}

void triage_map(const Triage *triage, const MpMap *map, const WorldMap *source, MapReport *report)
{
    if (source)
        add_lints(map, source, report);
    check_accepted_codes(map, own_attributes(map), source ? source->loc : triage->pack, report);
    for (uint32_t i = 0; i < map->object_count; i++)
        check_accepted_codes(map, map->objects[i].attributes,
                             source ? world_object(source, i)->loc : triage->pack, report);
    for (guint i = 0; i < report->findings->len; i++) {
        Finding *finding = finding_at(report, i);
        if (!finding->loc.file)
            finding->loc = source ? locate(map, source, finding) : triage->pack;
        if (source)
            add_game_words(map, source, finding);
        finding->accepted = is_accepted_by_property(map, finding);
    }
    fold_repeats(report);
    triage_set_severities(triage, report);
    fold_unobtainable(report);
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
