/* The pieces of a Tiled map, as XML. A name or value must be escaped already. */
#ifndef MAPC_TEST_TMX_H
#define MAPC_TEST_TMX_H

#include "harness.h"

/* <properties>, from a NULL-terminated list of "NAME=VALUE" or "NAME:TYPE=VALUE". */
const char *tmx_properties(const char *const *pairs);
#define TMX_PROPERTIES(...) tmx_properties((const char *const[]){__VA_ARGS__, NULL})

/* A tile that a drawing can place, and its one property. */
typedef struct TmxTile {
    char glyph;
    const char *property;
} TmxTile;

/* A tileset from gid 1. */
typedef struct TmxTiles {
    const TmxTile *tiles;
    size_t count;
    int side;          /* In pixels. */
    const char *extra; /* More XML for it, such as an image. */
} TmxTiles;

/* An object layer, on a line of its own, with one object that covers a cell. */
const char *tmx_object(const TmxTiles *tiles, const char *class, const char *name, int x, int y,
                       const char *properties);

/* Writes a map from a drawing with '/' between its rows. `rest` begins on its fourth line. */
void tmx_write(const char *path, const TmxTiles *tiles, const char *drawing, const char *rest);

#endif
