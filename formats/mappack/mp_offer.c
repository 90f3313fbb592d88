/* Decides what a move means to a search: whether it may be made, where it leads, and whether it
 * ends the route. Also keeps the search's scratch. */
#include <string.h>

#include "mp_search.h"

enum {
    ALIGNMENT = 8,
    NEAR_NODES = 48, /* Enough to walk round a cell of open floor. */
    MOST_CALLERS = 4 /* In a chain, which a ring of warps in corridors would make endless. */
};

void *mp_search_allocate(MpSearch *search, size_t size)
{
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > search->top - search->count * sizeof(MpVisit)) {
        search->full = true;
        return NULL;
    }
    search->top -= (uint32_t)size;
    return (char *)search->visits + search->top;
}

void mp_search_push(MpSearch *search, MpVisit visit)
{
    if (((size_t)search->count + 1) * sizeof visit > search->top)
        search->full = true;
    else
        search->visits[search->count++] = visit;
}

static MpLeg *keep_leg(MpSearch *search, const MpLeg *leg)
{
    MpLeg *kept = mp_search_allocate(search, sizeof *leg);
    if (kept)
        *kept = *leg;
    return kept;
}

static void begin_leg(MpSearch *search, uint32_t parent, const MpLeg *leg, MpNode node)
{
    if (keep_leg(search, leg))
        mp_search_push(search, (MpVisit){node, parent, search->top});
}

bool mp_search_claim(const MpLeg *leg, MpNode node)
{
    MpMapState *state = leg->state;
    uint32_t cell = mp_node_cell(node), level = mp_node_level(node);
    uint8_t *mark = &state->marks[cell];
    if (*mark >> level & 1)
        return false;
    if (leg->open) {
        /* Some ways on are shut to this visit, so it must not stand in for a later one. */
        if ((*mark & MP_MARK_OPEN) == MP_MARK_OPEN)
            return false;
        *mark += MP_MARK_OPEN_ONE;
        return true;
    }
    *mark |= 1U << level;
    if (cell != state->goal && mp_cell_is_simple(&state->map.cells[cell], level))
        *mark |= MP_MARK_DONE;
    return true;
}

static MpMapState *new_map_state(MpSearch *search, uint32_t index, MpPlace back,
                                 const MpMapState *caller)
{
    MpMap map = mp_map(search->pack, index);
    MpMapState *state = mp_search_allocate(search, sizeof *state + map.cell_count);
    if (!state)
        return NULL;
    bool has_goal = index == search->to.map && search->to.node != MP_NONE;
    *state =
        (MpMapState){map, back, caller, NULL, has_goal ? mp_node_cell(search->to.node) : MP_NONE};
    memset(state->marks, 0, map.cell_count);
    if (has_goal)
        state->marks[state->goal] = MP_MARK_GOAL;
    for (uint32_t i = 0; i < search->query->blocked_count; i++) {
        MpPlace blocked = search->query->blocked[i];
        if (blocked.map == index && mp_node_cell(blocked.node) < map.cell_count)
            state->marks[mp_node_cell(blocked.node)] = MP_MARK_BLOCKED;
    }
    return state;
}

/* What the search knows of a map, for a leg's return place. NULL if there is no room for it. */
static MpMapState *find_map_state(MpSearch *search, uint32_t map, const MpLeg *leg)
{
    const MpMapHeader *headers = search->pack->sections[MP_SECTION_MAPS].records;
    bool matters = leg->depth > 0 && (headers[map].flags & MP_MAP_RETURNS);
    MpPlace back = matters ? leg->back : (MpPlace){MP_NONE, MP_NONE};
    const MpMapState *caller = matters ? leg->caller : NULL;
    if (!search->states)
        return new_map_state(search, map, back, caller);
    MpMapState **slot = &search->states[map];
    while (*slot && ((*slot)->back.map != back.map || (*slot)->back.node != back.node ||
                     (*slot)->caller != caller))
        slot = &(*slot)->next;
    if (!*slot)
        *slot = new_map_state(search, map, back, caller);
    return *slot;
}

/* As mp_follow does with a journey. `below` holds the return places so far. */
static void remember(MpLeg *leg, const MpLeg *below, MpPlace place)
{
    leg->below = below;
    leg->back = place;
    leg->depth += leg->depth < MP_RETURN_DEPTH;
}

static void forget(MpLeg *leg)
{
    if (--leg->depth > 0) {
        leg->back = leg->below->back;
        leg->caller = leg->below->caller;
        leg->below = leg->below->below;
    }
}

static bool is_goal(const MpSearch *search, const MpMapState *state, MpNode node)
{
    if (search->to.node == MP_NONE)
        return state->map.index == search->to.map;
    return mp_node_cell(node) == state->goal &&
           (!(search->query->flags & MP_QUERY_EXACT) || node == search->to.node);
}

