/* Looks for one-cell edits that cure soft-locks and pins. */
#ifndef MAPC_FIX_H
#define MAPC_FIX_H

#include "trial.h"

/* How much work each map of this pack may spend on fixes, in cells lowered and states searched. It
 * shrinks as a game grows, so that fixes never dominate a build, and does not depend on which maps
 * are being checked. */
uint64_t fix_allowance(const MpPack *pack);

/* Gives a fix to as many of the report's soft-locks and pins as the allowance covers, worst first.
 */
void fix_findings(Trial *trial, const MpMap *map, const GameModule *game, uint64_t allowance,
                  MapReport *report);

#endif
