/* The tables of properties and classes. A new one is a member of its enum and a row here. */
#include "vocabulary.h"

#include <string.h>

#include "text.h"
#include "tiled.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define DIRECTIONS WORDS("up", "down", "left", "right", "north", "south", "west", "east", "none")

enum {
    RULES_ONLY = PROPERTY_RULES_ONLY,
    EVERYDAY = PROPERTY_EVERYDAY
};

const PropertySpec property_specs[PROPERTY_COUNT] = {
    [PROPERTY_IS] = {"is", OWNER_OBJECT, TYPE_TEXT, RULES_ONLY, NULL},

    [PROPERTY_LAYER] = {"layer", OWNER_CELL, TYPE_WORD, EVERYDAY,
                        WORDS("obstacle", "floor-1", "floor-2", "connector", "bridge", "save-point",
                              "transition-1", "transition", "wall", "floor", "layer-1", "layer-2",
                              "save")},
    [PROPERTY_GRASS] = {"grass", OWNER_CELL, TYPE_BOOL, EVERYDAY, NULL},
    [PROPERTY_WATER] = {"water", OWNER_CELL, TYPE_BOOL, EVERYDAY, NULL},
    [PROPERTY_ICE] = {"ice", OWNER_CELL, TYPE_BOOL, EVERYDAY, NULL},
    [PROPERTY_DOOR] = {"door", OWNER_CELL, TYPE_BOOL, EVERYDAY, NULL},
    [PROPERTY_TREASURE] = {"treasure", OWNER_CELL, TYPE_BOOL, EVERYDAY, NULL},
    [PROPERTY_LEDGE] = {"ledge", OWNER_CELL, TYPE_WORD, 0, DIRECTIONS},
    [PROPERTY_PUSH] = {"push", OWNER_CELL, TYPE_WORD, 0, DIRECTIONS},
    [PROPERTY_REQUIRES] = {"requires", OWNER_CELL, TYPE_TEXT, EVERYDAY, NULL},
    [PROPERTY_SOLID] = {"solid", OWNER_CELL, TYPE_BOOL, RULES_ONLY, NULL},
    [PROPERTY_WALKABLE] = {"walkable", OWNER_CELL, TYPE_BOOL, RULES_ONLY, NULL},
    [PROPERTY_WALL_UP] = {"wall_up", OWNER_CELL, TYPE_BOOL, RULES_ONLY, NULL},
    [PROPERTY_WALL_DOWN] = {"wall_down", OWNER_CELL, TYPE_BOOL, RULES_ONLY, NULL},
    [PROPERTY_WALL_LEFT] = {"wall_left", OWNER_CELL, TYPE_BOOL, RULES_ONLY, NULL},
    [PROPERTY_WALL_RIGHT] = {"wall_right", OWNER_CELL, TYPE_BOOL, RULES_ONLY, NULL},
    [PROPERTY_STOREY] = {"storey", OWNER_CELL, TYPE_TEXT, RULES_ONLY, NULL},

    [PROPERTY_RULES] = {"rules", OWNER_MAP, TYPE_TEXT, 0, NULL},
    [PROPERTY_NPC_RULES] = {"npc_rules", OWNER_MAP, TYPE_TEXT, 0, NULL},
    [PROPERTY_DIAGONALS] = {"diagonals", OWNER_MAP, TYPE_BOOL, 0, NULL},
    [PROPERTY_SCRIPTED] = {"scripted", OWNER_MAP, TYPE_BOOL, RULES_ONLY, NULL},
    [PROPERTY_GROUP] = {"group", OWNER_MAP, TYPE_TEXT, EVERYDAY, NULL},
    [PROPERTY_MUSIC] = {"music", OWNER_MAP, TYPE_TEXT, EVERYDAY, NULL},
    [PROPERTY_GRASS_TILE] = {"grass_tile", OWNER_MAP, TYPE_NUMBER, 0, NULL},
    [PROPERTY_MAP_TILESET_SIZE] = {"map_tileset_size", OWNER_MAP, TYPE_NUMBER, 0, NULL},
    [PROPERTY_RESETS] = {"resets", OWNER_MAP, TYPE_TEXT, 0, NULL},
    [PROPERTY_ACCEPT] = {"accept", OWNER_OBJECT, TYPE_TEXT, 0, NULL},

    [PROPERTY_X] = {"x", OWNER_OBJECT, TYPE_NUMBER, RULES_ONLY, NULL},
    [PROPERTY_Y] = {"y", OWNER_OBJECT, TYPE_NUMBER, RULES_ONLY, NULL},
    [PROPERTY_EDGE] = {"edge", OWNER_OBJECT, TYPE_WORD, RULES_ONLY, DIRECTIONS},

    [PROPERTY_TO_MAP] = {"to_map", OWNER_DOOR, TYPE_TEXT, 0, NULL},
    [PROPERTY_TO_X] = {"to_x", OWNER_DOOR, TYPE_NUMBER, 0, NULL},
    [PROPERTY_TO_Y] = {"to_y", OWNER_DOOR, TYPE_NUMBER, 0, NULL},
    [PROPERTY_TO] = {"to", OWNER_DOOR, TYPE_TEXT, EVERYDAY, NULL},
    [PROPERTY_LAND] = {"land", OWNER_DOOR, TYPE_WORD, RULES_ONLY,
                       WORDS("back", "start", "anywhere")},
    [PROPERTY_KEEP_OFFSET] = {"keep_offset", OWNER_DOOR, TYPE_BOOL, RULES_ONLY, NULL},
    [PROPERTY_PIXELS] = {"pixels", OWNER_DOOR, TYPE_BOOL, RULES_ONLY, NULL},
    [PROPERTY_LOOSE] = {"loose", OWNER_DOOR, TYPE_BOOL, RULES_ONLY, NULL},
    [PROPERTY_OUTSIDE] = {"outside", OWNER_DOOR, TYPE_BOOL, RULES_ONLY, NULL},
    [PROPERTY_BUMP] = {"bump", OWNER_DOOR, TYPE_BOOL, RULES_ONLY, NULL},
    [PROPERTY_FACING] = {"facing", OWNER_OBJECT, TYPE_WORD, EVERYDAY, DIRECTIONS},
    [PROPERTY_REPEATABLE] = {"repeatable", OWNER_OBJECT, TYPE_BOOL, 0, NULL},
    [PROPERTY_MOVES] = {"moves", OWNER_DOOR, TYPE_TEXT, 0, NULL},

    [PROPERTY_MOVEMENT] = {"movement", OWNER_NPC, TYPE_WORD, EVERYDAY,
                           WORDS("stay", "wander", "left-right", "up-down", "patrol")},
    [PROPERTY_RANGE] = {"range", OWNER_NPC, TYPE_NUMBER, EVERYDAY, NULL},
    [PROPERTY_AREA] = {"area", OWNER_NPC, TYPE_TEXT, EVERYDAY, NULL},
    [PROPERTY_PATH] = {"path", OWNER_NPC, TYPE_TEXT, EVERYDAY, NULL},
    [PROPERTY_QUANTITY] = {"quantity", OWNER_NPC, TYPE_NUMBER, RULES_ONLY, NULL},
    [PROPERTY_REMOVABLE] = {"removable", OWNER_NPC, TYPE_BOOL, 0, NULL},

    [PROPERTY_WHEN] = {"when", OWNER_OBJECT, TYPE_TEXT, 0, NULL},
    [PROPERTY_TAKES] = {"takes", OWNER_OBJECT, TYPE_TEXT, 0, NULL},
    [PROPERTY_GIVES] = {"gives", OWNER_OBJECT, TYPE_TEXT, 0, NULL},
    [PROPERTY_CLEARS] = {"clears", OWNER_OBJECT, TYPE_TEXT, 0, NULL},
    [PROPERTY_SETS] = {"sets", OWNER_OBJECT, TYPE_TEXT, 0, NULL},
    [PROPERTY_TOGGLES] = {"toggles", OWNER_OBJECT, TYPE_TEXT, 0, NULL},
    [PROPERTY_HOLDS] = {"holds", OWNER_OBJECT, TYPE_TEXT, 0, NULL},
    [PROPERTY_PRESENT] = {"present", OWNER_OBJECT, TYPE_TEXT, 0, NULL},
};

