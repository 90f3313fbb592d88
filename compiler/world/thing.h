/* Goals, gates, items and the other things of a story, as every source describes them. Conditions
 * and effects are parsed here and nowhere else.
 *
 * "8 badge and not flood or pass" becomes three terms, the last of which begins an alternative. */
#ifndef MAPC_THING_H
#define MAPC_THING_H

#include "world.h"

/* The effects are in the order in which they apply. */
typedef enum ThingProperty {
    THING_WHEN,
    THING_PRESENT,
    THING_TAKES,
    THING_GIVES,
    THING_CLEARS,
    THING_SETS,
    THING_TOGGLES,
    THING_HOLDS,
    THING_PROPERTY_COUNT
} ThingProperty;

/* Indexed by MpThingKind and by ThingProperty, and ended by NULL. */
extern const char *const thing_class_names[];
extern const char *const thing_property_names[];

/* A property's value as it was written. NULL or blank if it is absent. */
typedef struct ThingText {
    const char *value;
    Loc loc;
} ThingText;

/* What an importer knows of one object. */
typedef struct ThingSource {
    MpThingKind kind;
    const char *name; /* Or NULL. */
    Loc loc;
    const uint32_t *cells; /* Each y * width + x. A goal with none is the whole map. */
    size_t cell_count;
    uint32_t object; /* Of a cutscene, treasure or NPC: its first WorldObject. Else unused. */
    bool repeatable;
    ThingText properties[THING_PROPERTY_COUNT];
} ThingSource;

/* An MpTerm whose name is not numbered yet. */
typedef struct WorldTerm {
    const char *name;
    int count;
    MpTermKind kind;
    bool after_or;
    Loc loc;
} WorldTerm;

typedef struct WorldThing {
    MpThingKind kind;
    const char *name;
    Loc loc;
    uint32_t object; /* Or MP_NONE. */
    bool repeats;
    GArray *cells;                    /* uint32_t, ascending. */
    GArray *when, *present, *effects; /* WorldTerm */
} WorldThing;

/* A name that counts 1 while its condition holds. */
typedef struct WorldDerived {
    const char *name;
    Loc loc;
    GArray *condition; /* WorldTerm */
} WorldDerived;

/* Adds a thing; or for a boulder, plate or hole, one for each cell. One that does nothing, such as
 * an NPC with no effect, is left out. Call it in the file's order. False after an error. */
bool thing_add(WorldMap *map, const ThingSource *source, Diags *diags);

/* Adds a comma list of names to the map's `resets`. */
bool thing_add_resets(WorldMap *map, ThingText names, Diags *diags);

bool thing_add_derived(World *world, const char *name, ThingText condition, Diags *diags);

static inline guint world_thing_count(const WorldMap *map)
{
    return map->things ? map->things->len : 0;
}

static inline WorldThing *world_thing(const WorldMap *map, guint index)
{
    return &g_array_index(map->things, WorldThing, index);
}

#endif
