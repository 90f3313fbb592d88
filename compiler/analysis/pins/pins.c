/* Makes a finding of each component of a class's pin cells. */
#include "pins.h"

#include <string.h>

#include "pin_cells.h"
#include "text.h"
#include "wording.h"

typedef struct PinCheck {
    const Graph *graph;
    MapReport *report;
    PinProbe *probe;
    bool *marks;         /* By cell. */
    GHashTable *by_cell; /* From a finding's cell to 1 + its index. */
} PinCheck;

/* Grades and words a pin by the worst of its cells, to which it moves `scene`. */
static void describe(PinCheck *check, Finding *finding, PinScene *scene,
                     const WalkerClass *walker_class)
{
    const MpMap *map = check->graph->map;
    uint32_t target, detour = pin_probe_detour(check->probe, scene, &target);
    uint32_t cut_off = detour == MP_NONE
                           ? target
                           : pin_cells_find_cut(check->probe, check->graph, finding->cells, scene);
    finding->severity = cut_off == MP_NONE ? SEVERITY_NOTE : SEVERITY_WARNING;
    target = cut_off == MP_NONE ? target : cut_off;
    g_autoptr(GString) text = g_string_new(walker_class ? "" : "a walker could");
    if (walker_class) {
        guint others = walker_class->members->len - 1;
        g_string_printf(text, "'%s'", walker_name(map, class_member(walker_class, 0)));
        if (others == 1)
            g_string_append_printf(text, " or '%s'",
                                   walker_name(map, class_member(walker_class, 1)));
        else if (others > 1)
            g_string_append_printf(text, " or %u others", others);
        g_string_append(text, " can");
    }
    g_string_append_printf(text, " be pinned in the way of the %s at %s, ",
                           wording_target(&map->cells[target]), wording_cell(map, target).text);
    if (cut_off != MP_NONE)
        g_string_append(text, "with no way round");
    else
        g_string_append_printf(text, "with a detour of %u steps", detour);

    g_free(finding->message);
    finding->message = g_strdup(text->str);
    g_free(finding->help);
    finding->help = g_strdup("the player must back off to let it out; give it a side cell to step "
                             "into, or keep it out of here");
    finding->target = target;
    finding->player_cell = graph_cell(check->graph, scene->vertex);
}

/* The finding of an earlier class that covers just the cells of the latest, or NULL. */
static Finding *find_twin(PinCheck *check, const Finding *latest)
{
    void *key = GUINT_TO_POINTER(latest->cell);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(check->by_cell, key));
    Finding *twin = number ? finding_at(check->report, number - 1) : NULL;
    if (twin && twin->cells->len == latest->cells->len &&
        memcmp(twin->cells->data, latest->cells->data, twin->cells->len * sizeof(uint32_t)) == 0)
        return twin;
    g_hash_table_insert(check->by_cell, key, GUINT_TO_POINTER(check->report->findings->len));
    return NULL;
}

static void report_component(PinCheck *check, PinScene *scene, const WalkerClass *walker_class)
{
    const MpMap *map = check->graph->map;
    MapReport *report = check->report;
    g_autoptr(GArray) component = connected_component(map, check->marks, scene->cell);
    Finding *finding = finding_add(report, FINDING_PIN, map, scene->cell, "%s", "");
    finding_set_cells(finding, component);
    Finding *twin = find_twin(check, finding);
    if (twin) {
        g_array_set_size(report->findings, report->findings->len - 1);
        finding = twin;
    }
    if (!twin || twin->severity == SEVERITY_NOTE) {
        describe(check, finding, scene, walker_class);
        finding->object = walker_class ? walker_class->rules->object : MP_NONE;
    }

    for (guint i = 0; i < (walker_class ? walker_class->members->len : 1); i++) {
        uint32_t walker = walker_class ? class_member(walker_class, i) : MP_NONE;
        finding_add_actor(finding, walker, scene->cell);
        for (guint j = 0; j < component->len; j++) {
            MpPin pin = {map->index, g_array_index(component, uint32_t, j), walker};
            g_array_append_val(report->pins, pin);
        }
    }
}

