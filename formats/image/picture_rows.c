/* One strip of canvas is painted again and again, so that it stays in the processor's cache. */
#include "picture_rows.h"

#include <string.h>

enum {
    STRIP_PIXELS = 1 << 16,
    ROW_MULTIPLE = 16
};

int picture_rows_in(const Picture *picture, int pixels)
{
    return MAX(pixels / picture->width / ROW_MULTIPLE, 1) * ROW_MULTIPLE;
}

PictureRows picture_rows_open(const Picture *picture, int first, int count)
{
    int end = MIN(first + count, picture->height);
    int height = MIN(picture_rows_in(picture, STRIP_PIXELS), end - first);
    Canvas strip = {g_new(Pixel, (size_t)picture->width * height),
                    picture->width,
                    {0, first - height, picture->width, height}};
    return (PictureRows){picture, strip, first, end};
}

const Pixel *picture_rows_next(PictureRows *rows)
{
    Box *box = &rows->strip.box;
    if (rows->next == rows->end)
        return NULL;
    if (rows->next == box->y + box->height) {
        box->y = rows->next;
        box->height = MIN(box->height, rows->end - rows->next);
        memset(rows->strip.pixels, 0, (size_t)box->width * box->height * sizeof(Pixel));
        rows->picture->paint(rows->picture->subject, &rows->strip);
    }
    return canvas_at(&rows->strip, 0, rows->next++);
}

void picture_rows_close(PictureRows *rows)
{
    canvas_clear(&rows->strip);
}
