/* Makes up a game of Final Fantasy V, and cuts a rip from one, with none of the product's code. */
#ifndef MAPC_FF5_IMAGE_H
#define MAPC_FF5_IMAGE_H

#include <glib.h>

enum {
    FF5_IMAGE_BYTES = 2 << 20
};

typedef struct Ff5ImageMap {
    int number;
    guint8 tiles[64 * 64];
    guint8 kinds[256][2];
    const char *events, *entrances, *npcs; /* Bytes in hex, such as "01 ff"; or NULL. */
} Ff5ImageMap;

/* An image of these maps, at most 23 and in order, which lasts until the test ends. Of one below 5,
 * only the lists count. The first world's last row and its first 16 are land up to x = 63, sea up
 * to 127, mountains that only an airship crosses up to 191, and land. The rest is closed to all.
 * Each tile is filled with one colour. */
guint8 *ff5_image_new(const Ff5ImageMap *maps, size_t count);

/* Writes hex bytes, with or without spaces. Returns how many. */
size_t put_hex(guint8 *to, const char *hex);

/* Writes what the disassembly's `make rip` would extract from an image. */
void write_ff5_rip(const char *folder, const guint8 *image);

#endif
