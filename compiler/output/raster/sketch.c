/* Each item knows its box, so that a band passes over most of them at once. */
#include "sketch.h"

#include "font.h"

/* The first that it has of `paint`, `stamp` and `text` says what it is. With none it is a fill. */
typedef struct Item {
    Box box;
    Pixel colour;
    char *text;
    const Stamp *stamp;
    PicturePainter paint;
    const void *subject;
} Item;

struct Sketch {
    GArray *items;
};

typedef struct Page {
    const Sketch *sketch;
    Pixel paper;
} Page;

static void clear_item(void *item)
{
    g_free(((Item *)item)->text);
}

Sketch *sketch_new(void)
{
    Sketch *sketch = g_new(Sketch, 1);
    sketch->items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_array_set_clear_func(sketch->items, clear_item);
    return sketch;
}

void sketch_free(Sketch *sketch)
{
    if (!sketch)
        return;
    g_array_unref(sketch->items);
    g_free(sketch);
}

static void add(Sketch *sketch, Item item)
{
    g_array_append_val(sketch->items, item);
}

void sketch_fill(Sketch *sketch, Box box, Pixel colour)
{
    add(sketch, (Item){.box = box, .colour = colour});
}

void sketch_frame(Sketch *sketch, Box box, int thickness, Pixel colour)
{
    int inner_y = box.y + thickness, inner_height = box.height - 2 * thickness;
    sketch_fill(sketch, (Box){box.x, box.y, box.width, thickness}, colour);
    sketch_fill(sketch, (Box){box.x, inner_y + inner_height, box.width, thickness}, colour);
    sketch_fill(sketch, (Box){box.x, inner_y, thickness, inner_height}, colour);
    sketch_fill(sketch, (Box){box.x + box.width - thickness, inner_y, thickness, inner_height},
                colour);
}

void sketch_text(Sketch *sketch, int x, int y, int size, const char *spelt, Pixel colour)
{
    Box box = {x, y, size * font_width(spelt), size * FONT_LINE_HEIGHT};
    add(sketch, (Item){.box = box, .colour = colour, .text = g_strdup(spelt)});
}

void sketch_inset(Sketch *sketch, Box box, PicturePainter paint, const void *subject)
{
    add(sketch, (Item){.box = box, .paint = paint, .subject = subject});
}

void sketch_stamp(Sketch *sketch, Box box, const Stamp *stamp)
{
    add(sketch, (Item){.box = box, .stamp = stamp});
}

void sketch_paint(const Sketch *sketch, const Canvas *canvas)
{
    for (guint i = 0; i < sketch->items->len; i++) {
        const Item *item = &g_array_index(sketch->items, Item, i);
        Box box = item->box;
        if (box_is_empty(box_intersect(box, canvas->box)))
            continue;
        if (item->paint) {
            Canvas window = canvas_window(canvas, box);
            item->paint(item->subject, &window);
        } else if (item->stamp) {
            stamp_draw(item->stamp, canvas, box, STAMP_PLAIN);
        } else if (item->text) {
            font_draw(canvas, box.x, box.y, box.height / FONT_LINE_HEIGHT, item->text,
                      item->colour);
        } else {
            canvas_fill(canvas, box, item->colour);
        }
    }
}

static void paint_page(const void *subject, const Canvas *canvas)
{
    const Page *page = subject;
    canvas_fill(canvas, canvas->box, page->paper);
    sketch_paint(page->sketch, canvas);
}

GBytes *sketch_png(const Sketch *sketch, int width, int height, Pixel paper, int jobs)
{
    Page page = {sketch, paper};
    return picture_png(&(Picture){width, height, paint_page, &page, .opaque = true}, jobs);
}
