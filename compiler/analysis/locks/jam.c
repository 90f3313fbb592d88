/* Rules a jam out by counting, or failing that by trying to build one. */
#include "jam.h"

#include "digraph.h"

enum {
    LARGEST_JAM = 32, /* Past either of these, a jam is assumed. */
    MOST_TRIES = 200,
    FEW_TRIES = 24,
    CELLS_PER_TRY = 4, /* That can be flooded in the same time. */
    LONG_FLOOD = 64
};

struct JamFinder {
    WalkerGroups *groups;
    const Crowd *crowd;
    const JamScene *scene;
    uint32_t everyone; /* How many walkers there are. */

    uint32_t flood;    /* The arrays hold the number of the last flood that marked an item. */
    uint32_t *flooded; /* By cell. */
    uint32_t *counted; /* By class. */
    uint32_t *queue;
    uint32_t *spare_room; /* By cell: see measure_spare_room. NULL until a flood runs long. */

    uint32_t tries, most_tries;
    uint32_t size; /* Of the jam in the making. */
    uint32_t cells[LARGEST_JAM + 4];
};

JamFinder *jam_finder_new(WalkerGroups *groups)
{
    const Crowd *crowd = groups->crowd;
    JamFinder *finder = g_new(JamFinder, 1);
    *finder = (JamFinder){.groups = groups,
                          .crowd = crowd,
                          .flooded = g_new0(uint32_t, crowd->map->cell_count),
                          .counted = g_new0(uint32_t, crowd->classes->len),
                          .queue = g_new(uint32_t, crowd->map->cell_count)};
    for (guint i = 0; i < crowd->classes->len; i++)
        finder->everyone += crowd_class(crowd, i)->members->len;
    return finder;
}

void jam_finder_free(JamFinder *finder)
{
    g_free(finder->flooded);
    g_free(finder->counted);
    g_free(finder->queue);
    g_free(finder->spare_room);
    g_free(finder);
}

static bool is_closed(const JamFinder *finder, uint32_t cell)
{
    return finder->scene->marks[cell] == finder->scene->mark;
}

/* Bit dir: where a member of one of a cell's groups could be shuffled to. */
static unsigned open_moves(const JamFinder *finder, uint32_t group, uint32_t cell)
{
    const Crowd *crowd = finder->crowd;
    const WalkerClass *first = groups_at(finder->groups, group)->first;
    if (crowd->shared[cell])
        return 0; /* One of two may stay behind. */
    if (first->patrol)
        return 0; /* Its cell does not say which way it goes next. */
    unsigned moves = mp_walker_moves(crowd->map, first->rules, cell, finder->scene->player);
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        if ((moves >> dir & 1) && is_closed(finder, mp_cell_ahead(crowd->map, cell, dir)))
            moves &= ~(1U << dir);
    return moves;
}

static bool has_a_spare_member(const JamFinder *finder, uint32_t group)
{
    bool has = matching_push(finder->scene->placed, &group, 1);
    if (has)
        matching_pop(finder->scene->placed);
    return has;
}

/* ---- Counting ---- */

/* Bit dir: the moves that every walker has from a cell, wherever the player is. */
static unsigned unconditional_moves(const Crowd *crowd, uint32_t cell)
{
    unsigned moves = crowd_can_be_on(crowd, cell) && !crowd->shared[cell] ? MP_MASK_MOVES : 0;
    for (uint32_t i = crowd->classes_on[cell].first; i < crowd->classes_on[cell].end; i++) {
        const MpWalker *rules = crowd_class(crowd, crowd->classes_by_cell[i])->rules;
        if (rules->flags & (MP_WALKER_SCREEN | MP_WALKER_PATROLS))
            return 0;
        moves &= mp_territory_mask(crowd->map, &crowd->map->territories[rules->territory], cell);
    }
    return moves;
}

/* By cell: how many cells would be empty if every walker stood within the area that such moves
 * can go round. */
