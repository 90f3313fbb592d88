/* One line for each folder here, whose NAME_module.c defines NAME_module. They import in this
 * order, and help lists them so. */
#include "games.h"

#define EACH_GAME(GAME)                                                                            \
    GAME(diagram)                                                                                  \
    GAME(tiled)                                                                                    \
    GAME(tuxemon)                                                                                  \
    GAME(ff4)                                                                                      \
    GAME(gen1)

#define DECLARATION(name) extern const GameModule name##_module;
#define ENTRY(name) &name##_module,

EACH_GAME(DECLARATION)
const GameModule *const all_games[] = {EACH_GAME(ENTRY) NULL};
