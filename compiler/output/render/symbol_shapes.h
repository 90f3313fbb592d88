/* The shapes of the symbols. */
#ifndef MAPC_SYMBOL_SHAPES_H
#define MAPC_SYMBOL_SHAPES_H

#include "symbol.h"

/* '#' for ink, 'o' for white, 'x' for dark, and '.' for nothing, as it is all round the symbol. */
char symbol_shapes_dot(Symbol symbol, int x, int y);

#endif
