/* The moves from a node, with the pack's special cases worked out, for readers that know none.
 *
 * A press takes the first of its options that the player can. A slide is not spelled out: each of
 * its steps is an option that `slides`, so that an ability or an NPC can end it anywhere. */
#ifndef MAPC_MOVE_OPTIONS_H
#define MAPC_MOVE_OPTIONS_H

#include <glib.h>

#include "mappack.h"

typedef struct MoveOption {
    const MpEdge *edge;  /* NULL for a plain step. */
    const char *presses; /* One letter, or a link's. */
    MpDir dir;           /* MP_NO_DIR for a link. */
    MpNode to;           /* Where it ends on this map, or leaves it from. */
    uint8_t needs;       /* An ability, or 0. */
    uint8_t span;        /* How many cells straight ahead must have no NPC. */
    bool tests_end;      /* So must the cell of `to`. */
    bool guarded; /* An NPC that is not on those cells refuses it, unless NPCs are ignored. */
    bool slides;  /* The press repeats from where it ends. */
} MoveOption;

/* Replaces what `options` (MoveOption) held. Links come first, as they win over steps. */
void move_options_from(const MpMap *map, MpNode from, GArray *options);

#endif
