/* A *sweep* starts in a zone and fires every gain that the player can fetch and come back from, as
 * Archipelago's logic does. What is left to choose is one-way moves and dangerous ones.
 *
 * A *situation* is a value for each dangerous variable. With a zone and a set of gains it stands
 * for a whole state, on a map with boulders that of a player who has just arrived. */
#ifndef MAPC_SWEEP_H
#define MAPC_SWEEP_H

#include "puzzles.h"

/* A way out of a zone: one of the zones' exits, or on a map with boulders an outcome. */
typedef struct Link {
    uint32_t from, index;
} Link;

typedef enum LinkResult {
    LINK_SHUT,
    LINK_QUIET,
    LINK_GAINS,
    LINK_ENDANGERS /* It changes the situation. */
} LinkResult;

/* A link as a sweep last found it. */
typedef struct SweptLink {
    Link link;
    uint32_t to;        /* The zone that it is open to, or MP_NONE. */
    uint32_t next_into; /* Another that is open to that zone, or MP_NONE. */
    LinkResult result;
} SweptLink;

/* A zone, and on a map with boulders a region that is reached from it. */
typedef struct SweepSpot {
    uint32_t zone, region;
} SweepSpot;

/* A state from which the game is known to be winnable. */
typedef struct KnownWin {
    uint32_t zone;
    uint64_t gains[];
} KnownWin;

/* What the sweeps of one search have come across. */
typedef struct Sightings {
    uint64_t *zones;
    uint64_t *things; /* Fired, noted or paid, loot aside. */
    uint32_t id;
} Sightings;

typedef struct Solver {
    Story *story;
    Zones *zones;
    Roles roles;
    Puzzles *puzzles;
    Play play; /* It holds the loaded state. */
    RecordSet situations;
    GPtrArray *known_wins; /* By situation: NULL, or an array of KnownWin. */
    size_t gain_words, zone_words;
    uint32_t search_count;

    /* ---- The loaded state, and what a sweep from it found ---- */
    uint64_t *gains;
    uint64_t *reached;
    uint64_t *home; /* The zones from which the player can go back to the first. */
    SweptLink *links;
    uint32_t link_count, link_room;
    GArray *fetched;      /* The links that it took for their gains, in order. */
    SweepSpot won, stuck; /* Each with the zone MP_NONE if there is none. */

    /* ---- Scratch ---- */
    uint32_t *first_into, *queue, *stack, *record;
    uint32_t queue_count;
    GArray *waiting, *retrying, *pending, *goals;
} Solver;

void solver_init(Solver *solver, Zones *zones);
void solver_clear(Solver *solver);

/* The situation that `play` is in. */
uint32_t solver_situation(Solver *solver, const Play *play);

void solver_load(Solver *solver, uint32_t situation, const uint64_t *gains);

/* Takes a link in the loaded state, and gives the place where it ends. The caller may undo it. */
LinkResult solver_take(Solver *solver, Link link, uint32_t *place);

/* Adds to `gains` those that the loaded state has fired since `mark`. */
void solver_add_gains(const Solver *solver, PlayMark mark, uint64_t *gains);

/* What a player who arrives in a zone with boulders can do, in the loaded state. */
PuzzleSummary *solver_puzzle(Solver *solver, uint32_t zone);

void solver_note_puzzle(const Solver *solver, PuzzleSummary *summary, Sightings *sightings);

/* Whether the loaded state is won in that zone, boulders aside. */
bool solver_is_won(Solver *solver, uint32_t zone);

typedef enum SweepEnd {
    SWEEP_ALL,
    SWEEP_UNTIL_WON,
    SWEEP_UNTIL_WINNABLE /* Until it is won, or is as good as a known win. */
} SweepEnd;

/* Sweeps from the loaded state, which gains as it goes. `sightings` may be NULL. */
void solver_sweep(Solver *solver, uint32_t zone, uint32_t situation, SweepEnd end,
                  Sightings *sightings);

void solver_add_known_win(Solver *solver, uint32_t zone, uint32_t situation, const uint64_t *gains);

#endif
