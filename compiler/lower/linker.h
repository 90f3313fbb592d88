/* What lowering one map needs to know of the others. */
#ifndef MAPC_LINKER_H
#define MAPC_LINKER_H

#include "world.h"

typedef struct LinkOptions {
    bool push_is_obstacle;
    bool single_map;          /* Warps to maps that are not loaded are no fault. */
    const GPtrArray *assumed; /* The abilities that checks hold, as interned names. May be NULL. */
    const GPtrArray *without; /* Likewise, those that they never hold. It wins over the others. */
    bool assume_all;
} LinkOptions;

/* Read-only once made, so threads may share it. */
typedef struct Linker {
    const World *world;
    LinkOptions options;
    GPtrArray *abilities; /* The pack's: ability n is entry n - 1. */
    GHashTable *by_name;  /* 1 + a map's index. */
    GHashTable *by_folded_name;
    GHashTable **named_places; /* By map: from the name of a marker or object to its WorldPoint. */
    MpPlace *sole_callers; /* By map: the warp that a return leads back to when none is known. */
} Linker;

/* `world` must outlive it. NULL after an error. */
Linker *linker_new(const World *world, const LinkOptions *options, Diags *diags);
void linker_free(Linker *linker);

/* A map's index; by letter case only if nothing matches exactly. MP_NONE if there is none. */
uint32_t linker_find_map(const Linker *linker, const char *name);

/* The pack's number for one of a map's `needs`. */
uint8_t linker_ability(const Linker *linker, const WorldMap *map, uint8_t needs);

/* A cell's layer once ledges and the `push` setting have had their say. */
uint8_t linker_layer(const Linker *linker, const WorldCell *cell);

/* Whether a player who steps onto that layer of the map stays on the same level. */
bool linker_keeps_level(const WorldMap *map, uint8_t layer);

/* Where a player who is put down on a cell stands: on level 1, if the cell keeps the level. */
MpNode linker_arrival(const Linker *linker, const WorldMap *map, const WorldCell *cell);

/* Fills an object's `to_map`, `to_x` and `to_y`, and says whether it leads outside. */
void linker_resolve(const Linker *linker, uint32_t map, const WorldObject *source,
                    MpObject *object);

#endif