enum {
    OBJECT = CLASS_MAKES_OBJECT,
    THING = CLASS_MAKES_THING
};

const ClassSpec class_specs[CLASS_NONE + 1] = {
    [CLASS_START] = {"start", OBJECT, MP_OBJECT_START},
    [CLASS_EXIT] = {"exit", OBJECT, MP_OBJECT_EXIT},
    [CLASS_WARP] = {"warp", OBJECT | CLASS_LEADS, MP_OBJECT_WARP},
    [CLASS_TREASURE] = {"treasure", OBJECT | THING, MP_OBJECT_TREASURE},
    [CLASS_SIGN] = {"sign", OBJECT, MP_OBJECT_SIGN},
    [CLASS_NPC] = {"npc", OBJECT | THING, MP_OBJECT_NPC},
    [CLASS_CUTSCENE] = {"cutscene", OBJECT | THING | CLASS_LEADS, MP_OBJECT_CUTSCENE},
    [CLASS_LINK] = {"link", OBJECT | CLASS_LEADS, MP_OBJECT_LINK},
    [CLASS_GOAL] = {.name = "goal", .flags = THING},
    [CLASS_GATE] = {.name = "gate", .flags = THING},
    [CLASS_ITEM] = {.name = "item", .flags = THING},
    [CLASS_SWITCH] = {.name = "switch", .flags = THING},
    [CLASS_BOULDER] = {.name = "boulder", .flags = THING},
    [CLASS_PLATE] = {.name = "plate", .flags = THING},
    [CLASS_HOLE] = {.name = "hole", .flags = THING},
    [CLASS_COLLISION] = {.name = "collision"},
    [CLASS_ENTRY] = {"entry", OBJECT | CLASS_RULES_ONLY, MP_OBJECT_ARRIVAL},
    [CLASS_WALL] = {.name = "wall", .flags = CLASS_RULES_ONLY},
    [CLASS_FLOOR] = {.name = "floor", .flags = CLASS_RULES_ONLY},
    [CLASS_SCENERY] = {.name = "scenery", .flags = CLASS_RULES_ONLY},
    [CLASS_IGNORE] = {.name = "ignore", .flags = CLASS_RULES_ONLY},
};

