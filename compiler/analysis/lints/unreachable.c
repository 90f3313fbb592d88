/* Reports what no route reaches, and the warps after which there is no way back to the start. */
#include "lints.h"
#include "wording.h"

typedef struct ReachCheck {
    const WorldGraph *world;
    Report *report;
    const Reach *reached;
    const char *origin; /* "the start" or "any entry". */
} ReachCheck;

static Finding *add_unreachable(const ReachCheck *reach, const MpMap *map, uint32_t cell,
                                const char *what, const char *help)
{
    Finding *finding = finding_add(&reach->report->maps[map->index], FINDING_UNREACHABLE, map, cell,
                                   "no route from %s reaches this %s", reach->origin, what);
    finding->help = g_strdup(help);
    if (map->header->flags & MP_MAP_SCRIPTED)
        finding->severity = SEVERITY_NOTE;
    return finding;
}

static uint32_t object_on(const MpMap *map, uint32_t cell)
{
    for (uint32_t i = 0; i < map->object_count; i++)
        if (map->objects[i].kind != MP_OBJECT_NPC && map->objects[i].kind != MP_OBJECT_SCRIPT &&
            mp_cell_at(map, map->objects[i].x, map->objects[i].y) == cell)
            return i;
    return MP_NONE;
}

static bool are_one_transition(const MpMap *map, uint32_t cell, uint32_t other)
{
    if (!(map->cells[cell].flags & map->cells[other].flags & MP_CELL_TRANSITION))
        return false;
    uint32_t a = object_on(map, cell), b = object_on(map, other);
    return a == MP_NONE || b == MP_NONE ? a == b
                                        : map->objects[a].to_name == map->objects[b].to_name;
}

/* The back of a wide transition, which the player leaves by before getting there. */
static bool lies_behind_its_own_front(const MpMap *map, const uint8_t *visited,
                                      const GArray *component)
{
    int fronts = 0;
    for (guint i = 0; i < component->len; i++) {
        uint32_t cell = g_array_index(component, uint32_t, i);
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            uint32_t beside = mp_cell_beside(map, cell, dir);
            fronts += beside != MP_NONE && visited[beside] && are_one_transition(map, cell, beside);
        }
    }
    return fronts > 1;
}

static void report_component(const ReachCheck *reach, const MpMap *map, const GArray *component)
{
    uint32_t cell = g_array_index(component, uint32_t, 0);
    Finding *finding =
        add_unreachable(reach, map, cell, wording_target(&map->cells[cell]),
                        "open a way to it; 'mapc show --view player' draws what can be reached");
    finding_set_cells(finding, component);
    finding->object = object_on(map, cell);
}

static void check_targets(const ReachCheck *reach, const MpMap *map)
{
    g_autofree uint8_t *visited = reach_cells(reach->reached, map->index);
    g_autoptr(GArray) targets =
        cells_with(map, MP_CELL_TREASURE | MP_CELL_TRANSITION, MP_LAYER_SAVE);
    g_autoptr(GArray) missed = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < targets->len; i++)
        if (!reach_gets_to(map, visited, g_array_index(targets, uint32_t, i)))
            g_array_append_val(missed, g_array_index(targets, uint32_t, i));

    /* Only targets of one kind make a component. */
    const uint32_t *cells = (const uint32_t *)missed->data;
    g_autofree bool *marks = g_new0(bool, map->cell_count);
    for (Target kind = TARGET_TREASURE; kind < TARGET_NONE; kind++) {
        for (guint i = 0; i < missed->len; i++)
            marks[cells[i]] = target_of(&map->cells[cells[i]]) == kind;
        for (guint i = 0; i < missed->len; i++) {
            g_autoptr(GArray) component =
                marks[cells[i]] ? connected_component(map, marks, cells[i]) : NULL;
            if (component && !lies_behind_its_own_front(map, visited, component))
                report_component(reach, map, component);
        }
    }
}

