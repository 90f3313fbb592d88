/* Reports what no route reaches, and the warps after which there is no way back to the start. */
#include "lints.h"
#include "wording.h"
#include "world_graph.h"

typedef struct ReachCheck {
    const WorldGraph *world;
    Report *report;
    const bool *reached; /* By world vertex. */
    const char *origin;  /* "the start" or "any entry". */
} ReachCheck;

typedef enum CellVisit {
    VISIT_NONE,
    VISIT_LEAVING, /* The player gets onto the cell only by leaving the map there. */
    VISIT_STANDING
} CellVisit;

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

/* A CellVisit for each cell. */
static uint8_t *visited_cells(const ReachCheck *reach, const MpMap *map)
{
    const Graph *graph = &reach->world->graphs[map->index];
    const bool *reached = reach->reached + reach->world->first_vertex[map->index];
    uint8_t *visited = g_new0(uint8_t, map->cell_count);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        if (!reached[vertex])
            continue;
        visited[graph_cell(graph, vertex)] = VISIT_STANDING;
        const Arc *end = graph_arcs(graph, vertex + 1);
        for (const Arc *arc = graph_arcs(graph, vertex); arc < end; arc++) {
            if (!arc->leaves)
                continue;
            uint8_t *visit = &visited[mp_node_cell(graph_move(graph, vertex, arc).to)];
            *visit = MAX(*visit, VISIT_LEAVING);
        }
    }
    return visited;
}

static bool is_missed(const MpMap *map, const uint8_t *visited, uint32_t cell)
{
    if (target_of(&map->cells[cell]) != TARGET_TREASURE)
        return !visited[cell];
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        uint32_t beside = mp_cell_beside(map, cell, dir);
        if (beside != MP_NONE && visited[beside] == VISIT_STANDING)
            return false;
    }
    return true;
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
    g_autofree uint8_t *visited = visited_cells(reach, map);
    g_autoptr(GArray) missed = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t cell = 0; cell < map->cell_count; cell++)
        if (target_of(&map->cells[cell]) != TARGET_NONE && is_missed(map, visited, cell))
            g_array_append_val(missed, cell);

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

static void check_returns(const ReachCheck *reach)
{
    const WorldGraph *world = reach->world;
    g_autoptr(GArray) homes = g_array_copy(world->starts);
    g_array_append_vals(homes, world->unknown->data, world->unknown->len);
    g_autofree bool *can_return = world_graph_flood(world, homes, true, NULL);
    /* Only the first such warp on a way is a cause. */
    g_autofree bool *before = world_graph_flood(world, world->starts, false, can_return);

    const Crossing *latest = NULL;
    for (guint i = 0; i < world->crossings->len; i++) {
        const Crossing *warp = &g_array_index(world->crossings, Crossing, i);
        const MpMap *map = &world->maps[warp->map];
        MapReport *report = &reach->report->maps[warp->map];
        if (!report->checked || warp->cell == MP_NONE || warp->object == MP_NONE ||
            !before[warp->from] || can_return[warp->to])
            continue;
        uint32_t to_map = map->objects[warp->object].to_map;
        if (to_map == MP_NONE)
            continue;
        if (latest && latest->map == warp->map && map->objects[latest->object].to_map == to_map) {
            Finding *finding = finding_at(report, report->findings->len - 1);
            g_autoptr(GArray) cells = g_array_copy(finding->cells);
            finding_set_cells(finding, g_array_append_val(cells, warp->cell));
            continue;
        }
        Finding *finding = finding_add(report, FINDING_NO_RETURN, map, warp->cell,
                                       "after this warp to %s, the start cannot be reached again",
                                       world->maps[to_map].name);
        finding->object = warp->object;
        finding->help =
            g_strdup("add a way back, or accept this if the trip is meant to be one-way");
        latest = warp;
    }
}

static GArray *every_entry(const WorldGraph *world)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t map = 0; map < world->pack->map_count; map++) {
        for (uint32_t i = 0; i < world->graphs[map].entry_count; i++) {
            uint32_t vertex = world->first_vertex[map] + i;
            g_array_append_val(entries, vertex);
        }
    }
    return entries;
}

/* By map: whether another has a way to it. */
static bool *maps_led_to(const WorldGraph *world)
{
    bool *led_to = g_new0(bool, world->pack->map_count);
    for (guint i = 0; i < world->crossings->len; i++) {
        const Crossing *crossing = &g_array_index(world->crossings, Crossing, i);
        uint32_t map = world_graph_map_of(world, crossing->to);
        led_to[map] |= map != crossing->map;
    }
    return led_to;
}

void check_reach(const MpPack *pack, int jobs, Report *report)
{
    g_auto(WorldGraph) world;
    world_graph_init(&world, pack, jobs);
    bool has_start = world.starts->len > 0;
    g_autoptr(GArray) seeds = has_start ? g_array_ref(world.starts) : every_entry(&world);
    if (seeds->len == 0)
        return; /* Each map has had its note. */
    g_autofree bool *reached = world_graph_flood(&world, seeds, false, NULL);
    ReachCheck reach = {&world, report, reached, has_start ? "the start" : "any entry"};

    g_autofree bool *led_to = maps_led_to(&world);
    for (uint32_t i = 0; i < pack->map_count; i++) {
        if (!report->maps[i].checked)
            continue;
        if (reached[world.first_vertex[i + 1] - 1])
            check_targets(&reach, &world.maps[i]);
        else if (led_to[i])
            add_unreachable(&reach, &world.maps[i], MP_NONE,
                            "map: the ways in are out of reach too",
                            "mend the unreachable transitions and maps that lead here");
        else
            add_unreachable(&reach, &world.maps[i], MP_NONE, "map: no other leads to it",
                            "add a warp to it, or leave it out of the sources");
    }
    if (has_start)
        check_returns(&reach);
}
