/* What browser.c needs of each browser. */
#ifndef MAPC_TEST_BROWSER_ENGINE_H
#define MAPC_TEST_BROWSER_ENGINE_H

#include "browser.h"

typedef enum Gesture {
    GESTURE_DOWN,
    GESTURE_MOVE,
    GESTURE_UP
} Gesture;

typedef struct BrowserEngine {
    const char *variable; /* It may name the program. */
    const char *programs[4];
    void (*launch)(const char *program, const char *profile);
    void (*quit)(void);
    void (*navigate)(const char *url);
    void (*resize)(int width, int height);
    void (*reduce_motion)(bool reduced);
    /* An expression's value is a promise of text. */
    const char *(*evaluate)(const char *expression);
    void (*mouse)(Gesture gesture, Spot spot, bool held);
    void (*touch)(Gesture gesture, const Spot *fingers, size_t count);
    void (*wheel)(Spot spot, int pixels);
    void (*press)(const char *key);
} BrowserEngine;

extern const BrowserEngine chromium_engine, firefox_engine;

#endif
