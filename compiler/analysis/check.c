/* The order of the checks.
 *
 * First each map is checked by itself, once for each set of abilities, and summed up in Regions.
 * Those are joined into the world, which shows the traps that span a warp, and the ways out that
 * are no escape. Last, each map that has such ways out is searched again without them. */
#include "check.h"

#include <string.h>

#include "abilities.h"
#include "distances.h"
#include "lints.h"
#include "locks.h"
#include "parallel.h"
#include "pins.h"
#include "questions.h"
#include "wording.h"

enum {
    BASE_BUDGET = 20000000,
    BUDGET_PER_NODE = 16,
    MOST_ABILITIES_COMBINED = 3
};

typedef struct MapCheck {
    const MpMap *map;
    const CheckOptions *options;
    MapReport *report;     /* NULL for a map that is only summed up. */
    MpAbilities asked_for; /* Of those that are tried both ways. */
    GArray *sets;          /* MpAbilities: see ability_sets. */
    GPtrArray *regions;    /* Regions, for each set. NULL where the world is not wanted. */
    uint8_t *sure_steps;   /* See LockProblem. NULL if the map has no walkers. */
    bool is_edit;          /* See check_map. */
    bool is_linked;        /* A move leads to it, or from it to a loaded map. */
    bool is_warped_to;
    bool has_way_out;
    uint64_t exhausted_budget; /* Of a search that gave up, or 0. */
} MapCheck;

/* A map as a player with one set of abilities finds it. */
typedef struct MapGraphs {
    Graph full;          /* With the slides that a walker stops. */
    Graph without_stops; /* Built only if there are any. */
    const Graph *empty;  /* Whichever has just the moves of the map without walkers. */
} MapGraphs;

static void map_graphs_init(MapGraphs *graphs, const MapCheck *check, MpAbilities abilities)
{
    MpPlayer player = check->options->player;
    player.abilities |= abilities;
    *graphs = (MapGraphs){.empty = &graphs->full};
    graph_build(&graphs->full, check->map, &player, &(GraphOptions){.stops = true});
    if (graphs->full.has_stops) {
        graph_build(&graphs->without_stops, check->map, &player,
                    &(GraphOptions){.like = &graphs->full});
        graphs->empty = &graphs->without_stops;
    }
}

static void map_graphs_clear(MapGraphs *graphs)
{
    graph_clear(&graphs->full);
    graph_clear(&graphs->without_stops);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MapGraphs, map_graphs_clear)

/* ---- Abilities ---- */

/* The subsets to try, the smallest first: none, each alone, each pair if there are few, and all. */
static GArray *ability_sets(MpAbilities abilities)
{
    GArray *sets = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(MpAbilities)), 1);
    for (uint32_t number = 1; number <= MP_MAX_ABILITIES; number++)
        if (abilities & ability_bit(number))
            g_array_append_vals(sets, &(MpAbilities){ability_bit(number)}, 1);
    guint count = sets->len - 1;
    for (guint i = count; count == MOST_ABILITIES_COMBINED && i > 0; i--)
        g_array_append_vals(sets, &(MpAbilities){abilities ^ g_array_index(sets, MpAbilities, i)},
                            1);
    if (count > 1)
        g_array_append_val(sets, abilities);
    return sets;
}

/* Has the findings from `first` on say which abilities they take. */
static void name_abilities(const MapCheck *check, guint first, MpAbilities abilities)
{
    if (!abilities || first == check->report->findings->len)
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (uint32_t number = 1; number <= MP_MAX_ABILITIES; number++)
        if (abilities & ability_bit(number))
            g_ptr_array_add(names, (void *)mp_ability_name(check->options->pack, number));
    g_autofree char *list = wording_list(names);
    for (guint i = first; i < check->report->findings->len; i++) {
        Finding *finding = finding_at(check->report, i);
        g_autofree char *message = finding->message;
        finding->message = g_strdup_printf("with %s, %s", list, message);
        finding->abilities = abilities;
    }
}

/* ---- One map ---- */

static uint64_t budget_for(const MapCheck *check, const Graph *graph)
{
    return check->options->budget ? check->options->budget
                                  : BASE_BUDGET + (uint64_t)BUDGET_PER_NODE * graph->count;
}

