/* Shows the reference engine in the terminal. */
#ifndef MAPC_SCREEN_H
#define MAPC_SCREEN_H

#include "engine.h"

typedef struct Screen {
    bool live;      /* On a terminal it redraws in time; elsewhere each scene follows the last. */
    int speed;      /* Times as fast as the game. */
    GString *scene; /* As last shown. */
} Screen;

void screen_init(Screen *screen, int speed);
void screen_clear(Screen *screen);

/* For an engine's `watcher`. */
EngineWatcher screen_watcher(Screen *screen);

/* Leaves the last scene up for long enough to read. */
void screen_linger(const Screen *screen);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Screen, screen_clear)

#endif
