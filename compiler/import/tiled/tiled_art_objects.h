/* From the tile objects of a layer to what the pictures draw: houses, trees and furniture. */
#ifndef MAPC_TILED_ART_OBJECTS_H
#define MAPC_TILED_ART_OBJECTS_H

#include "tiled.h"
#include "world.h"

/* WorldArtObject, whose tiles it adds to `art`; or NULL if the layer has none to draw. */
GArray *tiled_art_objects(WorldArt *art, const TiledMap *map, const TiledLayer *layer);

/* Takes out of the art each object that became an NPC's sprite, which is drawn where it stands. */
void tiled_art_drop_sprites(const WorldMap *map);

#endif
