/* Drives a headless browser with real clicks and key presses: Chromium, or Firefox if $MAPC_BROWSER
 * is "firefox". One serves all of a program's tests. Anything that the page throws fails the test.
 */
#ifndef MAPC_BROWSER_H
#define MAPC_BROWSER_H

#include "harness.h"

/* Like run_tests, but skips them all, visibly, if that browser is missing. */
int run_browser_tests(const Test *tests, size_t count, int argc, char **argv);

/* Loads a file afresh. `fragment` is "" or starts with '#'. */
void browser_open(const char *path, const char *fragment);

void browser_resize(int width, int height);

/* In Firefox, motion is always reduced. */
void browser_reduce_motion(bool reduced);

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
void browser_wheel(Spot spot, int pixels);

/* Two fingers go from one distance from `middle` to another. */
void browser_pinch(Spot middle, int from, int to);

/* Keeps a finger down until an expression is true. */
void browser_hold(Spot spot, const char *until);

/* Presses keys, named as in KeyboardEvent.key and parted by spaces. */
void browser_press(const char *keys);

void browser_type(const char *text);

#endif
