/* Prints a diff. The text folds each list, so that it stays short whatever the edit cut off. */
#include "diff_report.h"

#include "ascii.h"
#include "json_out.h"
#include "portable_path.h"
#include "text.h"
#include "wording.h"

enum {
    MOST_MAPS = 8, /* On one line. */
    MOST_LINES = 8,
    MOST_CAUSES = 3,
    EXCERPT_HALF_WIDTH = 7,
    EXCERPT_HALF_HEIGHT = 3,
    EXCERPT_INDENT = 4
};

/* Indexed by PlaceKind. */
static const char *const kind_names[] = {"map", "door", "item", "save point", "area"};

static const PlaceChange *change_at(const DiffInput *input, guint index)
{
    return &g_array_index(input->diff->changes, PlaceChange, index);
}

static Loc locate_cause(const DiffInput *input, const MpMap *map, const DiffCause *cause)
{
    const WorldMap *source = emit_source(&input->after, cause->map);
    if (!source)
        return (Loc){0};
    Loc loc =
        cause->object != MP_NONE
            ? world_object(source, cause->object)->loc
            : world_cell_loc(source, cause->cell == MP_NONE ? -1 : mp_cell_y(map, cause->cell));
    return (Loc){portable_path(input->after.report->base_folder, loc.file), loc.line};
}

/* ---- Text ---- */

static void print_line(GString *out, const char *indent, const char *text)
{
    text_append_printable(g_string_append(out, indent), text);
    g_string_append_c(out, '\n');
}

static void append_needs(GString *out, const char *words, const GPtrArray *names)
{
    g_autofree char *list = names && names->len ? wording_list(names) : NULL;
    if (list)
        g_string_append_printf(out, ", %s %s", words, list);
}

/* What follows a place's name. The caller frees it. */
static char *describe_fate(const PlaceChange *change)
{
    GString *text = g_string_new(NULL);
    if (change->is_absent)
        g_string_append(text, change->fate == FATE_LOST ? ", removed" : ", new");
    append_needs(text, "now with", change->now_needs);
    append_needs(text, "now without", change->no_longer_needs);
    return g_string_free(text, FALSE);
}

static void describe_place(GString *out, const PlaceChange *change)
{
    g_string_append_printf(out, "%s:%d,%d: ", change->map, change->x, change->y);
    if (change->cells)
        g_string_append_printf(out, "an area of %u cell%s", change->cells->len,
                               text_plural(change->cells->len));
    else if (change->kind == PLACE_DOOR)
        g_string_append_printf(out, "the way %s%s", *change->label ? "to " : "out", change->label);
    else
        g_string_append_printf(out, "the %s%s%s", kind_names[change->kind],
                               *change->label ? " " : "", change->label);
}

/* The maps from `first` on that have its fate in just the same way, on one line. */
static void describe_maps(GString *out, const DiffInput *input, guint first, bool *told,
                          bool unfolded)
{
    g_autofree char *fate = describe_fate(change_at(input, first));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    guint count = 0;
    for (guint i = first; i < input->diff->changes->len; i++) {
        const PlaceChange *change = change_at(input, i);
        g_autofree char *own = change->kind == PLACE_MAP ? describe_fate(change) : NULL;
        if (change->fate != change_at(input, first)->fate || g_strcmp0(own, fate) != 0)
            continue;
        told[i] = true;
        if (count++ < MOST_MAPS || unfolded)
            g_ptr_array_add(names, (void *)change->map);
    }
    g_autofree char *rest = g_strdup_printf("%u more", count - names->len);
    if (count > names->len)
        g_ptr_array_add(names, rest);
    g_autofree char *list = wording_list(names);
    g_string_append_printf(out, "the map%s %s", text_plural(count), list);
}

static void print_rest(GString *out, guint count, ReportStyle style)
{
    if (count > MOST_LINES && !style.unfolded)
        g_string_append_printf(out, "  and %u more, which --all shows\n", count - MOST_LINES);
}

