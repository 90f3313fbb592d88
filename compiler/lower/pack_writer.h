/* Compiles the rules away: from a world to the records of its pack. */
#ifndef MAPC_PACK_WRITER_H
#define MAPC_PACK_WRITER_H

#include "linker.h"

/* Lowers every map and links them. Returns the memory that the sections of `pack` lie in, or NULL
 * after an error. */
GPtrArray *pack_compile(const Linker *linker, int jobs, MpPack *pack, Diags *diags);

/* The file of these sections; NULL after an error, if that is past the format's size. */
GBytes *pack_write(const MpSection sections[MP_SECTION_SLOTS], Diags *diags);

#endif
