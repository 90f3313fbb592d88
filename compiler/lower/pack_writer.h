/* Compiles the rules away: from a world to the bytes of its pack. */
#ifndef MAPC_PACK_WRITER_H
#define MAPC_PACK_WRITER_H

#include "linker.h"

/* Lowers every map, links them and writes the pack. NULL after an error. */
GBytes *pack_compile(const Linker *linker, int jobs, Diags *diags);

/* A pack of these sections; NULL after an error, if that is past the format's size. */
GBytes *pack_write(MpSection sections[MP_SECTION_SLOTS], Diags *diags);

#endif