static void print_places(GString *out, const DiffInput *input, PlaceFate fate, ReportStyle style)
{
    static const char *const headings[] = {"Can no longer be reached", "Can now be reached",
                                           "Reached with other abilities"};
    g_autofree bool *told = g_new0(bool, input->diff->changes->len);
    guint count = 0;
    for (PlaceKind kind = PLACE_MAP; kind <= PLACE_AREA; kind++) {
        for (guint i = 0; i < input->diff->changes->len; i++) {
            const PlaceChange *change = change_at(input, i);
            if (change->fate != fate || change->kind != kind || told[i])
                continue;
            g_autoptr(GString) line = g_string_new(NULL);
            if (kind == PLACE_MAP)
                describe_maps(line, input, i, told, style.unfolded);
            else
                describe_place(line, change);
            g_autofree char *ending = describe_fate(change);
            if (count == 0)
                g_string_append_printf(out, "%s:\n", headings[fate]);
            if (count++ < MOST_LINES || style.unfolded)
                print_line(out, "  ", g_string_append(line, ending)->str);
        }
    }
    print_rest(out, count, style);
}

static void print_excerpt(GString *out, const DiffInput *input, const MpMap *map, uint32_t cell,
                          bool colour)
{
    static const AsciiMark edit = {'X', "the edit", TINT_FAULT};
    static const AsciiMark marks[FATE_COUNT] = {{'x', "cut off", TINT_FAULT},
                                                {'o', "opened", TINT_PATH},
                                                {'*', "other abilities", TINT_PATH}};
    g_auto(AsciiGrid) grid = {0};
    ascii_grid_init(&grid, map, mp_cell_x(map, cell) - EXCERPT_HALF_WIDTH,
                    mp_cell_y(map, cell) - EXCERPT_HALF_HEIGHT, 2 * EXCERPT_HALF_WIDTH + 1,
                    2 * EXCERPT_HALF_HEIGHT + 1);
    for (guint i = 0; i < input->diff->changes->len; i++) {
        const PlaceChange *change = change_at(input, i);
        uint32_t first = mp_cell_at(map, change->x, change->y);
        if (first == MP_NONE || !g_str_equal(change->map, map->name))
            continue;
        ascii_mark(&grid, first, &marks[change->fate]);
        for (guint j = 0; change->cells && j < change->cells->len; j++)
            ascii_mark(&grid, g_array_index(change->cells, uint32_t, j), &marks[change->fate]);
    }
    ascii_mark(&grid, cell, &edit);
    ascii_print(out, &grid, (AsciiStyle){.colour = colour, .indent = EXCERPT_INDENT});
}

static void print_causes(GString *out, const DiffInput *input, ReportStyle style)
{
    const GArray *causes = input->diff->causes;
    if (causes->len == 0 || (causes->len > MOST_CAUSES && !style.unfolded))
        return;
    g_string_append(out, causes->len == 1 ? "Cause:\n" : "Edits next to these:\n");
    for (guint i = 0; i < causes->len; i++) {
        const DiffCause *cause = &g_array_index(causes, DiffCause, i);
        MpMap map = mp_map(input->after.pack, cause->map);
        Loc loc = locate_cause(input, &map, cause);
        g_autoptr(GString) line = g_string_new(NULL);
        loc_format(line, loc);
        g_string_append_printf(line, "%s%s", loc.file ? ": " : "", map.name);
        if (cause->cell != MP_NONE)
            g_string_append_printf(line, ":%s", wording_cell(&map, cause->cell).text);
        g_string_append_printf(line, ": %s", cause->text);
        print_line(out, "  ", line->str);
        if (cause->cell != MP_NONE && (causes->len == 1 || style.unfolded))
            print_excerpt(out, input, &map, cause->cell, style.colour);
    }
}

