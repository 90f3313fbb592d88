/* The tables of a compact file, while they are made. */
#ifndef MAPC_COMPACT_TABLES_H
#define MAPC_COMPACT_TABLES_H

#include "mapc_compact.h"
#include "move_options.h"

typedef struct CompactTables {
    const MpPack *pack;
    MpMap map;
    GArray *types;        /* McType */
    uint32_t *cell_types; /* By cell. */
    GArray *moves;        /* McMove */
    GArray *exits;        /* McExit */
    GString *presses;     /* Those of each link, with its NUL. */
    uint32_t warp_count, connection_count;
} CompactTables;

static inline void compact_set_word(McWord word, uint32_t value)
{
    word[0] = (uint8_t)value;
    word[1] = (uint8_t)(value >> 8);
}

/* Fills `types` and `cell_types`, so that as many plain steps as can be follow from them. */
void compact_find_types(CompactTables *tables);

/* The plain step that the types allow. False if they allow none. */
bool compact_predict_step(const CompactTables *tables, MpNode from, MpDir dir, MoveOption *step);

/* Fills `exits`, and `moves` with all that the types do not predict. A field that overflows its
 * byte is wrong, so the caller must check the tables' lengths. */
void compact_find_moves(CompactTables *tables);

#endif
