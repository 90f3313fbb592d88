/* Drawing stamps. Rows that need no change are read in place; the others are gathered, a piece at a
 * time, so that no flip, size or tint needs a copy of the stamp. */
#include "stamp.h"

#include <string.h>

enum {
    PIECE = 256,  /* Pixels gathered at once. */
    FRACTION = 32 /* The bits after the point, in a position within a stamp. */
};

static StampCover find_cover(const Stamp *stamp)
{
    Pixel all = PIXEL_WHITE, any = 0, partial = 0;
    for (int y = 0; y < stamp->height; y++) {
        const Pixel *row = stamp->pixels + y * stamp->stride;
        for (int x = 0; x < stamp->width; x++) {
            all &= row[x];
            any |= row[x];
            partial |= ((row[x] >> 24) + 1) & 0xFE;
        }
    }
    if (any >> 24 == 0)
        return STAMP_EMPTY;
    if (pixel_is_opaque(all))
        return STAMP_OPAQUE;
    return partial ? STAMP_TRANSLUCENT : STAMP_CUTOUT;
}

Stamp stamp_borrow(const Canvas *canvas, Box part)
{
    part = box_intersect(canvas->box, part);
    if (box_is_empty(part))
        return (Stamp){0};
    Stamp stamp = {.pixels = canvas_at(canvas, part.x, part.y),
                   .stride = canvas->stride,
                   .width = part.width,
                   .height = part.height};
    stamp.cover = find_cover(&stamp);
    return stamp;
}

Stamp stamp_take(Canvas *canvas)
{
    Stamp stamp = stamp_borrow(canvas, canvas->box);
    stamp.owned = g_steal_pointer(&canvas->pixels);
    return stamp;
}

void stamp_clear(Stamp *stamp)
{
    g_free(stamp->owned);
    *stamp = (Stamp){0};
}

/* Colours count by their alpha, so that those of hidden pixels do not bleed in. */
static Pixel average(const Stamp *stamp, int left, int top, int right, int bottom)
{
    uint64_t sums[PIXEL_ALPHA_CHANNEL] = {0}, alpha = 0;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            Pixel pixel = stamp->pixels[y * stamp->stride + x];
            alpha += pixel >> 24;
            for (int c = 0; c < PIXEL_ALPHA_CHANNEL; c++)
                sums[c] += pixel_channel(pixel, c) * (pixel >> 24);
        }
    }
    if (alpha == 0)
        return 0;
    Pixel result = (Pixel)(alpha / ((uint64_t)(right - left) * (bottom - top))) << 24;
    for (int c = 0; c < PIXEL_ALPHA_CHANNEL; c++)
        result |= (Pixel)((sums[c] + alpha / 2) / alpha) << (8 * c);
    return result;
}

void stamp_shrink(Stamp *stamp, int width, int height)
{
    int64_t from_width = stamp->width, from_height = stamp->height;
    width = MIN(width, stamp->width);
    height = MIN(height, stamp->height);
    if (width == from_width && height == from_height)
        return;
    Canvas small = canvas_new((Box){0, 0, width, height});
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *canvas_at(&small, x, y) =
                average(stamp, x * from_width / width, y * from_height / height,
                        (x + 1) * from_width / width, (y + 1) * from_height / height);
    stamp_clear(stamp);
    *stamp = stamp_take(&small);
}

static inline void draw_row(Pixel *below, const Pixel *above, int count, StampCover cover,
                            BlendMode mode)
{
    if (mode != BLEND_NORMAL || cover == STAMP_TRANSLUCENT)
        blend_row(below, above, count, mode);
    else if (cover == STAMP_CUTOUT)
        blend_cutout_row(below, above, count);
    else
        memcpy(below, above, count * sizeof(Pixel));
}

/* How one axis of the canvas runs through a stamp. */
typedef struct Axis {
    int64_t first, step; /* In fixed point: the stamp's pixel under the first pixel's centre. */
    size_t pitch;        /* From one of the stamp's pixels to the next. */
} Axis;

static Axis axis_new(int from_length, int to_length, size_t pitch, bool flipped)
{
    int64_t whole = (int64_t)from_length << FRACTION, step = whole / to_length;
    return flipped ? (Axis){whole - 1 - step / 2, -step, pitch} : (Axis){step / 2, step, pitch};
}

static size_t axis_offset(Axis axis, int index)
{
    return (size_t)((axis.first + index * axis.step) >> FRACTION) * axis.pitch;
}

static void draw_gathered(const Stamp *stamp, const Canvas *canvas, Box box, StampStyle style)
{
    bool swap = style.flips & STAMP_SWAP;
    Axis across = axis_new(swap ? stamp->height : stamp->width, box.width, swap ? stamp->stride : 1,
                           style.flips & STAMP_FLIP_X);
    Axis down = axis_new(swap ? stamp->width : stamp->height, box.height, swap ? 1 : stamp->stride,
                         style.flips & STAMP_FLIP_Y);
    StampCover cover = pixel_is_opaque(style.tint) ? stamp->cover : STAMP_TRANSLUCENT;
    Box part = box_intersect(canvas->box, box);

    Pixel piece[PIECE];
    for (int x = part.x; x < part.x + part.width; x += PIECE) {
        int count = MIN(PIECE, part.x + part.width - x);
        const Pixel *gathered = NULL;
        for (int y = part.y; y < part.y + part.height; y++) {
            const Pixel *line = stamp->pixels + axis_offset(down, y - box.y);
            if (line != gathered) {
                for (int i = 0; i < count; i++)
                    piece[i] = line[axis_offset(across, x - box.x + i)];
                if (style.tint != PIXEL_WHITE)
                    blend_tint_row(piece, count, style.tint);
                gathered = line;
            }
            draw_row(canvas_at(canvas, x, y), piece, count, cover, style.mode);
        }
    }
}

void stamp_draw(const Stamp *stamp, const Canvas *canvas, Box box, StampStyle style)
{
    Box part = box_intersect(canvas->box, box);
    if (stamp->cover == STAMP_EMPTY || box_is_empty(part))
        return;
    if (style.flips || style.tint != PIXEL_WHITE || box.width != stamp->width ||
        box.height != stamp->height) {
        draw_gathered(stamp, canvas, box, style);
        return;
    }
    const Pixel *above = stamp->pixels + (part.y - box.y) * stamp->stride + (part.x - box.x);
    Pixel *below = canvas_at(canvas, part.x, part.y);
    for (int y = 0; y < part.height; y++)
        draw_row(below + y * canvas->stride, above + y * stamp->stride, part.width, stamp->cover,
                 style.mode);
}
