/* What Tiled's files say, in Tiled's own vocabulary. XML and JSON give the same structures, with
 * groups flattened and templates and class defaults filled in. Lengths are in pixels unless they
 * say otherwise. Paths are interned; other strings last as long as the map and the cache. */
#ifndef MAPC_TILED_H
#define MAPC_TILED_H

#include <stdint.h>

#include "diag.h"
#include "tiled_project_finder.h"

enum {
    TILED_MAX_SIDE = 16384,       /* Cells. */
    TILED_MAX_CELLS = 1 << 24,    /* In a map or a layer. */
    TILED_MAX_INFLATED = 1 << 28, /* Bytes in all of a map's tile layers, at four a cell. */
    TILED_MAX_TILE_SIDE = 16384,
    TILED_MAX_OFFSET = 1000000,
    TILED_MAX_NUMBER = 1000000000,
    TILED_MAX_LAYERS = 4096,
    TILED_MAX_TILESETS = 1024,
    TILED_MAX_OBJECTS = 250000,
    TILED_MAX_PROPERTIES = 4096, /* Of one owner. */
    TILED_MAX_ATTRIBUTES = 256,  /* Of one XML element. */
    TILED_MAX_WORLD_MAPS = 65536,
    TILED_MAX_ERRORS = 50, /* After so many in one file, the rest of it is not read. */
    TILED_MAX_NESTING = 256,
    TILED_MAX_TEMPLATE_DEPTH = 16,
    TILED_MAX_ELEMENTS = 800000, /* XML elements or JSON objects in one file, cells aside... */
    TILED_MAX_VALUES = 3500000   /* ...and with them, attributes or keys and values. */
};

#define TILED_FLIP_X 0x80000000U
#define TILED_FLIP_Y 0x40000000U
#define TILED_FLIP_DIAGONAL 0x20000000U
#define TILED_FLIPS (TILED_FLIP_X | TILED_FLIP_Y | TILED_FLIP_DIAGONAL)
#define TILED_ID_MASK 0x0FFFFFFFU

/* A plain property, without outer spaces. An enum's value is its name. One of the type `class`
 * gives a property "NAME.MEMBER" for each member, and one of the type `list` is left out. */
typedef struct TiledProperty {
    const char *name, *value;
    Loc loc;
    bool is_object;  /* The value is an object's id. */
    bool is_default; /* It comes from a class. */
} TiledProperty;

typedef struct TiledProperties {
    const TiledProperty *items;
    size_t count;
} TiledProperties;

/* Where a property can come from. Each wins over those before it. */
typedef enum TiledOrigin {
    TILED_FROM_GROUP, /* A layer's groups. Tiled passes nothing down, but engines do. */
    TILED_FROM_CLASS,
    TILED_FROM_TILE,
    TILED_FROM_TEMPLATE,
    TILED_FROM_SELF,
    TILED_ORIGINS
} TiledOrigin;

/* What users attach to a map, layer, tileset, tile or object. */
typedef struct TiledTraits {
    const char *class_name; /* "" for none. */
    TiledProperties from[TILED_ORIGINS];
} TiledTraits;

/* An image, or a part of one. */
typedef struct TiledPicture {
    bool exists;      /* The file names one, though it may not be there. */
    const char *path; /* NULL unless it can be drawn. The size is then what the file states. */
    Loc loc;
    bool keyed;
    uint32_t key; /* The transparent colour, 0xRRGGBB. */
    int x, y, width, height;
} TiledPicture;

typedef struct TiledPoint {
    double x, y;
} TiledPoint;

typedef struct TiledObject TiledObject;

/* A tile about which its tileset has something to say. */
typedef struct TiledTile {
    TiledTraits traits;
    TiledPicture picture; /* In a collection. */
    bool animated;
    uint32_t first_frame;
    const TiledObject *shapes; /* For collisions. */
    size_t shape_count;
} TiledTile;

typedef struct TiledTileset {
    const char *name;
    TiledTraits traits;
    int tile_width, tile_height, margin, spacing, offset_x, offset_y;
    TiledPicture sheet;
    uint32_t columns, tile_count; /* Of the sheet as it really is; 0 in a collection. */
    TiledPoint anchor;            /* Of a tile object, as fractions of its box from the top left. */
    bool fits_grid, keeps_aspect;
    GHashTable *tiles; /* From an id to its TiledTile. */
} TiledTileset;

