/* The text of a new mapc.yaml. */
#ifndef MAPC_ADVICE_H
#define MAPC_ADVICE_H

#include "survey.h"

/* Only what is certain is set. The rest is in comments, each a whole line without its "# ". */
GString *advice_settings(const Survey *survey);

#endif
