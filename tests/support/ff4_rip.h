/* Writes a small Final Fantasy IV rip, in the form of the real one, from maps drawn in text. */
#ifndef MAPC_FF4_RIP_H
#define MAPC_FF4_RIP_H

#include <stddef.h>

typedef struct RipMap {
    int number;
    /* Layers 0 '#', 1 '.', 2 ',', 3 '_', 5 '=', 11 'S', 17 '+' and 19 '>'. On layer 3, the trigger
     * bit 'w', the exit bit 'x' and damage '!'. On layer 0, the trigger bit 'T' and a counter 'c'.
     * 's' is a save point with the trigger bit. '7' is the layer beyond an open edge. All that is
     * not drawn is '#'. */
    const char *rows;
    const char *triggers, *npcs; /* Bytes, such as "$01,$02"; or NULL. */
    int open_edge;
} RipMap;

/* Only the NPC switches with odd numbers are set. The overworld has one warp, to map_000:1,1. The
 * underground has two, to map_100:1,1 and map_100:0,0. */
void write_ff4_rip(const char *folder, const char *lang, const RipMap *maps, size_t count);

/* Adds the world maps, the titles and the art to the English rip in `top`/data.
 *
 * Each row of a world is alike. It has land up to x = 15, with a trigger at 9, where the airship
 * can land; a river at 16; land at 17 and 18; sea up to 62; land at 63; void; and land at 255.
 * Every map is called "Mt.Hobs 2F". Odd tiles are red, and even ones show the backdrop, which maps
 * lack. Sprites are blue. */
void write_ff4_extras(const char *top);

#endif
