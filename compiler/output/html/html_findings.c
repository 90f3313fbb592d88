/* A map's findings for the page, as the JSON report gives them. */
#include "file.h"
#include "html_parts.h"
#include "refusal.h"
#include "report.h"

/* A file and its folder: the page may be published, and is the same wherever it is built from. */
static json_t *short_path(const char *file)
{
    g_autofree char *path = file_absolute(file);
    g_autofree char *tail = file_relative(file_folder(file_folder(path)), path);
    return json_text(tail);
}

/* Gives each walker of a pin or a soft-lock its Refusal in each direction. */
static void add_refusals(json_t *actors, const MpPack *pack, const Finding *finding)
{
    MpMap map = finding_map(finding, pack);
    for (guint i = 0; finding->player_cell != MP_NONE && i < finding->actors->len; i++) {
        json_t *refusals = json_array();
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
            json_array_append_new(
                refusals,
                json_integer(refusal_of_walker(
                    &map, finding, g_array_index(finding->actors, FindingActor, i), dir)));
        json_object_set_new(json_array_get(actors, i), "refusals", refusals);
    }
}

void html_append_findings(GString *out, const EmitInput *input, const MapReport *report)
{
    g_string_append(out, "\"findings\":[");
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = finding_at(report, i);
        json_t *record = report_finding_json(input, finding);
        add_refusals(json_object_get(record, "actors"), input->pack, finding);
        if (finding->loc.file)
            json_object_set_new(record, "file", short_path(finding->loc.file));
        html_append_json(g_string_append(out, i > 0 ? "," : ""), record, 0);
    }
    g_string_append_c(out, ']');
}
