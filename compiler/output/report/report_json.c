/* The report as JSON: a line for each map, and one for each finding. */
#include "json_out.h"
#include "mp_origin.h"
#include "portable_path.h"
#include "report_progress.h"

static json_t *place_json(const MpMap *map, uint32_t cell)
{
    if (cell == MP_NONE)
        return json_pack("{sn sn}", "x", "y");
    return json_pack("{si si}", "x", mp_shown_cell_x(map, cell), "y", mp_shown_cell_y(map, cell));
}

/* A place, with the number of the walker there if it is one of the map's. */
static json_t *walker_json(const MpMap *map, uint32_t walker, uint32_t cell)
{
    json_t *record = place_json(map, cell);
    if (walker != MP_NONE)
        json_object_set_new(record, "walker", json_integer(walker));
    return record;
}

/* Who stands where. */
static void add_scene(json_t *record, const MpMap *map, const Finding *finding)
{
    if (finding->actors->len > 0)
        json_object_set_new(record, "actors", json_array());
    for (guint i = 0; i < finding->actors->len; i++) {
        FindingActor actor = g_array_index(finding->actors, FindingActor, i);
        json_array_append_new(json_object_get(record, "actors"),
                              walker_json(map, actor.walker, actor.cell));
    }
    if (finding->player_cell != MP_NONE)
        json_object_set_new(record, "player", place_json(map, finding->player_cell));
    if (finding->target != MP_NONE)
        json_object_set_new(record, "target", place_json(map, finding->target));
}

static json_t *witness_json(const MpMap *map, const Witness *witness)
{
    json_t *steps = json_array();
    for (guint i = 0; i < witness->steps->len; i++) {
        const WitnessStep *step = &g_array_index(witness->steps, WitnessStep, i);
        const char *actor = step->walker == MP_NONE ? "player" : walker_name(map, step->walker);
        json_t *record =
            json_pack("{so so}", "actor", json_text(actor), "move", json_text(step->presses));
        json_object_update_new(record, walker_json(map, step->walker, mp_node_cell(step->to)));
        json_array_append_new(steps, record);
    }
    json_t *record = place_json(map, mp_node_cell(witness->entry));
    json_object_set_new(record, "level", json_integer(mp_node_level(witness->entry)));
    json_object_set_new(record, "steps", steps);
    return record;
}

static json_t *fix_json(const MpMap *map, const Fix *fix)
{
    json_t *record = json_pack("{ss}", "kind", emit_fix_kind(fix->kind));
    bool of_walker = fix->kind == FIX_AXIS || fix->kind == FIX_HOME;
    json_object_update_new(record, walker_json(map, of_walker ? fix->walker : MP_NONE, fix->cell));
    if (of_walker)
        json_object_set_new(record, "npc", json_text(walker_name(map, fix->walker)));
    if (fix->kind == FIX_AXIS)
        json_object_set_new(record, "movement", json_string(emit_movement(fix->dirs)));
    json_object_set_new(record, "message", json_text(fix->text));
    return record;
}

json_t *report_finding_json(const EmitInput *input, const Finding *finding)
{
    const char *base = input->report->base_folder, *file = portable_path(base, finding->loc.file);
    MpMap own = finding_map(finding, input->pack);
    const MpMap *map = &own;
    json_t *cells = json_array(), *npcs = json_array();
    for (guint i = 0; i < finding->cells->len; i++) {
        uint32_t cell = g_array_index(finding->cells, uint32_t, i);
        json_array_append_new(
            cells, json_pack("[ii]", mp_shown_cell_x(map, cell), mp_shown_cell_y(map, cell)));
    }
    for (guint i = 0; i < finding->actors->len; i++) {
        uint32_t walker = g_array_index(finding->actors, FindingActor, i).walker;
        if (walker != MP_NONE)
            json_array_append_new(npcs, json_text(walker_name(map, walker)));
    }

    json_t *record =
        json_pack("{ss ss so?}", "code", finding->name, "severity",
                  severity_name(finding->severity), "map", map->name ? json_text(map->name) : NULL);
    json_object_update_new(record, place_json(map, finding->cell));
    json_object_update_new(record,
                           json_pack("{so so so so? si}", "cells", cells, "npcs", npcs, "message",
                                     portable_message(base, finding->message), "file",
                                     file ? json_text(file) : NULL, "line", finding->loc.line));
    add_scene(record, map, finding);
    if (finding->abilities)
        json_object_set_new(record, "with", json_abilities(input->pack, finding->abilities));
    if (finding->help)
        json_object_set_new(record, "help", portable_message(base, finding->help));
    if (finding->witness.steps)
        json_object_set_new(record, "witness", witness_json(map, &finding->witness));
    if (finding->path)
        json_object_set_new(record, "path", progress_path_json(input->pack, finding->path));
    if (finding->fix.kind != FIX_NONE)
        json_object_set_new(record, "fix", fix_json(map, &finding->fix));
    return record;
}

void emit_report_json(GString *out, const EmitInput *input)
{
    g_string_append(out, "{\"maps\": [");
    for (uint32_t i = 0; i < input->report->map_count; i++) {
        const MapReport *report = &input->report->maps[i];
        MpMap map = mp_map(input->pack, i);
        const char *title = emit_map_title(&map);
        const WorldMap *source = emit_source(input, i);
        const char *file =
            source ? portable_path(input->report->base_folder, source->loc.file) : NULL;
        if (report->checked)
            json_append_item(out, json_pack("{so so* ss sI sI so?}", "name", json_text(map.name),
                                            "title", title ? json_text(title) : NULL, "verdict",
                                            verdict_name(report->verdict), "states",
                                            (json_int_t)report->states, "accepted",
                                            (json_int_t)report->accepted, "file",
                                            file ? json_text(file) : NULL));
    }
    g_string_append(out, "\n], \"findings\": [");
    g_autoptr(GPtrArray) findings = report_worst_first(input->report);
    for (guint i = 0; i < findings->len; i++)
        json_append_item(out, report_finding_json(input, findings->pdata[i]));
    g_string_append(out, "\n], \"summary\": ");
    json_append_new(out, report_summary_json(input));
    g_string_append(out, "}\n");
}
