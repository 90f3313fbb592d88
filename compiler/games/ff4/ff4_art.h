/* Final Fantasy IV's art: the graphics tables in; a map's tiles and its NPCs' sprites out. */
#ifndef MAPC_FF4_ART_H
#define MAPC_FF4_ART_H

#include "ff4.h"
#include "world_art.h"

/* What maps share: a tileset for each pair of graphics and palette, and the sprites. */
typedef struct Ff4Graphics Ff4Graphics;

Ff4Graphics *ff4_graphics_new(const Ff4Tables *tables);
void ff4_graphics_free(Ff4Graphics *graphics);

/* Each is NULL if the source lacks that art. The caller owns the result. */
WorldArt *ff4_map_art(Ff4Graphics *graphics, const Ff4Map *map);
WorldArt *ff4_world_art(const Ff4Tables *tables, int world, const uint8_t *tiles);
WorldTile *ff4_npc_sprite(Ff4Graphics *graphics, const Ff4Map *map, const Ff4Npc *npc,
                          WorldArt *art);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ff4Graphics, ff4_graphics_free)

#endif
