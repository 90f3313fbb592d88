/* The search's loop. Nearly every move is a step across open floor, which mp_search_flood settles
 * in bulk. Other plain steps are settled here from the masks; the rest go through mp_step and
 * mp_search_offer. */
#include "mp_search.h"

/* Queues a step from visit `index` onto `cell`, unless that is pointless. False if it takes more
 * than the masks to judge. */
static bool step_onto(MpSearch *search, uint32_t index, MpMapState *state, uint32_t cell)
{
    const MpCell *ahead = &state->map.cells[cell];
    uint32_t level = ahead->levels & 3;
    if (state->marks[cell] || (ahead->flags & search->slow_flags) ||
        !mp_cell_is_simple(ahead, level) || !mp_has(search->player.abilities, ahead->needs))
        return state->marks[cell] & MP_MARK_DONE;
    state->marks[cell] = (uint8_t)(1U << level | MP_MARK_DONE);
    mp_search_push(search, (MpVisit){mp_node(cell, level), index, search->visits[index].leg});
    return true;
}

/* Queues the plain steps from a visit. Returns the directions that need more care. */
static unsigned step_plainly(MpSearch *search, uint32_t index)
{
    MpMapState *state = mp_search_leg(search, index)->state;
    MpNode node = search->visits[index].node;
    const MpCell *cell = &state->map.cells[mp_node_cell(node)];
    unsigned left = mp_edge_dirs(cell, mp_node_level(node));
    unsigned steps = mp_step_dirs(cell, mp_node_level(node)) & ~left;
    for (MpDir dir = MP_UP; steps >> dir; dir++)
        if ((steps >> dir & 1) &&
            !step_onto(search, index, state, mp_cell_ahead(&state->map, mp_node_cell(node), dir)))
            left |= 1U << dir;
    return left;
}

/* Bit dir of `dirs`: try that press. Of several warps on one press, mp_step takes the first. */
static void offer_presses(MpSearch *search, uint32_t index, unsigned dirs)
{
    const MpMap *map = &mp_search_leg(search, index)->state->map;
    MpMove move;
    for (MpDir dir = MP_UP; dirs >> dir; dir++)
        if ((dirs >> dir & 1) &&
            mp_step(map, &search->player, search->visits[index].node, dir, &move))
            mp_search_offer(search, index, &move);
}

static void offer_everything(MpSearch *search, uint32_t index)
{
    offer_presses(search, index, MP_MASK_MOVES | MP_DIAGONAL_DIRS);
    const MpMap *map = &mp_search_leg(search, index)->state->map;
    MpMoves links = {.next = MP_FIRST_LINK};
    while (mp_next_move(map, &search->player, search->visits[index].node, &links))
        mp_search_offer(search, index, &links.move);
}

/* A link goes round the queue once for each press, so that the search stays in order of presses. */
static void count_link_press(MpSearch *search, uint32_t index)
{
    MpLeg *leg = mp_search_leg(search, index);
    if (--leg->wait > 0 || leg->role != MP_ROLE_ON_THE_WAY ||
        mp_search_claim(leg, search->visits[index].node))
        mp_search_push(search, search->visits[index]);
}

/* Takes visit `*head` off the queue, and perhaps some after it. True if the search is over. */
static bool expand(MpSearch *search, uint32_t *head)
{
    uint32_t index = *head;
    const MpLeg *leg = mp_search_leg(search, index);
    const MpMap *map = &leg->state->map;
    uint32_t cell = mp_node_cell(search->visits[index].node);
    if (leg->wait) {
        count_link_press(search, index);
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
        /* A search for unvisited cells must look at each. */
        uint32_t next = search->visited ? index : mp_search_flood(search, index);
        if (next > index)
            *head = next - 1;
        else
            offer_presses(search, index, step_plainly(search, index));
    }
    return false;
}

MpStatus mp_search_run(MpSearch *search, void *scratch, size_t size)
{
    if (!mp_search_start(search, scratch, size))
        return MP_OUT_OF_SPACE;
    search->slow_flags = MP_CELL_ICE | MP_CELL_NPC | search->avoided_flags |
                         (search->may_leave_map ? 0 : MP_CELL_REPEATS);
    for (uint32_t index = 0; index < search->count; index++) {
        if (search->full || ((size_t)search->count + 4) * sizeof(MpVisit) > search->top)
            return MP_OUT_OF_SPACE;
        if (expand(search, &index))
            return MP_OK;
    }
    if (search->full)
        return MP_OUT_OF_SPACE;
    return search->end == MP_NONE ? MP_NO_ROUTE : MP_OK;
}
