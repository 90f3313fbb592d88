/* The field tables of Final Fantasy V, from a rip or a ROM alike, and the maps that they hold. */
#ifndef MAPC_FF5_H
#define MAPC_FF5_H

#include "snes_rom.h"

enum {
    FF5_MAPS = 512,
    FF5_WORLDS = 5, /* The first maps. */
    FF5_SIDE = 64,
    FF5_CELLS = FF5_SIDE * FF5_SIDE,
    FF5_WORLD_SIDE = 256,
    FF5_WORLD_CELLS = FF5_WORLD_SIDE * FF5_WORLD_SIDE,
    FF5_WORLD_TILE_COUNT = 192,
    FF5_WORLD_TILE_BYTES = 3,
    FF5_SET_BYTES = 0x2000 /* A map loads this much of each set of graphics. */
};

/* ---- Tables ---- */

typedef enum Ff5Table {
    FF5_RECORDS,
    FF5_LAYOUTS,
    FF5_TILES,
    FF5_EVENTS,
    FF5_ENTRANCES,
    FF5_NPCS,
    FF5_FIRST_TREASURES, /* A rip may lack this table, and any after it. */
    FF5_TREASURES,
    FF5_SWITCHES,
    FF5_TILESETS,
    FF5_GRAPHICS,
    FF5_PALETTES,
    FF5_ANIMATIONS,
    FF5_ANIMATED_PIECES,
    FF5_WORLD_ROWS,
    FF5_WORLD_TILES,
    FF5_WORLD_CORNERS,
    FF5_WORLD_PALETTE_ROWS,
    FF5_WORLD_PALETTES,
    FF5_WORLD_PIECES,
    FF5_TABLE_COUNT
} Ff5Table;

typedef enum Ff5Storage {
    FF5_FIXED,  /* Items of `size` bytes, one after another. */
    FF5_PACKED, /* Each has a pointer, and unpacks to `size` bytes. */
    FF5_LIST,   /* Each has a pointer, and is records of `size` bytes up to the next one's. */
    FF5_OPEN    /* Each has a pointer, and its reader takes what it needs. */
} Ff5Storage;

typedef struct Ff5TablePlace {
    const char *item; /* What one is called in messages. */
    Ff5Storage storage;
    int count;
    size_t size;
    size_t pointers, data, end; /* Offsets in the ROM. */
    const char *file;           /* From a rip's src/field. A * stands for the item's name. */
} Ff5TablePlace;

extern const Ff5TablePlace ff5_table_places[FF5_TABLE_COUNT];

typedef struct Ff5Item {
    const uint8_t *bytes; /* NULL if the source lacks it. */
    size_t size;
    bool packed;
    const char *file; /* That holds it, or should. Interned. */
    size_t offset;    /* In that file, after any copier header. */
} Ff5Item;

typedef struct Ff5Tables {
    Ff5Item *items[FF5_TABLE_COUNT];
    GPtrArray *files;   /* Those that were read. Interned. */
    GPtrArray *storage; /* What the items point into, with `rom`. */
    SnesRom *rom;
} Ff5Tables;

Ff5Tables *ff5_tables_new(void);
void ff5_tables_free(Ff5Tables *tables);

bool ff5_is_rip(const char *folder);
bool ff5_is_rom(const char *path);

/* NULL after errors. */
Ff5Tables *ff5_read_rip(const char *folder, Diags *diags);
Ff5Tables *ff5_read_rom(const char *path, Diags *diags);

/* An item, unpacked and of the right size. NULL after an error; or with none, if the table is one
 * that a rip may lack, and it does. */
const Ff5Item *ff5_item(Ff5Tables *tables, Ff5Table table, int index, Diags *diags);

/* Reports what is wrong with an item, after its name and offset. Always false. */
bool ff5_refuse(const Ff5Tables *tables, Ff5Table table, int index, Diags *diags,
                const char *format, ...) G_GNUC_PRINTF(5, 6);

/* ---- Packing ---- */

/* Fills `out` from a stream, which starts after its word of length. False if that is cut short. */
bool ff5_unpack(const uint8_t *stream, size_t size, uint8_t *out, size_t length);

/* Fills a row of a world map. Returns how many bytes it took, or 0 if they are cut short. */
size_t ff5_unpack_row(const uint8_t *stream, size_t size, uint8_t row[FF5_WORLD_SIDE]);

/* ---- Maps ---- */

/* The two bytes that a tile's number picks. */
typedef struct Ff5Tile {
    uint8_t kind;  /* A layer in its low three bits, and Ff5KindBit. */
    uint8_t moves; /* The ways in which it may be left, and Ff5MovesBit. */
} Ff5Tile;

enum Ff5KindBit {
    FF5_KIND_LAYER = 0x07,
    FF5_KIND_DAMAGE = 0x20,
    FF5_KIND_FENCE = 0x80 /* Walkers keep to one side of this bit. */
};

enum Ff5MovesBit {
    FF5_MOVES_RIGHT = 0x01,
    FF5_MOVES_LEFT = 0x02,
    FF5_MOVES_DOWN = 0x04,
    FF5_MOVES_UP = 0x08,
    FF5_MOVES_WAYS = 0x0F,
    FF5_MOVES_LADDER = 0x40, /* The ways are the player's facing, and bar no move. */
    FF5_MOVES_PUSH = 0x80,   /* The way is where the player is pushed. */
    FF5_MOVES_EXIT = 0x00,   /* These two are values of the whole byte. */
    FF5_MOVES_COUNTER = 0xFF
};

typedef struct Ff5Map {
    int number;
    int cast; /* The map whose NPCs and events it has. */
    int tileset, palette, graphics[3];
    Loc loc;              /* Of its layout. */
    const Ff5Tile *kinds; /* By a tile's number. */
    bool has_backdrop;    /* The second layer of tiles. */
    uint8_t tiles[FF5_CELLS], backdrop[FF5_CELLS];
} Ff5Map;

/* Whether the record of a map that is not a world names a layout. */
bool ff5_map_has_layout(const Ff5Tables *tables, int number);

/* False after an error. */
bool ff5_map_decode(Ff5Tables *tables, int number, Ff5Map *map, Diags *diags);

/* Which item of the worlds' tables of tiles and art a world uses. */
int ff5_world_set(int world);

/* A world's tiles, row by row. NULL after an error, or if a rip lacks them. The caller frees. */
uint8_t *ff5_world_tiles(Ff5Tables *tables, int world, Diags *diags);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ff5Tables, ff5_tables_free)

#endif
