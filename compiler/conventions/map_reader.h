/* What the files that read one map share, and what they leave for conventions_finish. */
#ifndef MAPC_MAP_READER_H
#define MAPC_MAP_READER_H

#include "cell_slots.h"
#include "conventions.h"
#include "rule_match.h"

/* An object or a tile layer, as something that a door may land on. Strings are interned. */
typedef struct MapPlace {
    const char *name, *class_name, *layer_name; /* Each "" for none. */
    ClassId is;
    WorldBox box;       /* Around its cells. */
    WorldPoint cell;    /* The first of them. */
    GArray *properties; /* TextPair: those that some rule's `to` asks about; or NULL. */
    int door;           /* Its index among the map's doors, or -1. */
    bool understood;    /* It does something, or something refers to it. */
    bool is_layer;      /* A whole tile layer. */
} MapPlace;

/* A warp, cutscene or link. */
typedef struct MapDoor {
    guint first, end; /* Of the map's objects. */
    WorldBox box;
    Landing landing;
    GArray *to_object; /* TextPair, or NULL. */
    const char *path;  /* Its target as it is written. */
    MpDir edge;        /* The edge of the map that it is, or MP_NO_DIR. */
    bool has_cell, from_rule, keeps_offset, in_pixels, is_loose, may_lead_outside, is_bumped;
} MapDoor;

/* A property's name where nothing reads it, or a value that is not one of ours. */
typedef struct Unread {
    const char *name;
    const char *text; /* NULL for a name. */
    Loc loc;
    PropertyId id;
} Unread;

typedef struct MapNotes {
    WorldMap *map;
    GArray *places, *doors, *unread;
    bool has_rules; /* Something in it says how cells are walked. */
} MapNotes;

struct Conventions {
    const Import *import;
    RuleTable *table;
    GMutex lock;
    GHashTable *notes; /* From a WorldMap to its MapNotes. */
};

typedef struct MapReader {
    TiledImport *import;
    const Import *run;
    const RuleTable *table;
    WorldMap *map;
    Diags *diags;
    MapNotes *notes;
    RuleScope scope;             /* Of the map as a whole. */
    Values map_values;           /* The map's own. */
    CellSlots *slots;            /* By cell, while they are being stacked. */
    uint8_t *row_weights;        /* By row: how notable a tile its line was chosen for. */
    GHashTable *shapes;          /* From a tile's collision shape to its CellSlots. */
    GPtrArray *placed;           /* PlacedObject */
    GHashTable *by_id, *by_name; /* To the first PlacedObject that has it. */
    GArray *references;          /* Reference */
    GArray *spawns;              /* Spawn */
    Value storey;                /* The first that a layer names. */
    bool has_several_storeys;
} MapReader;

/* A Tiled object and where it lies, for others to refer to. */
typedef struct PlacedObject {
    const TiledObject *object;
    Affine space; /* From its own pixels to cells. */
    int place;    /* Among the map's places; -1 if it is off the map. */
} PlacedObject;

/* A `to`, `area` or `path` that names another object, which may come later in the file. */
typedef struct Reference {
    PropertyId id;
    Value value;
    guint first, end; /* Of the map's objects that refer to it. */
    GArray *wanted;   /* TextPair: for a `path` through all the objects that have these; or NULL. */
} Reference;

/* NPCs that start anywhere in their area. */
typedef struct Spawn {
    guint first, end;
} Spawn;

/* A tile or object of one of our classes, whose cells are those of the map's Cover. */
typedef struct Classed {
    ClassId is;
    const Values *values;
    const char *name; /* Interned. */
    Loc loc;
    const PlacedObject *placed; /* NULL unless it is an object in Tiled. */
    MapPlace *place;
} Classed;

/* ---- read_values.c ---- */

/* Reports that a value is not `wanted`. */
void value_refuse(MapReader *reader, const Value *value, PropertyId id, const char *wanted);

/* These give the "nothing" of their type where there is no value, or no good one. */
TextTruth value_truth(MapReader *reader, const Values *values, PropertyId id);
int value_choice(MapReader *reader, const Values *values, PropertyId id, const char *const *words);
ClassId value_class(MapReader *reader, const Values *values);
bool value_int(MapReader *reader, const Values *values, PropertyId id, int least, int *number);
/* An MpDir; MP_NO_DIR for "none"; else -1. */
int value_dir(MapReader *reader, const Values *values, PropertyId id);

