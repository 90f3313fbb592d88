/* Probes each cell from each side. In a corridor a probe must look to its far end, so that is
 * bisected instead: the pin cells in it run from some point to that end. */
#include "pin_cells.h"

typedef struct PinSearch {
    PinProbe *probe;
    const Graph *graph;
    const MpWalker *walker;
    bool *marks;
    GArray *scenes;
    GHashTable *settled; /* The inner cells of the corridors that have been bisected. */
} PinSearch;

static void record(PinSearch *search, PinScene scene)
{
    if (!search->marks[scene.cell])
        g_array_append_val(search->scenes, scene);
    search->marks[scene.cell] = true;
}

/* Makes `scene` the first in which its walker is on its cell with a `patrol_step` of `least` or
 * more. False if there is none. A walker with no patrol has only step 0. */
static bool seek_step(const MpMap *map, PinScene *scene, uint32_t least)
{
    const char *patrol = scene->walker ? mp_patrol(map, scene->walker) : NULL;
    if (!patrol)
        return least == 0;
    const MpTerritory *territory = &map->territories[scene->walker->territory];
    uint32_t cell = scene->walker->home;
    for (uint32_t step = 0; patrol[step]; step++) {
        MpDir dir = mp_dir_from_letter(patrol[step]);
        if (dir == MP_NO_DIR)
            continue;
        scene->patrol_step = step;
        if (step >= least && cell == scene->cell)
            return true;
        if (!(mp_territory_mask(map, territory, cell) >> dir & 1))
            break;
        cell = mp_cell_ahead(map, cell, dir);
    }
    return false;
}

static void try_cell(PinSearch *search, uint32_t cell)
{
    const Graph *graph = search->graph;
    for (uint32_t to = graph_first_vertex(graph, cell); to != MP_NONE;
         to = graph_next_vertex(graph, to)) {
        for (Arcs in = graph_arcs_to(graph, to); arcs_next(&in);) {
            PinScene scene = {search->walker, in.arc.from, cell, 0};
            if (search->marks[cell] || !in.arc.plain)
                continue;
            for (uint32_t step = 0; seek_step(graph->map, &scene, step);
                 step = scene.patrol_step + 1)
                if (pin_probe_is_pinned(search->probe, &scene))
                    record(search, scene);
        }
    }
}

/* A neighbour of a vertex in a corridor that is not `behind`. */
static uint32_t corridor_next(const Graph *graph, uint32_t behind, uint32_t vertex)
{
    Arc arcs[2];
    graph_count_arcs(graph, vertex, arcs);
    return arcs[arcs[0].to == behind].to;
}

/* The vertices of the corridor from `vertex` on, going away from its neighbour `behind`. */
static GArray *follow_corridor(const PinSearch *search, uint32_t behind, uint32_t vertex)
{
    const Graph *graph = search->graph;
    GArray *corridor = g_array_new(FALSE, FALSE, sizeof vertex);
    uint32_t first = vertex;
    do {
        g_array_append_val(corridor, vertex);
        uint32_t ahead = corridor_next(graph, behind, vertex);
        behind = vertex;
        vertex = ahead;
    } while (vertex != first &&
             pin_probe_is_corridor(search->probe, search->walker, graph_cell(graph, vertex)));
    return corridor;
}

/* The player at place `index` - 1 of a corridor, counted from either end, and the walker ahead. */
static PinScene scene_in(const PinSearch *search, const GArray *corridor, guint index,
                         bool backwards)
{
    const uint32_t *walker =
        &g_array_index(corridor, uint32_t, backwards ? corridor->len - 1 - index : index);
    return (PinScene){search->walker, walker[backwards ? 1 : -1],
                      graph_cell(search->graph, *walker), 0};
}

static void bisect(PinSearch *search, const GArray *corridor, bool backwards)
{
    guint low = 1, high = corridor->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        PinScene scene = scene_in(search, corridor, middle, backwards);
        if (pin_probe_is_pinned(search->probe, &scene))
            high = middle;
        else
            low = middle + 1;
    }
    for (; low < corridor->len; low++)
        record(search, scene_in(search, corridor, low, backwards));
}

