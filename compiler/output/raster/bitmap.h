/* A rectangle of pixels that is drawn many times: a tile, a sprite, a thumbnail. */
#ifndef MAPC_BITMAP_H
#define MAPC_BITMAP_H

#include "blend.h"

/* What a bitmap's alpha holds, which picks the fastest way to draw it. */
typedef enum BitmapCover {
    BITMAP_EMPTY,
    BITMAP_OPAQUE,
    BITMAP_CUTOUT, /* Each pixel is opaque or fully transparent. */
    BITMAP_TRANSLUCENT
} BitmapCover;

/* Zeroed: it draws nothing. */
typedef struct Bitmap {
    const Pixel *pixels;
    size_t stride;
    int width, height;
    BitmapCover cover;
    Pixel *owned; /* What bitmap_clear frees; NULL if the pixels are borrowed. */
} Bitmap;

enum BitmapFlip {
    BITMAP_SWAP = 1 << 0, /* Swaps x and y, before the other two. */
    BITMAP_FLIP_Y = 1 << 1,
    BITMAP_FLIP_X = 1 << 2
};

typedef struct BitmapStyle {
    unsigned flips; /* BitmapFlip */
    Pixel tint;     /* Its alpha is the opacity. */
    BlendMode mode;
} BitmapStyle;

#define BITMAP_PLAIN ((BitmapStyle){.tint = PIXEL_WHITE})

/* Borrows as much of `part` as lies on the canvas. */
Bitmap bitmap_borrow(const Canvas *canvas, Box part);

/* Takes a canvas's pixels. */
Bitmap bitmap_take(Canvas *canvas);

/* Brings a bitmap down to at most this size, by averaging. */
void bitmap_shrink(Bitmap *bitmap, int width, int height);

void bitmap_clear(Bitmap *bitmap);

/* Draws a bitmap, flipped and then stretched over `box` without smoothing. */
void bitmap_draw(const Bitmap *bitmap, const Canvas *canvas, Box box, BitmapStyle style);

#endif
