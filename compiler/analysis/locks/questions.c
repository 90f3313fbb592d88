/* Finds the few different questions that a game's many transitions put to each map. */
#include "questions.h"

#include <string.h>

#include "distances.h"
#include "locks.h"

/* ---- Ways out that a walker's home lies across ---- */

/* Tries the entries that might reach the way out at `place`, but have no clear walk to it. */
static bool add_escapes_to(Regions *regions, const Crowd *crowd, uint32_t place, const bool *might,
                           bool *settled, uint64_t budget)
{
    g_auto(Graph) graph = {0};
    g_auto(Crowd) narrowed = {0};
    g_autoptr(GArray) only = NULL;
    g_autofree uint32_t *exits = NULL;
    unsigned passage = crowd->graph->has_stops ? PASSAGE_HELPED : PASSAGE_CROWD;
    bool complete = true;
    for (uint32_t entry = 0; entry < regions->entry_count; entry++) {
        uint32_t region = regions->by_entry[entry];
        if (!might[region] || settled[region])
            continue;
        if (!only) {
            only = g_array_new(FALSE, FALSE, sizeof(MpNode));
            g_array_append_vals(only, &(MpNode){regions_way_out(regions, place)}, 1);
            graph_build(&graph, crowd->map, &crowd->graph->player,
                        &(GraphOptions){.ways_out = only, .stops = true, .like = crowd->graph});
            crowd_init(&narrowed, &graph);
            exits = distances_to_ways_out(&graph, NULL);
        }
        JointResult result = locks_can_leave(&narrowed, exits, graph.order[entry], budget);
        settled[region] = true;
        complete &= result != JOINT_GAVE_UP;
        if (result == JOINT_EXHAUSTED)
            regions->has_blocked_way_out = true;
        else
            g_array_append_vals(regions->arcs, &(LabelledArc){region, place, passage}, 1);
    }
    return complete;
}

bool regions_add_escapes(Regions *regions, const Crowd *crowd, uint64_t budget)
{
    if (crowd->classes->len == 0)
        return true;
    uint32_t count = regions->place_count;
    g_auto(Digraph) any = digraph_new(count, regions->arcs, PASSAGE_EMPTY | PASSAGE_STOPPED, true);
    g_auto(Digraph) clear = digraph_new(count, regions->arcs, PASSAGE_CROWD, true);
    bool complete = true;
    for (uint32_t place = regions->count; place < count; place++) {
        g_autofree bool *might = digraph_flood(&any, &place, 1);
        g_autofree bool *settled = digraph_flood(&clear, &place, 1);
        complete &= add_escapes_to(regions, crowd, place, might, settled, budget);
    }
    return complete;
}

/* ---- Questions ---- */

typedef enum Flood {
    FLOOD_CROWD,
    FLOOD_EMPTY,
    FLOOD_CROWD_BACK,
    FLOOD_EMPTY_BACK,
    FLOOD_COUNT
} Flood;

typedef struct QuestionFinder {
    const WorldGraph *world;
    Digraph graphs[FLOOD_COUNT];
    uint32_t *components; /* By place. The places of one lead to each other, walkers or none. */
    bool *leads_outside;  /* By place. */
    /* By place: for a way out, the place that stands for it. A transition stands for itself, and a
     * step over the map's edge for where it arrives, since the next cell's step is as good. */
    uint32_t *stakes;
    GArray *targets; /* uint32_t: a way out of each component. */
    /* A place of the largest component. Most maps have a stake there, so its floods are kept. */
    uint32_t central;
    bool *from_central[FLOOD_COUNT];
} QuestionFinder;

/* What one place of a map has to do with a question. */
enum Bearing {
    BEARING_REACHES = 1 << 0, /* It leads to the target among the walkers. */
    BEARING_WANTED = 1 << 1,  /* It would with none. */
    BEARING_OPEN = 1 << 2     /* It is a way out that counts. */
};

