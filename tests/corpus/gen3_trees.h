/* Emerald and FireRed, which a corpus may have as data/pokeemerald and data/pokefirered. */
#ifndef MAPC_GEN3_TREES_H
#define MAPC_GEN3_TREES_H

#include "harness.h"

/* "emerald" and "firered", and a NULL. */
extern const char *const gen3_games[];

const char *gen3_tree_of(const char *game);

/* Like run_corpus_tests, but skips them without the trees too. */
int run_with_gen3_trees(const Test *tests, size_t count, int argc, char **argv);

#endif
