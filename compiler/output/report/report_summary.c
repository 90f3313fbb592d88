/* The last line of a report, which says what was proved and what was not:
 *
 *     1 error, 0 warnings, 0 notes in 4 maps; 3 proved free of soft-locks, with and without surf;
 *     not proved: 1 map unchecked, 2 removable walkers left out, 1 object not understood */
#include "json_out.h"
#include "report_progress.h"
#include "text.h"

typedef struct Summary {
    size_t maps, accepted, removable_walkers;
    size_t verdicts[VERDICT_COUNT];
    MpAbilities abilities_tried;
} Summary;

static Summary summarise(const Report *report)
{
    Summary summary = {.accepted = report->general.accepted};
    for (const MapReport *map = report->maps; map < report->maps + report->map_count; map++) {
        if (!map->checked)
            continue;
        summary.maps++;
        summary.verdicts[map->verdict]++;
        summary.accepted += map->accepted;
        summary.removable_walkers += map->removable_walkers;
        summary.abilities_tried |= map->abilities_tried;
    }
    return summary;
}

/* A game's abilities can run to dozens, which the JSON report lists. */
static void append_abilities(GString *out, const char *lead, const MpPack *pack,
                             MpAbilities abilities)
{
    enum {
        MOST_NAMED = 4
    };
    json_t *names = json_abilities(pack, abilities);
    size_t count = json_array_size(names);
    if (count > MOST_NAMED)
        g_string_append_printf(out, "%s%zu abilities", lead, count);
    for (size_t i = 0; count <= MOST_NAMED && i < count; i++) {
        g_string_append(out, i == 0 ? lead : i + 1 < count ? ", " : " and ");
        text_append_printable(out, json_string_value(json_array_get(names, i)));
    }
    json_decref(names);
}

static void append_unproved(GString *out, const Report *report, const Summary *summary)
{
    const struct {
        size_t count;
        const char *noun, *state;
    } gaps[] = {
        {summary->verdicts[VERDICT_UNCHECKED], "map", "unchecked"},
        {summary->verdicts[VERDICT_UNDECIDED], "map", "undecided"},
        {summary->removable_walkers, "removable walker", "left out"},
        {report->skipped_objects, "object", "not understood"},
        {report->skipped_files, "file", "not understood"},
    };
    const char *lead = "; not proved: ";
    for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++) {
        if (gaps[i].count == 0)
            continue;
        g_string_append_printf(out, "%s%zu %s%s %s", lead, gaps[i].count, gaps[i].noun,
                               text_plural(gaps[i].count), gaps[i].state);
        lead = ", ";
    }
}

void emit_report_summary(GString *out, const EmitInput *input)
{
    static const Severity severities[] = {SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE};
    Summary summary = summarise(input->report);
    for (size_t i = 0; i < G_N_ELEMENTS(severities); i++) {
        size_t count = report_count(input->report, severities[i]);
        g_string_append_printf(out, "%s%zu %s%s", i ? ", " : "", count,
                               severity_name(severities[i]), text_plural(count));
    }
    if (summary.accepted)
        g_string_append_printf(out, ", %zu accepted", summary.accepted);
    g_string_append_printf(out, " in %zu map%s; %zu proved free of soft-locks", summary.maps,
                           text_plural(summary.maps), summary.verdicts[VERDICT_SAFE]);
    append_abilities(out, ", with and without ", input->pack, summary.abilities_tried);
    append_abilities(out, ", always with ", input->pack, input->player.abilities);
    if (input->report->progress)
        g_string_append_printf(out, "; %s",
                               progress_verdict_sentence(input->report->progress->verdict));
    append_unproved(out, input->report, &summary);
    g_string_append_c(out, '\n');
}

json_t *report_summary_json(const EmitInput *input)
{
    const Report *report = input->report;
    Summary summary = summarise(report);
    g_autoptr(GString) line = g_string_new(NULL);
    emit_report_summary(line, input);
    json_t *record = json_pack(
        "{so sI so so sI sI sI}", "text", json_text(g_strchomp(line->str)), "accepted",
        (json_int_t)summary.accepted, "abilities_tried",
        json_abilities(input->pack, summary.abilities_tried), "abilities_assumed",
        json_abilities(input->pack, input->player.abilities), "removable_walkers",
        (json_int_t)summary.removable_walkers, "skipped_objects",
        (json_int_t)report->skipped_objects, "skipped_files", (json_int_t)report->skipped_files);
    if (report->progress)
        json_object_set_new(record, "progress",
                            json_string(progress_verdict_name(report->progress->verdict)));
    return record;
}
