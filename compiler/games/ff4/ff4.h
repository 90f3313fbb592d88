/* The field tables of Final Fantasy IV, from a rip or a ROM alike, and the maps that they hold. */
#ifndef MAPC_FF4_H
#define MAPC_FF4_H

#include "snes_rom.h"

enum {
    FF4_SIDE = 32,
    FF4_CELLS = FF4_SIDE * FF4_SIDE,
    FF4_MAPS = 383,
    FF4_ITEMS = 384, /* Of tilemaps, trigger lists and NPC lists. */
    FF4_BANK = 256,  /* One byte names an item; those from here up take a flag as well. */
    FF4_TILESETS = 16,
    FF4_TILES = 128, /* In a tileset. */
    FF4_TITLE_COUNT = 121,
    FF4_WORLDS = 3,
    FF4_MOON = 2,
    FF4_WORLD_SIDE = 256,
    FF4_MOON_SIDE = 64,
    FF4_MAP_BYTES = 13,
    FF4_TILESET_BYTES = 256,
    FF4_TRIGGER_BYTES = 5,
    FF4_SWITCH_BYTES = 64,
    FF4_MAX_NPCS = 12
};

/* One entry of a table. */
typedef struct Ff4Item {
    const uint8_t *bytes;
    const int *lines; /* Of each byte. NULL in a ROM. */
    size_t size;      /* An NPC list's runs on to the end of its table. */
    Loc loc;          /* Of its label. It has no file if the rip lacks the item. */
} Ff4Item;

/* The parts of the game that a source may lack, each as a whole. */
typedef enum Ff4Part {
    FF4_PART_WORLDS,
    FF4_PART_TITLES,
    FF4_PART_ART,
    FF4_PART_SPRITES,
    FF4_PART_WORLD_ART,
    FF4_PART_COUNT
} Ff4Part;

/* Their tables. */
typedef enum Ff4Extra {
    FF4_WORLD_TILES,
    FF4_TITLES,
    FF4_SPRITES,
    FF4_SPRITE_PALETTES,
    FF4_NPC_SPRITES,
    FF4_WORLD_CORNERS,
    FF4_WORLD_PALETTE_ROWS,
    FF4_WORLD_PALETTES,
    FF4_WORLD_PIECES,
    FF4_CORNERS,
    FF4_PALETTES,
    FF4_CAVE_1, /* From here on, sets of pieces, in the order in which they are stored. */
    FF4_TOWN,
    FF4_HOUSE,
    FF4_CASTLE_INSIDE,
    FF4_CRYSTAL,
    FF4_LUNAR,
    FF4_UNDERGROUND,
    FF4_TOWER,
    FF4_ANIMATED,
    FF4_MOUNTAIN,
    FF4_CAVE_2,
    FF4_CASTLE,
    FF4_SHIP,
    FF4_EXTRA_COUNT
} Ff4Extra;

typedef struct Ff4ExtraPlace {
    Ff4Part part;
    const char *folder, *name; /* In a rip, from the folder of the other tables. */
    bool translated;           /* The file's name ends in its language. */
    size_t offset;             /* In the US ROM. */
    size_t size;               /* It has at least this many bytes. */
} Ff4ExtraPlace;

extern const Ff4ExtraPlace ff4_extra_places[FF4_EXTRA_COUNT];
extern const char *const ff4_world_names[FF4_WORLDS];

typedef struct Ff4Tables {
    bool japanese;
    bool has[FF4_PART_COUNT];
    Ff4Item extras[FF4_EXTRA_COUNT], world_rows[FF4_WORLDS][FF4_WORLD_SIDE];
    Ff4Item maps[FF4_MAPS], tilesets[FF4_TILESETS];
    Ff4Item tilemaps[FF4_ITEMS], triggers[FF4_ITEMS], npcs[FF4_ITEMS];
    Ff4Item world_triggers[FF4_WORLDS], switches;
    GPtrArray *files;     /* Those that were read. Interned. */
    GPtrArray *rip_files; /* Ca65File. The items point into these, or into `rom`. */
    SnesRom *rom;
} Ff4Tables;

Ff4Tables *ff4_tables_new(void);
void ff4_tables_free(Ff4Tables *tables);

bool ff4_is_rip(const char *folder);
bool ff4_is_rom(const char *path);

/* `lang` is "en", "jp", or NULL for the first of those that is there. NULL after errors. */
Ff4Tables *ff4_read_rip(const char *top, const char *lang, Diags *diags);
Ff4Tables *ff4_read_rom(const char *path, Diags *diags);

/* The bits of a tile's second byte that bear on movement. */
enum Ff4TileFlag {
    FF4_TILE_DAMAGE = 1 << 0,
    FF4_TILE_EXIT = 1 << 4,
    FF4_TILE_COUNTER = 1 << 5, /* On a floor it means battles in water. */
    FF4_TILE_TRIGGER = 1 << 7
};

typedef struct Ff4Cell {
    uint8_t layer;
    uint8_t flags; /* Ff4TileFlag */
} Ff4Cell;

typedef enum Ff4Facing {
    FF4_UP,
    FF4_RIGHT,
    FF4_DOWN,
    FF4_LEFT
} Ff4Facing;

typedef enum Ff4TriggerKind {
    FF4_WARP,
    FF4_WORLD_WARP,
    FF4_TREASURE,
    FF4_EVENT
} Ff4TriggerKind;

typedef struct Ff4Trigger {
    Ff4TriggerKind kind;
    Loc loc;
    int x, y;
    int target; /* The number of the map, world or script; or a treasure's two bytes. */
    int to_x, to_y;
    Ff4Facing facing;
} Ff4Trigger;

typedef struct Ff4Npc {
    Loc loc;
    int x, y;
    int number; /* Of the switch that shows it. */
    Ff4Facing facing;
    unsigned colours; /* Which of its map's four palettes. */
    bool walks, shown_at_first;
} Ff4Npc;

typedef struct Ff4Map {
    Loc loc; /* Of its tilemap. */
    int tileset, palette, title;
    unsigned npc_palettes;
    bool open_edge;
    bool has_backdrop, translucent; /* The backdrop is the second layer of tiles. */
    uint8_t tiles[FF4_CELLS], backdrop[FF4_CELLS];
    Ff4Cell cells[FF4_CELLS];
    int row_lines[FF4_SIDE];
    GArray *triggers; /* Ff4Trigger */
    GArray *npcs;     /* Ff4Npc */
} Ff4Map;

/* NULL after errors; or with none, for a number that the game does not use. */
Ff4Map *ff4_map_decode(const Ff4Tables *tables, int number, Diags *diags);
void ff4_map_free(Ff4Map *map);

/* Title `number`, interned; or NULL if the game has none such. */
const char *ff4_title(const Ff4Tables *tables, int number);
/* The same in the game's own characters, ended by a 0. */
const uint8_t *ff4_title_codes(const Ff4Tables *tables, int number);

static inline int ff4_world_side(int world)
{
    return world == FF4_MOON ? FF4_MOON_SIDE : FF4_WORLD_SIDE;
}

/* A world map's tiles, row by row, or NULL after an error. The caller frees them. */
uint8_t *ff4_world_tiles(const Ff4Tables *tables, int world, Diags *diags);

/* The Ff4Trigger records of a world map. */
GArray *ff4_world_triggers(const Ff4Tables *tables, int world, Diags *diags);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ff4Tables, ff4_tables_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ff4Map, ff4_map_free)

#endif
