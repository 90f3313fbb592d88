/* Best-first search over joint states, forwards or backwards. */
#include "joint_search.h"

#include <stdlib.h>
#include <string.h>

#include "novelty.h"

enum {
    FIRST_SLOTS = 64,
    AVOID_COST = 12,
    EASY_SEARCH = 1024, /* States. Past them, a search looks to novelty before brevity. */
    RANK_SHIFT = 30
};

typedef struct JointVisit {
    uint32_t parent; /* MP_NONE for a start. */
    uint32_t cost;
    JointMove move; /* Between it and its parent. */
} JointVisit;

struct JointSearch {
    const Crowd *crowd;
    const WalkerGroups *groups;
    uint64_t spent, limit, deadline;

    const JointQuery *query;
    Joint shape;    /* The groups that every state of this search places. */
    uint32_t width; /* Words in a key: the vertex, the cells, and with any patrol the steps. */
    uint32_t count, room;
    uint32_t *keys;
    size_t key_room;
    JointVisit *visits;
    uint64_t *heap; /* Priority in the high half, and the visit in the low. */
    uint32_t heap_count;
    uint32_t *slots; /* Open addressing: 1 + a visit, or 0. */
    uint32_t slot_count;
    uint32_t goal;
    Novelty *novelty; /* NULL until a search is not easy. */
    JointMove first_doubt;
};

JointSearch *joint_search_new(const WalkerGroups *groups)
{
    JointSearch *search = g_new(JointSearch, 1);
    *search = (JointSearch){.crowd = groups->crowd, .groups = groups};
    return search;
}

void joint_search_free(JointSearch *search)
{
    g_free(search->novelty);
    g_free(search->keys);
    g_free(search->visits);
    g_free(search->heap);
    g_free(search->slots);
    g_free(search);
}

void joint_search_set_limit(JointSearch *search, uint64_t states)
{
    search->limit = states;
}

uint64_t joint_search_limit(const JointSearch *search)
{
    return search->limit;
}

JointMove joint_search_first_doubt(const JointSearch *search)
{
    return search->first_doubt;
}

void joint_search_allow(JointSearch *search, uint64_t states)
{
    search->deadline = MIN(search->spent + states, search->limit);
}

uint64_t joint_search_allowed(const JointSearch *search)
{
    return search->deadline - MIN(search->spent, search->deadline);
}

void joint_search_charge(JointSearch *search, uint64_t states)
{
    search->spent += states;
}

uint64_t joint_search_spent(const JointSearch *search)
{
    return search->spent;
}

static uint32_t *key_of(const JointSearch *search, uint32_t visit)
{
    return search->keys + (size_t)visit * search->width;
}

static Joint state_of(const JointSearch *search, uint32_t visit)
{
    Joint state = search->shape;
    const uint32_t *key = key_of(search, visit);
    state.vertex = key[0];
    memcpy(state.cells, key + 1, state.count * sizeof *key);
    for (uint32_t i = 1 + state.count; i < search->width; i++)
        state.steps[i - 1 - state.count] = (uint16_t)key[i];
    return state;
}

/* The slot that holds `key`, or the empty one where it belongs. */
static uint32_t *find_slot(const JointSearch *search, const uint32_t *key)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < search->width; i++)
        hash = (hash ^ key[i]) * 0x9E3779B97F4A7C15U;
    for (uint32_t at = (uint32_t)(hash >> 32);; at++) {
        uint32_t *slot = &search->slots[at & (search->slot_count - 1)];
        uint32_t same = 0;
        while (*slot && same < search->width && key_of(search, *slot - 1)[same] == key[same])
            same++;
        if (!*slot || same == search->width)
            return slot;
    }
}

