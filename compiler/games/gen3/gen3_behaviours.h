/* What each metatile behaviour does to movement. Their numbers differ between games and hacks, so
 * they are known by name: MB_JUMP_SOUTH is a ledge, whatever the tree numbers it. */
#ifndef MAPC_GEN3_BEHAVIOURS_H
#define MAPC_GEN3_BEHAVIOURS_H

#include "mappack.h"

typedef enum Gen3Ground {
    GROUND_PLAIN,
    GROUND_LEDGE,
    GROUND_PUSH, /* A current, or a floor that walks or slides the player. */
    GROUND_ICE,
    GROUND_SPINNER,
    GROUND_STOP_SPINNING,
    GROUND_WATERFALL,
    GROUND_MUDDY_SLOPE,
    GROUND_BUMPY_SLOPE,
    GROUND_RAIL,
    GROUND_ISOLATED_RAIL,
    GROUND_CRACKED_FLOOR,
    GROUND_HOLE,
    GROUND_THIN_ICE,
    GROUND_ROCK_CLIMB,
    GROUND_SIDE_STAIRS, /* Their `dir` is the way down. */
    GROUND_SIDE_STAIRS_TOP,
    GROUND_SIDE_STAIRS_BOTTOM
} Gen3Ground;

/* What makes a warp event on the cell fire. */
typedef enum Gen3Trigger {
    TRIGGER_NONE,
    TRIGGER_ARROW,  /* Standing on it and pressing `dir`. */
    TRIGGER_STAIRS, /* The same; but with no warp there, that press bumps. */
    TRIGGER_STEP,
    TRIGGER_DOOR /* A step, or pressing up from below it. */
} Gen3Trigger;

/* What a warp that starts on the cell does when it arrives. */
typedef enum Gen3Arrival {
    ARRIVAL_USUAL,    /* It steps out, if the cell arrived on says so. */
    ARRIVAL_SCRIPTED, /* The same, with the doors that scripts make. */
    ARRIVAL_EAST,
    ARRIVAL_STAYS,
    ARRIVAL_NO_ELEVATION
} Gen3Arrival;

enum Gen3Trait {
    TRAIT_WATER = 1 << 0,    /* A player who warps here is surfing. */
    TRAIT_SURFABLE = 1 << 1, /* Surf can be used on it. */
    TRAIT_DEEP = 1 << 2,     /* Dive can. */
    TRAIT_NO_SURFACING = 1 << 3,
    TRAIT_STEP_OUT_SOUTH = 1 << 4,
    TRAIT_STEP_OUT_NORTH = 1 << 5,
    TRAIT_GRASS = 1 << 6,
    TRAIT_COUNTER = 1 << 7,
    TRAIT_FAST = 1 << 8 /* Where Surf goes by terrain, it is refused here all the same. */
};

typedef struct Gen3Behaviour {
    const char *name; /* Without "MB_". */
    Gen3Ground ground;
    MpDir dir;
    Gen3Trigger trigger;
    Gen3Arrival arrival;
    unsigned traits; /* Gen3Trait */
    unsigned walls;  /* Bit dir: that side is walled, both ways. */
} Gen3Behaviour;

/* The first two of gen3_behaviours. */
enum {
    BEHAVIOUR_PLAIN,
    BEHAVIOUR_UNKNOWN
};

extern const Gen3Behaviour gen3_behaviours[];

static inline bool gen3_needs_acro_bike(const Gen3Behaviour *behaviour)
{
    return behaviour->ground == GROUND_BUMPY_SLOPE || behaviour->ground == GROUND_RAIL ||
           behaviour->ground == GROUND_ISOLATED_RAIL;
}

/* The index in gen3_behaviours of a name without its "MB_". */
uint8_t gen3_find_behaviour(const char *name);

#endif
