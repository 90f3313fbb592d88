/* What the tiles and objects on a cell say about it. They stack property by property, so grass
 * painted over a bridge leaves the bridge standing. */
#ifndef MAPC_CELL_SLOTS_H
#define MAPC_CELL_SLOTS_H

#include "world.h"

typedef enum SlotId {
    SLOT_LAYER,
    SLOT_GRASS,
    SLOT_WATER,
    SLOT_ICE,
    SLOT_DOOR,
    SLOT_TREASURE,
    SLOT_LEDGE,
    SLOT_PUSH,
    SLOT_NEEDS,
    SLOT_WALL_UP, /* No entry through that side. */
    SLOT_WALL_DOWN,
    SLOT_WALL_LEFT,
    SLOT_WALL_RIGHT,
    SLOT_BARS, /* Bit MpDir: a thin wall lies between this cell and the next one that way. */
    SLOT_TEXT_TILE,
    SLOT_HAS_TILE,
    SLOT_COUNT
} SlotId;

/* Each is 0 where nothing is said, else 1 + the value. */
typedef struct CellSlots {
    uint8_t at[SLOT_COUNT];
} CellSlots;

enum {
    SLOT_FALSE = 1,
    SLOT_TRUE = 2,
    SLOT_NO_DIR = 1 + 4,
    SLOT_OBSTACLE = 1 + LAYER_OBSTACLE
};

static inline void slots_stack(CellSlots *cell, CellSlots above)
{
    for (int i = 0; i < SLOT_COUNT; i++)
        cell->at[i] = above.at[i] ? above.at[i] : cell->at[i];
}

/* Whether they say anything of movement. */
bool slots_speak(const CellSlots *slots);

/* Without its thin walls, which depend on its neighbours. */
WorldCell slots_to_cell(const CellSlots *slots);

#endif
