/* The text of a new mapc.yaml. */
#ifndef MAPC_ADVICE_H
#define MAPC_ADVICE_H

#include "draft.h"

/* Works out a draft for the survey's Tiled maps, unless it has a preset already. */
void advice_draft(Draft *draft);

/* With `copied`, that preset's text stands in place of any rules. */
GString *advice_settings(const Draft *draft, const EmbeddedFile *copied);

#endif