bool mp_search_start(MpSearch *search, void *scratch, size_t size)
{
    const MpQuery *query = search->query;
    size_t skipped = -(uintptr_t)scratch % ALIGNMENT;
    if (!scratch || size < skipped)
        return false;
    size = size - skipped < UINT32_MAX ? size - skipped : UINT32_MAX;
    search->visits = (MpVisit *)(void *)((char *)scratch + skipped);
    search->top = (uint32_t)(size / ALIGNMENT * ALIGNMENT);
    search->end = MP_NONE;
    /* In the game a push square does not stop a slide, so a route must not count on that. */
    search->player = (MpPlayer){query->player.abilities, query->player.flags & ~MP_AVOID_PUSH};
    search->avoided_flags = query->player.flags & MP_AVOID_PUSH ? MP_CELL_PUSH : 0;
    search->may_leave_map = (query->flags & MP_QUERY_LEAVE_MAP) ||
                            (search->to.map != MP_NONE && search->to.map != query->from.map);

    MpLeg leg = {.presses = ""};
    if (search->may_leave_map) {
        search->states = mp_search_allocate(search, search->pack->map_count * sizeof(MpMapState *));
        for (uint32_t i = 0; search->states && i < search->pack->map_count; i++)
            search->states[i] = NULL;
        for (uint32_t i = 0; i < query->return_count; i++)
            remember(&leg, keep_leg(search, &leg), query->returns[i]);
    }
    leg.state = find_map_state(search, query->from.map, &leg);
    if (search->full)
        return false;
    leg.role = is_goal(search, leg.state, query->from.node) ? MP_ROLE_END : MP_ROLE_ON_THE_WAY;
    mp_search_claim(&leg, query->from.node);
    begin_leg(search, 0, &leg, query->from.node);
    return !search->full;
}

bool mp_search_wants(const MpSearch *search, const MpMap *map, uint32_t cell)
{
    if (search->visited[map->header->cells.first + cell] || (map->cells[cell].flags & MP_CELL_NPC))
        return false;
    for (const MpObject *object = map->objects; object < map->objects + map->object_count; object++)
        if (object->kind == MP_OBJECT_NPC && !object->dirs && !(object->flags & MP_OBJECT_HIDDEN) &&
            mp_cell_at(map, object->x, object->y) == cell)
            return false;
    return true;
}

static bool is_shut(const MpSearch *search, const MpMapState *state, uint32_t cell)
{
    return (state->marks[cell] & MP_MARK_BLOCKED) ||
           (state->map.cells[cell].flags & search->avoided_flags);
}

/* Whether entering `cell` that way plays a cutscene that this search avoids. */
static bool replays(const MpSearch *search, const MpMap *map, uint32_t cell, MpDir dir)
{
    if (search->may_leave_map || !(map->cells[cell].flags & MP_CELL_REPEATS))
        return false;
    const MpObject *cutscene = mp_cutscene(map, cell, dir);
    return cutscene && (cutscene->flags & MP_OBJECT_REPEATABLE);
}

static bool may_make(const MpSearch *search, const MpMapState *state, const MpMove *move)
{
    uint32_t last = mp_node_cell(move->to);
    for (uint32_t i = 0; i < move->span; i++) {
        uint32_t cell = mp_move_cell(&state->map, move, i);
        if (is_shut(search, state, cell) ||
            (cell != last && replays(search, &state->map, cell, move->dir)))
            return false;
    }
    return last == mp_node_cell(move->from) || !is_shut(search, state, last);
}

/* Whether `cell` has a cutscene that only some moves set off. */
static bool has_side(const MpMap *map, uint32_t cell)
{
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        if (mp_cutscene(map, cell, dir))
            return !mp_cutscene(map, cell, MP_NO_DIR);
    return false;
}

/* Queues the end of the route, if `node` is the goal. True if nothing better need be looked for. */
static bool offer_end(MpSearch *search, uint32_t index, MpLeg leg, MpNode node, MpDir dir)
{
    if (!is_goal(search, leg.state, node))
        return false;
    const MpMap *map = &leg.state->map;
    bool exact = search->query->flags & MP_QUERY_EXACT;
    bool best = !leg.leaves;
    if (!exact && has_side(map, leg.state->goal))
        best = mp_cutscene(map, leg.state->goal, dir);
    leg.role = best ? MP_ROLE_END : MP_ROLE_FALLBACK;
    if (best || !exact)
        begin_leg(search, index, &leg, node);
    return best;
}

