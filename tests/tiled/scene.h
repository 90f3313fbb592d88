/* Small Tiled maps for tests, written in a few lines and imported in this process. */
#ifndef MAPC_TEST_SCENE_H
#define MAPC_TEST_SCENE_H

#include "harness.h"
#include "world.h"

/* A file that measures as an image of that size, and has no pixels. */
void scene_image(const char *path, int width, int height);

/* <properties> from "name=value;name:type=value". */
const char *props(const char *list);
/* A tileset of sixteen 16 x 16 tiles from gid 1, of which the first few have these properties. */
const char *tileset_of(const char *const *lists);
#define TILES(...) tileset_of((const char *const[]){__VA_ARGS__, NULL})
/* A CSV layer with those attributes and properties. */
const char *layer(const char *attributes, const char *list, const char *cells);
/* An object layer that holds one object. */
const char *object(const char *attributes, const char *list, const char *shape);

/* Writes a map whose tiles are 16 x 16, with each part on a line of its own. */
void scene_write(const char *path, const char *attributes, const char *const *parts);
#define WRITE(path, attributes, ...)                                                               \
    scene_write(path, attributes, (const char *const[]){__VA_ARGS__, NULL})
#define MAP(...) WRITE("map.tmx", __VA_ARGS__)

typedef struct Scene {
    World *world;  /* NULL after errors. */
    WorldMap *map; /* The first. */
    const char *messages;
} Scene;

/* Imports a file or folder, with the mapc.yaml of the current folder if there is one. */
Scene scene_import(const char *source);
/* The same; the test ends here if that fails. */
WorldMap *scene_map(const char *source);

/* A map's cells as glyphs, with '/' between rows. */
const char *scene_grid(const WorldMap *map);
#define EXPECT_GRID(expected) EXPECT_TEXT(scene_grid(scene_map("map.tmx")), expected)

/* One line for each object. */
const char *scene_objects(const WorldMap *map);

#endif
