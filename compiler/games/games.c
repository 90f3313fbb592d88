/* One line for each folder here, whose NAME_module.c defines NAME_module. They import in this
 * order, so those whose maps are single files come first: those maps are named together. */
#include "games.h"

#define EACH_GAME(GAME)                                                                            \
    GAME(diagram)                                                                                  \
    GAME(tiled)                                                                                    \
    GAME(tuxemon)                                                                                  \
    GAME(ff4)                                                                                      \
    GAME(ff5)                                                                                      \
    GAME(gen1)                                                                                     \
    GAME(gen3)

#define DECLARATION(name) extern const GameModule name##_module;
#define ENTRY(name) &name##_module,

EACH_GAME(DECLARATION)
const GameModule *const all_games[] = {EACH_GAME(ENTRY) NULL};
