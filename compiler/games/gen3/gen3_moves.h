/* Plays one press of the player, as the engine does, from rest to rest. */
#ifndef MAPC_GEN3_MOVES_H
#define MAPC_GEN3_MOVES_H

#include "gen3_terrain.h"

typedef struct Gen3Player {
    Gen3Place at;
    uint8_t elevation;
    bool surfing;
} Gen3Player;

typedef enum Gen3Outcome {
    OUTCOME_REFUSED,
    OUTCOME_RESTS,
    OUTCOME_WARPS,  /* By a warp event, or through a hole. */
    OUTCOME_ENDLESS /* Forced moves never give control back. */
} Gen3Outcome;

/* What a press is played with. */
typedef struct Gen3Conditions {
    unsigned abilities; /* Bit Gen3Ability. */
    bool objects_block;
    const MpCell
        *cells; /* The lowered cells of the starting map, whose NPCs a fix may have moved. */
} Gen3Conditions;

typedef struct Gen3Move {
    Gen3Outcome outcome;
    Gen3Player end;
    Gen3Player last_here; /* Where it last was on the starting map, before any other. */
    bool left_map, hopped;
    bool went_straight; /* It began with a step onto the next cell of the starting map. */
    int steps;
    const Gen3Warp *warp; /* The one that fired, if that was on the starting map. */
    Gen3Ability used;     /* The first that it took. */
    bool met_object;      /* It passed through one that would have blocked it. */
    GString *forced;      /* If the caller sets it: a letter for each step after the first. */
} Gen3Move;

/* The next cell, which may be on a connected map. Its `map` is NULL if there is none. */
Gen3Place gen3_place_beyond(Gen3Place place, MpDir dir);

static inline Gen3Place gen3_place_ahead(Gen3Place place, MpDir dir)
{
    Gen3Place ahead = {place.map, place.x + mp_dx(dir), place.y + mp_dy(dir)};
    return gen3_cell(place.map, ahead.x, ahead.y) ? ahead : gen3_place_beyond(place, dir);
}

/* IsMetatileDirectionallyImpassable */
static inline bool gen3_side_is_walled(const Gen3Behaviour *here, const Gen3Behaviour *ahead,
                                       MpDir dir)
{
    return (here->walls & 1U << dir) || (ahead->walls & 1U << mp_opposite(dir));
}

/* IsElevationMismatchAt */
static inline bool gen3_elevations_differ(unsigned own, unsigned ahead)
{
    return own != ELEVATION_ANY && ahead != ELEVATION_ANY && ahead != ELEVATION_BRIDGE &&
           ahead != own;
}

/* A player who has just been put on a cell of the map, and has stepped out if it is a door. */
Gen3Player gen3_arrive(Gen3Place place, Gen3Arrival arrival);

/* How a warp that starts on that cell arrives. */
Gen3Arrival gen3_arrival_from(const Gen3Cell *cell);

/* One step or hop, with every ability and no objects, and nothing that it sets off. */
bool gen3_single_step(Gen3Player *player, MpDir dir);

/* Fills all of `move` but `forced`. */
void gen3_press(const Gen3Conditions *conditions, Gen3Player player, MpDir dir, Gen3Move *move);

/* Ice that the pack's own rule for ice covers: a slide over it meets nothing that a press could
 * use and a slide cannot, such as a door. gen3_press leaves the player on it after one step. */
bool gen3_is_plain_ice(Gen3Place place);

/* Where Dive leads from there, up or down. Its `map` is NULL if it cannot be used. */
Gen3Place gen3_dive_place(Gen3Place place);

/* ---- gen3_levels.c ---- */

/* Fills each cell's `walk_elevations` and `surf_elevation`, and each map's `levels`. */
void gen3_find_levels(const GPtrArray *maps);

/* The pack's node for a player. */
MpNode gen3_node(Gen3Player player);

#endif
