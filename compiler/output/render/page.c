/* Headings, paragraphs and tags, each added below the last. */
#include "page.h"

#include "font.h"

enum {
    TITLE_SIZE = 3
};

Page page_new(int content_width, int large_width)
{
    int scale = content_width >= large_width ? 2 : 1, margin = PAGE_MARGIN * scale;
    return (Page){draw_list_new(), MAX(content_width + 2 * margin, PAGE_MIN_WIDTH), scale, margin};
}

void page_clear(Page *page)
{
    g_clear_pointer(&page->drawing, draw_list_free);
}

Pixel page_severity_colour(Severity severity)
{
    static const Pixel colours[] = {[SEVERITY_NOTE] = PIXEL_RGB(0x9CCBFF),
                                    [SEVERITY_WARNING] = PIXEL_RGB(0xFFB02E),
                                    [SEVERITY_ERROR] = PIXEL_RGB(0xFF4D5E)};
    return colours[severity];
}

static void add_line(Page *page, int size, const char *text, Pixel colour)
{
    int margin = PAGE_MARGIN * page->scale;
    size *= page->scale;
    g_autofree char *spelt = font_spell(text);
    font_shorten(spelt, (page->width - 2 * margin) / size);
    draw_list_text(page->drawing, margin, page->y, size, spelt, colour);
    page->y += size * FONT_LINE_HEIGHT;
}

void page_heading(Page *page, const char *title, const char *subtitle)
{
    add_line(page, TITLE_SIZE, title, PAGE_INK);
    add_line(page, PAGE_TEXT_SIZE, subtitle, PAGE_FAINT);
    page->y += PAGE_MARGIN * page->scale / 2;
}

void page_paragraph(Page *page, int indent, const char *text, Pixel colour)
{
    int margin = PAGE_MARGIN * page->scale, size = PAGE_TEXT_SIZE * page->scale;
    int room = (page->width - 2 * margin - indent) / size;
    g_autofree char *spelt = font_spell(text);
    const char *rest = spelt;
    for (int count = 1; *rest && count <= PAGE_MAX_LINES; count++) {
        g_autofree char *line =
            count < PAGE_MAX_LINES ? font_next_line(&rest, room) : g_strdup(rest);
        font_shorten(line, room);
        draw_list_text(page->drawing, margin + indent, page->y, size, line, colour);
        page->y += PAGE_LINE * page->scale;
    }
}

void page_tag(DrawList *drawing, int x, int y, int scale, unsigned digit, Pixel colour)
{
    Box box = {x, y, PAGE_TAG_SIZE * scale, PAGE_TAG_SIZE * scale};
    int size = PAGE_TEXT_SIZE * scale;
    const char text[] = {(char)('0' + digit), '\0'};
    draw_list_fill(drawing, box, PAGE_PAPER);
    draw_list_fill(drawing, box_grow(box, -scale), colour);
    draw_list_text(drawing, x + (box.width - size * (font_width(text) - 1)) / 2,
                   y + (box.height - size * FONT_CAP_HEIGHT) / 2, size, text, PAGE_PAPER);
}

GBytes *page_png(const Page *page, int jobs)
{
    int height = page->y + PAGE_MARGIN * page->scale / 2;
    return draw_list_png(page->drawing, page->width, height, PAGE_PAPER, jobs);
}
