/* A decompilation while it is being read. gen3_module.c calls what is declared here, in order. */
#ifndef MAPC_GEN3_TREE_H
#define MAPC_GEN3_TREE_H

#include "cdecl.h"
#include "drawn_tiles.h"
#include "gen3_terrain.h"
#include "json_doc.h"

/* How a layout's files are laid out. The expansion has two of these: Emerald's and FireRed's. */
typedef struct Gen3Format {
    int primary_metatiles, primary_tiles, primary_palettes;
    int total_metatiles, tiles_per_metatile;
    int attribute_bytes;
    uint32_t behaviour_mask;
    uint32_t terrain_mask; /* 0 unless Surf goes by terrain. */
} Gen3Format;

/* A primary and a secondary tileset, as layouts use them together. */
typedef struct Gen3Tilesets {
    const char *names[2];
    GArray *metatiles; /* Gen3Metatile */
    GPtrArray *inputs;
    DrawnTiles *art;
} Gen3Tilesets;

typedef struct Gen3Layout {
    const char *id;
    Loc loc;
    int width, height;
    const char *path; /* Of its map.bin. */
    const Gen3Format *format;
    const Gen3Tilesets *tilesets;
    Gen3Cell *cells;
} Gen3Layout;

/* A map while it is being read. */
typedef struct Gen3Source {
    const char *id; /* MAP_..., by which other files name it. */
    JsonDoc *doc;
    const struct Gen3Source *events; /* Itself, or its shared_events_map. */
    const Gen3Layout *layout;
    WorldMap *world;
    Gen3Map *map;
    GHashTable *moved_objects; /* The local ids, as numbers, of those that scripts move. */
    bool moves_player, sets_cells, redraws; /* What its scripts do. */
    bool has_script_file;
    bool runs_unread_code; /* So any cell may change. */
} Gen3Source;

typedef struct Gen3Scripts Gen3Scripts;

typedef struct Gen3Tree {
    const char *root;
    Diags *diags;
    GPtrArray *inputs; /* Those of no one map. */
    CDecls *decls;
    bool draws_nothing;

    const char *title;
    Gen3Format format, frlg_format;
    uint32_t metatile_mask, collision_mask, elevation_mask;
    GHashTable *behaviour_names; /* By number. */
    GHashTable *behaviours;      /* From a number to 1 + its index in gen3_behaviours. */

    JsonDoc *layouts_doc;
    GHashTable *layout_entries; /* json_t, by id. */
    GHashTable *layouts;        /* Gen3Layout by id, or NULL for one that failed. */
    GHashTable *tilesets;       /* Gen3Tilesets by both names, likewise. */
    GPtrArray *sources;         /* Gen3Source */
    GHashTable *sources_by_id, *sources_by_name;
    Gen3Scripts *scripts;
    GHashTable *lost_scripts;   /* The interned labels that were reported as missing. */
    GHashTable *sprites;        /* See gen3_sprites.c. */
    GHashTable *movement_types; /* Gen3MovementType, by name. */
} Gen3Tree;

/* ---- gen3_files.c ---- */

/* The interned path of a file of the tree. */
const char *gen3_path(const Gen3Tree *tree, const char *relative);
/* The same, and it becomes an input; or NULL if there is no such file. */
const char *gen3_optional_file(Gen3Tree *tree, const char *relative);
/* Adds a C file's declarations, if it exists. Returns its text, or NULL. */
const char *gen3_read_c(Gen3Tree *tree, const char *relative);
/* The same, unless it has been read. */
void gen3_read_c_once(Gen3Tree *tree, const char *relative);
/* The names of the constants that begin with `prefix`, and a NULL. The caller frees the list. */
const char **gen3_constants_like(const Gen3Tree *tree, const char *prefix);
int gen3_constant(const Gen3Tree *tree, const char *expression, int otherwise);
const char *gen3_without_prefix(const char *text, const char *prefix);
/* The bits of `word` under `mask`, shifted down. */
uint32_t gen3_bits(uint32_t word, uint32_t mask);
/* A little-endian number of `size` bytes. */
uint32_t gen3_word(const uint8_t *bytes, int size);

/* One object of a JSON file, whose getters report what is missing or of the wrong type. */
typedef struct Gen3Fields {
    Gen3Tree *tree;
    const JsonDoc *doc;
    json_t *json;
} Gen3Fields;

Loc gen3_loc(Gen3Fields fields);
Loc gen3_field_loc(Gen3Fields fields, const char *key);
/* "" after an error. */
const char *gen3_string(Gen3Fields fields, const char *key);
const char *gen3_string_or(Gen3Fields fields, const char *key, const char *otherwise);
/* A number, or a string that holds a number or a constant. 0 after an error. */
int gen3_int(Gen3Fields fields, const char *key);
int gen3_int_or(Gen3Fields fields, const char *key, int otherwise);
/* Steps `item` through the objects of a list. Start with an `index` of 0. */
bool gen3_next_item(Gen3Fields fields, const char *key, size_t *index, Gen3Fields *item);

