/* A list of things to draw, in order. A page is laid out into one once, and painted from it band by
 * band. */
#ifndef MAPC_DRAW_LIST_H
#define MAPC_DRAW_LIST_H

#include "bitmap.h"
#include "picture.h"

typedef struct DrawList DrawList;

DrawList *draw_list_new(void);
void draw_list_free(DrawList *drawing);

void draw_list_fill(DrawList *drawing, Box box, Pixel colour);

/* A line just inside `box`. */
void draw_list_frame(DrawList *drawing, Box box, int thickness, Pixel colour);

/* Copies text from font_spell. */
void draw_list_text(DrawList *drawing, int x, int y, int size, const char *spelt, Pixel colour);

/* The bitmap must outlive the list. */
void draw_list_bitmap(DrawList *drawing, Box box, const Bitmap *bitmap);

/* Has `paint` draw within `box`, whose corner it sees as 0,0. */
void draw_list_inset(DrawList *drawing, Box box, PicturePainter paint, const void *subject);

void draw_list_paint(const DrawList *drawing, const Canvas *canvas);

/* The list on a page of an opaque colour, as a PNG. */
GBytes *draw_list_png(const DrawList *drawing, int width, int height, Pixel paper, int jobs);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DrawList, draw_list_free)

#endif
