/* Fingerprints of a map, which tell a watching build what it need not do again. */
#ifndef MAPC_DIGEST_H
#define MAPC_DIGEST_H

#include "game.h"

enum {
    DIGEST_BYTES = 16
};

typedef struct Digest {
    uint8_t bytes[DIGEST_BYTES];
} Digest;

/* Of what every map may refer to: the names of the maps and abilities, and the player. */
Digest digest_names(const Game *game);

/* Of all that the pack says about one map, wherever in the pack that lies. */
Digest digest_map(const Game *game, uint32_t index, Digest names);

/* Of all that the checks say about one map. */
Digest digest_report(const MapReport *report);

/* Of a list of paths. */
Digest digest_paths(const GPtrArray *paths);

/* Of a digest and some bytes more. */
Digest digest_extend(Digest digest, const void *bytes, size_t size);

bool digest_equal(Digest a, Digest b);

#endif
