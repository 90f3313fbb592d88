/* The list of what mapc wrote in an output folder. It is all that mapc may replace or delete there,
 * and all that a search for maps passes over.
 *
 *     from 5f1c09aa                 the sources that the lines below were built from
 *     png e8b7be43 812 png/inn.png  a file's kind, CRC, size and path
 *
 * Anyone may have edited it, so nothing in it is believed without a look at the file. */
#ifndef MAPC_MANIFEST_H
#define MAPC_MANIFEST_H

#include <glib.h>
#include <stdint.h>

#define MANIFEST_NAME ".mapc-outputs"

/* Its strings are interned. */
typedef struct ManifestEntry {
    const char *path, *kind;
    const char *origin; /* "" in a list from before there were origins. */
    uint32_t crc;
    uint64_t size;
} ManifestEntry;

/* ManifestEntry. Empty if the folder has no list. Lines that make no sense are passed over. */
GArray *manifest_read(const char *folder);

/* Sorts `entries`, and appends them. */
void manifest_format(GString *out, GArray *entries);

#endif
