/* The checks. Each adds its findings to a map's report. See docs/findings.md. */
#ifndef MAPC_CHECK_H
#define MAPC_CHECK_H

#include "lints.h"

typedef struct CheckOptions {
    MpPlayer player;
    MpAbilities without; /* Never tried, though a map asks for them. */
    bool any_npc;    /* Look for pins of a supposed walker in each region, not of the real ones. */
    uint64_t budget; /* States for one map's soft-lock search; 0 for the default. */
} CheckOptions;

/* All that depends on the map alone: traps, soft-locks, pins, walkers and tiles. */
void check_map(const MpMap *map, const CheckOptions *options, MapReport *report);

#endif