/* Makes room for half as many visits as slots, and rehashes those that there are. */
static void resize(JointSearch *search, uint32_t slot_count)
{
    if (slot_count / 2 > search->room) {
        search->room = slot_count / 2;
        search->visits = g_renew(JointVisit, search->visits, search->room);
        search->heap = g_renew(uint64_t, search->heap, search->room);
        search->slots = g_renew(uint32_t, search->slots, slot_count);
    }
    if ((size_t)slot_count / 2 * search->width > search->key_room) {
        search->key_room = (size_t)slot_count / 2 * search->width;
        search->keys = g_renew(uint32_t, search->keys, search->key_room);
    }
    search->slot_count = slot_count;
    memset(search->slots, 0, slot_count * sizeof *search->slots);
    for (uint32_t visit = 0; visit < search->count; visit++)
        *find_slot(search, key_of(search, visit)) = visit + 1;
}

static void heap_push(JointSearch *search, uint64_t item)
{
    uint32_t at = search->heap_count++;
    for (; at > 0 && search->heap[(at - 1) / 2] > item; at = (at - 1) / 2)
        search->heap[at] = search->heap[(at - 1) / 2];
    search->heap[at] = item;
}

static uint32_t heap_pop(JointSearch *search)
{
    uint64_t *heap = search->heap, top = heap[0], last = heap[--search->heap_count];
    uint32_t at = 0;
    for (uint32_t child; (child = at * 2 + 1) < search->heap_count; at = child) {
        child += child + 1 < search->heap_count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return (uint32_t)top;
}

/* `cell` is the one that the move enters, or going backwards the one that it left. */
static void visit(JointSearch *search, const Joint *state, uint32_t parent, JointMove move,
                  uint32_t cell)
{
    if (search->count == search->slot_count / 2)
        resize(search, search->slot_count * 2);
    uint32_t *key = key_of(search, search->count);
    key[0] = state->vertex;
    for (uint32_t i = 0; i < state->count; i++)
        key[i + 1] = state->cells[i];
    for (uint32_t i = 1 + state->count; i < search->width; i++)
        key[i] = state->steps[i - 1 - state->count];
    uint32_t *slot = find_slot(search, key);
    if (*slot || search->goal != MP_NONE)
        return;
    const JointQuery *query = search->query;
    uint32_t estimate = query->estimate(query->context, state);
    if (estimate == MP_NONE)
        return;

    uint32_t cost = parent == MP_NONE ? 0 : search->visits[parent].cost + 1;
    cost += query->avoid && cell != MP_NONE && query->avoid[cell] ? AVOID_COST : 0;
    search->visits[search->count] = (JointVisit){parent, cost, move};
    uint32_t priority = MIN(cost + estimate, (1U << RANK_SHIFT) - 1);
    if (search->count == EASY_SEARCH && !search->novelty)
        search->novelty = novelty_new();
    if (search->count == EASY_SEARCH)
        novelty_forget(search->novelty);
    if (search->count >= EASY_SEARCH)
        priority |= (uint32_t)novelty_rank(search->novelty, state, estimate) << RANK_SHIFT;
    heap_push(search, (uint64_t)priority << 32 | search->count);
    if (estimate == 0)
        search->goal = search->count;
    *slot = ++search->count;
}

static bool is_stopped(const JointSearch *search, uint32_t cell, const Joint *state)
{
    return joint_has_walker_on(state, cell) ||
           (search->query->hopeful &&
            joint_unplaced_stopper_on(state, search->crowd, cell) != MP_NONE);
}

static bool arc_is_free(const JointSearch *search, Arc arc, const Joint *state)
{
    const Graph *graph = search->crowd->graph;
    if (arc.plain)
        return !joint_has_walker_on(state, graph_cell(graph, arc.to));
    for (uint32_t i = 0; i < state->count; i++)
        if (graph_arc_needs(graph, arc, state->cells[i]))
            return false;
    return !arc.stopped || is_stopped(search, graph_stopper_cell(graph, arc), state);
}

static void move_player(JointSearch *search, uint32_t parent, const Joint *state)
{
    const Graph *graph = search->crowd->graph;
    Joint next = *state;
    for (Arcs out = graph_arcs_from(graph, state->vertex); arcs_next(&out);) {
        if (!arc_is_free(search, out.arc, state))
            continue;
        next.vertex = out.arc.leaves ? graph->limit : out.arc.to;
        visit(search, &next, parent, (JointMove){MP_NONE, state->vertex, out.arc.way},
              out.arc.leaves ? MP_NONE : graph_cell(graph, out.arc.to));
    }
}

static void unmove_player(JointSearch *search, uint32_t parent, const Joint *state)
{
    const Graph *graph = search->crowd->graph;
    Joint before = *state;
    for (Arcs in = graph_arcs_to(graph, state->vertex); arcs_next(&in);) {
        before.vertex = in.arc.from;
        uint32_t cell = graph_cell(graph, before.vertex);
        if ((!joint_has_walker_on(state, cell) || search->crowd->shared[cell]) &&
            arc_is_free(search, in.arc, state))
            visit(search, &before, parent, (JointMove){MP_NONE, before.vertex, in.arc.way}, cell);
    }
}

/* Makes a patrol's step `step`, or going backwards undoes it. `others` lacks that walker. */
static void move_patrol(JointSearch *search, uint32_t parent, const Joint *others,
                        uint32_t class_index, uint32_t step)
{
    const Crowd *crowd = search->crowd;
    const WalkerClass *walker_class = crowd_class(crowd, class_index);
    const PatrolStep *made = class_step(walker_class, step);
    uint32_t player = graph_cell(crowd->graph, others->vertex);
    if (!(mp_walker_moves(crowd->map, walker_class->rules, made->cell, player) >> made->dir & 1))
        return;
    bool backward = search->query->backward;
    uint32_t then = backward ? step : made->next, cell = class_step(walker_class, then)->cell;
    if ((cell == player || joint_has_walker_on(others, cell)) && !(backward && crowd->shared[cell]))
        return;
    Joint next = *others;
    joint_add_at_step(&next, class_index, cell, then);
    visit(search, &next, parent, (JointMove){class_index, made->cell, made->dir}, cell);
}

/* A step follows the one before it, and the first of the round also follows the last. */
static void unmove_patrol(JointSearch *search, uint32_t parent, const Joint *others,
                          uint32_t class_index, uint32_t step)
{
    const WalkerClass *walker_class = crowd_class(search->crowd, class_index);
    uint32_t last = walker_class->patrol->len - 1;
    if (step > 0)
        move_patrol(search, parent, others, class_index, step - 1);
    if (class_step(walker_class, last)->next == step)
        move_patrol(search, parent, others, class_index, last);
}

static unsigned walker_moves(const JointSearch *search, uint32_t group, uint32_t cell,
                             uint32_t player)
{
    return (search->query->hopeful ? groups_possible_moves
                                   : groups_sure_moves)(search->groups, group, cell, player);
}

static void move_walker(JointSearch *search, uint32_t parent, const Joint *state, uint32_t index)
{
    const Crowd *crowd = search->crowd;
    uint32_t group = state->groups[index], cell = state->cells[index];
    uint32_t player = graph_cell(crowd->graph, state->vertex);
    bool backward = search->query->backward;
    unsigned moves = backward ? MP_MASK_MOVES : walker_moves(search, group, cell, player);
    if (!moves)
        return;
    Joint others = joint_without(state, index);
    if (backward && joint_has_walker_on(&others, cell))
        return;
    if (groups_at(search->groups, group)->first->patrol) {
        (backward ? unmove_patrol : move_patrol)(search, parent, &others, group,
                                                 state->steps[index]);
        return;
    }

    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        uint32_t other = mp_cell_ahead(crowd->map, cell, backward ? mp_opposite(dir) : dir);
        if (!(moves >> dir & 1) || other >= crowd->map->cell_count)
            continue;
        bool taken = other == player || joint_has_walker_on(&others, other);
        if (backward ? (taken && !crowd->shared[other]) ||
                           !(walker_moves(search, group, other, player) >> dir & 1)
                     : taken)
            continue;
        JointMove move = {group, backward ? other : cell, dir};
        if (backward && search->first_doubt.group == MP_NONE &&
            groups_at(search->groups, group)->count > 1 &&
            !(groups_sure_moves(search->groups, group, other, player) >> dir & 1))
            search->first_doubt = move;
        Joint next = others;
        joint_add(&next, group, other);
        visit(search, &next, parent, move, other);
    }
}

