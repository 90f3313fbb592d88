/* progress.png: what unlocks what. */
#ifndef MAPC_PROGRESS_PAGE_H
#define MAPC_PROGRESS_PAGE_H

#include "emit.h"

/* NULL if the game's progress was not proved. */
GBytes *progress_page_png(const EmitInput *input);

#endif
