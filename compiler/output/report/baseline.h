/* A baseline: the findings that a game is known to have, so that only new ones fail it. */
#ifndef MAPC_BASELINE_H
#define MAPC_BASELINE_H

#include "finding.h"

typedef struct Baseline Baseline;

/* NULL after an error. `named_at` is the setting that asks for it, or zeroed. */
Baseline *baseline_read(const char *path, Loc named_at, Diags *diags);
void baseline_free(Baseline *baseline);

/* Marks as accepted one finding for each of the baseline's on this map that is still there, and no
 * worse. `map` is NULL for the findings of no map. `base` is Report.base_folder. */
void baseline_accept(const Baseline *baseline, const MpMap *map, const char *base,
                     MapReport *report);

/* Whether `text` is a baseline that some release of mapc wrote. */
bool baseline_has_form(const char *text);

bool baseline_write(const char *path, const MpPack *pack, const Report *report, Diags *diags);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

#endif
