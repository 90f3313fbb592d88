/* A world that a test puts together by hand, compiled and ready to draw. */
#ifndef MAPC_TESTS_SCENE_H
#define MAPC_TESTS_SCENE_H

#include "renderer.h"

typedef struct Scene {
    World *world;
    GPtrArray *memory;
    MpPack pack;
    Report report;
    EmitInput input;
    Renderer *renderer;
    Diags diags;
} Scene;

/* It lasts until the test ends. */
Scene *scene_new(void);

/* A map of layer 1. */
WorldMap *scene_add_floor(Scene *scene, const char *name, int width, int height);

/* From a diagram's rows, split by '/'. */
WorldMap *scene_add_diagram(Scene *scene, const char *name, const char *rows);

/* Gives a map art of square cells, with no tiles or layers yet. */
WorldArt *scene_add_art(WorldMap *map, int cell_size);

/* Adds a tile, drawn at its own size. The pointer lasts until the next. */
WorldTile *scene_add_tile(WorldArt *art, WorldImage image, int x, int y, int width, int height);

/* Copies `squares`, which is NULL for an image layer. The pointer lasts until the next. */
WorldArtLayer *scene_add_layer(WorldArt *art, const uint32_t *squares);

/* Fills in the rest of the scene. Every map counts as checked, with no findings yet. */
Renderer *scene_compile(Scene *scene);

#endif
