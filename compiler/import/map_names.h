/* A map is named after its file's stem, with as many folders before it as tell it from the others:
 * maps/a/cave.tmx and maps/b/cave.tmx are "a/cave" and "b/cave". */
#ifndef MAPC_MAP_NAMES_H
#define MAPC_MAP_NAMES_H

#include "world.h"

/* Renames the maps, which are one file each, and the messages that are placed on them. */
void map_names_tell_apart(GPtrArray *maps, Diags *diags);

#endif
