/* The bytes of a pack. Every record is little-endian, has no hidden padding, and is read in place.
 * Strings are offsets into the STRS section, where 0 is "". Reserved fields are 0.
 *
 * Formats 1 and 2 have the same records. A pack is format 2 only if it uses an MpFeature. */
#ifndef MAPPACK_FORMAT_H
#define MAPPACK_FORMAT_H

#include <stdint.h>

#define MP_MAGIC "MAPPACK"   /* Eight bytes, with the NUL. */
#define MP_FORMAT_VERSION 2U /* The newest that this library reads. */
#define MP_NONE 0xFFFFFFFFU  /* No such index, node or map. */

#define MP_MAX_SIDE 16384U
#define MP_MAX_CELLS 16777216U /* In one map. */
#define MP_MAX_ABILITIES 64U

#define MP_TAG(a, b, c, d)                                                                         \
    ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

/* Sections, and the record that each is an array of. An absent section is an empty one. */
#define MP_TAG_STRINGS MP_TAG('S', 'T', 'R', 'S')     /* UTF-8, each ended by a NUL */
#define MP_TAG_ABILITIES MP_TAG('A', 'B', 'I', 'L')   /* MpAbility */
#define MP_TAG_MAPS MP_TAG('M', 'A', 'P', 'S')        /* MpMapHeader */
#define MP_TAG_CELLS MP_TAG('C', 'E', 'L', 'L')       /* MpCell */
#define MP_TAG_EDGES MP_TAG('E', 'D', 'G', 'E')       /* MpEdge */
#define MP_TAG_ENTRIES MP_TAG('E', 'N', 'T', 'R')     /* MpEntry */
#define MP_TAG_OBJECTS MP_TAG('O', 'B', 'J', 'S')     /* MpObject */
#define MP_TAG_WALKERS MP_TAG('W', 'A', 'L', 'K')     /* MpWalker */
#define MP_TAG_TERRITORIES MP_TAG('T', 'E', 'R', 'R') /* MpTerritory */
#define MP_TAG_MASKS MP_TAG('M', 'A', 'S', 'K')       /* A byte: see MpTerritory */
#define MP_TAG_CONNECTIONS MP_TAG('C', 'O', 'N', 'N') /* MpConnection */
#define MP_TAG_ATTRIBUTES MP_TAG('A', 'T', 'T', 'R')  /* MpAttribute */
#define MP_TAG_ENCOUNTERS MP_TAG('W', 'I', 'L', 'D')  /* MpEncounter */
#define MP_TAG_PINS MP_TAG('P', 'I', 'N', 'S')        /* MpPin */
#define MP_TAG_NAMES MP_TAG('N', 'A', 'M', 'E')       /* MpName */
#define MP_TAG_TERMS MP_TAG('T', 'E', 'R', 'M')       /* MpTerm */
#define MP_TAG_THINGS MP_TAG('T', 'H', 'N', 'G')      /* MpThing */
#define MP_TAG_THING_CELLS MP_TAG('T', 'C', 'E', 'L') /* A uint32_t: a cell of a thing's map. */

/* What a reader must understand, or else refuse the pack. */
enum MpFeature {
    MP_FEATURE_EDGE_KINDS = 1 << 0, /* Later kinds, MP_EDGE_LEAVES, dives, or fallback edges. */
    MP_FEATURE_DIAGONALS = 1 << 1,
    MP_FEATURE_PATROLS = 1 << 2,
    MP_FEATURE_SCREENS = 1 << 3,     /* A walker has a screen of its own size. */
    MP_FEATURE_PASS_LEVELS = 1 << 4, /* MP_CELL_PASS_LEVELS */
    MP_FEATURE_WADING = 1 << 5,      /* MP_CELL_WADE */
    MP_FEATURE_STORY = 1 << 6,       /* Things. Steps and routes take every gate as open. */
    MP_FEATURE_WRAPPING = 1 << 7,    /* MP_MAP_WRAPS, whose sides a walker may cross. */
    MP_KNOWN_FEATURES = (1 << 8) - 1
};

/* In format 1, `section_count` MpSectionHeader follow it. In format 2 a uint32_t of MpFeature does,
 * and then that many MpSizedSectionHeader. */
