/* Reads the maps of `mapc build --emit compact` in place, on any machine down to a Game Boy.
 *
 * It needs no libc, multiplication, division or 32-bit arithmetic. Its state is global, since that
 * is what an 8-bit processor does best. docs/compact.md specifies the bytes.
 *
 *     mc_put(town, 5, 8);
 *     if (mc_step(MC_UP) == MC_LEFT_MAP)
 *         mc_arrive(your_maps[mc_player.map]);
 */
#ifndef MAPC_COMPACT_H
#define MAPC_COMPACT_H

#include <stdint.h>

/* ---- The file. Every field is a byte, so the records have no padding. ---- */

#define MC_VERSION 1
#define MC_MAX_BYTES 16384 /* One ROM bank. */
#define MC_MAX_SIDE 256
#define MC_NO_EXIT 0xFF
#define MC_NO_MAP 0xFFFFU

/* A 16-bit number, low byte first. Offsets count from the start of the file. */
typedef uint8_t McWord[2];
#define MC_WORD(word) ((uint16_t)((word)[0] | (uint16_t)(word)[1] << 8))

enum McDir {
    MC_UP,
    MC_DOWN,
    MC_LEFT,
    MC_RIGHT,
    MC_UP_LEFT,
    MC_DOWN_RIGHT,
    MC_UP_RIGHT,
    MC_DOWN_LEFT
};

/* The types follow it. */
typedef struct McHeader {
    uint8_t magic[2]; /* "MC" */
    uint8_t version;
    uint8_t cell_bits;      /* 2, 4 or 8. The leftmost cell of a byte is in its lowest bits. */
    uint8_t last_x, last_y; /* The width and height, less 1. */
    McWord number;
    McWord row_bytes;
    McWord cells, moves, exits, npcs, presses; /* Offsets. */
    McWord npc_count;
    uint8_t warp_count, connection_count;
} McHeader;

enum McTypeFlag {
    MC_ICE = 1 << 0,
    MC_STEPS_OUT = 1 << 1,
    MC_GRASS = 1 << 2,
    MC_WATER = 1 << 3,
    MC_DOOR = 1 << 4,
    MC_TREASURE = 1 << 5,
    MC_COUNTER = 1 << 6,
    MC_DAMAGE = 1 << 7
};

/* A kind of cell. A plain step must be able to leave one and to enter the next. */
typedef struct McType {
    uint8_t layer;
    uint8_t flags;                  /* McTypeFlag */
    uint8_t leave_dirs, enter_dirs; /* Bit dir. */
    uint8_t step_levels;            /* Bit level: it can be left. Bit 4 + level: entered. */
    uint8_t needs;                  /* An ability. */
    uint8_t rule_levels; /* Bit level: `needs` applies. Bit 4 + level: an NPC does not. */
    uint8_t new_levels;  /* Bits 2n and 2n + 1: the level after entering from level n. */
} McType;

enum McMoveFlag {
    MC_BY_TARGET = 1 << 0, /* The box holds the cell ahead of the player, not the player's own. */
    MC_REFUSES = 1 << 1,
    MC_LINK = 1 << 2, /* `dirs` is where its presses begin, in the header's `presses`. */
    MC_SLIDES = 1 << 3,
    MC_GUARDED = 1 << 4,
    MC_TESTS_END = 1 << 5,
    MC_HOPS = 1 << 6,
    MC_CARRIES = 1 << 7 /* `dx` and `dy` are the very cell where it ends, as with a current. */
};

/* What a press does in a box of cells, in place of a plain step. The moves end at the exits. */
typedef struct McMove {
    uint8_t y, x; /* The box's top left cell. */
    uint8_t size; /* Bits 0-3: its width less 1. Bits 4-7: its height less 1. */
    uint8_t dirs;
    uint8_t
        levels; /* Bit level: it applies. Bits 4-5: the level after. Bits 6-7: on the next map. */
    uint8_t flags; /* McMoveFlag */
    uint8_t needs;
    uint8_t span;   /* How many cells straight ahead of the player must have no NPC. */
    uint8_t dx, dy; /* From the cell in the box to where it ends, modulo 256. */
    uint8_t exit;   /* Or MC_NO_EXIT. */
} McMove;

