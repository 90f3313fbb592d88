/* Literals and matches, written as the blocks of RFC 1951. */
#ifndef MAPC_DEFLATE_BLOCK_H
#define MAPC_DEFLATE_BLOCK_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    DEFLATE_WINDOW = 1 << 15,
    DEFLATE_LONGEST = 258,
    DEFLATE_MAX_TOKENS = 1 << 15 /* In one block. */
};

typedef struct DeflateToken {
    uint16_t distance; /* 0 for a literal. */
    uint16_t value;    /* The literal, or the match's length. */
} DeflateToken;

/* Appends a block. It ends on a whole byte, so blocks that were made apart can be joined. */
void deflate_block_write(GByteArray *out, const DeflateToken *tokens, size_t count, bool is_last);

#endif
