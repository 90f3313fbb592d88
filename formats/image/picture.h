/* A picture is a size and a way to paint any part of it. That lets a large one become a PNG a band
 * at a time, on several threads, without ever being whole in memory. */
#ifndef MAPC_PICTURE_H
#define MAPC_PICTURE_H

#include "canvas.h"

enum {
    PICTURE_MAX_SIDE = 1 << 18,
    PICTURE_MAX_PIXELS = 1 << 30
};

/* Paints the part that a transparent canvas holds. Several threads may call it at once. */
typedef void (*PicturePainter)(const void *subject, const Canvas *canvas);

typedef struct Picture {
    int width, height; /* From 1, and within the limits. */
    PicturePainter paint;
    const void *subject;
    bool opaque; /* A promise that saves looking. */
} Picture;

/* The picture as a PNG, without loss. `jobs` does not change the bytes. */
GBytes *picture_png(const Picture *picture, int jobs);

#endif
