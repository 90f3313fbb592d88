/* A rectangle of pixels that is drawn many times: a tile, a sprite, a thumbnail. */
#ifndef MAPC_STAMP_H
#define MAPC_STAMP_H

#include "blend.h"

/* What a stamp's alpha holds, which picks the fastest way to draw it. */
typedef enum StampCover {
    STAMP_EMPTY,
    STAMP_OPAQUE,
    STAMP_CUTOUT, /* Each pixel is opaque or fully transparent. */
    STAMP_TRANSLUCENT
} StampCover;

/* Zeroed: it draws nothing. */
typedef struct Stamp {
    const Pixel *pixels;
    size_t stride;
    int width, height;
    StampCover cover;
    Pixel *owned; /* What stamp_clear frees; NULL if the pixels are borrowed. */
} Stamp;

enum StampFlip {
    STAMP_SWAP = 1 << 0, /* Swaps x and y, before the other two. */
    STAMP_FLIP_Y = 1 << 1,
    STAMP_FLIP_X = 1 << 2
};

typedef struct StampStyle {
    unsigned flips; /* StampFlip */
    Pixel tint;     /* Its alpha is the opacity. */
    BlendMode mode;
} StampStyle;

#define STAMP_PLAIN ((StampStyle){.tint = PIXEL_WHITE})

/* Borrows as much of `part` as lies on the canvas. */
Stamp stamp_borrow(const Canvas *canvas, Box part);

/* Takes a canvas's pixels. */
Stamp stamp_take(Canvas *canvas);

/* Brings a stamp down to at most this size, by averaging. */
void stamp_shrink(Stamp *stamp, int width, int height);

void stamp_clear(Stamp *stamp);

/* Draws a stamp, flipped and then stretched over `box` without smoothing. */
void stamp_draw(const Stamp *stamp, const Canvas *canvas, Box box, StampStyle style);

#endif
