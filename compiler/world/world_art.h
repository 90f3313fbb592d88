/* What a map looks like, as a list of things to draw. Importers name images; only emitters decode
 * them, so a check never pays for art. Lengths are in pixels. */
#ifndef MAPC_WORLD_ART_H
#define MAPC_WORLD_ART_H

#include <stdint.h>

#include "diag.h"

typedef struct DrawnTiles DrawnTiles; /* drawn_tiles.h */

typedef struct WorldImage {
    const char *path;        /* Interned. NULL for none. */
    Loc loc;                 /* Where it is named. */
    bool keyed;              /* Pixels of exactly `key` are transparent. */
    uint32_t key;            /* 0xRRGGBB */
    const DrawnTiles *drawn; /* If not NULL, it is this, and `path` holds a game's graphics. */
} WorldImage;

/* A part of an image. Once flipped and scaled, its bottom left sits on its square's bottom left,
 * moved by the offset. */
typedef struct WorldTile {
    WorldImage image;
    int x, y, width, height;
    int draw_width, draw_height; /* Before a diagonal flip. */
    int offset_x, offset_y;
    bool mirrored; /* Sprites only: squares carry their own flips. */
} WorldTile;

/* A square is 0 for nothing, else 1 + an index into the art's tiles, with these on top. */
#define ART_FLIP_X 0x80000000U
#define ART_FLIP_Y 0x40000000U
#define ART_FLIP_DIAGONAL 0x20000000U /* Swaps x and y, before the other two. */
#define ART_TILE_MASK 0x0FFFFFFFU

/* A tile that is placed freely, such as a house or a tree. */
typedef struct WorldArtObject {
    uint32_t square;
    int x, y, width, height; /* From its layer's top left. */
    int line;                /* In the map's file. */
} WorldArtObject;

/* A visible layer of tiles or of objects, or an image. */
typedef struct WorldArtLayer {
    uint32_t *squares; /* The art's columns × rows. Or NULL. */
    GArray *objects;   /* WorldArtObject, bottom first. Or NULL. */
    WorldImage image;
    bool repeat_x, repeat_y;
    double x, y;       /* Its top left on the canvas. */
    double opacity;    /* 0 to 1. */
    uint32_t tint;     /* 0xAARRGGBB; all ones for none. */
    const char *blend; /* Tiled's name for a blend mode; NULL for normal. Interned. */
} WorldArtLayer;

typedef struct WorldArt {
    int width, height;           /* The canvas. */
    int origin_x, origin_y;      /* The top left of cell 0,0 on it. */
    int cell_width, cell_height; /* A map cell, which may be several squares. */
    int columns, rows, square_width, square_height;
    bool right_to_left, bottom_to_top; /* The order of drawing. */
    /* With one, a sprite's lower half shows on grass only through pixels of this 0xRRGGBB. */
    bool has_backdrop;
    uint32_t backdrop;
    GArray *tiles;    /* WorldTile */
    GArray *layers;   /* WorldArtLayer, bottom first. */
    GPtrArray *drawn; /* The DrawnTiles of its tiles and sprites, or NULL. */
} WorldArt;

WorldArt *world_art_new(void);
void world_art_free(WorldArt *art);

bool world_art_has_objects(const WorldArt *art);

#endif
