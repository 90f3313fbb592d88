/* The symbols that a picture shows, with their names. */
#ifndef MAPC_LEGEND_H
#define MAPC_LEGEND_H

#include "page.h"
#include "symbol.h"

typedef struct Legend {
    const SymbolBitmaps *bitmaps;
    SymbolSet shown;
    bool over_art;
    unsigned upper_level; /* See emit_upper_level. */
} Legend;

/* Adds it in rows, across the page. */
void legend_add_rows(const Legend *legend, Page *page);

/* Adds it as a column in `room`, as large as fits. False if it does not fit. */
bool legend_add_column(const Legend *legend, DrawList *drawing, Box room);

#endif