static uint32_t *measure_spare_room(const JamFinder *finder)
{
    const MpMap *map = finder->crowd->map;
    g_autoptr(GArray) arcs = g_array_new(FALSE, FALSE, sizeof(LabelledArc));
    for (uint32_t cell = 0; cell < map->cell_count; cell++) {
        unsigned moves = unconditional_moves(finder->crowd, cell);
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
            if (moves >> dir & 1)
                g_array_append_vals(arcs, &(LabelledArc){cell, mp_cell_ahead(map, cell, dir), 1},
                                    1);
    }
    g_auto(Digraph) graph = digraph_new(map->cell_count, arcs, 1, false);
    uint32_t count, *room = digraph_components(&graph, &count);
    g_autofree uint32_t *sizes = g_new0(uint32_t, count);
    for (uint32_t cell = 0; cell < map->cell_count; cell++)
        sizes[room[cell]]++;
    for (uint32_t cell = 0; cell < map->cell_count; cell++)
        room[cell] = sizes[room[cell]] - MIN(sizes[room[cell]], finder->everyone);
    return room;
}

/* Whether the flood has met every cell that the closed ones lead to. Then they cut nothing off, and
 * it would go on to fill all of its area but for them. */
static bool has_gone_round(const JamFinder *finder)
{
    const GArray *closed = finder->scene->closed;
    for (guint i = 0; i < closed->len; i++) {
        uint32_t cell = g_array_index(closed, uint32_t, i);
        unsigned moves = unconditional_moves(finder->crowd, cell);
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            uint32_t next = mp_cell_ahead(finder->crowd->map, cell, dir);
            if ((moves >> dir & 1) && !is_closed(finder, next) &&
                finder->flooded[next] != finder->flood)
                return false;
        }
    }
    return true;
}

/* How many walkers could be on `cell` that this flood has not counted yet. */
static uint32_t count_walkers(JamFinder *finder, uint32_t cell)
{
    const Crowd *crowd = finder->crowd;
    uint32_t count = 0;
    for (uint32_t i = crowd->classes_on[cell].first; i < crowd->classes_on[cell].end; i++) {
        uint32_t index = crowd->classes_by_cell[i];
        count +=
            finder->counted[index] == finder->flood ? 0 : crowd_class(crowd, index)->members->len;
        finder->counted[index] = finder->flood;
    }
    return count;
}

/* Whether the moves that any unplaced walker has, whoever it is, reach more cells than they could
 * all fill. */
static bool has_room_to_spare(JamFinder *finder, uint32_t start, uint64_t *work)
{
    uint32_t flood = ++finder->flood, size = 0, walkers = count_walkers(finder, start);
    uint32_t unplaced = finder->everyone - finder->scene->placed->count, next_look = 8;
    finder->queue[size++] = start;
    finder->flooded[start] = flood;
    for (uint32_t head = 0; head < size && size <= MIN(walkers, unplaced); head++) {
        uint32_t cell = finder->queue[head];
        unsigned moves = MP_MASK_MOVES;
        bool anyone = false;
        for (uint32_t i = 0, count = groups_count_on(finder->groups, cell); i < count; i++) {
            uint32_t group = groups_on(finder->groups, cell, i);
            if (has_a_spare_member(finder, group)) {
                moves &= open_moves(finder, group, cell);
                anyone = true;
            }
        }
        for (MpDir dir = MP_UP; dir <= MP_RIGHT && anyone; dir++) {
            uint32_t next = mp_cell_ahead(finder->crowd->map, cell, dir);
            if (!(moves >> dir & 1) || finder->flooded[next] == flood)
                continue;
            finder->flooded[next] = flood;
            finder->queue[size++] = next;
            walkers += walkers < unplaced ? count_walkers(finder, next) : 0;
        }
        ++*work;
        if (size > LONG_FLOOD && !finder->spare_room)
            finder->spare_room = measure_spare_room(finder);
        bool looks = finder->spare_room && head == next_look;
        next_look += head == next_look ? next_look / 2 : 0;
        if (!anyone || (looks && finder->spare_room[start] > finder->scene->closed->len &&
                        has_gone_round(finder)))
            return true;
    }
    return size > MIN(walkers, unplaced);
}

