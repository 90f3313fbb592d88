/* Files for the fuzz targets of readers that take a path. */
#ifndef MAPC_FUZZ_SCRATCH_H
#define MAPC_FUZZ_SCRATCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A folder of this process's own, which is removed with its files at exit. */
const char *scratch_folder(void);

/* Writes a file there, with the folders on its way. Returns its path, interned. */
const char *scratch_write(const char *name, const void *bytes, size_t size);
/* The same for a name that may be a folder's, or lie under a file's. */
bool scratch_try_write(const char *name, const void *bytes, size_t size);

/* Removes a file, and the folders that this leaves empty. */
void scratch_remove(const char *name);

#endif
