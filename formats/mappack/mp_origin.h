/* The coordinates that a map's author sees. A pack counts cells from 0, but an infinite map in
 * Tiled may begin anywhere, and then has the attributes "origin_x" and "origin_y". */
#ifndef MP_ORIGIN_H
#define MP_ORIGIN_H

#include <stdlib.h>

#include "mappack.h"

static inline int mp_origin(const MpMap *map, const char *key)
{
    const char *text = mp_attribute(map, NULL, key);
    long origin = text ? strtol(text, NULL, 10) : 0;
    return origin > INT32_MIN / 2 && origin < INT32_MAX / 2 ? (int)origin : 0;
}

static inline int mp_shown_x(const MpMap *map, int x)
{
    return (int)((unsigned)x + (unsigned)mp_origin(map, "origin_x"));
}

static inline int mp_shown_y(const MpMap *map, int y)
{
    return (int)((unsigned)y + (unsigned)mp_origin(map, "origin_y"));
}

static inline int mp_shown_cell_x(const MpMap *map, uint32_t cell)
{
    return mp_shown_x(map, mp_cell_x(map, cell));
}

static inline int mp_shown_cell_y(const MpMap *map, uint32_t cell)
{
    return mp_shown_y(map, mp_cell_y(map, cell));
}

/* From the author's coordinates to the pack's. */
static inline void mp_unshow(const MpMap *map, int *x, int *y)
{
    *x = (int)((unsigned)*x - (unsigned)mp_origin(map, "origin_x"));
    *y = (int)((unsigned)*y - (unsigned)mp_origin(map, "origin_y"));
}

#endif