/* Bit i: the query lets walker i move. */
static unsigned find_movers(const JointSearch *search, const Joint *state)
{
    const Crowd *crowd = search->crowd;
    Movers kind = search->query->movers;
    if (kind == MOVERS_ALL || kind == MOVERS_NONE)
        return kind == MOVERS_ALL ? ~0U : 0;
    unsigned movers = 0;
    uint32_t queue[JOINT_MAX_WALKERS + 1] = {graph_cell(crowd->graph, state->vertex)}, count = 1;
    for (uint32_t i = 0; i < state->count && kind == MOVERS_IN_THE_WAY; i++) {
        if (search->query->in_the_way[state->cells[i]]) {
            movers |= 1U << i;
            queue[count++] = state->cells[i];
        }
    }
    for (uint32_t head = kind == MOVERS_IN_THE_WAY; head < count; head++) {
        for (uint32_t i = 0; i < state->count; i++) {
            if (!(movers >> i & 1) && cells_apart(crowd->map, queue[head], state->cells[i]) <= 1) {
                movers |= 1U << i;
                queue[count++] = state->cells[i];
            }
        }
    }
    return movers;
}

static void trace(const JointSearch *search, GArray *moves, Joint *first)
{
    uint32_t length = 0, start = search->goal;
    for (; search->visits[start].parent != MP_NONE; start = search->visits[start].parent)
        length++;
    g_array_set_size(moves, length);
    bool backward = search->query->backward;
    for (uint32_t i = 0, at = search->goal; i < length; i++, at = search->visits[at].parent)
        g_array_index(moves, JointMove, backward ? i : length - 1 - i) = search->visits[at].move;
    if (first)
        *first = state_of(search, backward ? search->goal : start);
}

