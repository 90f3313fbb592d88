/* Each item knows its box, so that a band passes over most of them at once. */
#include "draw_list.h"

#include "font.h"

/* The first that it has of `paint`, `bitmap` and `text` says what it is. With none it is a fill. */
typedef struct Item {
    Box box;
    Pixel colour;
    char *text;
    const Bitmap *bitmap;
    PicturePainter paint;
    const void *subject;
} Item;

struct DrawList {
    GArray *items;
};

typedef struct OnPaper {
    const DrawList *drawing;
    Pixel paper;
} OnPaper;

static void clear_item(void *item)
{
    g_free(((Item *)item)->text);
}

DrawList *draw_list_new(void)
{
    DrawList *drawing = g_new(DrawList, 1);
    drawing->items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_array_set_clear_func(drawing->items, clear_item);
    return drawing;
}

void draw_list_free(DrawList *drawing)
{
    if (!drawing)
        return;
    g_array_unref(drawing->items);
    g_free(drawing);
}

static void add(DrawList *drawing, Item item)
{
    g_array_append_val(drawing->items, item);
}

void draw_list_fill(DrawList *drawing, Box box, Pixel colour)
{
    add(drawing, (Item){.box = box, .colour = colour});
}

void draw_list_frame(DrawList *drawing, Box box, int thickness, Pixel colour)
{
    int inner_y = box.y + thickness, inner_height = box.height - 2 * thickness;
    draw_list_fill(drawing, (Box){box.x, box.y, box.width, thickness}, colour);
    draw_list_fill(drawing, (Box){box.x, inner_y + inner_height, box.width, thickness}, colour);
    draw_list_fill(drawing, (Box){box.x, inner_y, thickness, inner_height}, colour);
    draw_list_fill(drawing, (Box){box.x + box.width - thickness, inner_y, thickness, inner_height},
                   colour);
}

void draw_list_text(DrawList *drawing, int x, int y, int size, const char *spelt, Pixel colour)
{
    Box box = {x, y, size * font_width(spelt), size * FONT_LINE_HEIGHT};
    add(drawing, (Item){.box = box, .colour = colour, .text = g_strdup(spelt)});
}

void draw_list_inset(DrawList *drawing, Box box, PicturePainter paint, const void *subject)
{
    add(drawing, (Item){.box = box, .paint = paint, .subject = subject});
}

void draw_list_bitmap(DrawList *drawing, Box box, const Bitmap *bitmap)
{
    add(drawing, (Item){.box = box, .bitmap = bitmap});
}

void draw_list_paint(const DrawList *drawing, const Canvas *canvas)
{
    for (guint i = 0; i < drawing->items->len; i++) {
        const Item *item = &g_array_index(drawing->items, Item, i);
        Box box = item->box;
        if (box_is_empty(box_intersect(box, canvas->box)))
            continue;
        if (item->paint) {
            Canvas window = canvas_window(canvas, box);
            item->paint(item->subject, &window);
        } else if (item->bitmap) {
            bitmap_draw(item->bitmap, canvas, box, BITMAP_PLAIN);
        } else if (item->text) {
            font_draw(canvas, box.x, box.y, box.height / FONT_LINE_HEIGHT, item->text,
                      item->colour);
        } else {
            canvas_fill(canvas, box, item->colour);
        }
    }
}

static void paint_on_paper(const void *subject, const Canvas *canvas)
{
    const OnPaper *page = subject;
    canvas_fill(canvas, canvas->box, page->paper);
    draw_list_paint(page->drawing, canvas);
}

GBytes *draw_list_png(const DrawList *drawing, int width, int height, Pixel paper, int jobs)
{
    OnPaper page = {drawing, paper};
    return picture_png(&(Picture){width, height, paint_on_paper, &page, .opaque = true}, jobs);
}
