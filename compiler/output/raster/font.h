/* Lettering, through stb_easy_font. It has only ASCII, so text goes through font_spell first. */
#ifndef MAPC_FONT_H
#define MAPC_FONT_H

#include "canvas.h"

/* At size 1. */
enum {
    FONT_CAP_HEIGHT = 7,
    FONT_LINE_HEIGHT = 11
};

/* UTF-8 in the letters that the font has: "Café" becomes "Cafe". The caller frees it. */
char *font_spell(const char *text);

/* Of spelt text at size 1. */
int font_width(const char *spelt);

/* Cuts spelt text in place to `width`, ending it with dots if anything was lost. */
void font_shorten(char *spelt, int width);

/* Cuts off the first line, of at most `width`, at a space if it can. The caller frees it. */
char *font_next_line(const char **spelt, int width);

/* Draws from the top left, `size` times as large. */
void font_draw(const Canvas *canvas, int x, int y, int size, const char *spelt, Pixel colour);

#endif
