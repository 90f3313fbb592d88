/* A kind of door that guess_doors.c has found, for guess_landings.c to land. */
#ifndef MAPC_DOOR_GUESS_H
#define MAPC_DOOR_GUESS_H

#include "draft_trial.h"

/* One door among the survey's samples, and the map that it names. */
typedef struct DoorSample {
    guint sample, target;
} DoorSample;

struct DoorGuess {
    guint guess;          /* Its rule's index in the draft. */
    const char *selector; /* Such as "class: portal, "; or "". */
    const char *property; /* The one that names the map; or NULL. */
    bool has_landing;     /* Its pattern gives the cell or the object too. */
    bool has_cell;
    const char *x, *y; /* The properties that give the cell; or NULL. */
    DoorCounts others; /* Of the game without this rule. */
    GArray *doors;     /* DoorSample */
};

#endif
