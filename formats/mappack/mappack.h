/* mappack: reads a pack that mapc built, moves the player and walkers through it, and finds routes.
 *
 * It needs only libc, has no globals and never allocates. Everything it returns points into the
 * caller's bytes, which must outlive it. Any number of threads may share a pack. */
#ifndef MAPPACK_H
#define MAPPACK_H

#include <stdbool.h>
#include <stddef.h>

#include "mappack_format.h"

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default) /* The shared library exports this header and no more. */
#endif

/* The small functions that this header defines. The library exports them too, for callers that
 * cannot include C. */
#ifndef MP_INLINE
#define MP_INLINE static inline
#endif

typedef enum MpStatus {
    MP_OK,
    MP_NO_ROUTE,     /* Searched everything: there is none. */
    MP_OUT_OF_SPACE, /* Stopped early: a route may exist. */
    MP_BAD_ARGUMENT, /* A map, node or walker that is not in the pack. */
    MP_NOT_A_PACK,
    MP_NEWER_FORMAT, /* It has a later version, or uses something that this library lacks. */
    MP_TRUNCATED,
    MP_BAD_CHECKSUM,
    MP_CORRUPT,    /* A count, offset or index is out of range. */
    MP_MISALIGNED, /* The bytes must start at a multiple of 4. */
    MP_BIG_ENDIAN  /* Records are read in place, so the host must be little-endian. */
} MpStatus;

/* A phrase such as "the pack is cut short". */
const char *mp_status_text(MpStatus status);

/* ---- Opening ---- */

/* A set of abilities: see MpAbility. */
typedef uint64_t MpAbilities;
#define MP_ALL_ABILITIES (~(MpAbilities)0)

/* The sections that this version knows, in the order of the MP_TAG list. Format 1's end at PINS. */
enum MpSectionId {
    MP_SECTION_STRINGS,
    MP_SECTION_ABILITIES,
    MP_SECTION_MAPS,
    MP_SECTION_CELLS,
    MP_SECTION_EDGES,
    MP_SECTION_ENTRIES,
    MP_SECTION_OBJECTS,
    MP_SECTION_WALKERS,
    MP_SECTION_TERRITORIES,
    MP_SECTION_MASKS,
    MP_SECTION_CONNECTIONS,
    MP_SECTION_ATTRIBUTES,
    MP_SECTION_ENCOUNTERS,
    MP_SECTION_PINS,
    MP_SECTION_NAMES,
    MP_SECTION_TERMS,
    MP_SECTION_THINGS,
    MP_SECTION_THING_CELLS,
    MP_KNOWN_SECTIONS,
    MP_SECTION_SLOTS = 32 /* Room for later ones, so that MpPack keeps its size. */
};

typedef struct MpSection {
    const void *records;
    uint32_t count;
} MpSection;

typedef struct MpPack {
    uint32_t map_count;
    uint32_t ability_count;
    MpSection sections[MP_SECTION_SLOTS];
} MpPack;

/* One map's share of each section. It is returned by value, so it can never grow: later sections
 * have functions of their own, as the pins do. */
typedef struct MpMap {
    uint32_t index;
    uint32_t width, height;
    const char *name;
    const char *strings; /* The pack's: add a string's offset. */
    const MpMapHeader *header;
    const MpCell *cells;
    const MpEdge *edges;
    const MpEntry *entries;
    const MpObject *objects;
    const MpWalker *walkers;
    const MpTerritory *territories;
    const uint8_t *masks;
    const MpConnection *connections;
    const MpAttribute *attributes;
    const MpEncounter *encounters;
    uint32_t cell_count, edge_count, entry_count, object_count, walker_count, territory_count,
        connection_count, attribute_count, encounter_count;
} MpMap;

/* Checks the checksum and every count, offset and index, so that no later call need. */
MpStatus mp_open(MpPack *pack, const void *bytes, size_t size);

/* The MpFeature bits that the pack uses. An engine that plays moves out by itself can refuse those
 * that it lacks. */
uint32_t mp_features(const MpPack *pack);

/* For an index that is not below `pack->map_count`, a map of no cells whose `header` is NULL. */
MpMap mp_map(const MpPack *pack, uint32_t index);

/* A map's index, or MP_NONE. */
uint32_t mp_find_map(const MpPack *pack, const char *name);

/* The set that holds just the named ability; empty if nothing in the pack asks for it. */
MpAbilities mp_ability(const MpPack *pack, const char *name);

