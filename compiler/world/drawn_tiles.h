/* Art that is in no image file: square tiles that a game draws from its own graphics.
 *
 * An importer asks for each tile by a key of its choice, such as a tile's number and a palette's.
 * The tiles asked for form one image, a tile wide, which is drawn only if a picture needs it. */
#ifndef MAPC_DRAWN_TILES_H
#define MAPC_DRAWN_TILES_H

#include "world_art.h"

/* Fills the rows of R, G, B, A bytes of one tile, which start transparent. It runs on any thread.
 */
typedef void (*TileDrawer)(const void *graphics, uint32_t key, uint8_t *rgba);

/* Takes `graphics`, which were read from `loc.file`, and frees them with g_free. */
DrawnTiles *drawn_tiles_new(int side, TileDrawer draw, void *graphics, Loc loc);

/* Reads the graphics that `source` describes. They are freed with g_free. */
typedef void *(*GraphicsLoader)(const void *source, Diags *diags);

/* For graphics that are worth reading only if they are drawn. Takes `source`, likewise. */
DrawnTiles *drawn_tiles_new_lazy(int side, GraphicsLoader load, TileDrawer draw, void *source,
                                 Loc loc);
void drawn_tiles_unref(DrawnTiles *tiles);

/* One tile, such as a sprite, for the map that has this `art`. The art keeps `tiles` alive. */
WorldTile drawn_tiles_get(DrawnTiles *tiles, uint32_t key, WorldArt *art);

/* The art of a map that has one tile to a cell: `keys` has those, row by row. */
WorldArt *drawn_tiles_art(DrawnTiles *tiles, const uint32_t *keys, int columns, int rows);

/* The image, as image_decode gives one. */
uint8_t *drawn_tiles_draw(const DrawnTiles *tiles, int *width, int *height, Diags *diags);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DrawnTiles, drawn_tiles_unref)

#endif