typedef struct MpFileHeader {
    char magic[8];
    uint32_t checksum; /* CRC-32 of every byte after this field. */
    uint32_t version;
    uint32_t size; /* Of the whole pack. */
    uint32_t section_count;
} MpFileHeader;

typedef struct MpSectionHeader {
    uint32_t tag;
    uint32_t offset; /* From the start of the pack; a multiple of 4. */
    uint32_t size;   /* In bytes. */
} MpSectionHeader;

typedef struct MpSizedSectionHeader {
    MpSectionHeader section;
    uint32_t record_size;
} MpSizedSectionHeader;

/* A run of records in a section. */
typedef struct MpRange {
    uint32_t first, count;
} MpRange;

typedef enum MpDir {
    MP_UP,
    MP_DOWN,
    MP_LEFT,
    MP_RIGHT,
    MP_UP_LEFT, /* Only the player goes diagonally, and only where a cell allows it. */
    MP_DOWN_RIGHT,
    MP_UP_RIGHT,
    MP_DOWN_LEFT,
    MP_NO_DIR = 255
} MpDir;

/* Where the player stands: cell * 4 + level, where cell is y * width + x. */
typedef uint32_t MpNode;

/* The level that is excused the `needs` of water. What the levels mean is otherwise up to the rules
 * that made the pack: most give a cell the low bits of its layer. */
#define MP_AFLOAT 0U

/* Ability n is record n - 1, and bit n - 1 of a set. 1 is always "surf" and 2 "cut". */
typedef struct MpAbility {
    uint32_t name;
    uint32_t flags; /* MP_ABILITY_ASSUMED */
} MpAbility;

enum {
    MP_SURF = 1,
    MP_CUT = 2,
    MP_ABILITY_ASSUMED = 1 /* The build's checks took it as held. */
};

enum MpMapFlag {
    MP_MAP_SCRIPTED = 1 << 0, /* A rip: scripts that mapc cannot read may open or shut ways. */
    MP_MAP_INDOOR = 1 << 1,
    MP_MAP_RETURNS = 1 << 2,       /* The return place can matter to a player who is on this map. */
    MP_MAP_WRAPS = 1 << 3,         /* Its opposite sides are joined: for the player by edges. */
    MP_MAP_LEVEL_1_UPPER = 1 << 4, /* For display, if it is known which floor is the higher. */
    MP_MAP_LEVEL_2_UPPER = 1 << 5
};

typedef struct MpMapHeader {
    uint32_t name, group, music, rules, npc_rules; /* Strings. */
    uint32_t id;                                   /* The game's own number, else the index. */
    uint32_t flags;                                /* MpMapFlag */
    uint32_t width, height;
    uint32_t grass_tile, tileset_size; /* Tile ids, or MP_NONE. */
    uint32_t sheet;                    /* Maps laid out together share one; else MP_NONE. */
    int32_t sheet_x, sheet_y;          /* In cells. */
    uint32_t own_attributes; /* How many of `attributes`, the first, are not its objects'. */
    MpRange cells, edges, entries, objects, walkers, territories, masks, connections, attributes,
        encounters;
} MpMapHeader;

/* The bits of a layer byte. */
enum MpLayerBit {
    MP_LAYER_LEVELS = 3,
    MP_LAYER_BRIDGE = 4,
    MP_LAYER_SAVE = 8,
    MP_LAYER_TRANSITION = 16
};