static bool is_listed(const MpNode *nodes, size_t count, MpNode node)
{
    for (size_t i = 0; i < count; i++)
        if (nodes[i] == node)
            return true;
    return false;
}

/* Whether a player who comes back to where `move` left the map may then get further than by walking
 * round that cell, as past a warp in a corridor. Only then can earlier return places matter beyond
 * it. Telling them apart everywhere would never end, in a dungeon whose warps form a ring. */
static bool return_opens_a_way(const MpSearch *search, const MpMap *map, const MpMove *move)
{
    MpNode near[NEAR_NODES] = {move->from};
    size_t count = 1;
    for (size_t i = 0; i < count; i++)
        for (MpMoves moves = {0}; mp_next_move(map, &search->player, near[i], &moves);)
            if (count < NEAR_NODES && !mp_move_leaves(&moves.move) &&
                !is_listed(near, count, moves.move.to))
                near[count++] = moves.move.to;
    for (MpMoves moves = {0}; mp_next_move(map, &search->player, move->to, &moves);)
        if (!mp_move_leaves(&moves.move) && !is_listed(near, count, moves.move.to))
            return true;
    return false;
}

static int count_callers(const MpMapState *state)
{
    int count = 0;
    for (; state->caller; state = state->caller)
        count++;
    return count;
}

/* Moves `leg` to the map that `move` leads to. False if the search cannot go there. */
static bool cross(MpSearch *search, const MpMove *move, MpLeg *leg, MpNode *node)
{
    const MpEdge *edge = move->edge;
    MpPlace left = {leg->state->map.index, move->to}, place;
    if ((edge->flags & MP_EDGE_BAD) || !mp_destination(search->pack, &search->player, edge,
                                                       leg->depth ? &leg->back : NULL, &place))
        return false;
    if (edge->kind == MP_EDGE_RETURN && edge->warp == 0 && leg->depth)
        forget(leg);
    if (edge->flags & MP_EDGE_REMEMBERS) {
        remember(leg, keep_leg(search, leg), left);
        const MpMap *map = &leg->state->map;
        bool matters = (map->header->flags & MP_MAP_RETURNS) &&
                       count_callers(leg->state) < MOST_CALLERS &&
                       return_opens_a_way(search, map, move);
        leg->caller = matters ? leg->state : NULL;
    }
    leg->state = find_map_state(search, place.map, leg);
    leg->leaves = false;
    *node = place.node;
    return !search->full && !is_shut(search, leg->state, mp_node_cell(place.node));
}

static void offer_crossing(MpSearch *search, uint32_t index, const MpMove *move, MpLeg leg)
{
    MpLeg beyond = leg;
    MpNode node;
    /* Once it has a fallback, a search does not tour the world for a neater end. */
    if (!search->may_leave_map || search->end != MP_NONE || !cross(search, move, &beyond, &node))
        return;

    const MpMap *map = &leg.state->map;
    if (search->reached)
        search->reached[map->header->cells.first + mp_node_cell(move->to)] = 1;
    if (search->visited && mp_search_wants(search, map, mp_node_cell(move->to))) {
        leg.role = MP_ROLE_END;
        begin_leg(search, index, &leg, move->to);
    }
    MpDir dir = move->edge->kind == MP_EDGE_CONNECTION ? move->dir : MP_NO_DIR;
    if (!offer_end(search, index, beyond, node, dir) &&
        (beyond.wait > 0 || mp_search_claim(&beyond, node)))
        begin_leg(search, index, &beyond, node);
}

void mp_search_offer(MpSearch *search, uint32_t index, const MpMove *move)
{
    const MpLeg *from = mp_search_leg(search, index);
    const MpMap *map = &from->state->map;
    MpLeg leg = *from;
    if (!may_make(search, from->state, move) ||
        !mp_search_reads_back(search, index, move, &leg.open))
        return;
    leg.presses = mp_move_presses(map, move);
    leg.wait = (uint32_t)strlen(leg.presses) - 1;
    leg.leaves = mp_move_leaves(move);

    MpDir dir = mp_press_dir(leg.presses[leg.wait]);
    /* A slide off the edge only passes over its last cell. */
    bool runs_off = leg.leaves && move->edge->kind == MP_EDGE_CONNECTION;
    if (!runs_off && offer_end(search, index, leg, move->to, dir))
        return;
    if (leg.leaves) {
        offer_crossing(search, index, move, leg);
        return;
    }
    if (replays(search, map, mp_node_cell(move->to), dir) ||
        (leg.wait == 0 && !mp_search_claim(&leg, move->to)))
        return;
    if (move->edge || from->open || leg.open)
        begin_leg(search, index, &leg, move->to);
    else
        mp_search_push(search, (MpVisit){move->to, index, search->visits[index].leg});
}
