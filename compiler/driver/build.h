/* The last stage: runs the emitters and puts their files in the output folder. */
#ifndef MAPC_BUILD_H
#define MAPC_BUILD_H

#include <stdatomic.h>

#include "game.h"
#include "parallel.h"

typedef struct BuildOptions {
    const char *folder;
    unsigned kinds; /* Bit EmitKind. */
    bool force;     /* Replace files that are not mapc's own. */
    /* The rest may be NULL. */
    char **sources; /* As the command line named them. */
    const char *config;
    const char *depfile;
    const char *depfile_target; /* By default the build's main output. */
    const unsigned *unchanged;  /* By map: the kinds whose files of the last build still hold. */
    WorkCount *progress;        /* Counts files. */
    const atomic_int *stop;     /* Once it is not 0, the build gives up as soon as it can. */
} BuildOptions;

/* False after an error for each picture that is past the limit, which is known before any work. */
bool build_fits(const Game *game, const BuildOptions *options, Diags *diags);

/* False when the status cannot depend on the checks, and no output shows what they found. */
bool build_needs_checks(const Game *game, const BuildOptions *options);

/* False after errors or when stopped, which leave the folder as it was. */
bool build_emit(const Game *game, const BuildOptions *options, Diags *diags);

#endif
