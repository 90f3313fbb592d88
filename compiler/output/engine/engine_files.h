/* The outputs for engines that cannot link the library. See docs/engines.md. */
#ifndef MAPC_ENGINE_FILES_H
#define MAPC_ENGINE_FILES_H

#include "emit.h"

/* Appends json/NAME.json. */
void emit_map_json(GString *out, const EmitInput *input, uint32_t index);

/* compact/NAME.bin; or NULL after an error, if the map does not fit. */
GBytes *emit_compact(const EmitInput *input, uint32_t index, Diags *diags);

#endif
