/* A small game for the commands to work on, and transcripts of what they say. */
#ifndef MAPC_TEST_TRANSCRIPT_H
#define MAPC_TEST_TRANSCRIPT_H

#include "harness.h"

/* Writes maps/town.tmx and maps/inn.tmx, which warp to each other, and the diagram maps/pond.txt.
 * `mapc show` draws them in tests/golden/cli/show.txt. */
void write_game(void);

/* Each command line after "$ ", followed by what it printed. Each must end with `status`. */
const char *transcript_of(int status, const char *const *commands);
#define TRANSCRIPT(status, ...) transcript_of(status, (const char *const[]){__VA_ARGS__, NULL})

#endif
