/* Finds the few zones in which a dead end need be looked for.
 *
 * Whatever follows a lost state is lost too. So if a move from one zone to another can surely be
 * made, a dead end in the first shows in the second. A *sink* is a set of zones that no sure move
 * leaves; most games have few, as the player can nearly always walk back. */
#ifndef MAPC_SINKS_H
#define MAPC_SINKS_H

#include "zones.h"

/* One zone of each sink. The caller frees the array. */
GArray *sinks_find(const Zones *zones);

#endif
