/* Groups of walker classes, so that one case of the proof can stand for many.
 *
 * Fifty walkers with fifty homes are fifty classes, but on any one cell they move in only a few
 * different ways. So the proof places "one of this group" there, and tells its members apart only
 * when a plan needs a move that some of them lack. Group n is class n alone, for each class. */
#ifndef MAPC_GROUPS_H
#define MAPC_GROUPS_H

#include "crowd.h"

typedef struct WalkerGroup {
    const WalkerClass *first; /* They all have its flags. A patrol is only ever alone. */
    uint32_t count;
    const uint32_t *classes; /* Ascending. */
    uint64_t filter;         /* Bit n % 64 for each class n. */
    uint8_t *common_moves;   /* A cache, over the box of the first's territory. */
} WalkerGroup;

typedef struct WalkerGroups {
    const Crowd *crowd;
    GArray *all;         /* WalkerGroup */
    GHashTable *numbers; /* From the bytes of a group's classes to its number. */
    GArray *lists;       /* uint32_t: for each cell met, a count and then that many groups. */
    uint32_t *list_at;   /* By cell: where its list begins, or 0 until it is asked for. */
} WalkerGroups;

void groups_init(WalkerGroups *groups, const Crowd *crowd);
void groups_clear(WalkerGroups *groups);

/* The pointer lasts until a group is added. */
static inline const WalkerGroup *groups_at(const WalkerGroups *groups, uint32_t group)
{
    return &g_array_index(groups->all, WalkerGroup, group);
}

static inline bool group_has(const WalkerGroup *group, uint32_t walker_class)
{
    if (!(group->filter >> walker_class % 64 & 1))
        return false;
    if (walker_class < 64 && group->classes[group->count - 1] < 64)
        return true; /* The filter is exact. */
    for (uint32_t i = 0; i < group->count; i++)
        if (group->classes[i] == walker_class)
            return true;
    return false;
}

/* The classes that can be on a cell are divided by their moves from it. This is into how many. */
uint32_t groups_count_on(WalkerGroups *groups, uint32_t cell);

/* One of those, once they have been counted. */
static inline uint32_t groups_on(const WalkerGroups *groups, uint32_t cell, uint32_t index)
{
    return g_array_index(groups->lists, uint32_t, groups->list_at[cell] + 1 + index);
}

/* Whether they have a class in common. */
bool groups_overlap(const WalkerGroups *groups, uint32_t a, uint32_t b);

/* Bit dir: the ways that every member may go from `cell`, while the player is on `player`. */
unsigned groups_sure_moves(const WalkerGroups *groups, uint32_t number, uint32_t cell,
                           uint32_t player);

/* The ways that some member may. */
unsigned groups_possible_moves(const WalkerGroups *groups, uint32_t number, uint32_t cell,
                               uint32_t player);

/* Divides a group into those that have a move and those that lack it. It must have both. */
void groups_split_by_move(WalkerGroups *groups, uint32_t number, uint32_t cell, MpDir dir,
                          uint32_t parts[2]);

/* Divides a group of several classes into one of them and the rest. */
void groups_split_off(WalkerGroups *groups, uint32_t number, uint32_t walker_class,
                      uint32_t parts[2]);

#endif
