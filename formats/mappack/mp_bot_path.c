/* A hash table of a path's cells and nodes, since a search asks about them in every state. */
#include <string.h>

#include "mp_bot.h"

#define CELL_KEY 0x80000000U /* No node has this bit. */

typedef struct MpPathSlot {
    uint32_t key;
    uint32_t move; /* 0 in an empty slot. */
} MpPathSlot;

static MpPathSlot *find_slot(const MpPathIndex *index, uint32_t key)
{
    uint32_t at = key * 0x9E3779B1U >> 7;
    while (index->slots[at & index->mask].move && index->slots[at & index->mask].key != key)
        at++;
    return &index->slots[at & index->mask];
}

static void put(const MpPathIndex *index, uint32_t key, uint32_t move)
{
    if (index)
        *find_slot(index, key) = (MpPathSlot){key, move};
}

/* Fills `index`, unless it is NULL. Returns how many keys that takes at most. */
static size_t add_keys(const MpPathIndex *index, const MpBot *bot, MpPath path)
{
    size_t count = 1, used;
    uint32_t number = 1;
    MpMove move;
    put(index, path.from, number);
    while ((used = mp_read_move(&bot->map, &bot->player, path.from, path.presses, &move)) > 0) {
        count += move.needs_free + 1;
        for (uint32_t i = 0; i < move.needs_free; i++)
            put(index, CELL_KEY | mp_move_cell(&bot->map, &move, i), number);
        if (mp_move_leaves(&move))
            break;
        path = (MpPath){move.to, path.presses + used};
        put(index, path.from, ++number);
    }
    return count;
}

bool mp_path_index(MpPathIndex *index, const MpBot *bot, MpPath path, MpSpace *space)
{
    size_t keys = add_keys(NULL, bot, path), slots = 4;
    while (slots < 2 * keys)
        slots *= 2;
    *index = (MpPathIndex){mp_space_take(space, slots * sizeof(MpPathSlot)), (uint32_t)slots - 1};
    if (!index->slots)
        return false;
    memset(index->slots, 0, slots * sizeof(MpPathSlot));
    add_keys(index, bot, path);
    return true;
}

uint32_t mp_path_last_need(const MpPathIndex *index, uint32_t cell)
{
    return find_slot(index, CELL_KEY | cell)->move;
}

uint32_t mp_path_move_from(const MpPathIndex *index, MpNode node)
{
    return find_slot(index, node)->move;
}