/* `exits` are those of the crowd's graph. */
static void search_for_locks(MapCheck *check, const Crowd *crowd, const uint32_t *exits,
                             const bool *trapped, uint32_t lost)
{
    LockProblem problem = {
        crowd, exits, trapped, lost, budget_for(check, crowd->graph), check->sure_steps};
    if (!check_soft_locks(&problem, check->report))
        check->exhausted_budget = problem.budget;
}

/* Whoever can reach a goal is not trapped. False if the player can stand on none. */
static bool untrap_by_goals(const Graph *graph, bool *trapped)
{
    bool found = false;
    for (bool *goal = trapped; (goal = memchr(goal, true, graph->limit - (goal - trapped)));
         goal++) {
        uint32_t vertex = (uint32_t)(goal - trapped);
        if (!(graph->map->cells[graph_cell(graph, vertex)].flags & MP_CELL_GOAL))
            continue;
        g_autofree uint32_t *distances = distances_to(graph, vertex);
        for (uint32_t other = 0; other < graph->limit; other++)
            trapped[other] = trapped[other] && distances[other] == MP_NONE;
        found = true;
    }
    return found;
}

static void check_ways_out(MapCheck *check, const MapGraphs *graphs, const Crowd *crowd)
{
    const Graph *empty = graphs->empty;
    g_autofree uint32_t *exits = distances_to_ways_out(empty, NULL);
    g_autofree bool *trapped = distances_lacking(empty, exits);
    for (uint32_t i = 0; i < empty->listed_count; i++)
        check->has_way_out |= empty->listed[i].arc.leaves;
    /* The search for soft-locks aims only at transitions, so a goal alone proves nothing of
     * walkers. */
    bool has_goal = untrap_by_goals(empty, trapped);
    if (has_goal && crowd->classes->len == 0)
        check->has_way_out = true;
    if (check->has_way_out || has_goal || check->map->connection_count > 0 || check->is_warped_to)
        check_traps(empty, trapped, TRAP_ON_THE_MAP, check->report);
    if (!check->has_way_out || crowd->classes->len == 0)
        return;
    check->report->searched = true;
    g_autofree bool *without_goals = has_goal ? distances_lacking(empty, exits) : NULL;
    /* Where only a walker can have stopped the player, it is to blame for all that follows. So what
     * is trapped comes from the empty map even then. */
    g_autofree uint32_t *with_stops =
        crowd->graph == empty ? NULL : distances_to_ways_out(crowd->graph, NULL);
    search_for_locks(check, crowd, with_stops ? with_stops : exits,
                     has_goal ? without_goals : trapped, MP_NONE);
}

static void check_layout(const MapCheck *check, const MapGraphs *graphs, const Crowd *crowd)
{
    g_auto(Crowd) without_stops = {0};
    if (graphs->empty != crowd->graph) {
        crowd_init(&without_stops, graphs->empty);
        crowd = &without_stops;
    }
    if (!check->is_edit)
        check_pins(crowd, check->options->any_npc, check->report);
    check_walkers(crowd, check->report);
    check_tiles(check->map, check->report);
}

static void check_with(MapCheck *check, MpAbilities abilities)
{
    g_auto(MapGraphs) graphs;
    map_graphs_init(&graphs, check, abilities);
    g_auto(Crowd) crowd = {0};
    crowd_init(&crowd, &graphs.full);
    if (check->report) {
        guint first = check->report->findings->len;
        check_ways_out(check, &graphs, &crowd);
        name_abilities(check, first, abilities);
    }
    if (check->report && !abilities)
        check_layout(check, &graphs, &crowd);
    if (!check->regions)
        return;
    /* Last, since they are kept: a huge map has room for them only once the rest is freed. */
    graph_trim_order(&graphs.full);
    Regions *regions = regions_new(&crowd);
    g_ptr_array_add(check->regions, regions);
    if (check->is_linked && !regions_add_escapes(regions, &crowd, budget_for(check, &graphs.full)))
        check->exhausted_budget = budget_for(check, &graphs.full);
}

static void check_alone(MapCheck *check)
{
    check->asked_for =
        map_abilities(check->map) & ~check->options->player.abilities & ~check->options->without;
    check->sets = ability_sets(check->asked_for);
    g_autoptr(GArray) transitions = cells_with(check->map, MP_CELL_TRANSITION, 0);
    check->has_way_out = transitions->len > 0;
    check->sure_steps = check->map->walker_count ? g_new0(uint8_t, check->map->cell_count) : NULL;
    for (guint i = 0; i < check->sets->len; i++)
        check_with(check, g_array_index(check->sets, MpAbilities, i));
}

