/* Emerald and FireRed, which a corpus may have as data/pokeemerald and data/pokefirered. */
#ifndef MAPC_GEN3_TREES_H
#define MAPC_GEN3_TREES_H

#include "harness.h"

/* "emerald" and "firered", and a NULL. */
extern const char *const gen3_games[];

const char *gen3_tree_of(const char *game);

enum StepColumn {
    STEP_KIND,
    STEP_MAP,
    STEP_X,
    STEP_Y,
    STEP_ELEVATION,
    STEP_MODE,
    STEP_LAST,
    STEP_USE,
    STEP_MOVE,
    STEP_TO_MAP,
    STEP_TO_X,
    STEP_TO_Y,
    STEP_TO_ELEVATION,
    STEP_TO_MODE
};

/* The lines of that game's table of moves, without its heading. */
char **gen3_step_rows(const char *game);

/* Like run_corpus_tests, but skips them without the trees too. */
int run_with_gen3_trees(const Test *tests, size_t count, int argc, char **argv);

#endif
