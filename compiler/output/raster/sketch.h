/* A list of things to draw, in order. A page is laid out into one once, and painted from it band by
 * band. */
#ifndef MAPC_SKETCH_H
#define MAPC_SKETCH_H

#include "picture.h"
#include "stamp.h"

typedef struct Sketch Sketch;

Sketch *sketch_new(void);
void sketch_free(Sketch *sketch);

void sketch_fill(Sketch *sketch, Box box, Pixel colour);

/* A line just inside `box`. */
void sketch_frame(Sketch *sketch, Box box, int thickness, Pixel colour);

/* Copies text from font_spell. */
void sketch_text(Sketch *sketch, int x, int y, int size, const char *spelt, Pixel colour);

/* The stamp must outlive the sketch. */
void sketch_stamp(Sketch *sketch, Box box, const Stamp *stamp);

/* Has `paint` draw within `box`, whose corner it sees as 0,0. */
void sketch_inset(Sketch *sketch, Box box, PicturePainter paint, const void *subject);

void sketch_paint(const Sketch *sketch, const Canvas *canvas);

/* The sketch on a page of an opaque colour, as a PNG. */
GBytes *sketch_png(const Sketch *sketch, int width, int height, Pixel paper, int jobs);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sketch, sketch_free)

#endif
