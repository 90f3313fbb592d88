/* The built-in rules: one file of presets/ for each engine, in the language of mapc.yaml. */
#ifndef MAPC_PRESETS_H
#define MAPC_PRESETS_H

#include "embedded.h"

/* Every choice of --preset for Tiled maps, and those of them that apply with no set-up. */
extern const EmbeddedFile engine_presets[], default_presets[];

#endif
