/* What mapc makes of a name in a Tiled map already, and what its author may have meant by it. */
#ifndef MAPC_GUESS_H
#define MAPC_GUESS_H

#include "survey.h"

typedef enum Familiarity {
    NAME_FOREIGN,
    NAME_OURS,
    NAME_CONVENTION /* Another engine's way to make a wall. */
} Familiarity;

Familiarity guess_familiarity(const SurveyName *name);

/* The value that a line for this name in mapc.yaml probably should have, or NULL. */
const char *guess_meaning(const SurveyName *name);

#endif
