/* Pixels, and a window of them to draw on. A large picture is painted a band at a time, so all
 * drawing is in the picture's coordinates and is clipped to the window. */
#ifndef MAPC_CANVAS_H
#define MAPC_CANVAS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* The bytes R, G, B, A in that order, not premultiplied. */
typedef uint32_t Pixel;
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* From a colour written as 0xRRGGBB. */
#define PIXEL_RGBA(rgb, alpha)                                                                     \
    ((Pixel)(alpha) << 24 | ((rgb)&0xFFU) << 16 | ((rgb)&0xFF00U) | ((rgb) >> 16 & 0xFFU))
#define PIXEL_RGB(rgb) PIXEL_RGBA(rgb, 0xFF)
#define PIXEL_ALPHA 0xFF000000U
#define PIXEL_WHITE 0xFFFFFFFFU

enum {
    PIXEL_ALPHA_CHANNEL = 3
};

static inline uint32_t pixel_channel(Pixel pixel, int channel)
{
    return pixel >> (8 * channel) & 0xFF;
}

static inline bool pixel_is_opaque(Pixel pixel)
{
    return pixel >= PIXEL_ALPHA;
}

static inline bool pixels_are_opaque(const Pixel *pixels, size_t count)
{
    Pixel all = PIXEL_WHITE;
    for (size_t i = 0; i < count; i++)
        all &= pixels[i];
    return pixel_is_opaque(all);
}

typedef struct Box {
    int x, y, width, height;
} Box;

static inline Box box_intersect(Box a, Box b)
{
    int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    return (Box){x, y, MIN(a.x + a.width, b.x + b.width) - x,
                 MIN(a.y + a.height, b.y + b.height) - y};
}

static inline bool box_is_empty(Box box)
{
    return box.width <= 0 || box.height <= 0;
}

static inline int64_t box_area(Box box)
{
    return box_is_empty(box) ? 0 : (int64_t)box.width * box.height;
}

/* Moves each side outwards. */
static inline Box box_grow(Box box, int by)
{
    return (Box){box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

typedef struct Canvas {
    Pixel *pixels; /* Those of `box`. */
    size_t stride; /* Pixels from one row to the next. */
    Box box;
} Canvas;

/* A transparent canvas, which canvas_clear frees. */
Canvas canvas_new(Box box);
void canvas_clear(Canvas *canvas);

static inline Pixel *canvas_at(const Canvas *canvas, int x, int y)
{
    return canvas->pixels + (size_t)(y - canvas->box.y) * canvas->stride + (x - canvas->box.x);
}

/* The part of a canvas that lies in `box`, with the corner of `box` as 0,0. It borrows the pixels,
 * and may be empty. */
Canvas canvas_window(const Canvas *canvas, Box box);

/* Lays a colour over a box. */
void canvas_fill(const Canvas *canvas, Box box, Pixel colour);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Canvas, canvas_clear)

#endif
