/* For the rules of a map whose opposite sides are joined: turns each step that they allow into a
 * bit of its cell, or into an edge where a bit cannot say it. */
#ifndef MAPC_WRAPPING_H
#define MAPC_WRAPPING_H

#include "lowering.h"

typedef struct Wrapping {
    Lowering *lowering;
    int width, height;
    uint32_t *transitions; /* By cell: its first warp or exit, if it has MP_CELL_TRANSITION. */
} Wrapping;

typedef struct WrappingStep {
    MpNode from;
    MpDir dir;
    uint8_t needs;     /* An ability of the pack, or 0. */
    bool passes_npcs;  /* Nobody on the next cell blocks it. */
    bool fires;        /* It sets off a transition that it ends on. */
    const char *press; /* If not NULL, this press makes it, and not that of `dir`. */
} WrappingStep;

Wrapping wrapping_begin(Lowering *lowering);
void wrapping_clear(Wrapping *wrapping);

static inline uint32_t wrapping_beside(const Wrapping *wrapping, int x, int y, MpDir dir)
{
    x += mp_dx(dir);
    y += mp_dy(dir);
    x = x < 0 ? wrapping->width - 1 : x == wrapping->width ? 0 : x;
    y = y < 0 ? wrapping->height - 1 : y == wrapping->height ? 0 : y;
    return (uint32_t)(y * wrapping->width + x);
}

/* Adds a step that ends on `cell`. Returns its edge until the next is added, or NULL for a bit. */
MpEdge *wrapping_add_step(const Wrapping *wrapping, const WrappingStep *step, uint32_t cell);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wrapping, wrapping_clear)

#endif
