/* headers/NAME.bin: a map's header as its cartridge holds it. */
#ifndef MAPC_CARTRIDGE_H
#define MAPC_CARTRIDGE_H

#include "emit.h"

/* NULL for a map that did not come from a Pokémon tree. */
GBytes *emit_cartridge_header(const EmitInput *input, uint32_t map);

#endif