typedef struct TiledTileRef {
    const TiledTileset *tileset; /* NULL for no tile. */
    uint32_t id;
    const TiledTile *tile; /* A blank one if the tileset says nothing of it. */
} TiledTileRef;

typedef enum TiledShape {
    TILED_RECTANGLE, /* Text too. */
    TILED_ELLIPSE,
    TILED_CAPSULE,
    TILED_POINT,
    TILED_POLYGON,
    TILED_POLYLINE
} TiledShape;

struct TiledObject {
    int id;
    const char *name;
    Loc loc;
    TiledTraits traits;
    TiledShape shape;
    double x, y, width, height, rotation;
    const TiledPoint *points;
    size_t point_count;
    TiledTileRef tile;
    uint32_t flips;
    bool hidden;
};

typedef enum TiledLayerKind {
    TILED_TILE_LAYER,
    TILED_OBJECT_LAYER,
    TILED_IMAGE_LAYER
} TiledLayerKind;

/* Its offset, opacity, tint and visibility take in those of its groups. */
typedef struct TiledLayer {
    TiledLayerKind kind;
    const char *name;
    Loc loc;
    TiledTraits traits;
    TiledPoint offset;
    double opacity;
    uint32_t tint;    /* 0xAARRGGBB */
    const char *mode; /* NULL for normal. */
    bool visible;

    uint32_t *cells; /* The map's grid: 0, or flips with 1 + an index into the map's `placed`. */
    int *row_lines;  /* The line of each row, if they are written out as text; else NULL. */

    const TiledObject *objects;
    size_t object_count;
    bool drawn_in_order; /* Else from the top of the map down. */

    TiledPicture image;
    bool repeat_x, repeat_y;
} TiledLayer;

typedef struct TiledDoc TiledDoc;

typedef struct TiledMap {
    Loc loc;
    TiledTraits traits;
    int width, height;      /* In cells. For an infinite map, the extent of its tiles... */
    int origin_x, origin_y; /* ...and where that begins. */
    int tile_width, tile_height;
    bool infinite, right_to_left, bottom_to_top;
    const TiledTileset *first_tileset; /* Or NULL. */
    GArray *layers;                    /* TiledLayer, bottom first. */
    GArray *placed;                    /* TiledTileRef: each tile that a tile layer uses, once. */
    GPtrArray *inputs;                 /* The other files that it rests on, with repeats. */
    TiledDoc *doc;
} TiledMap;

/* Keeps the tilesets, templates and projects that maps share. Threads may share it. */
typedef struct TiledCache TiledCache;

/* Without `opens_images`, an image is as large as the file that names it says. */
TiledCache *tiled_cache_new(bool opens_images);
void tiled_cache_free(TiledCache *cache);
TiledProjectFinder *tiled_cache_projects(TiledCache *cache);

/* NULL after errors; or with none, if `may_be_other` and this is JSON of some other kind. */
TiledMap *tiled_map_read(TiledCache *cache, const char *path, bool may_be_other, Diags *diags);
void tiled_map_free(TiledMap *map);

/* Whether the map at `path` was exported from `original`, a map of the same name. */
bool tiled_is_export(const char *path, const char *original);

static inline TiledLayer *tiled_layer(const TiledMap *map, size_t index)
{
    return &g_array_index(map->layers, TiledLayer, index);
}

/* A tile's own image. One that has none has the tileset's size and no path. */
TiledPicture tiled_tile_picture(const TiledTileset *tileset, uint32_t id);

/* The property in force under exactly that name, or NULL. */
const TiledProperty *tiled_property(const TiledTraits *traits, const char *name);

/* Reads a finite decimal number, whatever the locale. */
bool tiled_parse_number(const char *text, double *number);

/* Adds to a set the real path of each map that an automapping rules.txt lists, itself or through
 * other lists. Adds the lists that it read to `inputs`. */
void tiled_read_automapping_rules(const char *path, GHashTable *maps, GPtrArray *inputs);

/* A map's place in a .world. */
typedef struct TiledPlacement {
    const char *path;
    int64_t x, y;
    Loc loc;
    bool by_pattern;
} TiledPlacement;

/* TiledPlacement, those of patterns last and by name. NULL after errors. */
GArray *tiled_world_read(const char *path, Diags *diags);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TiledCache, tiled_cache_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TiledMap, tiled_map_free)

#endif
