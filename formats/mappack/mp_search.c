/* The search's loop. Nearly every move is a plain step onto a plain cell, which is settled here
 * from the masks alone; any other goes through mp_step and mp_search_offer. */
#include "mp_search.h"

/* The state of the loop that is worth keeping in registers. */
typedef struct Frontier {
    MpVisit *tail;
    const MpCell *cells;
    uint8_t *marks;
    uint32_t goal;
    uint32_t careful; /* The cell flags that make a step more than plain. */
    MpAbilities abilities;
    uint32_t parent, leg, level_shift;
} Frontier;

/* Queues a step onto `cell`, unless that is pointless. False if it is not a plain one. */
static inline bool step_onto(Frontier *frontier, uint32_t cell)
{
    uint8_t mark = frontier->marks[cell];
    if (mark & MP_MARK_DONE)
        return true;
    const MpCell *ahead = &frontier->cells[cell];
    if ((mark | (ahead->flags & frontier->careful)) || cell == frontier->goal ||
        !mp_has(frontier->abilities, ahead->needs))
        return false;
    uint32_t level = ahead->levels >> frontier->level_shift & 3;
    frontier->marks[cell] =
        (uint8_t)(1U << level | (mp_cell_is_simple(ahead, level) ? MP_MARK_DONE : 0));
    *frontier->tail++ = (MpVisit){mp_node(cell, level), frontier->parent, frontier->leg};
    return true;
}

/* Queues the plain steps from a visit. Returns the directions that need more care. */
static inline unsigned step_plainly(MpSearch *search, uint32_t index, uint32_t careful)
{
    MpVisit visit = search->visits[index];
    MpPlane *plane = mp_search_leg(search, index)->plane;
    uint32_t cell = mp_node_cell(visit.node), level = mp_node_level(visit.node);
    uint32_t width = plane->map.width;
    MpVisit *first = search->visits + search->count;
    Frontier frontier = {first,       plane->map.cells, plane->marks,
                         plane->goal, careful,          search->player.abilities,
                         index,       visit.leg,        2 * level};
    unsigned left = frontier.cells[cell].edges >> 4 * level & 15;
    unsigned steps = frontier.cells[cell].steps >> 4 * level & ~left;
    if ((steps & 1U << MP_UP) && !step_onto(&frontier, cell - width))
        left |= 1U << MP_UP;
    if ((steps & 1U << MP_DOWN) && !step_onto(&frontier, cell + width))
        left |= 1U << MP_DOWN;
    if ((steps & 1U << MP_LEFT) && !step_onto(&frontier, cell - 1))
        left |= 1U << MP_LEFT;
    if ((steps & 1U << MP_RIGHT) && !step_onto(&frontier, cell + 1))
        left |= 1U << MP_RIGHT;
    search->count += (uint32_t)(frontier.tail - first);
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

/* Takes a visit off the queue. True if the search is over. */
static inline bool expand(MpSearch *search, uint32_t index, uint32_t careful)
{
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
        unsigned dirs = step_plainly(search, index, careful);
        if (dirs)
            offer_presses(search, index, dirs);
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
        if (expand(search, index, careful))
            return MP_OK;
    }
    if (search->full)
        return MP_OUT_OF_SPACE;
    return search->end == MP_NONE ? MP_NO_ROUTE : MP_OK;
}