/* By place. The caller frees it. */
static bool *flood_from(const QuestionFinder *finder, Flood flood, uint32_t place)
{
    return finder->components[place] == finder->components[finder->central]
               ? g_memdup2(finder->from_central[flood], finder->world->count)
               : digraph_flood(&finder->graphs[flood], &place, 1);
}

static void find_targets(QuestionFinder *finder, uint32_t component_count)
{
    const WorldGraph *world = finder->world;
    const Digraph *crowd = &finder->graphs[FLOOD_CROWD];
    g_autofree bool *listed = g_new0(bool, component_count);
    for (uint32_t map = 0; map < world->pack->map_count; map++) {
        const Regions *regions = world->regions[map];
        for (uint32_t local = regions->count; local < regions->place_count; local++) {
            uint32_t place = world->first_place[map] + local, arc = crowd->first[place];
            uint32_t cell = mp_node_cell(regions_way_out(regions, local));
            bool is_edge = !(world->maps[map].cells[cell].flags & MP_CELL_TRANSITION) &&
                           crowd->first[place + 1] == arc + 1;
            finder->stakes[place] = is_edge ? crowd->targets[arc] : place;
            /* Losing a step over the edge matters only where it is a part of a round trip. */
            uint32_t component = finder->components[place];
            if (listed[component] || component != finder->components[finder->stakes[place]])
                continue;
            g_array_append_val(finder->targets, place);
            listed[component] = true;
        }
    }
}

/* One stake of each component that a map's ways out are in. None if no question can arise. */
static GArray *differing_stakes(const QuestionFinder *finder, uint32_t map)
{
    const Regions *regions = finder->world->regions[map];
    GArray *stakes = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    bool all_lead_outside = true;
    for (uint32_t local = regions->count; local < regions->place_count; local++) {
        uint32_t stake = finder->stakes[finder->world->first_place[map] + local];
        all_lead_outside &= finder->leads_outside[stake];
        if (g_hash_table_add(seen, GUINT_TO_POINTER(finder->components[stake])))
            g_array_append_val(stakes, stake);
    }
    return g_array_set_size(stakes, all_lead_outside || stakes->len == 1 ? 0 : stakes->len);
}

/* One target for each different way in which `stakes` lead to them. */
static GArray *differing_targets(const QuestionFinder *finder, const GArray *stakes)
{
    const uint32_t *targets = (const uint32_t *)finder->targets->data;
    g_autofree uint8_t *bearings = g_new(uint8_t, (size_t)finder->targets->len * stakes->len);
    g_autofree bool *takeable = g_new0(bool, finder->targets->len);
    for (guint i = 0; i < stakes->len; i++) {
        uint32_t stake = g_array_index(stakes, uint32_t, i);
        g_autofree bool *reaches = flood_from(finder, FLOOD_CROWD, stake);
        g_autofree bool *wanted = flood_from(finder, FLOOD_EMPTY, stake);
        for (size_t j = 0; j < finder->targets->len; j++) {
            bearings[j * stakes->len + i] = (reaches[targets[j]] ? BEARING_REACHES : 0) |
                                            (wanted[targets[j]] ? BEARING_WANTED : 0);
            takeable[j] |= reaches[targets[j]];
        }
    }
    GArray *differing = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GHashTable) seen = joint_set_new();
    for (size_t j = 0; j < finder->targets->len; j++)
        if (takeable[j] &&
            g_hash_table_add(seen, g_bytes_new_static(&bearings[j * stakes->len], stakes->len)))
            g_array_append_val(differing, targets[j]);
    return differing;
}

