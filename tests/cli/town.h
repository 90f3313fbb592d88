/* A small game for the commands to work on. */
#ifndef MAPC_TEST_TOWN_H
#define MAPC_TEST_TOWN_H

#include "harness.h"

/* Writes maps/town.tmx and maps/inn.tmx, which warp to each other, and the diagram maps/pond.txt.
 * `mapc show` draws them in tests/golden/cli/show.txt. */
void write_game(void);

#endif
