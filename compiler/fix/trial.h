/* Tries edits on a copy of one map, and judges them. */
#ifndef MAPC_TRIAL_H
#define MAPC_TRIAL_H

#include "check.h"
#include "linker.h"

typedef struct Trial Trial;

/* `report` is the map's, before the settings hide any of it: what they hide is no news if it is
 * still there after an edit. All four must outlive the trial. */
Trial *trial_new(const Linker *linker, const MpMap *map, const CheckOptions *options,
                 const MapReport *report);
void trial_free(Trial *trial);

/* Whether, with the edit made, the finding is gone, no other is new, and the player can go wherever
 * they could before and nowhere else. */
bool trial_cures(Trial *trial, const Fix *fix, const Finding *finding);

/* The work of compiling and checking a map that gave this report, counted in cells. */
uint64_t trial_cost(const MpMap *map, const MapReport *report);

/* That of all its trials so far. */
uint64_t trial_work(const Trial *trial);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)

#endif
