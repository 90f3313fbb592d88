/* From a Tiled map's layers to what the pictures draw. */
#ifndef MAPC_TILED_ART_H
#define MAPC_TILED_ART_H

#include "tiled.h"
#include "world_art.h"

/* How a tile is drawn on a tile layer. */
WorldTile tiled_art_tile(const TiledMap *map, const TiledTileset *tileset, uint32_t id);

/* Takes the cells out of the map's layers. NULL if it has tiles, but the image of none. */
WorldArt *tiled_art(TiledMap *map);

#endif
