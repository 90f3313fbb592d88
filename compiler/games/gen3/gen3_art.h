/* Draws a pair of tilesets' metatiles, from their tiles and palettes, when a picture needs them. */
#ifndef MAPC_GEN3_ART_H
#define MAPC_GEN3_ART_H

#include "gen3_tree.h"

enum {
    GEN3_PALETTE_COUNT = 16
};

/* The files of the primary tileset, then the secondary's. Paths are interned. */
typedef struct Gen3ArtFiles {
    Gen3Format format;
    Loc locs[2];
    const char *tiles[2], *metatiles[2];
    const char *palettes[GEN3_PALETTE_COUNT]; /* Each from the tileset that owns it; or NULL. */
} Gen3ArtFiles;

/* Its keys are metatile numbers. */
DrawnTiles *gen3_art_new(const Gen3ArtFiles *files);

#endif
