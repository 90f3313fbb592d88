/* A cell's masks as sets of MpDir, for steps and searches. Not installed. */
#ifndef MP_STEP_H
#define MP_STEP_H

#include "mappack.h"

enum {
    MP_DIAGONAL_DIRS = 15 << MP_UP_LEFT,
    MP_FIRST_LINK = MP_DOWN_LEFT + 1 /* The `next` of an MpMoves that is past the presses. */
};

/* Bit dir: a plain step from this level is allowed. */
static inline unsigned mp_step_dirs(const MpCell *cell, uint32_t level)
{
    unsigned diagonals = (level & 1 ? cell->diagonals << 4 : 0) | (level & 2 ? cell->diagonals : 0);
    return (cell->steps >> 4 * level & 15) | (diagonals & MP_DIAGONAL_DIRS);
}

/* Bit dir: that press may take an edge. */
static inline unsigned mp_edge_dirs(const MpCell *cell, uint32_t level)
{
    return (cell->edges >> 4 * level & 15) |
           (cell->flags & MP_CELL_DIAGONAL_EDGES ? MP_DIAGONAL_DIRS : 0);
}

/* Whether two edges on one press are open to the same players, and end on the same node. */
static inline bool mp_edges_are_alike(const MpEdge *a, const MpEdge *b)
{
    return a->via == b->via && a->span == b->span && a->needs == b->needs &&
           ((a->flags ^ b->flags) & (MP_EDGE_TESTS_VIA | MP_EDGE_NPC)) == 0;
}

/* A direction's letter, as a string. */
static inline const char *mp_dir_presses(MpDir dir)
{
    return &"U\0D\0L\0R\0Q\0C\0E\0Z"[(size_t)2 * dir];
}

#endif
