/* Sets Tiled up for a game: the extension, and mapc's classes and enums for the property editor. */
#ifndef MAPC_TILED_SETUP_H
#define MAPC_TILED_SETUP_H

#include "diag.h"

/* Replaces only the extension's own scripts. Appends to `log` what
 * it wrote, and what the user has left to do. False after an error. */
bool tiled_setup(const char *folder, GString *log, Diags *diags);

#endif
