/* The progress proof for the page: the spheres, over the cells and as a list, and the paths to
 * play. */
#include "html_parts.h"
#include "progress.h"
#include "story_text.h"

static json_t *key_name(const MpPack *pack, uint32_t key)
{
    return key == MP_NONE ? NULL : html_text(story_text_name(pack, key));
}

static json_t *trigger_record(const MpPack *pack, SphereEntry entry)
{
    const MpThing *thing = story_text_thing(pack, entry.index);
    g_autoptr(GString) gifts = g_string_new(NULL);
    story_text_gifts(gifts, pack, thing);
    return json_pack("{s:i, s:i, s:o*, s:o*, s:b}", "map", thing->map, "cell",
                     story_text_cell(pack, thing, 0), "gives", html_text(gifts->str), "key",
                     key_name(pack, entry.key), "matters", entry.matters);
}

static json_t *sphere_record(const MpPack *pack, const Sphere *sphere)
{
    json_t *maps = json_array(), *triggers = json_array();
    for (guint i = 0; i < sphere->maps->len; i++) {
        SphereEntry entry = g_array_index(sphere->maps, SphereEntry, i);
        json_array_append_new(
            maps, json_pack("{s:i, s:o*}", "map", entry.index, "key", key_name(pack, entry.key)));
    }
    for (guint i = 0; i < sphere->triggers->len; i++)
        json_array_append_new(
            triggers, trigger_record(pack, g_array_index(sphere->triggers, SphereEntry, i)));
    return json_pack("{s:o, s:o}", "maps", maps, "triggers", triggers);
}

static json_t *changes_of(const ProgressPath *path)
{
    json_t *changes = json_array();
    for (guint i = 0; i < path->steps->len; i++) {
        MpRange own = progress_step(path, i)->changes;
        for (uint32_t j = own.first; j < own.first + own.count; j++) {
            ProgressChange change = g_array_index(path->changes, ProgressChange, j);
            json_array_append_new(changes, json_pack("[iii]", i, change.variable, change.value));
        }
    }
    return changes;
}

static void append_path(GString *out, const char *name, const ProgressPath *path)
{
    if (!path->steps)
        return;
    guint count = path->steps->len;
    g_autofree uint32_t *maps = g_new(uint32_t, count), *cells = g_new(uint32_t, count);
    json_t *deeds = json_object();
    for (guint i = 0; i < count; i++) {
        const ProgressStep *step = progress_step(path, i);
        maps[i] = step->to.map;
        cells[i] = mp_node_cell(step->to.node);
        g_autofree char *number = step->deed ? g_strdup_printf("%u", i) : NULL;
        if (number)
            json_object_set_new(deeds, number, html_text(step->deed));
    }
    g_string_append_printf(out, ",\"%s\":{", name);
    html_append_json(out,
                     json_pack("{s:i, s:o, s:o}", "moves", count - 1, "deeds", deeds, "changes",
                               changes_of(path)),
                     JSON_EMBED);
    html_append_runs(g_string_append(out, ",\"maps\":"), maps, count);
    html_append_runs(g_string_append(out, ",\"cells\":"), cells, count);
    g_string_append_c(out, '}');
}

void html_append_progress(GString *out, const EmitInput *input)
{
    const Progress *progress = input->report->progress;
    const MpPack *pack = input->pack;
    json_t *names = json_array(), *spheres = json_array();
    for (uint32_t i = 0; i < pack->sections[MP_SECTION_NAMES].count; i++)
        json_array_append_new(names, json_text(story_text_name(pack, i)));
    for (guint i = 0; i < progress->spheres->len; i++)
        json_array_append_new(spheres, sphere_record(pack, progress_sphere(progress, i)));
    g_string_append(out, "\"progress\":{");
    html_append_json(out,
                     json_pack("{s:s, s:o, s:o, s:o*}", "verdict",
                               progress_verdict_sentence(progress->verdict), "names", names,
                               "spheres", spheres, "goalSphere", html_index(progress->goal_sphere)),
                     JSON_EMBED);
    append_path(out, "solution", &progress->solution);
    append_path(out, "witness", &progress->witness);

    g_string_append(out, ",\"cells\":[");
    for (uint32_t map = 0; map < pack->map_count; map++)
        html_append_runs(g_string_append(out, map > 0 ? "," : ""),
                         progress->cell_spheres + mp_cell_index(pack, (MpPlace){map, 0}),
                         mp_map(pack, map).cell_count);
    g_string_append(out, "]}");
}