enum MpCellFlag {
    MP_CELL_VOID = 1 << 0,       /* An obstacle that is not part of the map. */
    MP_CELL_TREASURE = 1 << 1,   /* Opened from a neighbouring cell. */
    MP_CELL_GRASS = 1 << 2,      /* The player's lower half is behind the background. */
    MP_CELL_WATER = 1 << 3,      /* A player who is afloat is excused its `needs`. */
    MP_CELL_TREE = 1 << 4,       /* Can be cut. */
    MP_CELL_DOOR = 1 << 5,       /* In an engine, the first press opens it and moves nobody. */
    MP_CELL_ICE = 1 << 6,        /* A player who enters it keeps going. */
    MP_CELL_LEDGE = 1 << 7,      /* Hopped over towards `dir`. */
    MP_CELL_PUSH = 1 << 8,       /* A push square or spinner towards `dir`. */
    MP_CELL_TRANSITION = 1 << 9, /* A move onto it, or from it, can leave the map. */
    MP_CELL_CUTSCENE = 1 << 10,
    MP_CELL_REPEATS = 1 << 11,    /* Its cutscene plays every time. */
    MP_CELL_LINK = 1 << 12,       /* An edge that has no `dir`, such as a link, starts here. */
    MP_CELL_TEXT_TILE = 1 << 13,  /* Its tile is at or past MAP_TILESET_SIZE: hides the player. */
    MP_CELL_NPC = 1 << 14,        /* A stationary NPC that is not removable stands here. */
    MP_CELL_GROUND = 1 << 15,     /* A walker could live here. */
    MP_CELL_UNDERPASS = 1 << 16,  /* Short for the MP_CELL_PASS_LEVELS of levels 2 and 3. */
    MP_CELL_STEP_OUT = 1 << 17,   /* A player who warps here then tries one step down. */
    MP_CELL_COUNTER = 1 << 18,    /* Talked across. */
    MP_CELL_NPC_GRASS = 1 << 19,  /* An NPC's lower half is behind the background. */
    MP_CELL_NPC_FROZEN = 1 << 20, /* A tile at or past MAP_TILESET_SIZE hides and freezes an NPC. */
    MP_CELL_DAMAGE = 1 << 21,
    /* Shifted left by n: an NPC here does not block a plain step from level n. */
    MP_CELL_PASS_LEVEL_0 = 1 << 22,
    MP_CELL_PASS_LEVELS = 15 << 22,
    MP_CELL_DIAGONAL_EDGES = 1 << 26, /* A diagonal press from here may take an MpEdge. */
    MP_CELL_WADE = 1 << 27,           /* A plain step onto it from water is excused its `needs`. */
    MP_CELL_OBJECT_GATE = 1 << 28, /* Its `needs` is an object's, so MP_IGNORE_NPCS excuses it. */
    MP_CELL_GOAL = 1 << 29         /* The game can be won here. */
};

typedef struct MpCell {
    uint32_t flags; /* MpCellFlag */
    uint16_t steps; /* Bit level * 4 + dir: a plain step to the neighbour is allowed. */
    uint16_t edges; /* Bit level * 4 + dir: that press takes an MpEdge instead. */
    uint8_t layer;
    uint8_t needs;  /* The ability that a plain step onto it needs, or 0. */
    uint8_t levels; /* Bits 2n and 2n + 1: the level after a plain step onto it from level n. */
    uint8_t walks;  /* Bit dir: a walker may go that way, before its own limits. */
    uint8_t walls;  /* For display. Bit dir: no leaving that way; bit 4 + dir: no entering so. */
    uint8_t dir;    /* Of a ledge or push square. */
    /* A hint that speeds searches, and may be left 0: the cell has no edge, link or diagonal, and
     * each step from it keeps the level and ends on a cell with no `needs`, ICE, PUSH, REPEATS or
     * NPC. */
    uint8_t open;
    /* Bit dir - MP_UP_LEFT: a plain diagonal step is allowed from levels 1 and 3. The high four
     * bits say the same of levels 2 and 3. */
    uint8_t diagonals;
} MpCell;

/* Treat a kind that you do not know as a hop: its fields and flags say all that it does. */
typedef enum MpEdgeKind {
    MP_EDGE_HOP,
    MP_EDGE_FORCED, /* A spinner: `presses` are the steps that it then makes the player take. */
    MP_EDGE_LINK,   /* Taken by `presses`, beside whatever its first press does alone. */
    MP_EDGE_WARP,   /* This and the next two leave the map, with or without MP_EDGE_LEAVES. */
    MP_EDGE_RETURN, /* To the return place; `to_map` and `to` apply when none is known. */
    MP_EDGE_CONNECTION,
    MP_EDGE_STEP /* One step that a cell's masks cannot say, as round the side of a map that wraps.
                  */
} MpEdgeKind;

enum MpEdgeFlag {
    MP_EDGE_TESTS_VIA = 1 << 0, /* The cell of `via` must be free, as well as the `span`. */
    MP_EDGE_REMEMBERS = 1 << 1, /* Makes `via` the return place. */
    MP_EDGE_BAD = 1 << 2,       /* Lands on an obstacle. */
    MP_EDGE_NPC = 1 << 3,       /* A stationary NPC on the other map is in its way. */
    MP_EDGE_LEAVES = 1 << 4     /* It leaves the map. */
};

