/* A fingerprint of all that a map's annotated picture shows, apart from its art. */
#ifndef MAPC_MAP_DIGEST_H
#define MAPC_MAP_DIGEST_H

#include "game.h"

/* The caller frees it. */
char *map_digest(const Game *game, uint32_t index);

#endif
