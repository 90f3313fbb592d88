/* Sorts a story's variables by how a search must treat them.
 *
 * Most triggers are *gains*: having fired one never hurts, so a search fires all that are in reach
 * and does not branch on them. It branches on the *dangerous* variables, such as a switch that
 * shuts a gate or a lock that uses up a key. */
#ifndef MAPC_ROLES_H
#define MAPC_ROLES_H

#include "zones.h"

typedef enum VariableRole {
    ROLE_IGNORED, /* No move depends on it. */
    ROLE_TALLY,   /* A count of which more never hurts. It follows from what has fired. */
    ROLE_GAIN,
    ROLE_DANGEROUS,
    ROLE_LOCAL /* Boulders, holes, plates and what plates hold: all put away on leaving a map. */
} VariableRole;

typedef struct Roles {
    uint8_t *by_variable; /* VariableRole */
    GArray *dangerous;    /* Variables. */
    GArray *gains;        /* Things. */
    uint32_t *gain_of;    /* By thing: its position in `gains`, if it is one. */
    /* By map, or NULL for one without boulders or holes: the variables that moves on it read or
     * write, all dangerous or local. */
    GPtrArray *puzzle_variables;
} Roles;

void roles_init(Roles *roles, const Zones *zones);
void roles_clear(Roles *roles);

#endif
