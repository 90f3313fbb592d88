/* The tiny tree that the Gen 1 tests start from: tests/fuzz/seeds/gen1/isle.txt. */
#ifndef MAPC_ISLE_H
#define MAPC_ISLE_H

#include "harness.h"
#include "isle_tree.h"
#include "world.h"

/* The sections that add a map, whose constant is its label in capitals. */
const char *isle_map(const char *label, const char *tileset, const char *drawing,
                     const char *events);

/* Replaces text in one of the written files, where it must occur. */
void isle_edit(const char *path, const char *old, const char *replacement);

/* Imports what is written. `messages`, which may be NULL, gets the diagnostics as printed. */
const World *isle_import(const char **messages);

/* Null and a failed assertion if there is no such map. */
const WorldMap *isle_find(const World *world, const char *name);

#endif