/* A Bearing for each of a map's places. NULL if every way out counts, as in the plain search. */
static uint8_t *bearings_on(const QuestionFinder *finder, uint32_t map, uint32_t target)
{
    const Regions *regions = finder->world->regions[map];
    g_autofree bool *reaches = flood_from(finder, FLOOD_CROWD_BACK, target);
    g_autofree bool *wanted = flood_from(finder, FLOOD_EMPTY_BACK, target);
    g_autofree uint8_t *bearings = g_new(uint8_t, regions->place_count);
    bool all_open = true;
    for (uint32_t local = 0; local < regions->place_count; local++) {
        uint32_t place = finder->world->first_place[map] + local;
        bool is_way_out = local >= regions->count;
        bool open = is_way_out && (reaches[place] || finder->leads_outside[place]);
        bearings[local] = (reaches[place] ? BEARING_REACHES : 0) |
                          (wanted[place] ? BEARING_WANTED : 0) | (open ? BEARING_OPEN : 0);
        all_open &= open || !is_way_out;
    }
    return all_open ? NULL : g_steal_pointer(&bearings);
}

/* Whether every lock for `easy` is one for `hard`, which then asks the only question needed. */
static bool implies(const Regions *regions, const uint8_t *hard, const uint8_t *easy)
{
    for (uint32_t local = 0; local < regions->place_count; local++)
        if (local < regions->count ? easy[local] & ~hard[local]
                                   : hard[local] & ~easy[local] & BEARING_OPEN)
            return false;
    return true;
}

/* Adds `bearings` to `kept`, which takes it over, and drops whichever are then implied. */
static void keep_hardest(const Regions *regions, GPtrArray *kept, uint8_t *bearings)
{
    for (guint i = kept->len; i-- > 0;) {
        if (implies(regions, kept->pdata[i], bearings)) {
            g_free(bearings);
            return;
        }
        if (implies(regions, bearings, kept->pdata[i]))
            g_ptr_array_remove_index(kept, i);
    }
    g_ptr_array_add(kept, bearings);
}

static GArray *ways_out_with(const Regions *regions, const uint8_t *bearings, unsigned bearing)
{
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(MpNode));
    for (uint32_t local = regions->count; local < regions->place_count; local++)
        if (bearings[local] & bearing)
            g_array_append_vals(nodes, &(MpNode){regions_way_out(regions, local)}, 1);
    g_array_sort(nodes, compare_nodes);
    return nodes;
}

static LockQuestion *question_new(const Regions *regions, const uint8_t *bearings,
                                  MpAbilities abilities)
{
    g_autoptr(GArray) reaching = ways_out_with(regions, bearings, BEARING_REACHES);
    LockQuestion *question = g_new(LockQuestion, 1);
    *question = (LockQuestion){abilities, g_array_new(FALSE, FALSE, sizeof(MpNode)),
                               ways_out_with(regions, bearings, BEARING_OPEN),
                               ways_out_with(regions, bearings, BEARING_WANTED),
                               g_array_index(reaching, MpNode, 0)};
    for (uint32_t entry = 0; entry < regions->entry_count; entry++)
        if (bearings[regions->by_entry[entry]] & BEARING_REACHES)
            g_array_append_val(question->entries, regions->entries[entry]);
    return question;
}

static void question_free(void *item)
{
    LockQuestion *question = item;
    g_array_unref(question->entries);
    g_array_unref(question->open);
    g_array_unref(question->wanted);
    g_free(question);
}

GPtrArray *lock_questions_new(void)
{
    return g_ptr_array_new_with_free_func(question_free);
}

static bool same_nodes(const GArray *a, const GArray *b)
{
    return a->len == b->len &&
           (a->len == 0 || memcmp(a->data, b->data, a->len * sizeof(MpNode)) == 0);
}

static bool is_listed(const GPtrArray *list, const LockQuestion *question, MpAbilities asked_for)
{
    for (guint i = 0; i < list->len; i++) {
        const LockQuestion *old = list->pdata[i];
        if (!((old->abilities ^ question->abilities) & asked_for) &&
            same_nodes(old->entries, question->entries) && same_nodes(old->open, question->open) &&
            same_nodes(old->wanted, question->wanted))
            return true;
    }
    return false;
}