/* The name of ability `number`, which counts from 1. */
const char *mp_ability_name(const MpPack *pack, uint32_t number);

/* The abilities that the pack was checked with. */
MpAbilities mp_assumed_abilities(const MpPack *pack);

/* The first value of `key` on an object, or with NULL on the map itself. NULL if it has none. */
const char *mp_attribute(const MpMap *map, const MpObject *object, const char *key);

/* A map's pin cells. None if the build skipped the checks. */
const MpPin *mp_pins(const MpPack *pack, uint32_t map, uint32_t *count);

/* ---- Cells and nodes ---- */

MP_INLINE int mp_dx(MpDir dir)
{
    return (dir == MP_RIGHT || dir == MP_UP_RIGHT || dir == MP_DOWN_RIGHT) -
           (dir == MP_LEFT || dir == MP_UP_LEFT || dir == MP_DOWN_LEFT);
}

MP_INLINE int mp_dy(MpDir dir)
{
    return (dir == MP_DOWN || dir == MP_DOWN_LEFT || dir == MP_DOWN_RIGHT) -
           (dir == MP_UP || dir == MP_UP_LEFT || dir == MP_UP_RIGHT);
}

MP_INLINE MpDir mp_opposite(MpDir dir)
{
    return (MpDir)(dir ^ 1);
}

/* The diagonals are the keys at the corners of W, A, S and D. */
MP_INLINE char mp_dir_letter(MpDir dir)
{
    return "UDLRQCEZ"[dir & 7];
}

MP_INLINE MpNode mp_node(uint32_t cell, uint32_t level)
{
    return cell << 2 | level;
}

MP_INLINE uint32_t mp_node_cell(MpNode node)
{
    return node >> 2;
}

MP_INLINE uint32_t mp_node_level(MpNode node)
{
    return node & 3;
}

MP_INLINE int mp_cell_x(const MpMap *map, uint32_t cell)
{
    return (int)(cell % map->width);
}

MP_INLINE int mp_cell_y(const MpMap *map, uint32_t cell)
{
    return (int)(cell / map->width);
}

/* MP_NONE off the map. */
MP_INLINE uint32_t mp_cell_at(const MpMap *map, int x, int y)
{
    bool inside = (uint32_t)x < map->width && (uint32_t)y < map->height;
    return inside ? (uint32_t)y * map->width + (uint32_t)x : MP_NONE;
}

/* The next cell, or MP_NONE off the map. One that wraps has no such side. */
MP_INLINE uint32_t mp_cell_beside(const MpMap *map, uint32_t cell, MpDir dir)
{
    int x = mp_cell_x(map, cell) + mp_dx(dir), y = mp_cell_y(map, cell) + mp_dy(dir);
    int width = (int)map->width, height = (int)map->height;
    if (map->header->flags & MP_MAP_WRAPS)
        return mp_cell_at(map, (x + width) % width, (y + height) % height);
    return mp_cell_at(map, x, y);
}

/* The next cell, which the caller knows to be on the map. */
MP_INLINE uint32_t mp_cell_ahead(const MpMap *map, uint32_t cell, MpDir dir)
{
    if (map->header->flags & MP_MAP_WRAPS)
        return mp_cell_beside(map, cell, dir);
    return cell + (uint32_t)(mp_dy(dir) * (int)map->width + mp_dx(dir));
}

/* Whether `abilities` has ability `number`. Everyone has number 0. */
MP_INLINE bool mp_has(MpAbilities abilities, uint32_t number)
{
    return number == 0 || (abilities >> (number - 1) & 1);
}

/* The direction of U, D, L or R in either case, else MP_NO_DIR. */
MpDir mp_dir_from_letter(char letter);

/* The same, and of the diagonals Q, E, Z and C too. */
MpDir mp_press_dir(char letter);

/* The direction whose mp_dx and mp_dy have the signs of these. MP_NO_DIR if both are 0. */
MpDir mp_dir_towards(int dx, int dy);

/* The node of a player who is put down on x, y: level 1 on a bridge. MP_NONE off the map. */
MpNode mp_node_at(const MpMap *map, int x, int y);

/* ---- The player ---- */

enum MpPlayerFlag {
    MP_IGNORE_NPCS = 1 << 0, /* Walk through stationary NPCs. */
    MP_AVOID_PUSH = 1 << 1,  /* Treat push squares and spinners as obstacles. */
    MP_STOP_ON_ICE = 1 << 2  /* Make one step or hop of a slide, and no more. */
};

