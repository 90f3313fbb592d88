/* The outputs that programs read as text. Each appends to `out`. */
#ifndef MAPC_DATA_FILES_H
#define MAPC_DATA_FILES_H

#include "emit.h"

/* One map's record in `mapc dump`. */
void emit_dump(GString *out, const MpPack *pack, uint32_t index);

/* graphs/NAME.json */
void emit_graphs(GString *out, const EmitInput *input, uint32_t index);

/* graphs/world.dot */
void emit_dot(GString *out, const EmitInput *input);

#endif