enum McExitFlag {
    MC_SIDE = 3, /* A connection's McDir. */
    MC_CONNECTION = 1 << 2,
    MC_RETURNS = 1 << 3,
    MC_REMEMBERS = 1 << 4,
    MC_OFF_MAP = 1 << 5, /* A warp whose own cell is not on the map. */
    MC_RELATIVE = 1 << 6 /* `to_x` and `to_y` are added to the player's, modulo 256. */
};

/* The map's warps come first, then its connections, then any others. */
typedef struct McExit {
    uint8_t x, y; /* A warp's own cell. */
    uint8_t to_x, to_y;
    McWord map;    /* Or MC_NO_MAP. */
    uint8_t flags; /* McExitFlag */
    uint8_t warp;  /* For one that returns: the warp to land on, from 1; or 0 for the very place. */
} McExit;

enum McNpcFlag {
    MC_FACING = 3, /* An McDir. */
    MC_REMOVABLE = 1 << 2,
    MC_HIDDEN = 1 << 3
};

typedef struct McNpc {
    uint8_t x, y;
    uint8_t flags; /* McNpcFlag */
    McWord walker; /* The offset of an McWalker; 0 for one that stays. */
} McNpc;

/* Its territory follows: four bits for each cell of the box, in rows as the map's cells are. */
typedef struct McWalker {
    uint8_t first_x, first_y, last_x, last_y;
    uint8_t row_bytes;
    McWord patrol; /* The offset of its steps, as letters and a NUL; or 0. */
} McWalker;

/* ---- The reader ---- */

#ifndef MC_RETURN_DEPTH
#define MC_RETURN_DEPTH                                                                            \
    8 /* How many places it remembers to return to: a power of 2, up to 128.                       \
       */
#endif

typedef struct McPlace {
    uint16_t map;
    uint8_t x, y, level;
} McPlace;

extern McPlace mc_player;
extern uint8_t mc_abilities[65]; /* Set entry n to 1 while the player has ability n. */
extern uint8_t mc_ignore_npcs;
extern McPlace mc_returns[MC_RETURN_DEPTH]; /* A ring, whose latest is mc_return_top. */
extern uint8_t mc_return_top, mc_return_count;
extern const McMove *mc_move; /* The last that was not a plain step, for its flags; or 0. */

/* Yours to write: whether an NPC stands on that cell of the current map. */
uint8_t mc_npc_is_at(uint8_t x, uint8_t y);

enum McResult {
    MC_REFUSED,
    MC_MOVED,
    MC_LEFT_MAP, /* Switch to the bank of `mc_player.map`, and call mc_arrive. */
    MC_LEFT_GAME /* It leads to no map. The player stays on the cell that it left from. */
};

/* Makes a file the current map, and puts the player down on it. */
void mc_put(const uint8_t *map, uint8_t x, uint8_t y);

/* One press of an McDir, with all of any slide. Returns an McResult. */
uint8_t mc_step(uint8_t dir);

/* Takes the link with those presses, such as "A" for a dive. Returns an McResult. */
uint8_t mc_link(const char *presses);

/* Makes a file the current map, and finishes the move that left the last one. 0 if the warp to land
 * on is missing: the player is then back where they left from, and that map must be put back. */
uint8_t mc_arrive(const uint8_t *map);

/* These are about the current map. */
const McType *mc_type_at(uint8_t x, uint8_t y);

/* Bit dir: the ways that an NPC on x, y may go, if nobody is in its way. */
uint8_t mc_npc_dirs(const McNpc *npc, uint8_t x, uint8_t y);

#endif
