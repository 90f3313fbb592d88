/* Finds where a player who presses on drives a walker into the way. */
#ifndef MAPC_PINS_H
#define MAPC_PINS_H

#include "crowd.h"
#include "finding.h"

/* With `any_npc`, it supposes a walker in each region instead. */
void check_pins(const Crowd *crowd, bool any_npc, MapReport *report);

/* What an edit to a map is to do to its pins. */
typedef struct PinComparison {
    bool any_npc;
    const GArray *before; /* MpPin: those of the map as it was. */
    const Finding *cured; /* If it is a pin, its cells must be so no longer. */
    uint32_t only_walker; /* Whose pins can have changed; MP_NONE for anyone's. */
} PinComparison;

/* Whether the edited map has no pin cell that is new, or was to be cured. */
bool pins_are_no_worse(const Crowd *edited, const PinComparison *comparison);

#endif
