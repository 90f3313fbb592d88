/* Drawing bitmaps. Rows that need no change are read in place; the others are gathered, a piece at
 * a time, so that no flip, size or tint needs a copy of the bitmap. */
#include "bitmap.h"

#include <string.h>

enum {
    PIECE = 256,  /* Pixels gathered at once. */
    FRACTION = 32 /* The bits after the point, in a position within a bitmap. */
};

static BitmapCover find_cover(const Bitmap *bitmap)
{
    Pixel all = PIXEL_WHITE, any = 0, partial = 0;
    for (int y = 0; y < bitmap->height; y++) {
        const Pixel *row = bitmap->pixels + y * bitmap->stride;
        for (int x = 0; x < bitmap->width; x++) {
            all &= row[x];
            any |= row[x];
            partial |= ((row[x] >> 24) + 1) & 0xFE;
        }
    }
    if (any >> 24 == 0)
        return BITMAP_EMPTY;
    if (pixel_is_opaque(all))
        return BITMAP_OPAQUE;
    return partial ? BITMAP_TRANSLUCENT : BITMAP_CUTOUT;
}

Bitmap bitmap_borrow(const Canvas *canvas, Box part)
{
    part = box_intersect(canvas->box, part);
    if (box_is_empty(part))
        return (Bitmap){0};
    Bitmap bitmap = {.pixels = canvas_at(canvas, part.x, part.y),
                     .stride = canvas->stride,
                     .width = part.width,
                     .height = part.height};
    bitmap.cover = find_cover(&bitmap);
    return bitmap;
}

Bitmap bitmap_take(Canvas *canvas)
{
    Bitmap bitmap = bitmap_borrow(canvas, canvas->box);
    bitmap.owned = g_steal_pointer(&canvas->pixels);
    return bitmap;
}

void bitmap_clear(Bitmap *bitmap)
{
    g_free(bitmap->owned);
    *bitmap = (Bitmap){0};
}

/* Colours count by their alpha, so that those of hidden pixels do not bleed in. */
static Pixel average(const Bitmap *bitmap, int left, int top, int right, int bottom)
{
    uint64_t sums[PIXEL_ALPHA_CHANNEL] = {0}, alpha = 0;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            Pixel pixel = bitmap->pixels[y * bitmap->stride + x];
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

void bitmap_shrink(Bitmap *bitmap, int width, int height)
{
    int64_t from_width = bitmap->width, from_height = bitmap->height;
    width = MIN(width, bitmap->width);
    height = MIN(height, bitmap->height);
    if (width == from_width && height == from_height)
        return;
    Canvas small = canvas_new((Box){0, 0, width, height});
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *canvas_at(&small, x, y) =
                average(bitmap, x * from_width / width, y * from_height / height,
                        (x + 1) * from_width / width, (y + 1) * from_height / height);
    bitmap_clear(bitmap);
    *bitmap = bitmap_take(&small);
}

static inline void draw_row(Pixel *below, const Pixel *above, int count, BitmapCover cover,
                            BlendMode mode)
{
    if (mode != BLEND_NORMAL || cover == BITMAP_TRANSLUCENT)
        blend_row(below, above, count, mode);
    else if (cover == BITMAP_CUTOUT)
        blend_cutout_row(below, above, count);
    else
        memcpy(below, above, count * sizeof(Pixel));
}

/* How one axis of the canvas runs through a bitmap. */
typedef struct Stretch {
    int64_t first, step; /* In fixed point: the bitmap's pixel under the first pixel's centre. */
    size_t pitch;        /* From one of the bitmap's pixels to the next. */
} Stretch;

static Stretch axis_new(int from_length, int to_length, size_t pitch, bool flipped)
{
    int64_t whole = (int64_t)from_length << FRACTION, step = whole / to_length;
    return flipped ? (Stretch){whole - 1 - step / 2, -step, pitch}
                   : (Stretch){step / 2, step, pitch};
}

static size_t axis_offset(Stretch axis, int index)
{
    return (size_t)((axis.first + index * axis.step) >> FRACTION) * axis.pitch;
}

static void draw_gathered(const Bitmap *bitmap, const Canvas *canvas, Box box, BitmapStyle style)
{
    bool swap = style.flips & BITMAP_SWAP;
    Stretch across = axis_new(swap ? bitmap->height : bitmap->width, box.width,
                              swap ? bitmap->stride : 1, style.flips & BITMAP_FLIP_X);
    Stretch down = axis_new(swap ? bitmap->width : bitmap->height, box.height,
                            swap ? 1 : bitmap->stride, style.flips & BITMAP_FLIP_Y);
    BitmapCover cover = pixel_is_opaque(style.tint) ? bitmap->cover : BITMAP_TRANSLUCENT;
    Box part = box_intersect(canvas->box, box);

    Pixel piece[PIECE];
    for (int x = part.x; x < part.x + part.width; x += PIECE) {
        int count = MIN(PIECE, part.x + part.width - x);
        const Pixel *gathered = NULL;
        for (int y = part.y; y < part.y + part.height; y++) {
            const Pixel *line = bitmap->pixels + axis_offset(down, y - box.y);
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

void bitmap_draw(const Bitmap *bitmap, const Canvas *canvas, Box box, BitmapStyle style)
{
    Box part = box_intersect(canvas->box, box);
    if (bitmap->cover == BITMAP_EMPTY || box_is_empty(part))
        return;
    if (style.flips || style.tint != PIXEL_WHITE || box.width != bitmap->width ||
        box.height != bitmap->height) {
        draw_gathered(bitmap, canvas, box, style);
        return;
    }
    const Pixel *above = bitmap->pixels + (part.y - box.y) * bitmap->stride + (part.x - box.x);
    Pixel *below = canvas_at(canvas, part.x, part.y);
    for (int y = 0; y < part.height; y++)
        draw_row(below + y * canvas->stride, above + y * bitmap->stride, part.width, bitmap->cover,
                 style.mode);
}
