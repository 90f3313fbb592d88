/* What the annotated pictures and the atlas share: colours, headings and words. A page is laid out
 * from the top down. */
#ifndef MAPC_PAGE_H
#define MAPC_PAGE_H

#include "diag.h"
#include "draw_list.h"

#define PAGE_PAPER PIXEL_RGB(0x171A23)
#define PAGE_PANEL PIXEL_RGB(0x222735)
#define PAGE_RULE PIXEL_RGB(0x4A5268)
#define PAGE_FAINT PIXEL_RGB(0x9AA3B8)
#define PAGE_INK PIXEL_RGB(0xF2F4F8)

enum {
    PAGE_MAX_SIDE = 8192,
    PAGE_MAX_LINES = 4, /* Of a paragraph. */
    /* These are at scale 1. */
    PAGE_MIN_WIDTH = 640,
    PAGE_MARGIN = 16,
    PAGE_TEXT_SIZE = 2,
    PAGE_LINE = 22,
    PAGE_TAG_SIZE = 20
};

typedef struct Page {
    DrawList *drawing;
    int width;
    int scale; /* Of lettering and margins: 1 or 2, so that a large page can be read whole. */
    int y;     /* Where the next thing goes. */
} Page;

/* A page wide enough for its content, which starts below the top margin. From `large_width` on,
 * its scale is 2. */
Page page_new(int content_width, int large_width);
void page_clear(Page *page);

Pixel page_severity_colour(Severity severity);

/* Both are UTF-8. */
void page_heading(Page *page, const char *title, const char *subtitle);

/* Wraps UTF-8 text, `indent` from the margin. */
void page_paragraph(Page *page, int indent, const char *text, Pixel colour);

/* A digit on a coloured square. */
void page_tag(DrawList *drawing, int x, int y, int scale, unsigned digit, Pixel colour);

/* The page down to its last line. */
GBytes *page_png(const Page *page, int jobs);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Page, page_clear)

#endif
