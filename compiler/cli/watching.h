/* mapc build --watch */
#ifndef MAPC_WATCHING_H
#define MAPC_WATCHING_H

#include "build.h"
#include "cli.h"

/* Builds, and builds again after each change, until it is interrupted. */
void watching_run(Cli *cli, BuildOptions options);

#endif
