/* Whether a file may be written over. mapc replaces only its own files, unless --force is given,
 * and never one that the game is read from. Each function is false after an error. */
#ifndef MAPC_OVERWRITE_H
#define MAPC_OVERWRITE_H

#include "game.h"

/* For the files in the output folder that are in an output's place, and are not mapc's. */
bool overwrite_allows_foreign(const Game *game, const GPtrArray *paths, bool force, Diags *diags);

/* For a file that an option names, which is mapc's own if `has_form` says so of its text. */
bool overwrite_allows_named(const Game *game, const char *path, bool (*has_form)(const char *text),
                            bool force, Diags *diags);

/* For any output. A report that replaced its own baseline would lack all that the baseline holds.
 */
bool overwrite_spares_baseline(const Game *game, const char *path, Diags *diags);

#endif
