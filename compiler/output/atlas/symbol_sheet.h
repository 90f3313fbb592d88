/* The shapes of the symbols. */
#ifndef MAPC_SYMBOL_SHEET_H
#define MAPC_SYMBOL_SHEET_H

#include "symbol.h"

/* '#' for ink, 'o' for white, 'x' for dark, and '.' for nothing, as it is all round the symbol. */
char symbol_sheet_dot(Symbol symbol, int x, int y);

#endif