static void answer(MapCheck *check, const Graph *empty, const LockQuestion *question)
{
    g_autofree uint32_t *wanted = distances_to_ways_out(empty, question->wanted);
    g_auto(Graph) graph = {0};
    graph_build(&graph, check->map, &empty->player,
                &(GraphOptions){question->entries, question->open, .stops = true, .like = empty});
    g_auto(Crowd) crowd = {0};
    crowd_init(&crowd, &graph);
    g_autofree uint32_t *exits = distances_to_ways_out(&graph, NULL);
    g_autofree bool *trapped = distances_lacking(empty, wanted);
    guint first = check->report->findings->len;
    search_for_locks(check, &crowd, exits, trapped, mp_node_cell(question->lost));
    name_abilities(check, first, question->abilities);
}

static void give_verdict(const MapCheck *check)
{
    const MpMap *map = check->map;
    MapReport *report = check->report;
    report->checked = true;
    report->abilities_tried = check->asked_for;
    for (uint32_t i = 0; i < map->walker_count; i++)
        if (map->objects[map->walkers[i].object].flags & MP_OBJECT_REMOVABLE)
            report->removable_walkers++;

    bool locked = map_report_has(report, FINDING_SOFT_LOCK);
    report->searched |= locked;
    report->gave_up = check->exhausted_budget > 0;
    report->verdict = locked                    ? VERDICT_SOFT_LOCK
                      : check->exhausted_budget ? VERDICT_UNDECIDED
                      : check->has_way_out      ? VERDICT_SAFE
                                                : VERDICT_UNCHECKED;
    if (check->exhausted_budget)
        finding_add(report, FINDING_UNDECIDED, map, MP_NONE,
                    "the search for soft-locks gave up within its budget of %" G_GUINT64_FORMAT
                    " states, so %s",
                    check->exhausted_budget,
                    locked ? "there may be more" : "this map is not known to be safe")
            ->help =
            g_strdup("raise 'budget' in mapc.yaml, or keep walkers that share narrow ways apart");
    if (!check->has_way_out && !map_report_has(report, FINDING_TRAP))
        finding_add(report, FINDING_NO_WAY_OUT, map, MP_NONE,
                    "this map has no transition or connection, so there is no way out to keep open")
            ->help = g_strdup(
            "add a 'warp' or 'exit' object, or let 'mapc init' find your own door objects");
}

static void finish(MapCheck *check, const GPtrArray *questions)
{
    g_auto(Graph) empty = {0};
    for (guint i = 0; questions && i < questions->len; i++) {
        const LockQuestion *question = questions->pdata[i];
        MpPlayer player = check->options->player;
        player.abilities |= question->abilities & check->asked_for;
        if (!empty.map || empty.player.abilities != player.abilities) {
            graph_clear(&empty);
            graph_build(&empty, check->map, &player, &(GraphOptions){0});
        }
        answer(check, &empty, question);
    }
    give_verdict(check);
}

void check_map(const MpMap *map, const CheckOptions *options, const GPtrArray *questions,
               MapReport *report)
{
    MapCheck check = {.map = map, .options = options, .report = report, .is_edit = true};
    check_alone(&check);
    finish(&check, questions);
    g_array_unref(check.sets);
    g_free(check.sure_steps);
}

/* ---- The whole game ---- */

static void check_alone_task(void *checks, size_t index, Diags *diags G_GNUC_UNUSED)
{
    MapCheck *check = (MapCheck *)checks + index;
    check_alone(check);
    if (check->options->progress)
        check->options->progress->done++;
}

static void finish_task(void *checks, size_t index, Diags *diags G_GNUC_UNUSED)
{
    MapCheck *check = (MapCheck *)checks + index;
    if (!check->report)
        return;
    finish(check, check->report->questions);
    check_warps(check->options->pack, check->map, check->report);
}

/* Whatever set the game is tried with, the part that a map asks for is one of that map's own. */
static Regions *regions_with(const MapCheck *check, MpAbilities abilities)
{
    guint i = 0;
    while (g_array_index(check->sets, MpAbilities, i) != (abilities & check->asked_for))
        i++;
    return check->regions->pdata[i];
}

