/* Turns what the checks found into what the author is told: where each finding is written, how much
 * it matters to this project, and whether it is there on purpose. */
#ifndef MAPC_TRIAGE_H
#define MAPC_TRIAGE_H

#include "finding.h"
#include "project.h"
#include "world.h"

typedef struct Triage {
    int levels[FINDING_CODE_COUNT]; /* A Severity, one past the last for "off", or -1. */
    Loc pack;                       /* For maps that have no source. */
} Triage;

/* False after an error in the settings' `severity`. */
bool triage_init(Triage *triage, const Project *project, Diags *diags);

/* Adds the importer's own findings, folds repeats, marks those that a property accepts, and sorts
 * them worst first. `source` is NULL for a map of a built pack. */
void triage_map(const Triage *triage, const MpMap *map, const WorldMap *source, MapReport *report,
                Diags *diags);

/* Removes and counts the findings that are marked `accepted`. */
void triage_drop_accepted(MapReport *report);

#endif
