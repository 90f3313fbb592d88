/* Final Fantasy V's art: the graphics tables in, a map's tiles out. */
#ifndef MAPC_FF5_ART_H
#define MAPC_FF5_ART_H

#include "ff5.h"
#include "snes_graphics.h"
#include "world_art.h"

/* What a map's tiles are drawn from. NULL after an error, or if a rip lacks it. The caller frees.
 */
SnesTileset *ff5_load_tileset(Ff5Tables *tables, const Ff5Map *map, Diags *diags);

/* Holds the tilesets that maps share, for ff5_map_art. */
GHashTable *ff5_tileset_cache_new(void);

/* Each is NULL if the source lacks that art. */
WorldArt *ff5_map_art(Ff5Tables *tables, const Ff5Map *map, GHashTable *cache, Diags *diags);
WorldArt *ff5_world_art(Ff5Tables *tables, int world, const uint8_t *tiles, Diags *diags);

#endif
