/* Spells a search's moves as presses. mp_walk takes a link wherever its presses come next, so a
 * route that starts out along a link's presses without taking it must turn off before their end. */
#include <string.h>

#include "mp_search.h"

const char *mp_search_presses(const MpSearch *search, uint32_t index)
{
    const MpVisit *visit = &search->visits[index], *parent = &search->visits[visit->parent];
    const MpLeg *leg = mp_search_leg(search, index);
    if (visit->leg != parent->leg)
        return leg->presses;
    uint32_t from = mp_node_cell(parent->node), to = mp_node_cell(visit->node);
    const MpMap *map = &leg->state->map;
    return mp_dir_presses(mp_dir_towards(mp_cell_x(map, to) - mp_cell_x(map, from),
                                         mp_cell_y(map, to) - mp_cell_y(map, from)));
}

/* Whether a link from `node` begins with `presses`, and has more. */
static bool link_goes_on(const MpMap *map, const MpPlayer *player, MpNode node, const char *presses)
{
    size_t length = strlen(presses);
    for (MpMoves links = {.next = MP_FIRST_LINK}; mp_next_move(map, player, node, &links);) {
        const char *wanted = mp_move_presses(map, &links.move);
        if (strncmp(wanted, presses, length) == 0 && wanted[length] != '\0')
            return true;
    }
    return false;
}

/* Goes back over the open presses before visit `index`, reading them again with `presses` added. */
static bool earlier_moves_hold(const MpSearch *search, uint32_t index, const char *presses,
                               size_t *open)
{
    char text[UINT8_MAX + 1];
    size_t length = strlen(presses), earlier = mp_search_leg(search, index)->open;
    if (earlier + length >= sizeof text)
        return false;
    memcpy(text + earlier, presses, length + 1);
    while (earlier > 0) {
        const char *taken = mp_search_presses(search, index);
        size_t used = strlen(taken);
        earlier -= used;
        for (size_t i = 0; i < used; i++)
            text[earlier + i] = taken[i];

        index = search->visits[index].parent;
        const MpMap *map = &mp_search_leg(search, index)->state->map;
        MpNode node = search->visits[index].node;
        MpMove read;
        if (mp_read_move(map, &search->player, node, text + earlier, &read) != used)
            return false;
        if (link_goes_on(map, &search->player, node, text + earlier))
            *open = strlen(text + earlier);
    }
    return true;
}

bool mp_search_reads_back(const MpSearch *search, uint32_t index, const MpMove *move, uint8_t *open)
{
    const MpLeg *leg = mp_search_leg(search, index);
    const MpMap *map = &leg->state->map;
    const char *presses = mp_move_presses(map, move);
    size_t length = 0;
    if (map->cells[mp_node_cell(move->from)].flags & MP_CELL_LINK) {
        MpMove read;
        if (!mp_read_move(map, &search->player, move->from, presses, &read) ||
            read.edge != move->edge)
            return false;
        if (link_goes_on(map, &search->player, move->from, presses))
            length = strlen(presses);
    }
    if (leg->open && !earlier_moves_hold(search, index, presses, &length))
        return false;
    *open = (uint8_t)length;
    return length <= UINT8_MAX;
}
