/* The breadth-first search behind every route. Not installed.
 *
 * Its state is a node and the latest return place, with earlier ones where they can matter. The
 * queue of visits grows from the bottom of the scratch, and is also the tree that routes are traced
 * in. Map states and legs grow from the top.
 */
#ifndef MP_SEARCH_H
#define MP_SEARCH_H

#include "mp_step.h"

/* What a search knows of a cell, in a byte. */
enum MpMark {
    MP_MARK_LEVELS = 15,      /* Bit n: its node of level n is in the queue. */
    MP_MARK_DONE = 1 << 4,    /* No plain step onto it can find anything new. */
    MP_MARK_BLOCKED = 1 << 5, /* By the query. */
    MP_MARK_OPEN_ONE = 1 << 6,
    MP_MARK_OPEN = 3 << 6,          /* Counts its visits whose leg is `open`. */
    MP_MARK_GOAL = MP_MARK_OPEN_ONE /* Any mark will do, to have steps onto it looked at. */
};

/* A map as seen with one return place. It is made when the search first gets there. */
typedef struct MpMapState {
    MpMap map;
    MpPlace back;
    const struct MpMapState *caller; /* As in MpLeg. */
    struct MpMapState *next;         /* Of the same map. */
    uint32_t goal;                   /* The cell to get to, or MP_NONE. */
    uint8_t marks[];                 /* MpMark, by cell. */
} MpMapState;

typedef enum MpRole {
    MP_ROLE_ON_THE_WAY,
    MP_ROLE_END,
    MP_ROLE_FALLBACK /* An end that serves only if there is no better. */
} MpRole;

/* What a visit shares with all that follow from it by plain steps. */
typedef struct MpLeg {
    MpMapState *state;
    const char *presses;       /* Of the move that began it. */
    const struct MpLeg *below; /* Whose `back` is the return place before this one's. */
    MpPlace back;              /* The latest return place, unless `depth` is 0. */
    /* The state of `back`'s map, if returning there opens a new way; else NULL. */
    const MpMapState *caller;
    uint32_t wait; /* How many presses of its link are still to be paid for. */
    uint8_t depth;
    uint8_t open; /* How many of the latest presses may yet turn out to begin a link. */
    uint8_t role; /* MpRole */
    bool leaves;  /* Its move sets off a transition. */
} MpLeg;

typedef struct MpVisit {
    MpNode node;
    uint32_t parent; /* The first visit is its own. */
    uint32_t leg;    /* An offset into the scratch. */
} MpVisit;

typedef struct MpSearch {
    /* What to look for. The caller fills these, and zeroes the rest. */
    const MpPack *pack;
    const MpQuery *query;
    MpPlace to;             /* With map MP_NONE, nowhere. */
    const uint8_t *visited; /* Or NULL. */
    uint8_t *reached;       /* Or NULL. */

    MpPlayer player;        /* The query's, as the game would move it. */
    uint32_t avoided_flags; /* The cell flags that no move may touch. */
    uint32_t slow_flags;    /* Those that make a step more than plain. */
    bool may_leave_map;     /* It may take transitions. */
    bool full;              /* The scratch ran out. */
    MpVisit *visits;
    uint32_t count;
    uint32_t top;        /* The offset of the lowest byte taken from the top. */
    MpMapState **states; /* By map; NULL unless it may leave the map. */
    uint32_t end;        /* The best visit so far, or MP_NONE. */
} MpSearch;

/* On MP_OK, `end` is the visit that was looked for. */
MpStatus mp_search_run(MpSearch *search, void *scratch, size_t size);

/* Lays the scratch out, and queues the start. False if it does not fit. */
bool mp_search_start(MpSearch *search, void *scratch, size_t size);

/* Bytes from the top of the scratch; or NULL, and the search is `full`. */
void *mp_search_allocate(MpSearch *search, size_t size);

/* Queues a visit. */
void mp_search_push(MpSearch *search, MpVisit visit);

/* Records that a leg comes to `node`. False if the search has been there. */
bool mp_search_claim(const MpLeg *leg, MpNode node);

/* Expands visit `index` and those after it, for as long as they share its leg and its level, and
 * are on cells that are `open`. Returns the first that it has not finished. */
uint32_t mp_search_flood(MpSearch *search, uint32_t index);

/* Queues whatever a move from visit `index` leads to. */
void mp_search_offer(MpSearch *search, uint32_t index, const MpMove *move);

/* Whether a search for unvisited cells should end on `cell`. */
bool mp_search_wants(const MpSearch *search, const MpMap *map, uint32_t cell);

/* The presses that lead to visit `index` from its parent. */
const char *mp_search_presses(const MpSearch *search, uint32_t index);

/* False if mp_walk would take the presses up to and including `move` for some other link. Else sets
 * what the next leg's `open` should be. */
bool mp_search_reads_back(const MpSearch *search, uint32_t index, const MpMove *move,
                          uint8_t *open);

static inline MpLeg *mp_search_leg(const MpSearch *search, uint32_t index)
{
    return (MpLeg *)(void *)((char *)search->visits + search->visits[index].leg);
}

/* Whether every plain step onto `cell` ends there on `level`. */
static inline bool mp_cell_is_simple(const MpCell *cell, uint32_t level)
{
    return cell->levels == level * 0x55 && !(cell->flags & MP_CELL_ICE);
}

#endif
