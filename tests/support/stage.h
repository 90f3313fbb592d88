/* Small games for tests of what reads a pack: drawn as text, and compiled by mapc. */
#ifndef MAPC_STAGE_H
#define MAPC_STAGE_H

#include "harness.h"
#include "mappack.h"

/* Writes a Tiled map. The drawing has a diagram's glyphs, with '/' between rows, and X for a text
 * box's tile. Each of `objects`, with ';' between them, is CLASS X,Y, any name=NAME, and then any
 * KEY=VALUE, as in "npc 3,1 name=guard movement=wander". The class "map", with no cell, gives the
 * map's own properties. */
void stage_write(const char *path, const char *drawing, const char *objects);

/* The same, to stage/NAME.tmx. */
void stage_map(const char *name, const char *drawing, const char *objects);

/* Compiles those sources and options to out/world.mappack, and opens it. The test ends if that
 * fails. */
const MpPack *stage_build(const char *arguments);

/* Both, for one map that is called "room". */
const MpPack *stage_room(const char *drawing, const char *objects);

/* Reads MAP:X,Y, or X,Y on the first map, or MAP for any cell. */
MpPlace stage_place(const MpPack *pack, const char *text);

/* As MAP:X,Y, or as X,Y in a pack of one map. */
const char *stage_where(const MpPack *pack, MpPlace place);

#endif
