/* Phrases that several checks share. */
#ifndef MAPC_WORDING_H
#define MAPC_WORDING_H

#include <glib.h>

#include "mappack.h"

typedef struct CellText {
    char text[24];
} CellText;

/* "12,7" */
CellText wording_cell(const MpMap *map, uint32_t cell);

/* What comes before item `index` of `count` in a sentence: "", ", " or " and ". */
const char *wording_separator(size_t index, size_t count);

/* Strings as "a, b and c". The caller frees it. */
char *wording_list(const GPtrArray *items);

/* "up", "down", "left" or "right". */
const char *wording_dir(MpDir dir);

/* What the player would go to a cell for. */
typedef enum Target {
    TARGET_TREASURE,
    TARGET_TRANSITION,
    TARGET_SAVE_POINT,
    TARGET_NONE
} Target;

static inline Target target_of(const MpCell *cell)
{
    return cell->flags & MP_CELL_TREASURE     ? TARGET_TREASURE
           : cell->flags & MP_CELL_TRANSITION ? TARGET_TRANSITION
           : cell->layer & MP_LAYER_SAVE      ? TARGET_SAVE_POINT
                                              : TARGET_NONE;
}

/* "treasure", "transition" or "save point". */
const char *wording_target(const MpCell *cell);

#endif
