/* A cursor over some rows of a picture, which it paints a few at a time. */
#ifndef MAPC_PICTURE_ROWS_H
#define MAPC_PICTURE_ROWS_H

#include "picture.h"

typedef struct PictureRows {
    const Picture *picture;
    Canvas strip;
    int next, end;
} PictureRows;

/* How many rows hold about this many pixels, and cut few tiles in two. */
int picture_rows_in(const Picture *picture, int pixels);

/* `count` may run past the picture's last row. */
PictureRows picture_rows_open(const Picture *picture, int first, int count);

/* A row lasts until the next call. NULL after the last. */
const Pixel *picture_rows_next(PictureRows *rows);

void picture_rows_close(PictureRows *rows);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PictureRows, picture_rows_close)

#endif
