/* Drives headless Chromium over its DevTools pipe, with real clicks and key presses. One browser
 * serves all of a program's tests. Anything that the page logs or throws fails the test. */
#ifndef MAPC_BROWSER_H
#define MAPC_BROWSER_H

#include "harness.h"

/* Like run_tests, but skips them all, visibly, unless $MAPC_CHROMIUM or the PATH has a Chromium. */
int run_browser_tests(const Test *tests, size_t count, int argc, char **argv);

/* Sends a DevTools command, whose parameters are given as for json_pack. Returns its result. */
json_t *browser_call(const char *method, const char *parameters, ...);

/* Loads a file afresh. `fragment` is "" or starts with '#'. */
void browser_open(const char *path, const char *fragment);

void browser_resize(int width, int height);

/* The value of a JavaScript expression, as text, once the page has drawn all that it has to. */
const char *browser_ask(const char *expression);

/* Waits until an expression is true. Fails the test if it never is. */
void browser_wait(const char *expression);

/* What the first element that matches says; "" if it is not on show. */
const char *browser_text(const char *selector);

typedef struct Spot {
    int x, y;
} Spot;

/* The middle of an element, scrolled into view. */
Spot browser_element(const char *selector);

/* The middle of a cell of a map that is on show. */
Spot browser_cell(const char *map, int x, int y);

/* The colour drawn at a spot, as "r,g,b". */
const char *browser_colour(Spot spot);

void browser_point(Spot spot);
void browser_click(Spot spot);
void browser_drag(Spot from, Spot to);

/* Presses keys, named as in KeyboardEvent.key and parted by spaces. */
void browser_press(const char *keys);

void browser_type(const char *text);

#endif
