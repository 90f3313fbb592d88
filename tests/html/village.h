/* Small Tiled games for the atlas's tests. */
#ifndef MAPC_VILLAGE_H
#define MAPC_VILLAGE_H

#include "tmx.h"

/* Each tile of the art is one colour. */
#define FLOOR_COLOUR "30,100,200"
#define NPC_COLOUR "240,100,200"

/* Writes game/tiles.png, whose tiles are `side` pixels square. */
void village_write_tiles(int side);

/* Writes game/NAME.tmx as tmx_write does, from a drawing of # . , _ = v ~ and *. */
void village_write_map(const char *name, const char *drawing, const char *rest);

/* As tmx_object. */
const char *village_npc(const char *name, int x, int y, const char *movement);
const char *village_warp(int x, int y, const char *to_map, int to_x, int to_y);

/* Writes a town, its inn, and a cellar in which a rat can lock the player in. */
void village_write(void);

#endif
