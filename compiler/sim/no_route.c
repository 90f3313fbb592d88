/* Explains a missing route by asking again without the query's limits, and putting them back one
 * at a time. Any that loses the route again is a cause. If none does, the way may run only in the
 * other direction. */
#include "no_route.h"

#include <string.h>

#include "text.h"

typedef enum Limit {
    LIMIT_NPCS,
    LIMIT_MAP,
    LIMIT_PUSH,
    LIMIT_BLOCKED,
    LIMIT_ABILITY /* And on: LIMIT_ABILITY + n is bit n of a set. */
} Limit;

typedef struct NoRouteSearch {
    NoRoute *why;
    Planner *planner;
    const MpPack *pack;
    const MpQuery *query;
} NoRouteSearch;

static uint32_t ability_of(unsigned limit)
{
    return limit - LIMIT_ABILITY + 1;
}

static const MpCell *cell_of(const MpPack *pack, MpPlace place)
{
    return &mp_map(pack, place.map).cells[mp_node_cell(place.node)];
}

/* The message is `before`, the place, then `after`. */
static NoRouteReason *add_reason(const NoRouteSearch *explainer, const char *kind,
                                 const char *before, MpPlace place, const char *after)
{
    GString *message = g_string_new(NULL);
    text_append_printable(message, before);
    place_format(message, explainer->pack, place);
    text_append_printable(message, after);
    NoRouteReason reason = {kind, NULL, place, g_string_free(message, FALSE)};
    GArray *reasons = g_array_append_val(explainer->why->reasons, reason);
    return &g_array_index(reasons, NoRouteReason, reasons->len - 1);
}

static bool explain_obstacle(const NoRouteSearch *explainer, MpPlace place)
{
    const MpCell *cell = place.node == MP_NONE ? NULL : cell_of(explainer->pack, place);
    if (!cell || cell->layer != 0 || cell->needs != 0)
        return false;
    add_reason(explainer, "obstacle", "", place,
               cell->flags & MP_CELL_TREASURE ? " is a treasure, which is opened from beside it"
               : cell->flags & MP_CELL_LEDGE  ? " is a ledge, on which nobody stands"
                                              : " is an obstacle");
    return true;
}

/* `loose`, with one limit as `strict` has it. */
static MpQuery with_limit(MpQuery loose, const MpQuery *strict, unsigned limit)
{
    if (limit == LIMIT_NPCS)
        loose.player.flags &= strict->player.flags | ~(uint32_t)MP_IGNORE_NPCS;
    else if (limit == LIMIT_MAP)
        loose.flags = strict->flags;
    else if (limit == LIMIT_PUSH)
        loose.player.flags |= strict->player.flags & MP_AVOID_PUSH;
    else if (limit == LIMIT_BLOCKED)
        loose.blocked_count = strict->blocked_count;
    else
        loose.player.abilities &=
            strict->player.abilities | ~((MpAbilities)1 << (limit - LIMIT_ABILITY));
    return loose;
}

static bool cell_breaks(const NoRouteSearch *explainer, unsigned limit, MpPlace place)
{
    static const uint32_t flags[] = {
        [LIMIT_NPCS] = MP_CELL_NPC, [LIMIT_MAP] = MP_CELL_REPEATS, [LIMIT_PUSH] = MP_CELL_PUSH};
    if (limit < LIMIT_BLOCKED)
        return cell_of(explainer->pack, place)->flags & flags[limit];
    if (limit >= LIMIT_ABILITY)
        return cell_of(explainer->pack, place)->needs == ability_of(limit);
    for (uint32_t i = 0; i < explainer->query->blocked_count; i++)
        if (mp_cell_index(explainer->pack, explainer->query->blocked[i]) ==
            mp_cell_index(explainer->pack, place))
            return true;
    return false;
}

static bool move_breaks(unsigned limit, const MpMove *move)
{
    if (limit >= LIMIT_ABILITY)
        return move->edge && move->edge->needs == ability_of(limit);
    return limit == LIMIT_MAP && mp_move_leaves(move);
}

