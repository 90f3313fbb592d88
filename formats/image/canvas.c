/* Canvases and flat colour. */
#include "canvas.h"

#include "blend.h"

Canvas canvas_new(Box box)
{
    return (Canvas){g_new0(Pixel, (size_t)box.width * box.height), box.width, box};
}

void canvas_clear(Canvas *canvas)
{
    g_clear_pointer(&canvas->pixels, g_free);
}

Canvas canvas_window(const Canvas *canvas, Box box)
{
    Box part = box_intersect(canvas->box, box);
    if (box_is_empty(part))
        return (Canvas){0};
    return (Canvas){canvas_at(canvas, part.x, part.y),
                    canvas->stride,
                    {part.x - box.x, part.y - box.y, part.width, part.height}};
}

void canvas_fill(const Canvas *canvas, Box box, Pixel colour)
{
    Box part = box_intersect(canvas->box, box);
    if (box_is_empty(part))
        return;
    for (int y = part.y; y < part.y + part.height; y++) {
        Pixel *row = canvas_at(canvas, part.x, y);
        if (pixel_is_opaque(colour)) {
            for (int i = 0; i < part.width; i++)
                row[i] = colour;
        } else {
            for (int i = 0; i < part.width; i++)
                row[i] = blend_over(row[i], colour);
        }
    }
}