/* A move that is not a plain step. A map's edges are sorted by `from`, then `dir`. Where several
 * share both, a press takes the first that the player can. If that leaves the map, those after it
 * that differ only in where they lead may happen instead. */
typedef struct MpEdge {
    MpNode from;
    MpNode via;       /* Where it ends on this map, or leaves it from. */
    uint32_t to_map;  /* MP_NONE if it stays on the map, or leads outside the pack. */
    MpNode to;        /* On `to_map`. */
    uint32_t object;  /* Within the map: the warp, cutscene or link; or MP_NONE. */
    uint32_t presses; /* String. */
    uint8_t kind;     /* MpEdgeKind */
    uint8_t dir;      /* MP_NO_DIR for one that is taken by `presses`: a link, or a dive. */
    uint8_t span;     /* How many cells straight ahead must be free. */
    uint8_t needs;    /* An ability, or 0. */
    uint16_t flags;   /* MpEdgeFlag */
    uint16_t warp;    /* A return lands on this warp, from 1, of the return place's map. With 0 it
                         lands on the return place itself, and forgets it. */
} MpEdge;

/* A node on which a player can begin. */
typedef struct MpEntry {
    MpNode node;
    uint32_t needs; /* The ability without which nobody arrives here, or 0. */
} MpEntry;

typedef enum MpObjectKind {
    MP_OBJECT_START,
    MP_OBJECT_EXIT, /* Leaves the map for somewhere that mapc is not told. */
    MP_OBJECT_WARP,
    MP_OBJECT_TREASURE,
    MP_OBJECT_SIGN,
    MP_OBJECT_NPC,
    MP_OBJECT_CUTSCENE,
    MP_OBJECT_LINK,
    MP_OBJECT_SCRIPT, /* A script that sends the player away. It is no way out. */
    MP_OBJECT_ARRIVAL /* Where the player comes in from outside the pack. */
} MpObjectKind;

enum MpObjectFlag {
    MP_OBJECT_REMOVABLE = 1 << 0, /* Checks and routes treat it as absent. */
    MP_OBJECT_HIDDEN = 1 << 1,    /* Absent in a new game. */
    MP_OBJECT_REPEATABLE = 1 << 2,
    MP_OBJECT_RETURNS = 1 << 3,    /* A warp to wherever the player came from. */
    MP_OBJECT_OUTSIDE = 1 << 4,    /* Its destination is rightly not in the pack. */
    MP_OBJECT_PLACEHOLDER = 1 << 5 /* A script replaces its destination, as in a lift. */
};

typedef struct MpObject {
    uint32_t name;    /* String. Those of a map's NPCs are distinct. */
    int32_t x, y;     /* May lie off the map, as in some cartridges. */
    uint32_t to_name; /* String: the destination map as the author named it. */
    uint32_t to_map;  /* Or MP_NONE. */
    int32_t to_x, to_y;
    MpRange attributes; /* Within the map's. */
    uint16_t flags;     /* MpObjectFlag */
    uint8_t kind;       /* MpObjectKind */
    uint8_t facing;     /* An NPC's; a player's after a warp; the move that fires a cutscene. */
    uint8_t dirs;       /* Bit dir: an NPC walks that way. 0 for one that stays. */
    uint8_t reserved[3];
} MpObject;

enum MpWalkerFlag {
    MP_WALKER_SCREEN = 1 << 0,    /* It moves only while on the screen: see mp_walker_screen. */
    MP_WALKER_LONG_WAIT = 1 << 1, /* A wait of 0 ticks lasts 256. */
    MP_WALKER_PATROLS = 1 << 2    /* It follows its object's attribute "patrol": see mp_patrol. */
};

/* How many cells the screen shows on each side of the player. A walker's flags hold the four in
 * this order, MP_SCREEN_BITS each from bit MP_SCREEN_SHIFT. All 0 means MP_DEFAULT_SCREEN. */
typedef struct MpScreen {
    int left, right, up, down;
} MpScreen;

#define MP_SCREEN_SHIFT 8
#define MP_SCREEN_BITS 6
#define MP_DEFAULT_SCREEN 4, 5, 4, 4 /* The Game Boy's. */