/* Zeroed: no abilities, and blocked by stationary NPCs. */
typedef struct MpPlayer {
    MpAbilities abilities;
    uint32_t flags; /* MpPlayerFlag */
} MpPlayer;

/* One press, or one link, from rest to rest. */
typedef struct MpMove {
    MpNode from;
    MpNode to;           /* On the same map: where it ends, or where it leaves from. */
    MpDir dir;           /* MP_NO_DIR for a link. */
    uint32_t span;       /* How many of the cells that it needs free lie straight ahead. */
    uint32_t needs_free; /* How many cells it needs free of NPCs: see mp_move_cell. */
    const MpEdge *edge;  /* The last edge that it took; NULL if it made only plain steps. */
} MpMove;

/* What one press does. False if it is refused. Walkers are the caller's to test. */
bool mp_step(const MpMap *map, const MpPlayer *player, MpNode from, MpDir dir, MpMove *move);

/* A cursor over every move from a node: the presses in the order of MpDir, then links. */
typedef struct MpMoves {
    MpMove move; /* The current one. */
    uint32_t next;
} MpMoves;

/* Start from a zeroed cursor, and call until false. */
bool mp_next_move(const MpMap *map, const MpPlayer *player, MpNode from, MpMoves *cursor);

MP_INLINE bool mp_edge_leaves(const MpEdge *edge)
{
    /* Format 1 has no such flag, and says it by the kind. */
    return (edge->flags & MP_EDGE_LEAVES) ||
           (edge->kind >= MP_EDGE_WARP && edge->kind <= MP_EDGE_CONNECTION);
}

MP_INLINE bool mp_move_leaves(const MpMove *move)
{
    return move->edge && mp_edge_leaves(move->edge);
}

/* Cell `i`, below `move->needs_free`, of those on which a walker would refuse the move. */
uint32_t mp_move_cell(const MpMap *map, const MpMove *move, uint32_t i);

/* Makes `move` what it is with a walker on `cell`: a slide stops short of that cell, and a move
 * that does not need it stays as it is. False if the walker refuses the move altogether. */
bool mp_stop_short(const MpMap *map, const MpPlayer *player, uint32_t cell, MpMove *move);

/* The presses that make a move: one letter, or a link's. */
const char *mp_move_presses(const MpMap *map, const MpMove *move);

/* The move that a string of presses begins with: the longest link that it spells, else a step.
 * Returns how many presses that uses; or 0 if the first is refused, and the move goes nowhere. */
size_t mp_read_move(const MpMap *map, const MpPlayer *player, MpNode from, const char *presses,
                    MpMove *move);

/* The cutscene on `cell` that a move towards `dir` sets off, or NULL. */
const MpObject *mp_cutscene(const MpMap *map, uint32_t cell, MpDir dir);

/* ---- Across maps ---- */

typedef struct MpPlace {
    uint32_t map;
    MpNode node;
} MpPlace;

/* The place of a player who is put down on x, y. Its `map` is MP_NONE if there is no such cell. */
MpPlace mp_find_place(const MpPack *pack, const char *map, int x, int y);

/* A place's map name, with its cell in `x` and `y`. NULL if the pack has no such place. */
const char *mp_locate(const MpPack *pack, MpPlace place, int *x, int *y);

#define MP_RETURN_DEPTH 64U

/* Where the player is, and the places that return warps lead back to, the latest last. */
typedef struct MpJourney {
    MpPlace at;
    uint32_t depth;
    MpPlace returns[MP_RETURN_DEPTH];
} MpJourney;

/* Where a move that leaves its map brings the player to rest, given the return place (or NULL).
 * False if that is unknown or outside the pack. */
bool mp_destination(const MpPack *pack, const MpPlayer *player, const MpEdge *edge,
                    const MpPlace *return_place, MpPlace *place);

/* Makes a move from `journey->at`. False if it leads outside the pack: the player then stays on
 * the cell that it left from. */
bool mp_follow(const MpPack *pack, const MpPlayer *player, const MpMove *move, MpJourney *journey);

/* Follows a string of presses, taking a link wherever its presses come next. A refused press
 * changes nothing. Stops early, returning false, at a move that leads outside the pack. */
bool mp_walk(const MpPack *pack, const MpPlayer *player, const char *presses, MpJourney *journey);

