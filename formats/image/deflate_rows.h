/* Compresses the rows of a PNG that is made of tiles. */
#ifndef MAPC_DEFLATE_ROWS_H
#define MAPC_DEFLATE_ROWS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    DEFLATE_ROWS_PADDING = 32 /* The bytes after the rows that are read too. Set them to 0. */
};

/* Raw deflate data, which the next rows' can follow unless `is_last`. Each `line_size` bytes are a
 * filter byte and a row. */
GByteArray *deflate_rows(const uint8_t *rows, int size, int line_size, bool is_last);

#endif