/* `walker_class` is NULL for a walker that is only supposed. */
static void check_class(PinCheck *check, const WalkerClass *walker_class, const GArray *cells)
{
    g_autoptr(GArray) scenes = pin_cells_find(
        check->probe, check->graph, walker_class ? walker_class->rules : NULL, cells, check->marks);
    for (guint i = 0; i < scenes->len; i++) {
        PinScene *scene = &g_array_index(scenes, PinScene, i);
        if (check->marks[scene->cell])
            report_component(check, scene, walker_class);
    }
}

static int compare_pins(const void *a, const void *b)
{
    uint32_t left = ((const MpPin *)a)->cell, right = ((const MpPin *)b)->cell;
    return (left > right) - (left < right);
}

void check_pins(const Crowd *crowd, bool any_npc, MapReport *report)
{
    const MpMap *map = crowd->map;
    if (!any_npc && crowd->classes->len == 0)
        return;
    PinCheck check = {.graph = crowd->graph, .report = report};
    g_autoptr(PinProbe) probe = check.probe = pin_probe_new(crowd->graph);
    g_autofree bool *marks = check.marks = g_new0(bool, map->cell_count);
    g_autoptr(GHashTable) by_cell = check.by_cell = g_hash_table_new(NULL, NULL);

    if (any_npc) {
        g_autoptr(GArray) ground = cells_with(map, MP_CELL_GROUND, 0);
        check_class(&check, NULL, ground);
    }
    for (guint i = 0; !any_npc && i < crowd->classes->len; i++)
        check_class(&check, crowd_class(crowd, i), crowd_class(crowd, i)->cells);
    g_array_sort(report->pins, compare_pins);
}

/* ---- After an edit ---- */

static bool is_member(const Crowd *crowd, const WalkerClass *walker_class, uint32_t walker)
{
    return !walker_class || crowd_class(crowd, crowd->class_of[walker]) == walker_class;
}

static bool has_actor(const Finding *finding, uint32_t walker)
{
    for (guint i = 0; i < finding->actors->len; i++)
        if (g_array_index(finding->actors, FindingActor, i).walker == walker)
            return true;
    return false;
}

static bool class_is_no_worse(const Crowd *crowd, PinProbe *probe, const PinComparison *comparison,
                              const WalkerClass *walker_class, const GArray *cells)
{
    const MpMap *map = crowd->map;
    const Finding *cured = comparison->cured;
    g_autofree bool *known = g_new0(bool, map->cell_count);
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    const MpWalker *rules = walker_class ? walker_class->rules : NULL;
    for (guint i = 0; i < comparison->before->len; i++) {
        MpPin pin = g_array_index(comparison->before, MpPin, i);
        if (!is_member(crowd, walker_class, pin.walker))
            continue;
        if (cured->code != FINDING_PIN || !has_actor(cured, pin.walker) ||
            !finding_covers(cured, map, mp_cell_x(map, pin.cell), mp_cell_y(map, pin.cell)))
            known[pin.cell] = true;
        else if (rules ? mp_territory_mask(map, &map->territories[rules->territory], pin.cell)
                       : map->cells[pin.cell].flags & MP_CELL_GROUND)
            g_array_append_val(suspects, pin.cell);
    }
    /* Most edits fail by leaving the pin where it was, so that is looked at first. */
    return !pin_cells_exist(probe, crowd->graph, rules, suspects, known) &&
           !pin_cells_exist(probe, crowd->graph, rules, cells, known);
}

bool pins_are_no_worse(const Crowd *edited, const PinComparison *comparison)
{
    g_autoptr(PinProbe) probe = pin_probe_new(edited->graph);
    if (comparison->any_npc) {
        g_autoptr(GArray) ground = cells_with(edited->map, MP_CELL_GROUND, 0);
        return class_is_no_worse(edited, probe, comparison, NULL, ground);
    }
    for (guint i = 0; i < edited->classes->len; i++) {
        const WalkerClass *walker_class = crowd_class(edited, i);
        bool may_differ = comparison->only_walker == MP_NONE ||
                          is_member(edited, walker_class, comparison->only_walker);
        if (may_differ &&
            !class_is_no_worse(edited, probe, comparison, walker_class, walker_class->cells))
            return false;
    }
    return true;
}