/* ---- Walkers ---- */

/* A territory's MpMaskBit for a cell: 0 outside it. */
uint8_t mp_territory_mask(const MpMap *map, const MpTerritory *territory, uint32_t cell);

/* Bit dir: the ways that a walker on `cell` may go while the player is on `player_cell`, which it
 * never enters. Other walkers are the caller's to test. */
unsigned mp_walker_moves(const MpMap *map, const MpWalker *walker, uint32_t cell,
                         uint32_t player_cell);

/* False while the screen rule freezes a walker on `cell`. */
bool mp_walker_is_awake(const MpMap *map, const MpWalker *walker, uint32_t cell,
                        uint32_t player_cell);

/* The screen that a walker with MP_WALKER_SCREEN obeys. */
MpScreen mp_walker_screen(const MpWalker *walker);

/* The flags of a walker that obeys `screen`, whose sides are each from 1 to 63. */
uint32_t mp_screen_flags(MpScreen screen);

/* A patrolling walker's steps from home, as the letters U, D, L and R; NULL for any other walker.
 * It makes them in turn, and waits while mp_walker_moves refuses the next. They repeat for ever,
 * except for any before a space. */
const char *mp_patrol(const MpMap *map, const MpWalker *walker);

/* The index of the letter that follows `patrol[step]`. A walker at home is about to make step 0. */
uint32_t mp_patrol_next(const char *patrol, uint32_t step);

/* ---- Routes ----
 *
 * Searches work in `size` bytes of the caller's `scratch`, which need not be aligned or cleared.
 * Threads may share a pack, but not scratch. */

/* Ample scratch for a search within `map`, or with MP_NONE for one across maps. It is an estimate:
 * most searches need far less, and one that needs more says MP_OUT_OF_SPACE. */
size_t mp_scratch_size(const MpPack *pack, uint32_t map);

enum MpQueryFlag {
    MP_QUERY_LEAVE_MAP = 1 << 0, /* Use transitions, even with no other map to get to. */
    MP_QUERY_EXACT = 1 << 1      /* Come to rest on the very node `to`, from any side. */
};

typedef struct MpQuery {
    MpPlayer player;
    MpPlace from;
    MpPlace to;             /* Its cell on any level; with node MP_NONE, any cell of its map. */
    const MpPlace *blocked; /* Cells to keep off, such as those of walkers. */
    const MpPlace *returns; /* Where return warps lead at the start, as in MpJourney. */
    uint32_t blocked_count;
    uint32_t return_count;
    uint32_t flags; /* MpQueryFlag */
} MpQuery;

/* It points into the scratch, so it lasts until that is next used. */
typedef struct MpRoute {
    const char *presses;   /* For mp_walk. */
    const MpPlace *places; /* The start, then where each move ends. */
    uint32_t move_count;
    bool leaves; /* The last place is a transition, and the last move sets it off. */
} MpRoute;

/* Finds a route of the fewest presses. Within a map it avoids transitions and repeatable cutscenes,
 * except as its end; to another map it uses them. It enters a cutscene at its end from the side
 * that sets it off. With MP_NO_ROUTE, `route` leads as near to `to` as the player can get on that
 * map, or is empty. */
MpStatus mp_route(const MpPack *pack, const MpQuery *query, void *scratch, size_t size,
                  MpRoute *route);

/* The next two keep a byte for each of the pack's cells. This is how many there are. */
size_t mp_cell_total(const MpPack *pack);

/* Which of those bytes is a place's. The place must be in the pack. */
size_t mp_cell_index(const MpPack *pack, MpPlace place);

/* Finds a route to the nearest cell whose byte in `visited` is 0, on the starting map unless the
 * query has MP_QUERY_LEAVE_MAP. It never picks a cell under a stationary NPC. `to` is ignored. */
MpStatus mp_nearest_unvisited(const MpPack *pack, const MpQuery *query, const uint8_t *visited,
                              void *scratch, size_t size, MpRoute *route);

/* Sets to 1 the byte in `reached` of each cell where the player can come to rest, and with
 * MP_QUERY_LEAVE_MAP of each transition that leads on. `to` is ignored. */
MpStatus mp_reachable(const MpPack *pack, const MpQuery *query, uint8_t *reached, void *scratch,
                      size_t size);

