/* Why somebody cannot go one way, in words. The rules have been compiled into the pack by now, so
 * this goes by what the two cells hold: a refused step from layer 1 to layer 2 is OTHER_FLOOR. */
#ifndef MAPC_REFUSAL_H
#define MAPC_REFUSAL_H

#include "finding.h"

typedef enum Refusal {
    REFUSAL_NONE,
    REFUSAL_EDGE,
    REFUSAL_OBSTACLE,
    REFUSAL_NPC,
    REFUSAL_WALL,
    REFUSAL_LEDGE,
    REFUSAL_LANDING,
    REFUSAL_PUSH,
    REFUSAL_OTHER_FLOOR,
    REFUSAL_BRIDGE,
    REFUSAL_RULES,
    /* The rest stop only a walker. */
    REFUSAL_PLAYER,
    REFUSAL_WALKER,
    REFUSAL_PLAYERS_ONLY,
    REFUSAL_RANGE,
    REFUSAL_FROZEN,
    REFUSAL_COUNT
} Refusal;

extern const char *const refusal_texts[REFUSAL_COUNT];

/* For a press that mp_step refuses to a player with every ability. */
Refusal refusal_of_player(const MpMap *map, MpNode from, MpDir dir);

/* For a walker in a finding's scene, with the others where the finding has them. */
Refusal refusal_of_walker(const MpMap *map, const Finding *finding, FindingActor actor, MpDir dir);

#endif