/* Where a plan first goes past a limit. */
static MpPlace first_place_past_limit(const NoRouteSearch *explainer, unsigned limit,
                                      const Plan *plan, const MpPlayer *player)
{
    for (PlanCursor cursor = {0}; cursor.index < plan->move_count;) {
        MpMap map = mp_map(explainer->pack, plan->places[cursor.index].map);
        MpMove move;
        cursor = plan_read(plan, explainer->pack, player, cursor, &move);
        for (uint32_t i = 0; i <= move.span; i++) {
            MpPlace place = {map.index, mp_node(mp_move_cell(&map, &move, i), 1)};
            if (cell_breaks(explainer, limit, place))
                return place;
        }
        if (limit == LIMIT_NPCS && move.edge && (move.edge->flags & MP_EDGE_NPC))
            return (MpPlace){move.edge->to_map, move.edge->to};
        if (move_breaks(limit, &move))
            return (MpPlace){map.index, move.to};
    }
    return plan_end(plan);
}

/* The name of one who stands there until the story removes them, or NULL. */
static const char *removable_npc_at(const MpPack *pack, MpPlace place)
{
    MpMap map = mp_map(pack, place.map);
    for (const MpObject *npc = map.objects; npc < map.objects + map.object_count; npc++)
        if (mp_cell_at(&map, npc->x, npc->y) == mp_node_cell(place.node) && !npc->dirs &&
            !(npc->flags & MP_OBJECT_HIDDEN) && mp_attribute(&map, npc, "new_game"))
            return map.strings + npc->name;
    return NULL;
}

static void add_limit(const NoRouteSearch *explainer, unsigned limit, MpPlace place)
{
    static const struct {
        const char *kind, *before, *after;
    } texts[] = {
        [LIMIT_NPCS] = {"npc", "a stationary NPC stands in the way at ", ""},
        [LIMIT_MAP] = {"transition", "the way leads through the transition or cutscene at ",
                       ", which a route within a map avoids (--leave-map allows it)"},
        [LIMIT_PUSH] = {"push", "the way leads over the push square at ", ""},
        [LIMIT_BLOCKED] = {"blocked", "the way leads over the blocked cell ", ""},
    };
    const char *npc = limit == LIMIT_NPCS ? removable_npc_at(explainer->pack, place) : NULL;
    if (npc) {
        g_autofree char *hint = g_strdup_printf(", in a new game (--gone %s)", npc);
        add_reason(explainer, texts[limit].kind, texts[limit].before, place, hint);
        return;
    }
    if (limit < LIMIT_ABILITY) {
        add_reason(explainer, texts[limit].kind, texts[limit].before, place, texts[limit].after);
        return;
    }
    const char *name = mp_ability_name(explainer->pack, ability_of(limit));
    g_autofree char *before = g_strdup_printf("it needs the ability '%s', first at ", name);
    g_autofree char *after = g_strdup_printf(" (--with %s)", name);
    add_reason(explainer, "ability", before, place, after)->ability = name;
}

static bool explain_limits(const NoRouteSearch *explainer, MpQuery loose)
{
    g_auto(Plan) plan = {0};
    if (planner_route(explainer->planner, &loose, &plan) != MP_OK)
        return false;
    bool is_cause[LIMIT_ABILITY + MP_MAX_ABILITIES];
    unsigned count = LIMIT_ABILITY + explainer->pack->ability_count;
    for (unsigned limit = 0; limit < count; limit++) {
        MpQuery tighter = with_limit(loose, explainer->query, limit);
        is_cause[limit] = planner_route(explainer->planner, &tighter, &plan) != MP_OK;
        if (!is_cause[limit])
            loose = tighter;
    }
    planner_route(explainer->planner, &loose, &plan);
    for (unsigned limit = 0; limit < count; limit++)
        if (is_cause[limit])
            add_limit(explainer, limit,
                      first_place_past_limit(explainer, limit, &plan, &loose.player));
    return explainer->why->reasons->len > 0;
}

/* Names a move that cannot be undone. */
static void add_one_way(const NoRouteSearch *explainer, const MpMap *map, const MpMove *move)
{
    const MpCell *from = &map->cells[mp_node_cell(move->from)];
    MpPlace place = {map->index, move->to};
    const char *what = "the one-way step onto ";
    if (move->dir == MP_NO_DIR || (from->flags & MP_CELL_PUSH)) {
        what = move->dir == MP_NO_DIR ? "the link at " : "the push square at ";
        place.node = move->from;
    } else if (move->edge && move->edge->kind == MP_EDGE_HOP) {
        what = "the one-way ledge at ";
        place.node = mp_node(mp_move_cell(map, move, 0), 1);
    } else if (move->edge) {
        what = mp_move_leaves(move)                 ? "the transition at "
               : move->edge->kind == MP_EDGE_FORCED ? "the spinner that leads to "
                                                    : what;
    } else if (map->cells[mp_node_cell(move->to)].flags & MP_CELL_PUSH) {
        what = "the push square at ";
    } else if (move->span > 1 || (from->flags & MP_CELL_ICE)) {
        what = "the slide that ends at ";
    }
    add_reason(explainer, "one-way", what, place, " leads only the other way");
}