JointResult joint_search(JointSearch *search, const JointQuery *query, const Joint *starts,
                         size_t start_count, GArray *moves, Joint *first)
{
    search->query = query;
    search->shape = starts[0];
    search->width = 1 + starts[0].count;
    for (uint32_t i = 0; i < starts[0].count; i++)
        if (groups_at(search->groups, starts[0].groups[i])->first->patrol)
            search->width = 1 + 2 * starts[0].count;
    search->count = search->heap_count = 0;
    search->goal = search->first_doubt.group = MP_NONE;
    resize(search, FIRST_SLOTS);
    for (size_t i = 0; i < start_count; i++)
        visit(search, &starts[i], MP_NONE, (JointMove){0}, MP_NONE);

    uint64_t limit = MIN(joint_search_allowed(search), UINT32_MAX / 8);
    while (search->goal == MP_NONE && search->heap_count > 0 && search->count <= limit) {
        uint32_t parent = heap_pop(search);
        Joint state = state_of(search, parent);
        (query->backward ? unmove_player : move_player)(search, parent, &state);
        unsigned movers = find_movers(search, &state);
        for (uint32_t i = 0; i < state.count; i++)
            if (movers >> i & 1)
                move_walker(search, parent, &state, i);
    }
    joint_search_charge(search, search->count);
    if (search->goal == MP_NONE)
        return search->heap_count > 0 ? JOINT_GAVE_UP : JOINT_EXHAUSTED;
    trace(search, moves, first);
    return JOINT_FOUND;
}
