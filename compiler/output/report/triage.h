/* Turns what the checks found into what the author is told: where each finding is written, how much
 * it matters to this project, and whether it is there on purpose. */
#ifndef MAPC_TRIAGE_H
#define MAPC_TRIAGE_H

#include "finding.h"
#include "project.h"
#include "world.h"

typedef struct Triage {
    GArray *levels; /* What the setting `severity` says. */
    Loc pack;       /* For maps that have no source. */
} Triage;

/* False after an error in the settings' `severity`. */
bool triage_init(Triage *triage, const Project *project, Diags *diags);
void triage_clear(Triage *triage);

/* Adds the importer's own findings, folds repeats, marks those that a property accepts, and sorts
 * them worst first. `source` is NULL for a map of a built pack. */
void triage_map(const Triage *triage, const MpMap *map, const WorldMap *source, MapReport *report);

/* Applies the setting `severity`, which is all that the findings of no map need. */
void triage_set_severities(const Triage *triage, MapReport *report);

/* Removes and counts the findings that are marked `accepted`. */
void triage_drop_accepted(MapReport *report);

#endif