static inline Gen3Fields gen3_root(Gen3Tree *tree, const JsonDoc *doc)
{
    return (Gen3Fields){tree, doc, doc->root};
}

/* ---- gen3_spelling.c ---- */

void gen3_check_spelling(Gen3Tree *tree, Gen3Source *source);
/* The first `needed` of `keys` must be there. The rest may be left out, but not misspelt. */
void gen3_check_keys(Gen3Fields fields, const char *const *keys, int needed);
/* An error, after which the maps that are read from that file are not called safe. */
void gen3_report_name(Gen3Tree *tree, Loc loc, const char *name, const char *what,
                      const char *const *choices);
/* The map will not be called safe, since it uses `name`. The caller says why. */
void gen3_withhold_proof(const Gen3Source *source, const char *name);

/* ---- gen3_movement_types.c ---- */

enum {
    GEN3_MAX_LEGS = 4
};

typedef enum Gen3Gait {
    GAIT_UNKNOWN,
    GAIT_STANDS,
    GAIT_WANDERS,
    GAIT_PATROLS
} Gen3Gait;

typedef struct Gen3MovementType {
    Gen3Gait gait;
    MpDir dirs[GEN3_MAX_LEGS]; /* Those in its name, in order. */
    int count;
    const char *name;
    bool exists;
} Gen3MovementType;

/* That of an entry of object_events. */
const Gen3MovementType *gen3_movement_type(Gen3Fields event);

/* ---- The game as a whole ---- */

bool gen3_read_engine(Gen3Tree *tree);
/* The index in gen3_behaviours of a behaviour's number. */
uint8_t gen3_behaviour_of(Gen3Tree *tree, uint32_t number);

void gen3_read_tileset_symbols(Gen3Tree *tree);
/* Those that a layout's entry names. NULL after an error, which is reported once. */
const Gen3Tilesets *gen3_tilesets(Gen3Fields layout, const Gen3Format *format);
void gen3_tilesets_free(Gen3Tilesets *tilesets);

bool gen3_read_layouts(Gen3Tree *tree);
/* NULL after an error, which is reported once. */
const Gen3Layout *gen3_layout(Gen3Tree *tree, const char *id, Loc named_at);
void gen3_layout_free(Gen3Layout *layout);

/* Fills `sources`, and adds each one's Gen3Map to `maps`. */
bool gen3_read_maps(Gen3Tree *tree, GPtrArray *maps);
void gen3_source_free(Gen3Source *source);
void gen3_map_free(Gen3Map *map);
/* By its id, with or without "MAP_". NULL if there is none. */
Gen3Source *gen3_find_source(const Gen3Tree *tree, const char *id);
/* A warning, for where no warp or connection of the player's depends on it. */
void gen3_report_map_id(Gen3Tree *tree, Loc loc, const char *id);
/* The remedy for an id that no map has. It is never freed. */
const char *gen3_help_for_map_id(const Gen3Tree *tree, const char *id);

/* ---- One map ---- */

void gen3_import_connections(Gen3Tree *tree, Gen3Source *source);
void gen3_import_warps(Gen3Tree *tree, Gen3Source *source);
/* Where a warp of that number leaves the player: in the middle of the map, if there is none. */
Gen3Place gen3_warp_place(Gen3Tree *tree, const Gen3Source *source, int number);
void gen3_apply_scripts(Gen3Tree *tree, Gen3Source *source);
/* Needs the scripts of every map to have been applied. */
void gen3_settle_warps(Gen3Tree *tree, Gen3Source *source);
/* Whether an entry of object_events only shows an object of the next map. */
bool gen3_is_clone(Gen3Fields event);
void gen3_import_objects(Gen3Tree *tree, Gen3Source *source);
void gen3_import_cells(const Gen3Source *source);
void gen3_check_map(Gen3Tree *tree, const Gen3Source *source);

void gen3_read_sprites(Gen3Tree *tree);
/* NULL if the tree has no picture that mapc can find for it. */
WorldTile *gen3_sprite(Gen3Tree *tree, const char *graphics_id, MpDir facing, WorldMap *map);

typedef struct Gen3Landmark {
    Gen3Place place;
    Loc loc;
} Gen3Landmark;

/* The cells (Gen3Landmark) that a C file names, as in "{MAP(MAP_TOWN), 8, 5}". They may lie off
 * their maps. */
GArray *gen3_places_in_c(Gen3Tree *tree, const char *relative);
/* The start of a new game, and the places that the player heals or flies to. */
void gen3_import_starts(Gen3Tree *tree);
void gen3_report_unknown_behaviours(Gen3Tree *tree);

#endif
