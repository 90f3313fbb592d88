/* Files for the fuzz targets of readers that take a path. */
#ifndef MAPC_FUZZ_SCRATCH_H
#define MAPC_FUZZ_SCRATCH_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A folder of this process's own, which is removed with its files at exit. */
const char *scratch_folder(void);

/* Writes a file there. Returns its path, interned. */
const char *scratch_write(const char *name, const void *bytes, size_t size);

#endif
