/* Laying one pixel over another. */
#ifndef MAPC_BLEND_H
#define MAPC_BLEND_H

#include "canvas.h"

typedef enum BlendMode {
    BLEND_NORMAL,
    BLEND_ADD,
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_OVERLAY,
    BLEND_DARKEN,
    BLEND_LIGHTEN,
    BLEND_COLOUR_DODGE,
    BLEND_COLOUR_BURN,
    BLEND_HARD_LIGHT,
    BLEND_SOFT_LIGHT,
    BLEND_DIFFERENCE,
    BLEND_EXCLUSION
} BlendMode;

/* The names that Tiled and CSS use. Indexed by BlendMode, and ended by NULL. */
extern const char *const blend_mode_names[];

/* Source over. */
Pixel blend_over(Pixel below, Pixel above);

void blend_row(Pixel *restrict below, const Pixel *restrict above, int count, BlendMode mode);

/* Source over, for pixels that are each opaque or fully transparent. */
void blend_cutout_row(Pixel *restrict below, const Pixel *restrict above, int count);

/* Multiplies each channel, alpha included, by that of `tint`. */
void blend_tint_row(Pixel *row, int count, Pixel tint);

#endif
