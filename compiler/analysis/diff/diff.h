/* What an edit did to the player: two checked games in, and out the places that can no longer be
 * reached, that now can, or that need other abilities; the edits that did it; and the findings
 * that came or went. Maps are paired by name. Walkers are left to the findings. */
#ifndef MAPC_DIFF_H
#define MAPC_DIFF_H

#include "finding.h"

/* One version of the game. */
typedef struct DiffSide {
    const MpPack *pack;
    MpPlayer player;
    MpAbilities without;
    const Report *report; /* Only the maps that are `checked` are compared. */
} DiffSide;

typedef enum PlaceKind {
    PLACE_MAP,
    PLACE_DOOR, /* Any way out: a warp, a transition or a connection. */
    PLACE_ITEM,
    PLACE_SAVE_POINT,
    PLACE_AREA
} PlaceKind;

typedef enum PlaceFate {
    FATE_LOST,
    FATE_GAINED,
    FATE_OTHER_NEEDS,
    FATE_COUNT
} PlaceFate;

/* Its strings last as long as the packs. */
typedef struct PlaceChange {
    PlaceFate fate;
    PlaceKind kind;
    const char *map;
    int x, y;          /* -1 for a map. */
    const char *label; /* Where a door leads, or what an item is; or "". */
    bool is_absent;    /* One version does not have it at all. */
    GArray *cells;     /* uint32_t: an area's, in the new map. Else NULL. */
    /* For FATE_OTHER_NEEDS, names. "an ability" stands for any one of several. */
    GPtrArray *now_needs, *no_longer_needs;
} PlaceChange;

/* An edit, in the new version. */
typedef struct DiffCause {
    uint32_t map;
    uint32_t cell;   /* Or MP_NONE. */
    uint32_t object; /* Or MP_NONE. */
    char *text;
} DiffCause;

typedef struct Diff {
    GArray *changes;         /* PlaceChange, in the order of the maps. */
    GArray *causes;          /* DiffCause: the edits that border on a change. */
    GPtrArray *new_findings; /* Finding, worst first. */
    GPtrArray *fixed_findings;
} Diff;

void diff_init(Diff *diff, const DiffSide *before, const DiffSide *after);
void diff_clear(Diff *diff);

guint diff_count(const Diff *diff, PlaceFate fate);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diff, diff_clear)

#endif
