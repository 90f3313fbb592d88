/* A map's findings for the page, with their witnesses and fixes. */
#include "file.h"
#include "html_parts.h"
#include "portable_path.h"

/* A file and its folder: the page may be published, and is the same wherever it is built from. */
static json_t *source_of(Loc loc)
{
    if (!loc.file)
        return NULL;
    g_autofree char *path = file_absolute(loc.file);
    g_autofree char *folder = g_path_get_dirname(path);
    loc.file = path + (strrchr(folder, '/') - folder) + 1;
    g_autoptr(GString) text = g_string_new(NULL);
    loc_format(text, loc);
    return html_text(text->str);
}

static json_t *cells_of(const Finding *finding)
{
    json_t *cells = json_array();
    for (guint i = 0; i < finding->cells->len; i++)
        json_array_append_new(cells, json_integer(g_array_index(finding->cells, uint32_t, i)));
    return cells;
}

static json_t *actors_of(const Finding *finding)
{
    json_t *actors = json_array();
    for (guint i = 0; i < finding->actors->len; i++) {
        const FindingActor *actor = &g_array_index(finding->actors, FindingActor, i);
        json_array_append_new(actors, json_pack("{s:o*, s:i}", "walker", html_index(actor->walker),
                                                "cell", actor->cell));
    }
    return actors;
}

static json_t *witness_record(const Witness *witness)
{
    if (!witness->steps)
        return NULL;
    json_t *steps = json_array();
    for (guint i = 0; i < witness->steps->len; i++) {
        const WitnessStep *step = &g_array_index(witness->steps, WitnessStep, i);
        json_array_append_new(
            steps, json_pack("{s:o*, s:o*, s:i}", "walker", html_index(step->walker), "presses",
                             html_text(step->presses), "to", mp_node_cell(step->to)));
    }
    return json_pack("{s:i, s:o}", "entry", mp_node_cell(witness->entry), "steps", steps);
}

static json_t *fix_record(const Fix *fix)
{
    if (fix->kind == FIX_NONE)
        return NULL;
    bool of_walker = fix->kind == FIX_AXIS || fix->kind == FIX_HOME;
    return json_pack("{s:s, s:o*, s:i, s:o*, s:i}", "kind", emit_fix_kind(fix->kind), "text",
                     html_text(fix->text), "cell", fix->cell, "walker",
                     of_walker ? html_index(fix->walker) : NULL, "dirs", fix->dirs);
}

static json_t *finding_record(const char *base, const Finding *finding)
{
    json_t *record = json_object();
    json_object_set_new(record, "code", json_string(finding->name));
    json_object_set_new(record, "severity", json_string(severity_name(finding->severity)));
    json_object_set_new(record, "message", portable_message(base, finding->message));
    json_object_set_new(record, "help", portable_message(base, finding->help));
    json_object_set_new(record, "source", source_of(finding->loc));
    json_object_set_new(record, "cell", html_index(finding->cell));
    json_object_set_new(record, "cells", cells_of(finding));
    json_object_set_new(record, "player", html_index(finding->player_cell));
    json_object_set_new(record, "actors", actors_of(finding));
    json_object_set_new(record, "witness", witness_record(&finding->witness));
    json_object_set_new(record, "fix", fix_record(&finding->fix));
    return record;
}

void html_append_findings(GString *out, const EmitInput *input, const MapReport *report)
{
    g_string_append(out, "\"findings\":[");
    for (guint i = 0; i < report->findings->len; i++) {
        if (i > 0)
            g_string_append_c(out, ',');
        html_append_json(out, finding_record(input->report->base_folder, finding_at(report, i)), 0);
    }
    g_string_append_c(out, ']');
}
