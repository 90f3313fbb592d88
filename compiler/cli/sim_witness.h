/* mapc sim --witness: plays each soft-lock's witness in the reference engine. */
#ifndef MAPC_SIM_WITNESS_H
#define MAPC_SIM_WITNESS_H

#include "cli.h"

/* Loads and checks the game. `at` is NULL, or the cell X,Y of the findings to play. */
ExitStatus sim_witnesses(Cli *cli, const char *at, int speed, bool json);

#endif
