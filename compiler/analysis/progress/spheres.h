/* Sorts a game's maps and triggers into spheres: what is in reach at first, what that opens, and so
 * on. */
#ifndef MAPC_SPHERES_H
#define MAPC_SPHERES_H

#include "progress.h"
#include "search.h"

/* Fills `spheres` and `goal_sphere`, as far as the budget allows. `whole` is a finished search from
 * the starts. */
void spheres_find(const Search *whole, Progress *progress);

#endif
