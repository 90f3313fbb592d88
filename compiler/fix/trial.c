/* Edits a copy of a map's source, lowers it again, and compares the result with the original. */
#include "trial.h"

#include "distances.h"
#include "lowering.h"
#include "pins.h"

enum {
    STATES_PER_CELL = 4, /* That take about as long as lowering and checking one. */
    LEAST_BUDGET = 100000,
    BUDGET_FACTOR = 8 /* An edit that makes the proof this much harder is not worth proving. */
};

struct Trial {
    const Linker *linker;
    const MpMap *map;
    CheckOptions options;
    const MapReport *report;
    MapReport before;        /* Where its findings are, and whose. */
    Graph assumed, with_all; /* With the abilities that the checks assume, and with all. */
    uint64_t work;
};

uint64_t trial_cost(const MpMap *map, const MapReport *report)
{
    return map->cell_count + report->states / STATES_PER_CELL;
}

Trial *trial_new(const Linker *linker, const MpMap *map, const CheckOptions *options,
                 const MapReport *report)
{
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){.linker = linker, .map = map, .options = *options, .report = report};
    trial->options.budget = LEAST_BUDGET + BUDGET_FACTOR * report->states;
    map_report_init(&trial->before);
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = finding_at(report, i);
        Finding outline = {.code = finding->code,
                           .cell = finding->cell,
                           .cells = g_array_copy(finding->cells),
                           .actors = g_array_copy(finding->actors)};
        g_array_append_val(trial->before.findings, outline);
    }
    return trial;
}

void trial_free(Trial *trial)
{
    map_report_clear(&trial->before);
    graph_clear(&trial->assumed);
    graph_clear(&trial->with_all);
    g_free(trial);
}

uint64_t trial_work(const Trial *trial)
{
    return trial->work;
}

static bool edits_a_cell(const Fix *fix)
{
    return fix->kind == FIX_CONNECTOR || fix->kind == FIX_BLOCK;
}

/* A patrol has no axis. A patrol or a leash may be tied to the walker's home or to the map, so
 * where it would go from another home is not known. */
static bool can_apply(const Fix *fix, const MpMap *map, const WorldMap *source)
{
    if (edits_a_cell(fix))
        return true;
    const WorldObject *npc = world_object(source, map->walkers[fix->walker].object);
    return !npc->patrol && (fix->kind == FIX_AXIS || npc->leash.width == 0);
}

/* Makes the edit in `source`, which has cells and objects of its own. */
static void apply(const Fix *fix, const MpMap *map, WorldMap *source)
{
    if (edits_a_cell(fix)) {
        source->cells[fix->cell].layer = fix->kind == FIX_BLOCK ? LAYER_OBSTACLE : LAYER_CONNECTOR;
        return;
    }
    WorldObject *npc = world_object(source, map->walkers[fix->walker].object);
    npc->x = mp_cell_x(map, fix->cell);
    npc->y = mp_cell_y(map, fix->cell);
    npc->dirs = fix->kind == FIX_AXIS ? fix->dirs : npc->dirs;
}

/* Where an arc ends on its map. */
static uint32_t arc_cell(const Graph *graph, Arc arc)
{
    return arc.leaves ? mp_node_cell(graph_move(graph, arc).to) : graph_cell(graph, arc.to);
}

/* Whether a vertex has the same moves in both graphs, but for those onto `blocked`. */
static bool moves_alike(const Graph *before, uint32_t vertex, const Graph *after, uint32_t twin,
                        uint32_t blocked)
{
    Arcs now = graph_arcs_from(after, twin);
    for (Arcs was = graph_arcs_from(before, vertex); arcs_next(&was);) {
        uint32_t cell = arc_cell(before, was.arc);
        if (cell != blocked &&
            (!arcs_next(&now) || now.arc.dir != was.arc.dir || now.arc.leaves != was.arc.leaves ||
             arc_cell(after, now.arc) != cell))
            return false;
    }
    return !arcs_next(&now);
}

/* Whether every way through a cell that is now blocked has another way round. */
static bool has_way_round(const Graph *before, const Graph *after, uint32_t blocked)
{
    uint32_t gone = graph_first_vertex(before, blocked);
    if (gone == MP_NONE)
        return true;
    for (Arcs out = graph_arcs_from(before, gone); arcs_next(&out);) {
        if (out.arc.leaves)
            return false;
        g_autofree uint32_t *distances = distances_to(after, out.arc.to);
        for (Arcs in = graph_arcs_to(before, gone); arcs_next(&in);)
            if (distances[in.arc.from] == MP_NONE)
                return false;
    }
    return true;
}

