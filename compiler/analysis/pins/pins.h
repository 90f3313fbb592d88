/* Finds where a player who presses on drives a walker into the way. */
#ifndef MAPC_PINS_H
#define MAPC_PINS_H

#include "crowd.h"
#include "finding.h"

/* The crowd's graph is reversed. With `any_npc`, it supposes a walker in each region instead. */
void check_pins(const Crowd *crowd, bool any_npc, MapReport *report);

#endif
