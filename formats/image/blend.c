/* Source over in integers, since nearly all drawing is that. The other modes follow the formulas of
 * the W3C's "Compositing and Blending", as Qt does for Tiled. */
#include "blend.h"

#include <math.h>

const char *const blend_mode_names[] = {
    "normal",      "add",        "multiply",   "screen",     "overlay",    "darken",    "lighten",
    "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion", NULL};

#define EVEN_BYTES 0x00FF00FFU

/* Divides both halves of a word by 255, to the nearest. */
static inline uint32_t divide_pair(uint32_t pair)
{
    pair += 0x00800080U;
    return (pair + (pair >> 8 & EVEN_BYTES)) >> 8 & EVEN_BYTES;
}

/* Two channels to a multiplication, and no branch. */
static inline Pixel over_opaque(Pixel below, Pixel above)
{
    uint32_t alpha = above >> 24, rest = 255 - alpha;
    uint32_t red_blue = divide_pair((above & EVEN_BYTES) * alpha + (below & EVEN_BYTES) * rest);
    uint32_t green = divide_pair((above >> 8 & 0xFF) * alpha + (below >> 8 & 0xFF) * rest);
    return PIXEL_ALPHA | green << 8 | red_blue;
}

Pixel blend_over(Pixel below, Pixel above)
{
    if (pixel_is_opaque(below))
        return over_opaque(below, above);
    uint32_t alpha = above >> 24;
    if (alpha == 0)
        return below;
    if (alpha == 255 || below >> 24 == 0)
        return above;

    uint32_t upper = alpha * 255, lower = (below >> 24) * (255 - alpha), total = upper + lower;
    Pixel result = (total + 127) / 255 << 24;
    for (int c = 0; c < PIXEL_ALPHA_CHANNEL; c++) {
        uint32_t sum = pixel_channel(above, c) * upper + pixel_channel(below, c) * lower;
        result |= (sum + total / 2) / total << (8 * c);
    }
    return result;
}

static double hard_light(double below, double above)
{
    return above <= 0.5 ? 2 * below * above : 1 - 2 * (1 - below) * (1 - above);
}

static double soft_light(double below, double above)
{
    if (above <= 0.5)
        return below - (1 - 2 * above) * below * (1 - below);
    double lifted = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : sqrt(below);
    return below + (2 * above - 1) * (lifted - below);
}

/* One channel where both pixels are opaque, from 0 to 1. */
static double mix(BlendMode mode, double below, double above)
{
    switch (mode) {
    case BLEND_MULTIPLY:
        return below * above;
    case BLEND_SCREEN:
        return below + above - below * above;
    case BLEND_OVERLAY:
        return hard_light(above, below);
    case BLEND_DARKEN:
        return MIN(below, above);
    case BLEND_LIGHTEN:
        return MAX(below, above);
    case BLEND_COLOUR_DODGE:
        return below == 0 ? 0 : below + above >= 1 ? 1 : below / (1 - above);
    case BLEND_COLOUR_BURN:
        return below == 1 ? 1 : below + above <= 1 ? 0 : 1 - (1 - below) / above;
    case BLEND_HARD_LIGHT:
        return hard_light(below, above);
    case BLEND_SOFT_LIGHT:
        return soft_light(below, above);
    case BLEND_DIFFERENCE:
        return fabs(below - above);
    case BLEND_EXCLUSION:
        return below + above - 2 * below * above;
    default:
        return below + above;
    }
}

static double fraction(Pixel pixel, int channel)
{
    return pixel_channel(pixel, channel) / 255.0;
}

static Pixel blend_by_mode(BlendMode mode, Pixel below, Pixel above)
{
    if (above >> 24 == 0)
        return below;
    double lower = fraction(below, PIXEL_ALPHA_CHANNEL);
    double upper = fraction(above, PIXEL_ALPHA_CHANNEL), both = lower * upper;
    double alpha = mode == BLEND_ADD ? MIN(lower + upper, 1) : lower + upper - both;
    Pixel result = (Pixel)lround(alpha * 255) << 24;
    for (int c = 0; c < PIXEL_ALPHA_CHANNEL; c++) {
        double b = fraction(below, c), a = fraction(above, c);
        double sum = (lower - both) * b + (upper - both) * a + both * mix(mode, b, a);
        result |= (Pixel)lround(CLAMP(sum / alpha, 0, 1) * 255) << (8 * c);
    }
    return result;
}

void blend_row(Pixel *restrict below, const Pixel *restrict above, int count, BlendMode mode)
{
    if (mode != BLEND_NORMAL) {
        for (int i = 0; i < count; i++)
            below[i] = blend_by_mode(mode, below[i], above[i]);
    } else if (pixels_are_opaque(below, count)) {
        for (int i = 0; i < count; i++)
            below[i] = over_opaque(below[i], above[i]);
    } else {
        for (int i = 0; i < count; i++)
            below[i] = blend_over(below[i], above[i]);
    }
}

void blend_cutout_row(Pixel *restrict below, const Pixel *restrict above, int count)
{
    for (int i = 0; i < count; i++) {
        Pixel mask = 0U - (above[i] >> 31);
        below[i] = (above[i] & mask) | (below[i] & ~mask);
    }
}

void blend_tint_row(Pixel *row, int count, Pixel tint)
{
    for (int i = 0; i < count; i++) {
        Pixel tinted = 0;
        for (int c = 0; c <= PIXEL_ALPHA_CHANNEL; c++)
            tinted |= divide_pair(pixel_channel(row[i], c) * pixel_channel(tint, c)) << (8 * c);
        row[i] = tinted;
    }
}
