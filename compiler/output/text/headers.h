/* What a game's own code includes: the files of headers/. */
#ifndef MAPC_HEADERS_H
#define MAPC_HEADERS_H

#include "emit.h"

/* These append maps.h and maps.inc. */
void emit_c_header(GString *out, const EmitInput *input);
void emit_rgbds_include(GString *out, const EmitInput *input);

/* NAME.bin, a map's header as its cartridge holds it. NULL if its game has none. */
GBytes *emit_cartridge_header(const EmitInput *input, uint32_t map);

#endif
