/* Starts a project in a folder: a small game if it is empty, else settings for the maps that it
 * has. */
#ifndef MAPC_INIT_H
#define MAPC_INIT_H

#include "game_module.h"

typedef enum InitOutcome {
    INIT_FAILED,
    INIT_STARTED,   /* It was empty. */
    INIT_DESCRIBED, /* There were maps, and now there are settings. */
    INIT_UNCHANGED  /* There were settings. */
} InitOutcome;

/* Makes the folder if need be, and never replaces a file. Appends to `log` a line for each file
 * that it wrote or kept. With a `preset`, which may be NULL, nothing is guessed. */
InitOutcome init_folder(const char *folder, const char *preset, GameTable games, GString *log,
                        Diags *diags);

#endif
