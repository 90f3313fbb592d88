/* The result of the progress proof, for people and for programs:
 *
 *     sphere 1
 *       with red_key: cave, mine; sword at cave:3,4
 */
#include "report_progress.h"

#include <string.h>

#include "json_out.h"
#include "mp_origin.h"
#include "story_text.h"
#include "text.h"

enum {
    LINE_WIDTH = 100,
    /* Unless the report is unfolded: */
    MOST_LISTED = 8, /* Maps, or triggers, on one line. */
    MOST_GROUPS = 8, /* Lines in one sphere. */
    MOST_LEGS = 8,   /* Of a path. Its last ones are shown. */
    MOST_PRESSES = 40
};

/* ---- Paths ---- */

static void append_presses(GString *out, const ProgressPath *path, guint first, guint end)
{
    for (guint i = first; i < end; i++)
        g_string_append(out, progress_step(path, i)->presses);
}

/* The step after the next that does something, or the end. */
static guint leg_end(const ProgressPath *path, guint first)
{
    while (first + 1 < path->steps->len && !progress_step(path, first)->deed)
        first++;
    return first + 1;
}

static void print_leg(GString *out, const ProgressPath *path, guint first, guint end)
{
    g_string_append(out, "    ");
    if (end - first > MOST_PRESSES)
        g_string_append_printf(out, "%u moves", end - first);
    else
        append_presses(out, path, first, end);
    if (progress_step(path, end - 1)->deed)
        text_append_printable(g_string_append(out, ", "), progress_step(path, end - 1)->deed);
    g_string_append_c(out, '\n');
}

void emit_progress_path(GString *out, const MpPack *pack, const char *label,
                        const ProgressPath *path)
{
    guint moves = path->steps->len - 1, legs = 0;
    MpPlace start = progress_step(path, 0)->to;
    g_autoptr(GString) place = g_string_new(NULL);
    story_text_place(place, pack, start.map, mp_node_cell(start.node));
    g_string_append_printf(out, "  %s: %u move%s from ", label, moves, text_plural(moves));
    text_append_printable(out, place->str);
    g_string_append(out, path->shortest ? "\n" : ", perhaps not the fewest\n");
    for (guint i = 1; i <= moves; i = leg_end(path, i))
        legs++;
    for (guint i = 1, first_shown = 1; i <= moves; i = leg_end(path, i), legs--) {
        if (legs > MOST_LEGS)
            first_shown = leg_end(path, i);
        else if (i == first_shown && i > 1)
            g_string_append_printf(out, "    %u moves that --format json lists, and then\n", i - 1);
        if (legs <= MOST_LEGS)
            print_leg(out, path, i, leg_end(path, i));
    }
}

static json_t *place_json(const MpPack *pack, uint32_t map, uint32_t cell)
{
    MpMap own = mp_map(pack, map);
    return json_pack("{so si si}", "map", json_text(own.name), "x", mp_shown_cell_x(&own, cell),
                     "y", mp_shown_cell_y(&own, cell));
}

json_t *progress_path_json(const MpPack *pack, const ProgressPath *path)
{
    if (!path->steps)
        return json_null();
    g_autoptr(GString) moves = g_string_new(NULL);
    append_presses(moves, path, 0, path->steps->len);
    MpPlace start = progress_step(path, 0)->to;
    json_t *record = place_json(pack, start.map, mp_node_cell(start.node));
    json_object_update_new(
        record, json_pack("{so sb}", "moves", json_text(moves->str), "shortest", path->shortest));
    return record;
}

/* ---- The walkthrough ---- */

/* A line that wraps between its items. */
typedef struct ItemLine {
    GString *out;
    size_t start;
    const char *separator; /* Before the next item. */
} ItemLine;

static void add_item(ItemLine *line, const char *item)
{
    GString *out = g_string_append(line->out, line->separator);
    if (*line->separator && out->len - line->start + strlen(item) >= LINE_WIDTH - 2) {
        line->start = g_string_append_c(out, '\n')->len;
        g_string_append(out, "   ");
    }
    text_append_printable(g_string_append_c(out, ' '), item);
    line->separator = ",";
}

static void name_entry(GString *out, const MpPack *pack, SphereEntry entry, bool is_map)
{
    if (is_map)
        story_text_place(out, pack, entry.index, MP_NONE);
    else
        story_text_trigger(out, pack, story_text_thing(pack, entry.index));
}

/* Those that later moves depend on come first. */
static void add_entries(ItemLine *line, const MpPack *pack, const GArray *entries, bool are_maps,
                        uint32_t key, guint most)
{
    g_autoptr(GString) item = g_string_new(NULL);
    guint count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < entries->len; i++) {
            SphereEntry entry = g_array_index(entries, SphereEntry, i);
            if (entry.key != key || entry.matters != (pass == 0) || ++count > most)
                continue;
            name_entry(g_string_truncate(item, 0), pack, entry, are_maps);
            add_item(line, item->str);
        }
    }
    if (count > most) {
        g_string_printf(item, "and %u more %s%s", count - most, are_maps ? "map" : "trigger",
                        text_plural(count - most));
        add_item(line, item->str);
    }
    if (count > 0)
        line->separator = ";";
}

