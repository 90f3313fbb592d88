/* The edits that might cure a finding. */
#ifndef MAPC_CANDIDATES_H
#define MAPC_CANDIDATES_H

#include "finding.h"

/* Fix, without text: the likeliest and least intrusive first. A rip's blocks are shared between
 * maps, so there it offers only to change the walker. `edits` are the GameEdit bits of the map's
 * game. */
GArray *candidates_for(const MpMap *map, const Finding *finding, unsigned edits);

#endif
