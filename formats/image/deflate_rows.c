/* zlib and libdeflate index every byte, which on a map is most of their time, and fills their
 * chains with near misses. But tiles repeat on a grid. So this indexes one place in eight, counted
 * from the start of each row, and looks for a long match by the next such place. Short matches come
 * from a second index, of the first bytes of each token. On Tuxemon that takes under half the time
 * of libdeflate's level 4, and gives fewer bytes. */
#include "deflate_rows.h"

#include <string.h>

#include "deflate_block.h"

enum {
    GRID = 8,
    HASH_BITS = 13,
    GRID_TRIES = 4,
    SHORT_TRIES = 2,
    SHORTEST = 4,     /* A match of three seldom pays. */
    LONG_ENOUGH = 16, /* After such a match, the second index is not tried. */
    INDEXED_BYTES = 4 /* Of each token. */
};

#define GOLDEN_RATIO UINT64_C(0x9E3779B97F4A7C15)

/* The places that have one hash, from the latest back. */
typedef struct Chains {
    int latest[1 << HASH_BITS];
    uint16_t back[DEFLATE_WINDOW]; /* By place: the distance to the one before it. */
} Chains;

typedef struct Matcher {
    Chains grid, starts;
    DeflateToken tokens[DEFLATE_MAX_TOKENS];
} Matcher;

typedef struct Search {
    const uint8_t *bytes;
    int farthest, longest; /* What the rows and the format allow. */
    int distance, length;  /* The best so far. */
} Search;

static inline uint64_t word_at(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return GUINT64_FROM_LE(word);
}

static inline unsigned grid_hash(const uint8_t *bytes)
{
    return (word_at(bytes) * GOLDEN_RATIO + word_at(bytes + 8)) * GOLDEN_RATIO >> (64 - HASH_BITS);
}

static inline unsigned short_hash(const uint8_t *bytes)
{
    return (uint32_t)word_at(bytes) * GOLDEN_RATIO >> (64 - HASH_BITS);
}

static inline void chains_add(Chains *chains, unsigned hash, int place)
{
    chains->back[(unsigned)place % DEFLATE_WINDOW] = MIN(place - chains->latest[hash], UINT16_MAX);
    chains->latest[hash] = place;
}

static inline void try_distance(Search *search, int distance)
{
    const uint8_t *here = search->bytes, *there = here - distance;
    int tail = search->length + 1 - SHORTEST; /* A better match agrees up to one byte further. */
    if (memcmp(here + tail, there + tail, SHORTEST) != 0)
        return;
    int length = 0;
    uint64_t difference = 0;
    while (length < search->longest &&
           !(difference = word_at(here + length) ^ word_at(there + length)))
        length += sizeof difference;
    if (difference)
        length += __builtin_ctzll(difference) / 8;
    length = MIN(length, search->longest);
    if (length > search->length) {
        search->length = length;
        search->distance = distance;
    }
}

static inline void try_chain(Search *search, const Chains *chains, unsigned hash, int place,
                             int tries)
{
    for (int distance = place - chains->latest[hash];
         tries-- > 0 && distance <= search->farthest && search->length < search->longest;
         distance += chains->back[(unsigned)(place - distance) % DEFLATE_WINDOW])
        try_distance(search, distance);
}

GByteArray *deflate_rows(const uint8_t *rows, int size, int line_size, bool is_last)
{
    GByteArray *out = g_byte_array_new();
    g_autofree Matcher *matcher = g_new(Matcher, 1);
    for (int i = 0; i < 1 << HASH_BITS; i++)
        matcher->grid.latest[i] = matcher->starts.latest[i] = -DEFLATE_WINDOW - 1;

    size_t count = 0;
    for (int at = 0, on_grid = 1, line_end = line_size; at < size;) {
        while (on_grid < at) {
            chains_add(&matcher->grid, grid_hash(rows + on_grid), on_grid);
            on_grid += GRID;
            if (on_grid >= line_end) {
                on_grid = line_end + 1;
                line_end += line_size;
            }
        }
        Search search = {rows + at, MIN(at, DEFLATE_WINDOW), MIN(size - at, DEFLATE_LONGEST),
                         .length = SHORTEST - 1};
        if (line_size <= search.farthest)
            try_distance(&search, line_size);
        try_chain(&search, &matcher->grid, grid_hash(rows + on_grid), on_grid, GRID_TRIES);
        if (search.length < LONG_ENOUGH)
            try_chain(&search, &matcher->starts, short_hash(rows + at), at, SHORT_TRIES);

        if (count == DEFLATE_MAX_TOKENS) {
            deflate_block_write(out, matcher->tokens, count, false);
            count = 0;
        }
        int length = search.distance ? search.length : 1;
        matcher->tokens[count++] =
            (DeflateToken){search.distance, search.distance ? length : rows[at]};
        for (int i = at; i < at + MIN(length, INDEXED_BYTES); i++)
            chains_add(&matcher->starts, short_hash(rows + i), i);
        at += length;
    }
    deflate_block_write(out, matcher->tokens, count, is_last);
    return out;
}
