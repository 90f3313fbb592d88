/* The last stage: runs the emitters and puts their files in the output folder. */
#ifndef MAPC_BUILD_H
#define MAPC_BUILD_H

#include "game.h"

typedef struct BuildOptions {
    const char *folder;
    unsigned kinds; /* Bit EmitKind. */
} BuildOptions;

/* The kinds that show what the checks found. */
enum {
    BUILD_KINDS_WITH_FINDINGS = 1 << EMIT_PACK | 1 << EMIT_ATLAS | 1 << EMIT_HTML | 1 << EMIT_REPORT
};

/* False after errors, which leave the folder as it was. */
bool build_emit(const Game *game, const BuildOptions *options, Diags *diags);

#endif
