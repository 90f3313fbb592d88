/* What every emitter reads. The same input gives the same bytes, on any thread. */
#ifndef MAPC_EMIT_H
#define MAPC_EMIT_H

#include "finding.h"
#include "world.h"

typedef struct EmitInput {
    const MpPack *pack;
    const World *world;   /* Art and source positions, map for map. NULL when built from a pack. */
    const Report *report; /* Its maps are unchecked when the checks were skipped. */
    MpPlayer player;      /* The abilities that the checks assumed. */
    const char *title;    /* The game's name: its folder's, or its only file's. */
    int jobs;
} EmitInput;

/* The choices of --emit. */
typedef enum EmitKind {
    EMIT_PACK,
    EMIT_HEADERS,
    EMIT_GRAPHS,
    EMIT_ASCII,
    EMIT_PNG,
    EMIT_ATLAS,
    EMIT_HTML,
    EMIT_REPORT,
    EMIT_JSON, /* From here on, a kind is written only if it is named. */
    EMIT_COMPACT,
    EMIT_KIND_COUNT
} EmitKind;

/* Indexed by EmitKind, and ended by NULL. */
extern const char *const emit_kind_names[];

/* A map as its importer made it, or NULL when the game was read from a pack. */
const WorldMap *emit_source(const EmitInput *input, uint32_t map);

/* "warp", "npc" and so on; "object" for a kind from a newer mapc's pack. */
const char *emit_object_kind(MpObjectKind kind);

/* "stay", "up-down", "wander" and so on, for an NPC's `dirs`. */
const char *emit_movement(unsigned dirs);
/* The same for an NPC, which may also be "patrol". */
const char *emit_npc_movement(const MpMap *map, const MpObject *npc);

/* "hop", "warp" and so on. */
const char *emit_edge_kind(const MpEdge *edge);

/* "connector", "block", "axis" or "home". */
const char *emit_fix_kind(FixKind kind);

/* The level that is the higher floor, and the deck of a bridge; or 0 if that is not known. */
unsigned emit_upper_level(const MpMap *map);

/* For a legend that has both floors: "layer 1 (upper)" and so on, for layer 1 or 2. */
const char *emit_floor_name(unsigned layer, unsigned upper_level);

/* What the game or the settings call a map, or NULL. */
const char *emit_map_title(const MpMap *map);

/* A map's name with its title, if it has one: "map_000 (Town of Baron)". The caller frees it. */
char *emit_map_label(const MpMap *map);

/* Appends a finding's place and message: "town:3,4: ...". */
void emit_finding_sentence(GString *out, const MpMap *map, const Finding *finding);

#endif