/* Follows a route from the destination to the start, as far as the first cell that the start can
 * reach. The move onto that cell is the one that cannot be undone. */
static bool explain_one_way(const NoRouteSearch *explainer, const MpQuery *loose)
{
    MpMap target = mp_map(explainer->pack, loose->to.map);
    MpQuery back = {.player = loose->player, .from = loose->to, .to = loose->from};
    back.flags = loose->flags;
    if (back.from.node == MP_NONE && target.entry_count > 0)
        back.from.node = target.entries[0].node;
    g_auto(Plan) plan = {0};
    if (planner_route(explainer->planner, &back, &plan) != MP_OK)
        return false;

    g_autofree uint8_t *reached = planner_reachable(explainer->planner, loose);
    for (PlanCursor cursor = {0}; cursor.index < plan.move_count;) {
        MpMap map = mp_map(explainer->pack, plan.places[cursor.index].map);
        MpMove move;
        cursor = plan_read(&plan, explainer->pack, &back.player, cursor, &move);
        if (reached[mp_cell_index(explainer->pack, plan.places[cursor.index])]) {
            add_one_way(explainer, &map, &move);
            break;
        }
    }
    return explainer->why->reasons->len > 0;
}

/* The way out that is fewest maps from `target`, among maps with a cell in `reached`. Its map is
 * MP_NONE if no chain of maps leads from those to the target. */
static MpPlace way_towards(const MpPack *pack, uint32_t target, const uint8_t *reached)
{
    g_autofree uint32_t *rounds = g_new0(uint32_t, pack->map_count);
    rounds[target] = 1;
    for (uint32_t round = 1, added = 1; added > 0; round++) {
        added = 0;
        for (uint32_t index = 0; index < pack->map_count; index++) {
            MpMap map = mp_map(pack, index);
            for (uint32_t i = 0; i < map.edge_count && !rounds[index]; i++) {
                if (map.edges[i].to_map == MP_NONE || rounds[map.edges[i].to_map] != round)
                    continue;
                if (memchr(reached + map.header->cells.first, 1, map.cell_count))
                    return (MpPlace){index, map.edges[i].via};
                rounds[index] = round + 1;
                added++;
            }
        }
    }
    return (MpPlace){MP_NONE, MP_NONE};
}

/* False if no chain of transitions joins the two maps. */
static bool find_nearest(const NoRouteSearch *explainer)
{
    MpQuery query = *explainer->query;
    planner_route(explainer->planner, &query, &explainer->why->nearest);
    if (plan_end(&explainer->why->nearest).map == query.to.map)
        return true;
    query.flags |= MP_QUERY_LEAVE_MAP;
    g_autofree uint8_t *reached = planner_reachable(explainer->planner, &query);
    query.to = way_towards(explainer->pack, query.to.map, reached);
    if (query.to.map == MP_NONE)
        return false;
    planner_route(explainer->planner, &query, &explainer->why->nearest);
    return true;
}

static void clear_reason(void *reason)
{
    g_free(((NoRouteReason *)reason)->message);
}

void no_route_explain(NoRoute *why, Planner *planner, const MpQuery *query)
{
    *why = (NoRoute){.reasons = g_array_new(FALSE, FALSE, sizeof(NoRouteReason))};
    g_array_set_clear_func(why->reasons, clear_reason);
    NoRouteSearch explainer = {why, planner, planner->pack, query};
    MpQuery loose = *query;
    loose.player = (MpPlayer){MP_ALL_ABILITIES, MP_IGNORE_NPCS};
    loose.flags |= MP_QUERY_LEAVE_MAP;
    loose.blocked_count = 0;

    bool joined = find_nearest(&explainer);
    if (explain_limits(&explainer, loose) || explain_obstacle(&explainer, query->from) ||
        explain_obstacle(&explainer, query->to) || explain_one_way(&explainer, &loose))
        return;
    if (joined)
        add_reason(&explainer, "cut-off", "", query->to, " is cut off, whatever the abilities");
    else
        add_reason(&explainer, "cut-off", "no chain of warps and connections leads to ",
                   (MpPlace){query->to.map, MP_NONE}, "");
}

void no_route_clear(NoRoute *why)
{
    g_clear_pointer(&why->reasons, g_array_unref);
    plan_clear(&why->nearest);
}
