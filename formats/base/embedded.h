/* Files that the build copies into the program: see mapc_embed in embed.cmake. */
#ifndef MAPC_EMBEDDED_H
#define MAPC_EMBEDDED_H

#include <stddef.h>

/* A table of these ends with one whose name is NULL. */
typedef struct EmbeddedFile {
    const char *name;
    const char *bytes; /* Followed by a NUL that `size` does not count. */
    size_t size;
} EmbeddedFile;

#endif
