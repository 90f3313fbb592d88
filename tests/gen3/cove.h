/* Writes a tiny decompilation to the folder "cove": the engine and tileset of
 * tests/fuzz/seeds/gen3/cove.txt, with maps of a test's own. The game starts at Cove:1,1. */
#ifndef MAPC_COVE_H
#define MAPC_COVE_H

#include "findings.h"

/* A map leaves out the last fields that it has no use for. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

typedef struct CoveMap {
    const char *name;    /* Its id is MAP_ and this in capitals. */
    const char *drawing; /* See gen3_bundle.h. Rows end with '/'. */
    const char *fields;  /* More of its map.json, from its second line, with ' for ". */
    const char *script;  /* The commands of its map script. */
} CoveMap;

/* `more` is further sections of the bundle. The list ends with a zeroed map. */
void cove_write(const char *more, const CoveMap *maps);
#define COVE_WITH(more, ...) cove_write(more, (const CoveMap[]){__VA_ARGS__, {0}})
#define COVE(...) COVE_WITH("", __VA_ARGS__)

#define WARP(x, y, to, id)                                                                         \
    "{'x':" #x ",'y':" #y ",'elevation':0,'dest_map':'MAP_" #to "','dest_warp_id':'" #id "'}"
#define WARPS(list) "'warp_events':[" list "]"
#define OBJECT(x, y, graphics, more)                                                               \
    "{'x':" #x ",'y':" #y ",'graphics_id':'OBJ_EVENT_GFX_" #graphics "'," more "}"
#define MOVES(type, range_x, range_y)                                                              \
    "'movement_type':'MOVEMENT_TYPE_" #type "','movement_range_x':" #range_x                       \
    ",'movement_range_y':" #range_y ",'flag':'0'"
#define STANDS MOVES(FACE_DOWN, 0, 0)
#define OBJECTS(list) "'object_events':[" list "]"
#define CONNECTION(side, to, offset)                                                               \
    "{'direction':'" #side "','map':'MAP_" #to "','offset':" #offset "}"

/* What `mapc walk` answers. Lines end with ';', here and in the answer. */
const char *cove_walk(const char *options, const char *lines);

#endif