static inline bool value_is_true(MapReader *reader, const Values *values, PropertyId id)
{
    return value_truth(reader, values, id) == TRUTH_TRUE;
}

void values_add_accepted(const Values *values, GArray **attributes);

/* What the values say of the cells under their subject. */
CellSlots values_to_slots(MapReader *reader, const Values *values, ClassId is);

/* ---- read_cells.c ---- */

/* Looks at what a layer itself says, whatever it holds. */
void check_layer(MapReader *reader, const RuleScope *scope);
/* Stacks the tile layers, from the bottom up. */
void read_tile_layers(MapReader *reader);
/* Stacks slots on a shape, whose cells the Cover holds. A thin wall bars the steps across it. */
void stack_shape(MapReader *reader, const TiledObject *shape, Affine space, CellSlots slots);
/* Stacks a tile's collision shapes. `space` leads from the pixels of its image to cells. */
void stack_tile_shapes(MapReader *reader, const TiledTileRef *tile, Affine space);
/* Whether a tile with these values still has its collision shapes. */
bool keeps_tile_shapes(const Values *values);
/* Makes the map's cells of the slots, once the objects are stacked too. */
void make_cells(MapReader *reader);

/* ---- read_objects.c ---- */

/* Reads the object layers, and the objects that rules add. */
void read_objects(MapReader *reader);
/* Adds tiles of one of our classes, whose cells the Cover holds. */
void add_tile_objects(MapReader *reader, const RuleScope *scope, const Subject *tile,
                      const Values *values);
/* Makes a tile layer a place to land on, at that cell. */
void add_layer_place(MapReader *reader, const RuleScope *scope, uint32_t cell);
/* Fills the Cover with the cells that an object of that class takes. */
void cover_object(MapReader *reader, const PlacedObject *placed, ClassId is);
/* Adds `model` on one cell. NULL past the limit. */
WorldObject *add_object_on(MapReader *reader, const Classed *classed, const WorldObject *model,
                           uint32_t cell);

/* ---- read_doors.c ---- */

/* False if it is only a place to arrive. */
bool add_door(MapReader *reader, const Classed *classed, WorldObject *model);
void aim_at_object(MapReader *reader, const Reference *reference, const PlacedObject *target);
/* Marks the doors' cells, and warns of doors that nobody can take. */
void finish_doors(MapReader *reader);

/* A property that the place kept, or its "name", "class" or "layer_name"; or NULL. */
const char *place_property(const MapPlace *place, const char *key);
/* The table of `to` or `path` as TextPair; or NULL. */
GArray *values_wanted(const Values *values);

/* ---- read_npcs.c ---- */

void add_npcs(MapReader *reader, const Classed *classed, WorldObject *model);
/* Gives NPCs the `area` or `path` that they refer to. */
void lead_npcs(MapReader *reader, const Reference *reference, const PlacedObject *target);
/* Gives an NPC its `path` through several objects. */
void follow_waypoints(MapReader *reader, const Reference *reference);
/* Puts each Spawn's NPCs on free cells. */
void place_spawns(MapReader *reader);

/* ---- typos.c ---- */

/* Warns of what the subject nearly says. */
void warn_of_typos(MapReader *reader, const Subject *subject, const Values *values, ClassId is,
                   Loc loc);

/* ---- landings.c, leftovers.c, explain.c ---- */

void aim_doors(const Conventions *conventions, const World *world);
/* Notes the properties of the map, its layers and its tiles that nothing reads. */
void note_unread_properties(MapReader *reader);
void report_leftovers(const Conventions *conventions, World *world, Diags *diags);
/* Says how the place that the settings ask about was read, if it is on this map. */
void explain_place(MapReader *reader);

static inline MapPlace *notes_place(const MapNotes *notes, guint index)
{
    return &g_array_index(notes->places, MapPlace, index);
}

static inline MapDoor *notes_door(const MapNotes *notes, guint index)
{
    return &g_array_index(notes->doors, MapDoor, index);
}

#endif
