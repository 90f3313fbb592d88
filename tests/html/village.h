/* Small Tiled games for the atlas's tests. */
#ifndef MAPC_VILLAGE_H
#define MAPC_VILLAGE_H

/* Each tile of the art is one colour. */
#define FLOOR_COLOUR "30,100,200"
#define NPC_COLOUR "240,100,200"

/* Writes game/tiles.tsx, whose tiles are `side` pixels square. */
void village_write_tiles(int side);

/* Writes game/NAME.tmx from rows of # . , _ = v ~ and *, each ended by a newline. `inside` is XML
 * for the map, and `objects` for its object layer. */
void village_write_map(const char *name, const char *rows, const char *inside, const char *objects);

/* These return XML. A name or value must be escaped already. */
const char *village_property(const char *name, const char *value);
const char *village_object(const char *class, const char *name, int x, int y,
                           const char *properties);
const char *village_warp(int x, int y, const char *to_map, int to_x, int to_y);

/* Writes a town, its inn, and a cellar in which a rat can lock the player in. */
void village_write(void);

#endif
