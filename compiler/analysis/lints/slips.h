/* The usual slips: edits that leave a map sound by itself, but not what its author meant. A door
 * that is moved on one side only, say, or a sign whose x and y are swapped.
 *
 * Released games are full of harmless oddities of the same kinds. So each check asks whether the
 * player can run into the slip, and is silent, or gives a note, if not. */
#ifndef MAPC_SLIPS_H
#define MAPC_SLIPS_H

#include "lints.h"

/* What the checks know of one map. */
typedef struct SlipMap {
    const MpMap *map;
    MapReport *report;     /* NULL for a map that is not reported on. */
    uint8_t *visits;       /* By cell: see reach_cells_in_play. */
    const MpEdge **firing; /* By object: an edge that fires it, or NULL. */
    bool *is_taken;        /* By object: the player can fire it. */
    bool *is_arrival;      /* By cell: a warp that the player can take lands here. */
    GHashTable *warps;     /* 1 + a cell to the first warp (MpObject) on it. */
    bool in_play;          /* The player can get to some cell. */
} SlipMap;

typedef struct Slips {
    const Reach *reach;
    SlipMap *maps;
    uint32_t count;
} Slips;

/* NULL if there is none, or `cell` is MP_NONE. */
static inline const MpObject *slips_warp_on(const SlipMap *own, uint32_t cell)
{
    return g_hash_table_lookup(own->warps, GUINT_TO_POINTER(cell + 1));
}

static inline uint32_t object_cell(const MpMap *map, const MpObject *object)
{
    return mp_cell_at(map, object->x, object->y);
}

/* Whether it is an NPC that neither walks nor goes away. */
static inline bool slips_is_fixed_npc(const MpObject *object)
{
    return object->kind == MP_OBJECT_NPC && !object->dirs && !(object->flags & MP_OBJECT_REMOVABLE);
}

/* Each may report on any map. */
void check_connections(const Slips *slips, const SlipMap *own);
void check_round_trips(const Slips *slips);

/* These report on `own`, which has a report. */
void check_dead_warps(const Slips *slips, const SlipMap *own);
void refine_bad_warps(const Slips *slips, const SlipMap *own); /* Those of check_warps. */
void check_blocked_doors(const Slips *slips, const SlipMap *own);
void check_placement(const SlipMap *own);

#endif
