/* Keeps absolute paths out of the reports that are stored or published. With the base /home/a/game,
 * "cannot find '/home/a/game/inn.tmx'" is written as "cannot find 'inn.tmx'". */
#ifndef MAPC_PORTABLE_PATH_H
#define MAPC_PORTABLE_PATH_H

#include <jansson.h>

/* The working folder if `folder` is inside it, so that a path still opens from there; else
 * `folder`. Interned. */
const char *portable_base(const char *folder);

/* A path as it was typed or, if that is absolute, from `base`. NULL stays NULL. Interned. */
const char *portable_path(const char *base, const char *path);

/* A message, with the same done to each path that it quotes. NULL stays NULL. */
json_t *portable_message(const char *base, const char *message);

#endif