/* By place: it leads back to the start, or to a map that is not loaded and so may. */
static bool *find_places_that_return(const WorldGraph *world)
{
    g_autoptr(GArray) homes = g_array_copy(world->starts);
    for (uint32_t map = 0; map < world->pack->map_count; map++) {
        for (guint i = 0; i < world->regions[map]->departures->len; i++) {
            const Departure *departure = regions_departure(world->regions[map], i);
            uint32_t object = departure->edge->object;
            uint32_t place = world->first_place[map] + departure->place;
            if (object != MP_NONE && (world->maps[map].objects[object].flags & MP_OBJECT_OUTSIDE))
                g_array_append_val(homes, place);
        }
    }
    return world_graph_flood(world, homes, PASSAGE_ANY, true);
}

/* By place: the start leads there without any warp of no return, since only the first is a cause.
 */
static bool *find_places_before(const WorldGraph *world, const bool *returns)
{
    g_autoptr(GArray) arcs = g_array_copy(world->arcs);
    for (guint i = 0; i < arcs->len; i++) {
        LabelledArc *arc = &g_array_index(arcs, LabelledArc, i);
        if (!(arc->labels & PASSAGE_LOCAL) && !returns[arc->to])
            arc->labels = 0;
    }
    g_auto(Digraph) graph = digraph_new(world->count, arcs, PASSAGE_ANY, false);
    return digraph_flood(&graph, (const uint32_t *)world->starts->data, world->starts->len);
}

static void check_returns_from(const ReachCheck *reach, const MpMap *map, const bool *returns,
                               const bool *before)
{
    const WorldGraph *world = reach->world;
    const Regions *regions = world->regions[map->index];
    MapReport *report = &reach->report->maps[map->index];
    uint32_t latest = MP_NONE; /* The map that the last finding's warps lead to. */
    for (guint i = 0; i < regions->departures->len; i++) {
        const MpEdge *edge = regions_departure(regions, i)->edge;
        uint32_t landing = world_graph_entry(world, edge->to_map, edge->to);
        if (edge->object == MP_NONE || landing == MP_NONE || returns[landing] ||
            !before[world->first_place[map->index] + regions_departure(regions, i)->place])
            continue;
        uint32_t to_map = map->objects[edge->object].to_map, cell = mp_node_cell(edge->via);
        if (to_map == MP_NONE)
            continue;
        if (to_map == latest) {
            Finding *finding = finding_at(report, report->findings->len - 1);
            g_autoptr(GArray) cells = g_array_copy(finding->cells);
            finding_set_cells(finding, g_array_append_val(cells, cell));
            continue;
        }
        Finding *finding = finding_add(report, FINDING_NO_RETURN, map, cell,
                                       "after this warp to %s, the start cannot be reached again",
                                       world->maps[to_map].name);
        finding->object = edge->object;
        finding->help =
            g_strdup("add a way back, or accept this if the trip is meant to be one-way");
        latest = to_map;
    }
}

static void check_returns(const ReachCheck *reach)
{
    g_autofree bool *returns = find_places_that_return(reach->world);
    g_autofree bool *before = find_places_before(reach->world, returns);
    for (uint32_t i = 0; i < reach->world->pack->map_count; i++)
        if (reach->report->maps[i].checked)
            check_returns_from(reach, &reach->world->maps[i], returns, before);
}

void check_reach(const Reach *reached, Report *report)
{
    const WorldGraph *world = reached->world;
    if (!reached->has_entry)
        return; /* Each map has had its note. */
    ReachCheck reach = {world, report, reached, reached->has_start ? "the start" : "any entry"};

    for (uint32_t i = 0; i < world->pack->map_count; i++) {
        if (!report->maps[i].checked)
            continue;
        if (reach_has_map(reached, i))
            check_targets(&reach, &world->maps[i]);
        else if (map_report_has(&report->maps[i], FINDING_NO_WAY_OUT))
            continue; /* With no door either way, it has had its note. */
        else if (reached->led_to[i])
            add_unreachable(&reach, &world->maps[i], MP_NONE,
                            "map: the ways in are out of reach too",
                            "mend the unreachable transitions and maps that lead here");
        else
            add_unreachable(&reach, &world->maps[i], MP_NONE, "map: no other leads to it",
                            "add a warp to it, or leave it out of the sources");
    }
    if (reached->has_start)
        check_returns(&reach);
}