/* An NPC that walks. Checks take one whose object is REMOVABLE as absent. */
typedef struct MpWalker {
    uint32_t object, territory; /* Within the map's. */
    uint32_t home;              /* A cell. */
    uint32_t flags;             /* MpWalkerFlag */
} MpWalker;

/* The bits of a territory's mask bytes. */
enum MpMaskBit {
    MP_MASK_MOVES = 15,      /* Bit dir: the walker may go that way. */
    MP_MASK_INSIDE = 1 << 4, /* It can get here from home. */
    MP_MASK_STUCK = 1 << 5   /* It can never get home from here. */
};

/* A box of mask bytes, row by row. Walkers that move alike share one. */
typedef struct MpTerritory {
    uint32_t x, y, width, height;
    uint32_t first_mask; /* Within the map's. */
} MpTerritory;

/* A neighbour along one side. The steps onto it are edges. */
typedef struct MpConnection {
    uint32_t side; /* MpDir */
    uint32_t to_map;
    int32_t offset; /* In cells along that side, from this map's corner to the neighbour's. */
} MpConnection;

/* Something a game says of a map or object, such as "sprite". */
typedef struct MpAttribute {
    uint32_t key, value; /* Strings. */
    uint32_t flags;      /* MP_ATTRIBUTE_LISTED */
} MpAttribute;

enum {
    MP_ATTRIBUTE_LISTED = 1 /* One item of a list, made of all those with this key. */
};

typedef struct MpEncounter {
    uint32_t terrain, species; /* Strings. */
    uint16_t rate;             /* Of the terrain: the chance a step, out of 256. */
    uint16_t level;
} MpEncounter;

/* A cell on which a walker can be pinned. Sorted by map, then cell. */
typedef struct MpPin {
    uint32_t map, cell;
    uint32_t walker; /* Within the map's; MP_NONE for one that is only supposed. */
} MpPin;

/* ---- The story: keys, gates, switches, boulders and goals, as docs/progress.md has them ---- */

/* An ability, key or story flag, which has a count. The first are the abilities, in their order. */
typedef struct MpName {
    uint32_t name;   /* String. */
    uint32_t flags;  /* MP_NAME_HELD */
    MpRange derived; /* Terms. If there are any, it counts 1 while that condition holds. */
} MpName;

enum {
    MP_NAME_HELD = 1 /* It starts at 1. */
};

typedef enum MpTermKind {
    MP_TERM_HAS,   /* In a condition: at least `count`. */
    MP_TERM_LACKS, /* In a condition: fewer than `count`. */
    MP_TERM_TAKES, /* This and the later kinds are effects, and a thing lists them in this order. */
    MP_TERM_GIVES,
    MP_TERM_CLEARS,
    MP_TERM_SETS,
    MP_TERM_TOGGLES,
    MP_TERM_HOLDS /* A plate adds 1 while a boulder is on it. */
} MpTermKind;

/* A condition is a run of terms. It holds if it is empty, or if every term of one of its
 * alternatives does. */
typedef struct MpTerm {
    uint32_t name; /* An index into the names. */
    uint16_t count;
    uint8_t kind;     /* MpTermKind */
    uint8_t after_or; /* 1 if it begins another alternative. */
} MpTerm;

typedef enum MpThingKind {
    MP_THING_GOAL, /* With no cells, the whole map. */
    MP_THING_GATE,
    MP_THING_ITEM,
    MP_THING_SWITCH,
    MP_THING_CUTSCENE,
    MP_THING_TREASURE,
    MP_THING_NPC,
    MP_THING_BOULDER,
    MP_THING_PLATE,
    MP_THING_HOLE,
    MP_THING_RESETS /* It has no cells. Its effects happen when the player leaves the map. */
} MpThingKind;

enum {
    MP_THING_REPEATS = 1 /* A trigger that fires every time, not once. */
};

/* Sorted by map. Those on one cell are tried in their order. */
typedef struct MpThing {
    uint32_t map;
    uint32_t name;   /* String. */
    uint32_t object; /* Within the map: the cutscene, treasure or NPC that it is; or MP_NONE. */
    MpRange cells;
    MpRange when, present, effects; /* Terms. */
    uint8_t kind;                   /* MpThingKind */
    uint8_t flags;                  /* MP_THING_REPEATS */
    uint8_t reserved[2];
} MpThing;

#endif
