/* What the fuzz targets for Tiled's files share. */
#ifndef MAPC_FUZZ_TILED_FILES_H
#define MAPC_FUZZ_TILED_FILES_H

#include "scratch.h"

/* Cuts the input at each form feed into the files of a NULL-terminated list, beside a `tiles.gif`
 * of 64 x 32 pixels. Then imports the first, and each that is a world. `preset` may be NULL. */
void tiled_files_import(const uint8_t *data, size_t size, const char *const *names,
                        const char *preset);

#endif