static void check_traps_across(const MapCheck *check, const Regions *regions, const bool *doomed,
                               MpAbilities abilities)
{
    g_auto(MapGraphs) graphs;
    map_graphs_init(&graphs, check, abilities);
    g_autofree uint32_t *exits = distances_to_ways_out(graphs.empty, NULL);
    g_autofree bool *trapped = g_new0(bool, graphs.empty->limit);
    for (uint32_t vertex = 0; vertex < graphs.empty->limit; vertex++)
        trapped[vertex] = graph_reaches(graphs.empty, vertex) &&
                          doomed[regions_of(regions, vertex)] && exits[vertex] != MP_NONE;
    guint first = check->report->findings->len;
    check_traps(graphs.empty, trapped, TRAP_ACROSS_MAPS, check->report);
    name_abilities(check, first, abilities);
}

static void check_world(const MapCheck *checks, const WorldGraph *world, MpAbilities abilities)
{
    uint32_t count = world->pack->map_count;
    g_autofree bool *doomed = find_doomed_places(world);
    g_autofree MpAbilities *asked_for = g_new(MpAbilities, count);
    g_autofree GPtrArray **lists = g_new0(GPtrArray *, count);
    for (uint32_t i = 0; i < count; i++) {
        asked_for[i] = checks[i].asked_for;
        if (!checks[i].report)
            continue;
        lists[i] = checks[i].report->questions;
        const bool *own = &doomed[world->first_place[i]];
        if (memchr(own, true, world->regions[i]->count))
            check_traps_across(&checks[i], world->regions[i], own, abilities);
    }
    lock_questions_add(world, abilities, asked_for, lists);
}

static void note_links(MapCheck *checks, const MpMap *map)
{
    for (const MpEdge *edge = map->edges; edge < map->edges + map->edge_count; edge++) {
        checks[map->index].is_linked |= edge->to_map != MP_NONE || edge->kind == MP_EDGE_RETURN;
        if (edge->to_map == MP_NONE)
            continue;
        checks[edge->to_map].is_linked = true;
        if (edge->kind == MP_EDGE_WARP && !(edge->flags & MP_EDGE_BAD))
            checks[edge->to_map].is_warped_to = true;
    }
}

void check_game(const CheckOptions *options, const bool *selected, int jobs, Report *report)
{
    uint32_t count = options->pack->map_count;
    g_autofree MpMap *maps = g_new(MpMap, count);
    g_autofree MapCheck *checks = g_new(MapCheck, count);
    for (uint32_t i = 0; i < count; i++) {
        maps[i] = mp_map(options->pack, i);
        checks[i] =
            (MapCheck){&maps[i], options, selected[i] ? &report->maps[i] : NULL,
                       .regions = g_ptr_array_new_with_free_func((GDestroyNotify)regions_free)};
        report->maps[i].questions = lock_questions_new();
    }
    for (uint32_t i = 0; i < count; i++)
        note_links(checks, &maps[i]);
    if (options->progress)
        options->progress->total = count;
    parallel_for(count, jobs, check_alone_task, checks, NULL);

    MpAbilities asked_for = 0;
    for (uint32_t i = 0; i < count; i++)
        asked_for |= checks[i].asked_for;
    g_autoptr(GArray) sets = ability_sets(asked_for);
    g_autofree Regions **regions = g_new(Regions *, count);
    for (guint set = 0; set < sets->len; set++) {
        MpAbilities abilities = g_array_index(sets, MpAbilities, set);
        for (uint32_t i = 0; i < count; i++)
            regions[i] = regions_with(&checks[i], abilities);
        g_auto(WorldGraph) world;
        world_graph_init(&world, options->pack, maps, regions);
        check_world(checks, &world, abilities);
        if (abilities != asked_for)
            continue;
        parallel_for(count, jobs, finish_task, checks, NULL);
        g_auto(Reach) reach;
        reach_init(&reach, &world);
        check_reach(&reach, report);
        check_slips(&reach, report);
    }
    suggest_map_names(options->pack, report);
    for (uint32_t i = 0; i < count; i++) {
        g_array_unref(checks[i].sets);
        g_free(checks[i].sure_steps);
        g_ptr_array_unref(checks[i].regions);
    }
}