static void add_questions(const QuestionFinder *finder, uint32_t map, MpAbilities abilities,
                          MpAbilities asked_for, GPtrArray *list)
{
    const Regions *regions = finder->world->regions[map];
    g_autoptr(GArray) stakes = differing_stakes(finder, map);
    if (stakes->len == 0)
        return;
    g_autoptr(GArray) targets = differing_targets(finder, stakes);
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < targets->len; i++) {
        uint8_t *bearings = bearings_on(finder, map, g_array_index(targets, uint32_t, i));
        if (bearings)
            keep_hardest(regions, kept, bearings);
    }
    for (guint i = 0; i < kept->len; i++) {
        LockQuestion *question = question_new(regions, kept->pdata[i], abilities);
        if (question->entries->len == 0 || is_listed(list, question, asked_for))
            question_free(question);
        else
            g_ptr_array_add(list, question);
    }
}

/* A map without walkers has a question only where those of another bar the way on. */
static bool *maps_that_walkers_bear_on(const QuestionFinder *finder)
{
    const WorldGraph *world = finder->world;
    g_autoptr(GArray) blocked = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t map = 0; map < world->pack->map_count; map++)
        if (world->regions[map]->has_blocked_way_out)
            world_graph_list_entries(world, map, blocked);
    g_autofree bool *leads_there = digraph_flood(&finder->graphs[FLOOD_EMPTY_BACK],
                                                 (const uint32_t *)blocked->data, blocked->len);
    bool *affected = g_new(bool, world->pack->map_count);
    for (uint32_t map = 0; map < world->pack->map_count; map++)
        affected[map] =
            world->maps[map].walker_count > 0 ||
            memchr(&leads_there[world->first_place[map]], true, world->regions[map]->count);
    return affected;
}

static void finder_init(QuestionFinder *finder, const WorldGraph *world)
{
    const unsigned among_walkers = PASSAGE_CROWD | PASSAGE_HELPED;
    *finder = (QuestionFinder){
        .world = world,
        .graphs = {digraph_new(world->count, world->arcs, among_walkers, false),
                   digraph_new(world->count, world->arcs, PASSAGE_EMPTY, false),
                   digraph_new(world->count, world->arcs, among_walkers, true),
                   digraph_new(world->count, world->arcs, PASSAGE_EMPTY, true)},
        .stakes = g_new(uint32_t, world->count),
        .targets = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
    };
    g_auto(Digraph) either_way = digraph_new(world->count, world->arcs, PASSAGE_CROWD, false);
    uint32_t component_count;
    finder->components = digraph_components(&either_way, &component_count);
    finder->leads_outside = digraph_flood(&finder->graphs[FLOOD_CROWD_BACK],
                                          (const uint32_t[]){PLACE_OUTSIDE, PLACE_UNKNOWN}, 2);
    find_targets(finder, component_count);

    g_autofree uint32_t *sizes = g_new0(uint32_t, component_count);
    for (uint32_t place = 0; place < world->count; place++)
        if (++sizes[finder->components[place]] > sizes[finder->components[finder->central]])
            finder->central = place;
    for (Flood flood = 0; flood < FLOOD_COUNT; flood++)
        finder->from_central[flood] = digraph_flood(&finder->graphs[flood], &finder->central, 1);
}

static void finder_clear(QuestionFinder *finder)
{
    for (Flood flood = 0; flood < FLOOD_COUNT; flood++) {
        digraph_clear(&finder->graphs[flood]);
        g_free(finder->from_central[flood]);
    }
    g_free(finder->components);
    g_free(finder->leads_outside);
    g_free(finder->stakes);
    g_array_unref(finder->targets);
}

void lock_questions_add(const WorldGraph *world, MpAbilities abilities,
                        const MpAbilities *asked_for, GPtrArray *const *lists)
{
    QuestionFinder finder;
    finder_init(&finder, world);
    g_autofree bool *affected = maps_that_walkers_bear_on(&finder);
    for (uint32_t map = 0; map < world->pack->map_count; map++)
        if (lists[map] && affected[map])
            add_questions(&finder, map, abilities, asked_for[map], lists[map]);
    finder_clear(&finder);
}
