/* Reads the surveyed maps under a draft, and measures how much sense they then make. */
#ifndef MAPC_DRAFT_TRIAL_H
#define MAPC_DRAFT_TRIAL_H

#include "conventions.h"
#include "draft.h"

typedef struct DoorCounts {
    size_t all;
    size_t found;     /* Its map exists. */
    size_t landed;    /* ...and so does its cell there. */
    size_t on_floor;  /* ...which can be stood on. */
    size_t at_origin; /* It lands in a wall at 0,0. */
    size_t walled;    /* It lies wholly on walls. */
    size_t missing_maps;
} DoorCounts;

typedef struct DraftTrial {
    World *world;
    Diags diags;
    GArray *leftovers; /* Leftover */
    DoorCounts doors;
    size_t cells, walls, voids;
    /* An anchor is a cell where the player surely stands: a landing or a start. It is free if it
     * has room around it, and a door within reach if its map has any. */
    size_t anchors, free_anchors;
    size_t reached;                  /* Cells that can be walked to from an anchor. */
    size_t beside_wall, beside_void; /* Steps from those that are refused. */
    /* Cells of doors with walls on all four sides: with a free corner, and with none. */
    size_t cornered, sealed;
} DraftTrial;

/* With the rules of `extra`, a YAML list's lines, after the draft's. It may be NULL. */
DraftTrial draft_try(const Draft *draft, const char *extra);
void draft_trial_clear(DraftTrial *trial);

/* `part` of `whole`, from 0 to 1; and 0 of nothing. */
static inline double share(size_t part, size_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DraftTrial, draft_trial_clear)

#endif
