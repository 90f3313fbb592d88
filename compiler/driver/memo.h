/* What the checks worked out for each map, kept from one round of a watching build to the next. */
#ifndef MAPC_MEMO_H
#define MAPC_MEMO_H

#include "check.h"
#include "game.h"

typedef struct Memo Memo;

Memo *memo_new(void);
void memo_free(Memo *memo);

/* Turns to a game, which must outlast the calls below. Each map's may be made by its own thread. */
void memo_begin(Memo *memo, const Game *game, const CheckOptions *options);

/* As check_map, unless the map is as it was. */
void memo_check_map(Memo *memo, const MpMap *map, MapReport *report);

/* As fix_findings, unless the map and its report are as they were. Call memo_check_map first. */
void memo_fix_findings(Memo *memo, const MpMap *map, uint64_t allowance, MapReport *report);

#endif