static void print_findings(GString *out, const DiffInput *input, bool are_new, ReportStyle style)
{
    const GPtrArray *findings = are_new ? input->diff->new_findings : input->diff->fixed_findings;
    guint count = 0;
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (finding->code == FINDING_UNREACHABLE &&
            diff_count(input->diff, are_new ? FATE_LOST : FATE_GAINED) && !style.unfolded)
            continue; /* The lists above have said it. */
        MpMap map = finding_map(finding, are_new ? input->after.pack : input->before.pack);
        g_autoptr(GString) line = g_string_new(severity_name(finding->severity));
        emit_finding_sentence(g_string_append(line, ": "), &map, finding);
        g_string_append_printf(line, " [%s]", finding->name);
        if (count == 0)
            g_string_append(out, are_new ? "New findings:\n" : "Findings that are gone:\n");
        if (count++ < MOST_LINES || style.unfolded)
            print_line(out, "  ", line->str);
    }
    print_rest(out, count, style);
}

void emit_diff_text(GString *out, const DiffInput *input, ReportStyle style)
{
    for (PlaceFate fate = FATE_LOST; fate < FATE_COUNT; fate++)
        print_places(out, input, fate, style);
    print_causes(out, input, style);
    print_findings(out, input, true, style);
    print_findings(out, input, false, style);
}

/* ---- JSON ---- */

static json_t *coordinate_json(int value)
{
    return value < 0 ? json_null() : json_integer(value);
}

static json_t *names_json(const GPtrArray *names)
{
    json_t *list = names ? json_array() : NULL;
    for (guint i = 0; names && i < names->len; i++)
        json_array_append_new(list, json_text(names->pdata[i]));
    return list;
}

static json_t *change_json(const PlaceChange *change)
{
    return json_pack("{ss so so so so* so* sb so* so*}", "kind", kind_names[change->kind], "map",
                     json_text(change->map), "x", coordinate_json(change->x), "y",
                     coordinate_json(change->y), change->kind == PLACE_DOOR ? "to_map" : "name",
                     *change->label ? json_text(change->label) : NULL, "size",
                     change->cells ? json_integer(change->cells->len) : NULL, "in_both",
                     !change->is_absent, "now_needs", names_json(change->now_needs),
                     "no_longer_needs", names_json(change->no_longer_needs));
}

static json_t *cause_json(const DiffInput *input, const DiffCause *cause)
{
    MpMap map = mp_map(input->after.pack, cause->map);
    Loc loc = locate_cause(input, &map, cause);
    bool on_cell = cause->cell != MP_NONE;
    return json_pack("{so so so so so? si}", "map", json_text(map.name), "x",
                     coordinate_json(on_cell ? mp_cell_x(&map, cause->cell) : -1), "y",
                     coordinate_json(on_cell ? mp_cell_y(&map, cause->cell) : -1), "message",
                     json_text(cause->text), "file", loc.file ? json_text(loc.file) : NULL, "line",
                     loc.line);
}

void emit_diff_json(GString *out, const DiffInput *input)
{
    static const char *const openings[] = {"{\"lost\": [", "\n], \"gained\": [",
                                           "\n], \"other_abilities\": ["};
    const Diff *diff = input->diff;
    for (PlaceFate fate = FATE_LOST; fate < FATE_COUNT; fate++) {
        g_string_append(out, openings[fate]);
        for (guint i = 0; i < diff->changes->len; i++)
            if (change_at(input, i)->fate == fate)
                json_append_item(out, change_json(change_at(input, i)));
    }
    g_string_append(out, "\n], \"causes\": [");
    for (guint i = 0; i < diff->causes->len; i++)
        json_append_item(out, cause_json(input, &g_array_index(diff->causes, DiffCause, i)));
    g_string_append(out, "\n], \"new_findings\": [");
    for (guint i = 0; i < diff->new_findings->len; i++)
        json_append_item(out, report_finding_json(&input->after, diff->new_findings->pdata[i]));
    g_string_append(out, "\n], \"fixed_findings\": [");
    for (guint i = 0; i < diff->fixed_findings->len; i++)
        json_append_item(out, report_finding_json(&input->before, diff->fixed_findings->pdata[i]));
    g_string_append(out, "\n]}\n");
}