static void print_sphere(GString *out, const MpPack *pack, const Progress *progress, guint number,
                         bool unfolded)
{
    const Sphere *sphere = progress_sphere(progress, number);
    g_string_append_printf(out, "sphere %u\n", number);
    g_autoptr(GArray) keys = progress_sphere_keys(progress, number);
    guint shown = unfolded ? keys->len : MIN(keys->len, MOST_GROUPS);
    for (guint i = 0; i < shown; i++) {
        uint32_t key = g_array_index(keys, uint32_t, i);
        ItemLine line = {out, out->len, ""};
        g_string_append(out, key != MP_NONE ? "  with "
                             : number == 0  ? "  from the start"
                                            : "  then");
        text_append_printable(out, key == MP_NONE ? "" : story_text_name(pack, key));
        g_string_append_c(out, ':');
        if (number == progress->goal_sphere && key == progress->goal_key) {
            add_item(&line, "the goal");
            line.separator = ";";
        }
        add_entries(&line, pack, sphere->maps, true, key, unfolded ? G_MAXUINT : MOST_LISTED);
        add_entries(&line, pack, sphere->triggers, false, key, unfolded ? G_MAXUINT : MOST_LISTED);
        g_string_append_c(out, '\n');
    }
    if (shown < keys->len)
        g_string_append_printf(out, "  and what %u more name%s open%s, which --all lists\n",
                               keys->len - shown, text_plural(keys->len - shown),
                               keys->len - shown == 1 ? "s" : "");
}

void emit_progress_text(GString *out, const EmitInput *input, ReportStyle style)
{
    const Progress *progress = input->report->progress;
    for (guint i = 0; i < progress->spheres->len; i++)
        print_sphere(out, input->pack, progress, i, style.unfolded);
    if (progress->solution.steps) {
        g_string_append(out, "the win\n");
        emit_progress_path(out, input->pack, "solution", &progress->solution);
    }
    g_string_append_c(out, '\n');
    emit_findings_text(out, input, style);
    g_string_append_printf(out, "%s: %s\n", progress_verdict_name(progress->verdict),
                           progress_verdict_sentence(progress->verdict));
}

/* ---- JSON ---- */

static json_t *trigger_json(const MpPack *pack, const MpThing *thing)
{
    json_t *gives = json_array();
    for (uint32_t i = 0; i < thing->effects.count; i++) {
        const MpTerm *effect = story_text_term(pack, thing->effects, i);
        if (story_text_is_gift(effect))
            json_array_append_new(gives, json_text(story_text_name(pack, effect->name)));
    }
    json_t *record = place_json(pack, thing->map, story_text_cell(pack, thing, 0));
    json_object_update_new(
        record, json_pack("{ss so}", "class", story_text_class(thing->kind), "gives", gives));
    return record;
}

static json_t *sphere_json(const MpPack *pack, const Sphere *sphere)
{
    json_t *maps = json_array(), *triggers = json_array();
    for (guint i = 0; i < sphere->maps->len; i++)
        json_array_append_new(
            maps, json_text(mp_map(pack, g_array_index(sphere->maps, SphereEntry, i).index).name));
    for (guint i = 0; i < sphere->triggers->len; i++)
        json_array_append_new(
            triggers,
            trigger_json(pack, story_text_thing(
                                   pack, g_array_index(sphere->triggers, SphereEntry, i).index)));
    return json_pack("{so so}", "maps", maps, "triggers", triggers);
}

void emit_progress_json(GString *out, const EmitInput *input)
{
    const Progress *progress = input->report->progress;
    g_string_append_printf(
        out, "{\"verdict\": \"%s\", \"goal_sphere\": ", progress_verdict_name(progress->verdict));
    if (progress->goal_sphere == MP_NONE)
        g_string_append(out, "null");
    else
        json_append_number(out, progress->goal_sphere);
    g_string_append(out, ", \"spheres\": [");
    for (guint i = 0; i < progress->spheres->len; i++)
        json_append_item(out, sphere_json(input->pack, progress_sphere(progress, i)));
    const ProgressPath *paths[] = {&progress->solution, &progress->witness};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_string_append(out, i == 0 ? "\n], \"solution\": " : ",\n\"witness\": ");
        if (paths[i]->steps)
            json_append_new(out, progress_path_json(input->pack, paths[i]));
        else
            g_string_append(out, "null");
    }
    g_string_append(out, ",\n\"findings\": [");
    g_autoptr(GPtrArray) findings = report_worst_first(input->report);
    for (guint i = 0; i < findings->len; i++)
        json_append_item(out, report_finding_json(input, findings->pdata[i]));
    g_string_append(out, "\n]}\n");
}
