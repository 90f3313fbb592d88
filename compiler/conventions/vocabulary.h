/* mapc's own names for what a Tiled map can hold: the properties, and the classes of objects. A map
 * may use them as they are, and rules translate a game's names into them. */
#ifndef MAPC_VOCABULARY_H
#define MAPC_VOCABULARY_H

#include "mappack.h"

typedef enum PropertyId {
    PROPERTY_IS, /* The class. */

    PROPERTY_LAYER,
    PROPERTY_GRASS,
    PROPERTY_WATER,
    PROPERTY_ICE,
    PROPERTY_DOOR,
    PROPERTY_TREASURE,
    PROPERTY_LEDGE,
    PROPERTY_PUSH,
    PROPERTY_REQUIRES,
    PROPERTY_SOLID,
    PROPERTY_WALKABLE,
    PROPERTY_WALL_UP,
    PROPERTY_WALL_DOWN,
    PROPERTY_WALL_LEFT,
    PROPERTY_WALL_RIGHT,
    PROPERTY_STOREY,

    PROPERTY_RULES,
    PROPERTY_NPC_RULES,
    PROPERTY_DIAGONALS,
    PROPERTY_SCRIPTED,
    PROPERTY_GROUP,
    PROPERTY_MUSIC,
    PROPERTY_GRASS_TILE,
    PROPERTY_MAP_TILESET_SIZE,
    PROPERTY_RESETS,
    PROPERTY_ACCEPT,

    PROPERTY_X,
    PROPERTY_Y,
    PROPERTY_EDGE,

    PROPERTY_TO_MAP,
    PROPERTY_TO_X,
    PROPERTY_TO_Y,
    PROPERTY_TO,
    PROPERTY_LAND,
    PROPERTY_KEEP_OFFSET,
    PROPERTY_PIXELS,
    PROPERTY_LOOSE,
    PROPERTY_OUTSIDE,
    PROPERTY_BUMP,
    PROPERTY_FACING,
    PROPERTY_REPEATABLE,
    PROPERTY_MOVES,

    PROPERTY_MOVEMENT,
    PROPERTY_RANGE,
    PROPERTY_AREA,
    PROPERTY_PATH,
    PROPERTY_QUANTITY,
    PROPERTY_REMOVABLE,

    PROPERTY_WHEN,
    PROPERTY_TAKES,
    PROPERTY_GIVES,
    PROPERTY_CLEARS,
    PROPERTY_SETS,
    PROPERTY_TOGGLES,
    PROPERTY_HOLDS,
    PROPERTY_PRESENT,
    PROPERTY_COUNT
} PropertyId;

/* What a property describes. */
typedef enum PropertyOwner {
    OWNER_CELL,
    OWNER_MAP,
    OWNER_OBJECT, /* Of any class. */
    OWNER_DOOR,   /* A warp, cutscene or link. */
    OWNER_NPC
} PropertyOwner;

enum PropertyFlag {
    /* Only a rule can set it, so a game's own property of that name is left alone. */
    PROPERTY_RULES_ONLY = 1 << 0,
    /* An everyday word, which a game may use for something else. A value that is nothing like ours
     * is then not understood, rather than a mistake. */
    PROPERTY_EVERYDAY = 1 << 1
};

typedef enum PropertyType {
    TYPE_TEXT,
    TYPE_BOOL,
    TYPE_NUMBER,
    TYPE_WORD /* One of `words`. */
} PropertyType;

typedef struct PropertySpec {
    const char *name;
    PropertyOwner owner;
    PropertyType type;
    unsigned flags;
    const char *const *words;
} PropertySpec;

extern const PropertySpec property_specs[PROPERTY_COUNT];

/* The property of that name, in any letter case; or PROPERTY_COUNT. */
PropertyId property_named(const char *name);

typedef enum ClassId {
    CLASS_START,
    CLASS_EXIT,
    CLASS_WARP,
    CLASS_TREASURE,
    CLASS_SIGN,
    CLASS_NPC,
    CLASS_CUTSCENE,
    CLASS_LINK,
    CLASS_GOAL,
    CLASS_GATE,
    CLASS_ITEM,
    CLASS_SWITCH,
    CLASS_BOULDER,
    CLASS_PLATE,
    CLASS_HOLE,
    CLASS_COLLISION,
    CLASS_ENTRY,
    CLASS_WALL,
    CLASS_FLOOR,
    CLASS_SCENERY,
    CLASS_IGNORE,
    CLASS_NONE
} ClassId;

enum ClassFlag {
    CLASS_RULES_ONLY = 1 << 0,
    CLASS_MAKES_OBJECT = 1 << 1,
    CLASS_LEADS = 1 << 2,      /* It has a destination. */
    CLASS_MAKES_THING = 1 << 3 /* Of the story: see thing.h. */
};

typedef struct ClassSpec {
    const char *name;
    unsigned flags;
    MpObjectKind kind; /* If it makes an object. */
} ClassSpec;

extern const ClassSpec class_specs[CLASS_NONE + 1];

/* The class of that name, in any letter case; or CLASS_NONE. */
ClassId class_named(const char *name);

static inline bool class_has(ClassId object_class, enum ClassFlag flag)
{
    return class_specs[object_class].flags & flag;
}

static inline bool class_makes_something(ClassId object_class)
{
    return class_has(object_class, CLASS_MAKES_OBJECT) ||
           class_has(object_class, CLASS_MAKES_THING);
}

/* The words of `movement` and `land`, in the order of their specs. */
typedef enum Movement {
    MOVEMENT_STAY,
    MOVEMENT_WANDER,
    MOVEMENT_LEFT_RIGHT,
    MOVEMENT_UP_DOWN,
    MOVEMENT_PATROL
} Movement;

typedef enum Landing {
    LAND_BACK,
    LAND_START,
    LAND_ANYWHERE,
    LAND_UNSAID
} Landing;

typedef enum TextTruth {
    TRUTH_UNCLEAR,
    TRUTH_FALSE,
    TRUTH_TRUE
} TextTruth;

/* Reads true, T, yes, on or a number other than 0, and their opposites. */
TextTruth truth_of(const char *text);

/* The position of a word in a NULL-terminated list, or -1. Letter case, spaces, hyphens and
 * underscores do not count. */
int word_index(const char *word, const char *const *words);

/* Whether `text` is a value of the property's type. */
bool property_accepts(PropertyId id, const char *text);

#endif
