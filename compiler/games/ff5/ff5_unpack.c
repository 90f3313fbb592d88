/* The game's two kinds of packing: LZSS for most tables, and runs for the rows of a world map. */
#include "ff5.h"

enum {
    RING_BYTES = 2048,
    RING_START = 0x7DE,
    SHORTEST_COPY = 3,
    FIRST_RUN_CODE = 0xC0
};

/* Decomp. Each bit of a flag byte, from the lowest, says whether a literal or a copy follows. */
bool ff5_unpack(const uint8_t *stream, size_t size, uint8_t *out, size_t length)
{
    uint8_t ring[RING_BYTES] = {0};
    const uint8_t *end = stream + size;
    unsigned flags = 1; /* The bits not yet used, under a 1. */
    for (size_t done = 0; done < length; flags >>= 1) {
        if (flags == 1 && stream < end)
            flags = 0x100U | *stream++;
        bool literal = flags & 1;
        if (end - stream < (literal ? 1 : 2))
            return false;
        size_t from = literal ? 0 : (size_t)(stream[0] | (stream[1] >> 5) << 8);
        size_t count = literal ? 1 : (stream[1] & 31U) + SHORTEST_COPY;
        for (size_t i = 0; i < count && done < length; i++, done++) {
            out[done] = literal ? stream[0] : ring[(from + i) % RING_BYTES];
            ring[(RING_START + done) % RING_BYTES] = out[done];
        }
        stream += literal ? 1 : 2;
    }
    return true;
}

/* LoadWorldTilemap. */
size_t ff5_unpack_row(const uint8_t *stream, size_t size, uint8_t row[FF5_WORLD_SIDE])
{
    size_t at = 0;
    for (int x = 0; x < FF5_WORLD_SIDE;) {
        if (at == size || (stream[at] >= FIRST_RUN_CODE && at + 1 == size))
            return 0;
        int tile = stream[at++], count = 1, step = 0;
        if (tile >= FIRST_RUN_CODE) {
            count = tile - FIRST_RUN_CODE + 1;
            tile = stream[at++];
        } else if (tile == 0x0C || tile == 0x1C || tile == 0x2C) { /* A mountain, three wide. */
            count = 3;
            step = 1;
        }
        for (int i = 0; i < count && x < FF5_WORLD_SIDE; i++)
            row[x++] = (uint8_t)(tile + i * step);
    }
    return at;
}