/* A player with a path ahead, and one of that map's walkers. */
typedef struct MpPinQuery {
    MpPlayer player;
    MpPlace at;
    const char *presses; /* The path from `at`. */
    uint32_t walker;
    uint32_t walker_cell; /* Where it stands now. */
} MpPinQuery;

/* Sets `pinned` if the walker is on the path and, by its own rules, cannot get off it while the
 * player stays `at`. The screen is not counted, since it follows a player who walks on. */
MpStatus mp_is_pinned(const MpPack *pack, const MpPinQuery *query, void *scratch, size_t size,
                      bool *pinned);

/* The same question, once the player has made the path's first move. A walker who stands in the way
 * of that move counts as pinned. */
MpStatus mp_would_pin(const MpPack *pack, const MpPinQuery *query, void *scratch, size_t size,
                      bool *pinned);

/* ---- The bot ----
 *
 * It takes a player to a place among moving NPCs. Tell it what the game shows, do what it says, and
 * ask again. It goes round a walker, waits for one, backs off to let one by, and presses again
 * where a press did not take. */

typedef struct MpBot MpBot;

/* Ample memory for a bot anywhere in the pack, with a query that blocks few cells. */
size_t mp_bot_size(const MpPack *pack);

/* Makes a bot for a query, in `size` bytes of `memory` that it keeps using. They need not be
 * aligned or cleared, and there is nothing to free. It copies the query and its lists. */
MpStatus mp_bot_start(const MpPack *pack, const MpQuery *query, void *memory, size_t size,
                      MpBot **bot);

/* Gives a new bot its first route, such as one from mp_nearest_unvisited, to save it planning. It
 * copies the presses, which should lead from the query's `from` to its `to`. */
MpStatus mp_bot_use_route(MpBot *bot, const char *presses);

/* Where a walker is. Both are MP_NONE if it is absent, and are the same while it is at rest. */
typedef struct MpBotWalker {
    uint32_t cell, from_cell;
} MpBotWalker;

/* What the game shows, once the player is at rest. */
typedef struct MpBotView {
    MpPlace at;                 /* The bot keeps track of the level, so mp_find_place will do. */
    const MpBotWalker *walkers; /* In the order of that map's. Any past the count are absent. */
    /* The cells of the removable NPCs that stand on that map now. The bot remembers them. */
    const uint32_t *npc_cells;
    uint32_t walker_count, npc_count;
    uint32_t frame; /* A clock that counts 60 a second, by which a step takes about 16. */
} MpBotView;

typedef enum MpBotAction {
    MP_BOT_PRESS, /* Make `presses`, which are one move. */
    MP_BOT_WAIT,  /* Let any time pass. Asking every frame costs little. */
    MP_BOT_ARRIVED,
    MP_BOT_GAVE_UP /* This and MP_BOT_ARRIVED are final. */
} MpBotAction;

typedef enum MpBotReason {
    MP_BOT_NO_REASON,
    MP_BOT_NO_ROUTE,
    MP_BOT_NPC_IN_THE_WAY,    /* There is a route, but for the `npc_cells`. */
    MP_BOT_WALKER_IN_THE_WAY, /* Why it waits. It gives up after about two hours of the clock. */
    MP_BOT_PRESSES_FAIL,      /* MP_BOT_MAX_FAILURES of them, with no progress between. */
    MP_BOT_OUT_OF_SPACE,
    MP_BOT_BAD_VIEW /* `at` is not in the pack. */
} MpBotReason;

#define MP_BOT_MAX_FAILURES 200

typedef struct MpBotAdvice {
    const char *presses; /* "" unless the action is MP_BOT_PRESS. It lasts as long as the pack. */
    MpBotAction action;
    MpBotReason reason;
    uint32_t walker;                            /* The one that is in the way, or MP_NONE. */
    uint32_t moves, retries, detours, retreats; /* Since the start. */
} MpBotAdvice;

/* Checks where the last press led, and says what to do now. Returns `advice->action`. */
MpBotAction mp_bot_next(MpBot *bot, const MpBotView *view, MpBotAdvice *advice);

/* A phrase such as "a walker is in the way". */
const char *mp_bot_reason_text(MpBotReason reason);

/* ---- Writing ---- */

/* Lays `sections` (indexed by MpSectionId) out as a pack of the lowest format that holds them, if
 * `capacity` is enough. Returns the size that it takes either way, or 0 if that is past the
 * format's 4 GiB. */
size_t mp_write(const MpSection sections[MP_SECTION_SLOTS], void *buffer, size_t capacity);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