/* Most names differ at once, and this is asked for every property of every object. */
static bool is_named(const char *ours, const char *name)
{
    return *ours == g_ascii_tolower(*name) && g_ascii_strcasecmp(ours, name) == 0;
}

PropertyId property_named(const char *name)
{
    PropertyId id = 0;
    while (id < PROPERTY_COUNT && !is_named(property_specs[id].name, name))
        id++;
    return id;
}

ClassId class_named(const char *name)
{
    ClassId found = 0;
    while (found < CLASS_NONE && !is_named(class_specs[found].name, name))
        found++;
    return found;
}

TextTruth truth_of(const char *text)
{
    double number;
    if (word_index(text, WORDS("true", "t", "yes", "on")) >= 0)
        return TRUTH_TRUE;
    if (word_index(text, WORDS("false", "f", "no", "off")) >= 0)
        return TRUTH_FALSE;
    if (!tiled_parse_number(text, &number))
        return TRUTH_UNCLEAR;
    return number != 0 ? TRUTH_TRUE : TRUTH_FALSE;
}

static bool same_letters(const char *a, const char *b)
{
    static const char gaps[] = " -_";
    for (;; a++, b++) {
        a += strspn(a, gaps);
        b += strspn(b, gaps);
        if (!*a || g_ascii_tolower(*a) != g_ascii_tolower(*b))
            return *a == *b;
    }
}

int word_index(const char *word, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (same_letters(word, words[i]))
            return i;
    return -1;
}

bool property_accepts(PropertyId id, const char *text)
{
    const PropertySpec *spec = &property_specs[id];
    double number;
    if (spec->type == TYPE_NUMBER || id == PROPERTY_LAYER) {
        if (tiled_parse_number(text, &number))
            return true;
    }
    if (spec->type == TYPE_BOOL)
        return truth_of(text) != TRUTH_UNCLEAR;
    return spec->type == TYPE_TEXT || (spec->words && word_index(text, spec->words) >= 0);
}
