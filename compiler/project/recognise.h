/* Finds the game that a file or folder belongs to, without reading it through. */
#ifndef MAPC_RECOGNISE_H
#define MAPC_RECOGNISE_H

#include "game_module.h"

/* For a file that is met in a search; NULL if it cannot be a source. */
const GameModule *recognise_found_file(GameTable games, const char *path);

/* For a file or folder that the user named; NULL if no game claims it. */
const GameModule *recognise_named(GameTable games, const char *path);

bool recognise_pack(const char *path);

/* Says that no game claims a file, and what to name instead. */
void recognise_report_unknown(GameTable games, const char *path, Loc loc, Diags *diags);

/* ".tmx, .tmj, ...": what a search takes. The caller frees it. */
char *recognise_list_extensions(GameTable games);

#endif
