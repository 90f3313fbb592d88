/* What the importers of games share whose maps are numbered, and whose scripts mapc cannot read. */
#ifndef MAPC_CARTRIDGE_H
#define MAPC_CARTRIDGE_H

#include "world.h"

/* The SettingSpec of a game whose NPCs have a `new_game`. */
#define CARTRIDGE_GONE_SETTING                                                                     \
    {                                                                                              \
        "gone", SETTING_LIST, "LIST", "NPCs of a new game who no longer block routes, or all"      \
    }

typedef struct CartridgeNpc {
    Loc loc;
    int x, y;
    int number; /* Of the switch that shows it. */
    MpDir facing;
    unsigned dirs;        /* See WorldObject. */
    const char *new_game; /* "shown", "hidden", or NULL if that is not known. */
} CartridgeNpc;

/* A name such as "event_2a". Interned. */
const char *cartridge_name(const char *prefix, int digits, int number);

/* "map_07a". */
const char *cartridge_map_name(int number);

/* The direction that the cartridges number up, right, down, left. */
MpDir cartridge_facing(unsigned number);

/* A map of obstacles, which sets its own transitions. `number` is its id. */
WorldMap *cartridge_map_new(const char *name, int number, Loc loc, int side, const RuleSet *rules);

/* Scripts show and hide anyone, so the checks assume the worst: every walker is there, and no other
 * NPC. The pointer lasts until the next object is added. */
WorldObject *cartridge_add_npc(WorldMap *map, const CartridgeNpc *npc);

/* Adds an `engine-limit` lint if the map has more NPCs than that. */
void cartridge_limit_npcs(WorldMap *map, guint most);

/* Most rooms fill only a part of their grid. Makes the rock around them void, from the edge of the
 * map up to the walls. */
void cartridge_mark_void(WorldMap *map);

#endif
