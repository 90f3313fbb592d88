/* A tiny Pokémon tree: tests/fuzz/seeds/gen1/isle.txt. */
#ifndef MAPC_ISLE_TREE_H
#define MAPC_ISLE_TREE_H

/* Writes it afresh to the folder "isle", with the sections of `more` added. */
void isle_write(const char *more);

#endif
