/* A best-first search over joint states, forwards or backwards. */
#ifndef MAPC_JOINT_SEARCH_H
#define MAPC_JOINT_SEARCH_H

#include "joint.h"

typedef struct JointMove {
    uint32_t group; /* MP_NONE for the player. */
    uint32_t from;  /* The player's vertex, or the walker's cell. */
    uint32_t way;   /* That of the player's Arc, or the walker's MpDir. */
} JointMove;

/* About how many moves a state is from the goal: 0 at it, MP_NONE if it is not worth visiting. */
typedef uint32_t (*JointEstimate)(const void *context, const Joint *state);

/* Which walkers a search moves. Fewer find most ways far sooner, but prove nothing by finding none.
 */
typedef enum Movers {
    MOVERS_ALL,
    MOVERS_NEAR,       /* Those beside the player, and those queued behind them. */
    MOVERS_IN_THE_WAY, /* Those on the cells of `in_the_way`, and those queued behind them. */
    MOVERS_NONE
} Movers;

typedef struct JointQuery {
    bool backward; /* Undo moves instead of making them. */
    JointEstimate estimate;
    const void *context;
    const bool *avoid; /* By cell, or NULL: entered only where going round is much longer. */
    Movers movers;
    const uint32_t *in_the_way; /* By cell: not 0. */
    /* Let a walker make the moves of any member of its group, not just those of all, and an
     * unplaced one stop a slide wherever it could stand. Then finding no way proves that there is
     * none, but a way that is found may not be real. */
    bool hopeful;
} JointQuery;

typedef enum JointResult {
    JOINT_FOUND,
    JOINT_EXHAUSTED,
    JOINT_GAVE_UP
} JointResult;

/* Holds the buffers of one search at a time, and counts the states of them all. */
typedef struct JointSearch JointSearch;

JointSearch *joint_search_new(const WalkerGroups *groups);
void joint_search_free(JointSearch *search);

/* Searches from `starts`, which place the same groups. When it finds the goal, `moves` (JointMove)
 * gets the way in the order of play, and `first`, unless NULL, the state that they begin in. */
JointResult joint_search(JointSearch *search, const JointQuery *query, const Joint *starts,
                         size_t start_count, GArray *moves, Joint *first);

/* The states that all searches may visit. */
void joint_search_set_limit(JointSearch *search, uint64_t states);
uint64_t joint_search_limit(const JointSearch *search);

/* Within that, the next searches give up once they have visited this many between them. */
void joint_search_allow(JointSearch *search, uint64_t states);
uint64_t joint_search_allowed(const JointSearch *search); /* What is left of that. */

/* The first move that the last search undid, and that only some of a group have. If there was none,
 * its `group` is MP_NONE. */
JointMove joint_search_first_doubt(const JointSearch *search);

/* Counts other work as states. */
void joint_search_charge(JointSearch *search, uint64_t states);
uint64_t joint_search_spent(const JointSearch *search);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(JointSearch, joint_search_free)

#endif
