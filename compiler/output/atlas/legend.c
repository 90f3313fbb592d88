/* Two arrangements of the same entries. */
#include "legend.h"

#include "emit.h"
#include "font.h"

enum {
    SWATCH_GAP = 5, /* These two are in the font's pixels. */
    ENTRY_GAP = 10,
    COLUMN_PITCH = 44,
    COLUMN_MAX_TEXT_SIZE = 4
};

/* What a symbol lies on, where the maps have art. */
#define SAMPLE_ART PIXEL_RGB(0xA9B29B)

static bool has_entry(const Legend *legend, Symbol symbol)
{
    return legend->shown & SYMBOL_BIT(symbol);
}

static const char *entry_name(const Legend *legend, Symbol symbol)
{
    bool floor = symbol == SYMBOL_LAYER_1 || symbol == SYMBOL_LAYER_2;
    if (!floor || !has_entry(legend, SYMBOL_LAYER_2))
        return symbol_name(symbol);
    return emit_floor_name(symbol == SYMBOL_LAYER_1 ? 1 : 2, legend->upper_level);
}

static int entry_width(const Legend *legend, Symbol symbol, int swatch, int text_size)
{
    return swatch + text_size * (SWATCH_GAP + font_width(entry_name(legend, symbol)));
}

static void add_entry(const Legend *legend, DrawList *drawing, Symbol symbol, Box box,
                      int text_size)
{
    int swatch = box.width;
    draw_list_fill(drawing, box_grow(box, swatch / SYMBOL_SIZE), PAGE_RULE);
    if (legend->over_art)
        draw_list_fill(drawing, box, SAMPLE_ART);
    else
        draw_list_bitmap(drawing, box,
                         symbol_bitmap(legend->bitmaps, SYMBOL_LAYER_1, swatch, false));
    draw_list_bitmap(drawing, box,
                     symbol_bitmap(legend->bitmaps, symbol, swatch, legend->over_art));
    draw_list_text(drawing, box.x + swatch + SWATCH_GAP * text_size,
                   box.y + (swatch - FONT_CAP_HEIGHT * text_size) / 2, text_size,
                   entry_name(legend, symbol), PAGE_INK);
}

void legend_add_rows(const Legend *legend, Page *page)
{
    int margin = PAGE_MARGIN * page->scale, swatch = SYMBOL_SIZE * page->scale;
    int text_size = PAGE_TEXT_SIZE * page->scale, x = margin;
    for (Symbol symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        if (!has_entry(legend, symbol))
            continue;
        int width = entry_width(legend, symbol, swatch, text_size);
        if (x + width > page->width - margin) {
            x = margin;
            page->y += PAGE_LINE * page->scale;
        }
        add_entry(legend, page->drawing, symbol, (Box){x, page->y, swatch, swatch}, text_size);
        x += width + ENTRY_GAP * text_size;
    }
    if (legend->shown)
        page->y += PAGE_LINE * page->scale;
}

static bool column_fits(const Legend *legend, Box room, int text_size)
{
    int height = SYMBOL_MAX_SIZE - COLUMN_PITCH;
    for (Symbol symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        if (!has_entry(legend, symbol))
            continue;
        height += COLUMN_PITCH;
        if (entry_width(legend, symbol, SYMBOL_MAX_SIZE, text_size) > room.width)
            return false;
    }
    return height <= room.height;
}

bool legend_add_column(const Legend *legend, DrawList *drawing, Box room)
{
    int text_size = COLUMN_MAX_TEXT_SIZE;
    while (!column_fits(legend, room, text_size))
        if (--text_size < PAGE_TEXT_SIZE)
            return false;
    Box box = {room.x, room.y, SYMBOL_MAX_SIZE, SYMBOL_MAX_SIZE};
    for (Symbol symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        if (has_entry(legend, symbol)) {
            add_entry(legend, drawing, symbol, box, text_size);
            box.y += COLUMN_PITCH;
        }
    }
    return true;
}