/* ---- Building ---- */

/* Bit dir: the moves by which a walker on `cell` would get out of the jam. */
static unsigned escapes(const JamFinder *finder, uint32_t group, uint32_t cell)
{
    unsigned moves = open_moves(finder, group, cell);
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        if ((moves >> dir & 1) &&
            finder->flooded[mp_cell_ahead(finder->crowd->map, cell, dir)] == finder->flood)
            moves &= ~(1U << dir);
    return moves;
}

static bool can_complete(JamFinder *finder, uint32_t filled);

/* Whether the jam can be completed once it has grown by the cells that `moves` lead to. */
static bool can_complete_with(JamFinder *finder, uint32_t filled, unsigned moves)
{
    uint32_t size = finder->size;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        if (!(moves >> dir & 1))
            continue;
        uint32_t next = mp_cell_ahead(finder->crowd->map, finder->cells[filled], dir);
        finder->flooded[finder->cells[finder->size++] = next] = finder->flood;
    }
    uint32_t unplaced = finder->everyone - finder->scene->placed->count;
    bool possible = finder->size - (filled + 1) <= unplaced && can_complete(finder, filled + 1);
    while (finder->size > size)
        finder->flooded[finder->cells[--finder->size]] = 0;
    return possible;
}

/* Fills the next cell, in each way that asks for different cells to be filled after it. */
static bool can_complete(JamFinder *finder, uint32_t filled)
{
    if (filled == finder->size || finder->size > LARGEST_JAM ||
        ++finder->tries > finder->most_tries)
        return true;
    uint32_t cell = finder->cells[filled], count = groups_count_on(finder->groups, cell);
    if (count > MATCHING_MAX_CHOICES)
        return true;
    unsigned moves[MATCHING_MAX_CHOICES], tried = 0; /* A bit for each set of moves. */
    for (uint32_t i = 0; i < count; i++)
        moves[i] = escapes(finder, groups_on(finder->groups, cell, i), cell);
    for (uint32_t i = 0; i < count; i++) {
        if ((tried >> moves[i] & 1) ||
            !has_a_spare_member(finder, groups_on(finder->groups, cell, i)))
            continue;
        tried |= 1U << moves[i];
        uint32_t fitting[MATCHING_MAX_CHOICES], fits = 0;
        for (uint32_t j = 0; j < count; j++)
            if (!(moves[j] & ~moves[i]))
                fitting[fits++] = groups_on(finder->groups, cell, j);
        matching_push(finder->scene->placed, fitting, fits);
        bool possible = can_complete_with(finder, filled, moves[i]);
        matching_pop(finder->scene->placed);
        if (possible)
            return true;
    }
    return false;
}

static bool try_to_build(JamFinder *finder, uint32_t cell, uint32_t most_tries, uint64_t *work)
{
    finder->tries = 0;
    finder->most_tries = most_tries;
    finder->size = 1;
    finder->flooded[finder->cells[0] = cell] = ++finder->flood;
    bool possible = can_complete(finder, 0);
    *work += (uint64_t)finder->tries * CELLS_PER_TRY;
    return possible;
}

bool jam_could_hold(JamFinder *finder, const JamScene *scene, uint32_t cell, uint64_t *work)
{
    finder->scene = scene;
    /* Where walkers differ, some mostly cannot move at all, and a small jam is soon found. */
    if (groups_count_on(finder->groups, cell) > 1) {
        bool possible = try_to_build(finder, cell, FEW_TRIES, work);
        if (finder->tries <= FEW_TRIES)
            return possible;
    }
    return !has_room_to_spare(finder, cell, work) && try_to_build(finder, cell, MOST_TRIES, work);
}