/* Settles all but the two ends of the corridor through `cell`, unless `cell` is one of them. */
static void try_corridor(PinSearch *search, uint32_t cell)
{
    const Graph *graph = search->graph;
    uint32_t vertex = graph_first_vertex(graph, cell);
    uint32_t behind = corridor_next(graph, MP_NONE, vertex);
    g_autoptr(GArray) half = follow_corridor(search, behind, vertex);
    const uint32_t *end = &g_array_index(half, uint32_t, half->len - 1);
    uint32_t beyond = corridor_next(graph, half->len > 1 ? end[-1] : behind, *end);
    g_autoptr(GArray) corridor = follow_corridor(search, beyond, *end);
    if (half->len == 1 || half->len == corridor->len)
        return;
    bisect(search, corridor, false);
    bisect(search, corridor, true);
    for (guint i = 1; i + 1 < corridor->len; i++)
        g_hash_table_add(search->settled,
                         GUINT_TO_POINTER(graph_cell(graph, g_array_index(corridor, uint32_t, i))));
}

static GArray *find_scenes(PinProbe *probe, const Graph *graph, const MpWalker *walker,
                           const GArray *cells, bool *marks, guint enough)
{
    g_autoptr(GHashTable) settled = g_hash_table_new(NULL, NULL);
    PinSearch search = {.probe = probe, .graph = graph, .walker = walker, .settled = settled};
    search.marks = marks;
    search.scenes = g_array_new(FALSE, FALSE, sizeof(PinScene));
    for (guint i = 0; i < cells->len && search.scenes->len < enough; i++) {
        uint32_t cell = g_array_index(cells, uint32_t, i);
        bool narrow = pin_probe_is_corridor(probe, walker, cell);
        if (narrow && !g_hash_table_contains(settled, GUINT_TO_POINTER(cell)))
            try_corridor(&search, cell);
        if (!narrow || !g_hash_table_contains(settled, GUINT_TO_POINTER(cell)))
            try_cell(&search, cell);
    }
    return search.scenes;
}

GArray *pin_cells_find(PinProbe *probe, const Graph *graph, const MpWalker *walker,
                       const GArray *cells, bool *marks)
{
    return find_scenes(probe, graph, walker, cells, marks, G_MAXUINT);
}

bool pin_cells_exist(PinProbe *probe, const Graph *graph, const MpWalker *walker,
                     const GArray *cells, bool *marks)
{
    g_autoptr(GArray) scenes = find_scenes(probe, graph, walker, cells, marks, 1);
    return scenes->len > 0;
}

/* Pressing on along a corridor never frees a walker, so its ends show the worst of it. */
static bool is_inside_a_corridor(const PinProbe *probe, const Graph *graph, const MpWalker *walker,
                                 uint32_t cell)
{
    if (!pin_probe_is_corridor(probe, walker, cell))
        return false;
    Arc arcs[2];
    graph_count_arcs(graph, graph_first_vertex(graph, cell), arcs);
    return pin_probe_is_corridor(probe, walker, graph_cell(graph, arcs[0].to)) &&
           pin_probe_is_corridor(probe, walker, graph_cell(graph, arcs[1].to));
}

/* Moves `scene` to the first step of its walker at which a target is cut off. MP_NONE if none is.
 */
static uint32_t cut_off_target(PinProbe *probe, const MpMap *map, PinScene *scene)
{
    uint32_t target = MP_NONE;
    for (uint32_t step = 0; target == MP_NONE && seek_step(map, scene, step);
         step = scene->patrol_step + 1)
        target = pin_probe_cut_off_target(probe, scene);
    return target;
}

uint32_t pin_cells_find_cut(PinProbe *probe, const Graph *graph, const GArray *cells,
                            PinScene *scene)
{
    for (guint i = 0; i < cells->len; i++) {
        uint32_t cell = g_array_index(cells, uint32_t, i);
        if (is_inside_a_corridor(probe, graph, scene->walker, cell))
            continue;
        for (uint32_t to = graph_first_vertex(graph, cell); to != MP_NONE;
             to = graph_next_vertex(graph, to)) {
            for (Arcs in = graph_arcs_to(graph, to); arcs_next(&in);) {
                PinScene other = {scene->walker, in.arc.from, cell, 0};
                uint32_t target =
                    in.arc.plain ? cut_off_target(probe, graph->map, &other) : MP_NONE;
                if (target != MP_NONE) {
                    *scene = other;
                    return target;
                }
            }
        }
    }
    return MP_NONE;
}
