/* The search's loop. Nearly every move is a plain step onto a plain cell, which is settled here
 * from the masks alone; any other goes through mp_step and mp_search_offer. */
#include "mp_search.h"

enum {
    CACHE_LINE = 64
};

/* The state of the loop that is worth keeping in registers. */
typedef struct Frontier {
    MpVisit *tail;
    const MpCell *cells;
    uint8_t *marks;
    uint32_t goal;
    uint32_t careful; /* The cell flags that make a step more than plain. */
    MpAbilities abilities;
    uint32_t parent, leg;
} Frontier;

/* Queues a step onto `cell`, unless that is pointless. False if it is not a plain one. */
static inline bool step_onto(Frontier *frontier, uint32_t cell)
{
    uint8_t mark = frontier->marks[cell];
    if (mark & MP_MARK_DONE)
        return true;
    const MpCell *ahead = &frontier->cells[cell];
    uint32_t level = ahead->levels & 3;
    if ((mark | (ahead->flags & frontier->careful) | (ahead->levels ^ level * 0x55)) ||
        cell == frontier->goal || !mp_has(frontier->abilities, ahead->needs))
        return false;
    frontier->marks[cell] = (uint8_t)(1U << level | MP_MARK_DONE);
    *frontier->tail++ = (MpVisit){mp_node(cell, level), frontier->parent, frontier->leg};
    return true;
}

/* On a large map the frontier crosses more rows than a processor can follow by itself. */
static inline void fetch_along_row(const MpCell *cell)
{
#ifdef __GNUC__
    __builtin_prefetch((const void *)((uintptr_t)cell - CACHE_LINE));
    __builtin_prefetch((const void *)((uintptr_t)cell + CACHE_LINE));
#else
    (void)cell;
#endif
}

/* Queues the plain steps from a node. Returns the directions that need more care. */
static inline unsigned step_plainly(Frontier *frontier, MpNode node, uint32_t width)
{
    uint32_t cell = mp_node_cell(node), level = mp_node_level(node);
    unsigned left = frontier->cells[cell].edges >> 4 * level & 15;
    unsigned steps = frontier->cells[cell].steps >> 4 * level & ~left;
    fetch_along_row(&frontier->cells[cell]);
    if ((steps & 1U << MP_UP) && !step_onto(frontier, cell - width))
        left |= 1U << MP_UP;
    if ((steps & 1U << MP_DOWN) && !step_onto(frontier, cell + width))
        left |= 1U << MP_DOWN;
    if ((steps & 1U << MP_LEFT) && !step_onto(frontier, cell - 1))
        left |= 1U << MP_LEFT;
    if ((steps & 1U << MP_RIGHT) && !step_onto(frontier, cell + 1))
        left |= 1U << MP_RIGHT;
    return left;
}

/* Steps plainly from visit `*index`, and on through the queue for as long as the visits are like it
 * and that is all they need. Leaves `*index` at the last, and returns what is left of that one. */
static unsigned flood(MpSearch *search, uint32_t *index, uint32_t careful)
{
    MpVisit *visits = search->visits;
    MpPlane *plane = mp_search_leg(search, *index)->plane;
    Frontier frontier = {
        visits + search->count,   plane->map.cells, plane->marks,      plane->goal, careful,
        search->player.abilities, *index,           visits[*index].leg};
    uint32_t width = plane->map.width;
    /* A search for unvisited cells must look at each. */
    const MpVisit *limit = search->visited ? visits : visits + search->top / sizeof *visits - 4;
    unsigned left;
    for (const MpVisit *visit = visits + *index;; frontier.parent++) {
        left = step_plainly(&frontier, visit->node, width);
        if (left || ++visit == frontier.tail || frontier.tail > limit ||
            visit->leg != frontier.leg ||
            (frontier.cells[mp_node_cell(visit->node)].flags & MP_CELL_LINK))
            break;
    }
    search->count = (uint32_t)(frontier.tail - visits);
    *index = frontier.parent;
    return left;
}

/* Bit dir of `dirs`: try that press. Of several warps on one press, mp_step takes the first. */
static void offer_presses(MpSearch *search, uint32_t index, unsigned dirs)
{
    const MpMap *map = &mp_search_leg(search, index)->plane->map;
    MpMove move;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        if ((dirs >> dir & 1) &&
            mp_step(map, &search->player, search->visits[index].node, dir, &move))
            mp_search_offer(search, index, &move);
}

static void offer_everything(MpSearch *search, uint32_t index)
{
    offer_presses(search, index, MP_MASK_MOVES);
    const MpMap *map = &mp_search_leg(search, index)->plane->map;
    MpMoves links = {.next = MP_RIGHT + 1};
    while (mp_next_move(map, &search->player, search->visits[index].node, &links))
        mp_search_offer(search, index, &links.move);
}

/* A link goes round the queue once for each press, so that the search stays in order of presses. */
static void pay_for_press(MpSearch *search, uint32_t index)
{
    MpLeg *leg = mp_search_leg(search, index);
    if (--leg->wait > 0 || leg->role != MP_ROLE_ON_THE_WAY ||
        mp_search_claim(leg, search->visits[index].node))
        mp_search_push(search, search->visits[index]);
}

/* Takes visit `*head` off the queue, and perhaps some after it. True if the search is over. */
static bool expand(MpSearch *search, uint32_t *head, uint32_t careful)
{
    uint32_t index = *head;
    const MpLeg *leg = mp_search_leg(search, index);
    const MpMap *map = &leg->plane->map;
    uint32_t cell = mp_node_cell(search->visits[index].node);
    if (leg->wait) {
        pay_for_press(search, index);
    } else if (leg->role == MP_ROLE_FALLBACK) {
        if (search->end == MP_NONE)
            search->end = index;
    } else if (leg->role == MP_ROLE_END ||
               (search->visited && mp_search_wants(search, map, cell))) {
        search->end = index;
        return true;
    } else if (leg->open || (map->cells[cell].flags & MP_CELL_LINK)) {
        offer_everything(search, index);
    } else {
        unsigned dirs = flood(search, head, careful);
        if (dirs)
            offer_presses(search, *head, dirs);
    }
    return false;
}

MpStatus mp_search_run(MpSearch *search, void *scratch, size_t size)
{
    if (!mp_search_start(search, scratch, size))
        return MP_OUT_OF_SPACE;
    uint32_t careful =
        MP_CELL_ICE | MP_CELL_NPC | search->shunned | (search->roams ? 0 : MP_CELL_REPEATS);
    for (uint32_t index = 0; index < search->count; index++) {
        if (search->full || ((size_t)search->count + 4) * sizeof(MpVisit) > search->top)
            return MP_OUT_OF_SPACE;
        if (expand(search, &index, careful))
            return MP_OK;
    }
    if (search->full)
        return MP_OUT_OF_SPACE;
    return search->end == MP_NONE ? MP_NO_ROUTE : MP_OK;
}
