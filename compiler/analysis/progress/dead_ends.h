/* Decides whether a lost state can be reached. */
#ifndef MAPC_DEAD_ENDS_H
#define MAPC_DEAD_ENDS_H

#include "moves.h"

/* `whole` is a finished search from the starts. Gives moves that lead to a lost state, or NULL if
 * there is none or the budget is spent. */
Moves *dead_ends_find(const Search *whole);

#endif