static bool player_is_unharmed(const Graph *before, const Graph *after, const Fix *fix)
{
    uint32_t blocked = fix->kind == FIX_BLOCK ? fix->cell : MP_NONE;
    for (uint32_t i = 0; i < before->count; i++) {
        uint32_t vertex = before->order[i], cell = graph_cell(before, vertex);
        uint32_t twin = cell == fix->cell ? graph_first_vertex(after, cell) : vertex;
        if (cell != blocked && (twin == MP_NONE || !graph_reaches(after, twin) ||
                                !moves_alike(before, vertex, after, twin, blocked)))
            return false;
    }
    if (blocked == MP_NONE)
        return after->count == before->count;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        uint32_t beside = mp_cell_beside(after->map, blocked, dir);
        if (beside != MP_NONE && (after->map->cells[beside].flags & MP_CELL_TREASURE))
            return false;
    }
    return has_way_round(before, after, blocked);
}

static bool shares_a_walker(const Finding *a, const Finding *b)
{
    for (guint i = 0; i < a->actors->len; i++)
        for (guint j = 0; j < b->actors->len; j++)
            if (g_array_index(a->actors, FindingActor, i).walker ==
                g_array_index(b->actors, FindingActor, j).walker)
                return true;
    return a->actors->len == 0;
}

/* Whether `now` is all or part of `earlier`. The cells that a walker can stray to move with it. */
static bool is_part_of(const MpMap *map, const Finding *now, const Finding *earlier)
{
    if (now->code != earlier->code ||
        (now->code != FINDING_SOFT_LOCK && !shares_a_walker(now, earlier)))
        return false;
    for (guint i = 0; i < now->cells->len && now->code != FINDING_NPC_STUCK; i++) {
        uint32_t cell = g_array_index(now->cells, uint32_t, i);
        if (!finding_covers(earlier, map, mp_cell_x(map, cell), mp_cell_y(map, cell)))
            return false;
    }
    return true;
}

static bool only_old_findings(const Trial *trial, const MapReport *after, const Finding *cured)
{
    for (guint i = 0; i < after->findings->len; i++) {
        const Finding *now = finding_at(after, i);
        bool old = false;
        for (guint j = 0; j < trial->before.findings->len && !old; j++)
            old = is_part_of(trial->map, now, finding_at(&trial->before, j));
        if (!old || now->code == FINDING_UNDECIDED || is_part_of(trial->map, now, cured))
            return false;
    }
    return true;
}

/* `before` is the trial's graph for the player of `after`. Only an edit to a cell needs it. */
static bool is_unharmed(const Trial *trial, Graph *before, const Graph *after, const Fix *fix)
{
    if (!before->map)
        graph_build(before, trial->map, &after->player, &(GraphOptions){0});
    return player_is_unharmed(before, after, fix);
}

static bool keeps_routes_and_pins(Trial *trial, const MpMap *edited, const Fix *fix,
                                  const Finding *finding)
{
    g_auto(Graph) graph = {0};
    graph_build(&graph, edited, &trial->options.player, &(GraphOptions){0});
    if (edits_a_cell(fix) && !is_unharmed(trial, &trial->assumed, &graph, fix))
        return false;
    g_auto(Crowd) crowd = {0};
    crowd_init(&crowd, &graph);
    return pins_are_no_worse(&crowd,
                             &(PinComparison){trial->options.any_npc, trial->report->pins, finding,
                                              edits_a_cell(fix) ? MP_NONE : fix->walker});
}

static bool keeps_routes_with_all_abilities(Trial *trial, const MpMap *edited, const Fix *fix)
{
    g_auto(Graph) graph = {0};
    graph_build(&graph, edited, &(MpPlayer){MP_ALL_ABILITIES, 0}, &(GraphOptions){0});
    return is_unharmed(trial, &trial->with_all, &graph, fix);
}

/* The cheapest tests go first. */
static bool judge(Trial *trial, const MpMap *edited, const Fix *fix, const Finding *finding)
{
    g_auto(MapReport) after;
    map_report_init(&after);
    bool cures = keeps_routes_and_pins(trial, edited, fix, finding);
    if (cures)
        check_map(edited, &trial->options, trial->report->questions, &after);
    trial->work += trial_cost(edited, &after);
    return cures && only_old_findings(trial, &after, finding) &&
           (!edits_a_cell(fix) || keeps_routes_with_all_abilities(trial, edited, fix));
}

bool trial_cures(Trial *trial, const Fix *fix, const Finding *finding)
{
    const MpMap *map = trial->map;
    const WorldMap *original = world_map(trial->linker->world, map->index);
    if (!can_apply(fix, map, original))
        return false;
    WorldMap source = *original;
    g_autofree WorldCell *cells = source.cells =
        g_memdup2(original->cells, map->cell_count * sizeof *cells);
    g_autoptr(GArray) objects = source.objects = g_array_new(FALSE, FALSE, sizeof(WorldObject));
    g_array_append_vals(objects, original->objects->data, original->objects->len);
    apply(fix, map, &source);

    Lowering lowering;
    g_autofree MpCell *lowered = g_new(MpCell, map->cell_count);
    lowering_run(&lowering, trial->linker, map->index, &source, lowered);
    MpMap edited = lowering_view(&lowering);
    edited.entries = map->entries; /* No candidate touches one. */
    edited.entry_count = map->entry_count;
    bool cures = judge(trial, &edited, fix, finding);
    lowering_clear(&lowering);
    return cures;
}
