/* What the readers of maps, tilesets, templates and projects share. A reader reports a fault and
 * carries on; its caller looks at the count of errors. */
#ifndef MAPC_TILED_READER_H
#define MAPC_TILED_READER_H

#include "once_cache.h"
#include "tiled_doc.h"

struct TiledCache {
    OnceCache *files;
    OnceCache *paths; /* Of the files that are named without a fault, by folder and name. */
    TiledProjectFinder *projects;
    bool opens_images;
};

/* The classes and enums of a .tiled-project. */
typedef struct TiledProject TiledProject;

/* A tileset as a map or template lists it. */
typedef struct TilesetRef {
    uint32_t first_gid;
    const TiledTileset *tileset; /* NULL if it could not be read. */
} TilesetRef;

/* The state of reading one file. */
typedef struct TiledReader {
    TiledCache *cache;
    const TiledProject *project; /* Or NULL. */
    TiledDoc *doc;
    GPtrArray *inputs;
    const TilesetRef *tilesets;
    size_t tileset_count, object_count;
    GHashTable *templates; /* From a path as written to its TiledObject, or to NULL if broken. */
    int template_depth;    /* How many templates led here. */
    bool in_tileset;       /* Objects are collision shapes, so tiles mean nothing to them. */
} TiledReader;

/* Builds something in the reader's document from its root. */
typedef const void *(*TiledBuild)(TiledReader *reader, const TiledNode *root);

/* tiled_cache.c */

/* What `build` makes of a file whose root is `kind`, built once for all who ask alike. Its messages
 * and inputs become the asker's. NULL after errors. */
const void *tiled_load(TiledReader *asker, const char *path, const char *kind, TiledBuild build);
/* The same, for the file that an attribute of `node` names. */
const void *tiled_load_named(TiledReader *asker, const TiledNode *node, const char *attribute,
                             const char *kind, TiledBuild build);

/* tiled_property.c */

const void *tiled_build_project(TiledReader *reader, const TiledNode *root);
/* The class and own properties of `node`, with the class's defaults if it serves for `use`. */
TiledTraits tiled_read_traits(TiledReader *reader, const TiledNode *node, const char *use);
/* Reports the limit. Always false. */
bool tiled_too_many_properties(TiledDoc *doc, int line);
/* `weak`, then `strong`, as one list. */
TiledProperties tiled_join_properties(TiledDoc *doc, TiledProperties weak, TiledProperties strong);
TiledProperties tiled_class_defaults(const TiledReader *reader, const char *name, const char *use);

/* tiled_tileset.c */

const void *tiled_build_tileset(TiledReader *owner, const TiledNode *node);
/* Measures the <image> in `owner`, if it has one. One that is neither measured nor given a size is
 * `side` pixels square. */
TiledPicture tiled_read_image(TiledReader *reader, const TiledNode *owner, int side);
/* Reads `tilewidth` and `tileheight`. False after an error. */
bool tiled_read_tile_size(TiledDoc *doc, const TiledNode *node, int *width, int *height);

/* tiled_gids.c */

/* Reads the tilesets that a map or template lists. */
void tiled_read_tileset_refs(TiledReader *reader, const TiledNode *root);
/* False if there is no such tile. */
bool tiled_find_tile(const TiledReader *reader, uint32_t gid, TiledTileRef *ref);
/* Says why `user` cannot have that tile, unless a broken tileset has been reported already. */
void tiled_report_tile(const TiledReader *reader, uint32_t gid, int line, const char *user);

/* tiled_object.c */

const TiledObject *tiled_read_objects(TiledReader *reader, const TiledNode *group, size_t *count);

/* tiled_identify.c */

/* Whether a .json file is no map. */
bool tiled_is_other_json(const char *path);

/* tiled_data.c */

/* A rectangle of cells: a chunk, or the whole of a finite layer. */
typedef struct TiledChunk {
    const TiledNode *data, *node; /* The first has the encoding, the second the text. */
    size_t layer;
    int x, y, width, height;
    uint32_t *gids; /* Once decoded. */
    int *row_lines; /* NULL unless it is CSV. */
} TiledChunk;

/* False after an error. */
bool tiled_decode_chunk(TiledDoc *doc, TiledChunk *chunk, const char *layer_name);

/* tiled_grid.c */

/* Whether a map or layer of that many cells is within the limits. False after an error. */
bool tiled_check_size(TiledDoc *doc, int line, const char *what, int64_t width, int64_t height);
/* Fills the map's tile layers and `placed`, and the extent of an infinite map. `nodes` has the
 * node of each layer. */
void tiled_read_grid(TiledReader *reader, TiledMap *map, const GPtrArray *nodes);

#endif
