/* The inner loop of a search, where nearly all its time goes. It knows only open floor, so that
 * what it needs fits in registers, and it stops at anything else. */
#include "mp_search.h"

#ifdef __GNUC__
#define USUALLY(condition) __builtin_expect(!!(condition), 1)
#define PREFETCH(address) __builtin_prefetch((const void *)(address))
#else
#define USUALLY(condition) (condition)
#define PREFETCH(address) ((void)0)
#endif

enum {
    CACHE_LINE = 64,
    LARGE_MAP = 1 << 15 /* Cells. On a smaller one, fetching ahead only crowds the cache. */
};

typedef struct Flood {
    MpVisit *tail;
    uint8_t *marks;
    uint32_t parent, leg;
    uint8_t mark; /* For a cell that has been queued. */
} Flood;

/* Queues a step, if it is allowed and not pointless. False if the search has marked the cell. */
static inline bool queue_step(Flood *flood, bool allowed, size_t cell, MpNode node)
{
    if (!USUALLY(allowed) || USUALLY(flood->marks[cell] & MP_MARK_DONE))
        return true;
    if (!USUALLY(flood->marks[cell] == 0))
        return false;
    flood->marks[cell] = flood->mark;
    *flood->tail++ = (MpVisit){node, flood->parent, flood->leg};
    return true;
}

uint32_t mp_search_flood(MpSearch *search, uint32_t index)
{
    MpMapState *state = mp_search_leg(search, index)->state;
    const MpVisit *visit = &search->visits[index];
    const MpVisit *limit = search->visits + search->top / sizeof *visit - 4;
    const MpCell *cells = state->map.cells;
    uint32_t level = mp_node_level(visit->node), width = state->map.width;
    Flood flood = {search->visits + search->count, state->marks, index, visit->leg,
                   (uint8_t)(1U << level | MP_MARK_DONE)};
    size_t reach = state->map.cell_count > LARGE_MAP ? CACHE_LINE : 0;
    do {
        MpNode node = visit->node;
        size_t cell = mp_node_cell(node);
        unsigned steps = cells[cell].steps >> 4 * level;
        /* On a large map the frontier crosses more rows than a processor can follow by itself. */
        PREFETCH((uintptr_t)&cells[cell] - reach);
        PREFETCH((uintptr_t)&cells[cell] + reach);
        if (!USUALLY(cells[cell].open && mp_node_level(node) == level &&
                     queue_step(&flood, steps & 1U << MP_UP, cell - width, node - 4 * width) &&
                     queue_step(&flood, steps & 1U << MP_DOWN, cell + width, node + 4 * width) &&
                     queue_step(&flood, steps & 1U << MP_LEFT, cell - 1, node - 4) &&
                     queue_step(&flood, steps & 1U << MP_RIGHT, cell + 1, node + 4)))
            break;
        flood.parent++;
    } while (++visit != flood.tail && flood.tail <= limit && visit->leg == flood.leg);
    search->count = (uint32_t)(flood.tail - search->visits);
    return flood.parent;
}
