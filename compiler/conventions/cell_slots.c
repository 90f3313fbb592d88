/* From a cell's stacked slots to the cell. */
#include "cell_slots.h"

static const SlotId side_slots[] = {[MP_UP] = SLOT_WALL_UP,
                                    [MP_DOWN] = SLOT_WALL_DOWN,
                                    [MP_LEFT] = SLOT_WALL_LEFT,
                                    [MP_RIGHT] = SLOT_WALL_RIGHT};

static bool has_dir(uint8_t slot)
{
    return slot && slot != SLOT_NO_DIR;
}

bool slots_speak(const CellSlots *slots)
{
    const uint8_t *at = slots->at;
    bool speaks =
        at[SLOT_LAYER] || has_dir(at[SLOT_LEDGE]) || has_dir(at[SLOT_PUSH]) || at[SLOT_NEEDS] > 1;
    for (SlotId slot = SLOT_GRASS; slot <= SLOT_TREASURE; slot++)
        speaks = speaks || at[slot] == SLOT_TRUE;
    for (MpDir side = MP_UP; side <= MP_RIGHT; side++)
        speaks = speaks || at[side_slots[side]] == SLOT_TRUE;
    return speaks;
}

static void add_terrain(const uint8_t *at, WorldCell *cell)
{
    cell->needs = at[SLOT_NEEDS] > 1 ? at[SLOT_NEEDS] - 1 : 0;
    if (!cell->needs && at[SLOT_WATER] == SLOT_TRUE)
        cell->needs = MP_SURF;
    cell->flags |= cell->needs == MP_SURF ? MP_CELL_WATER : 0;
    cell->flags |= cell->needs == MP_CUT ? MP_CELL_TREE : 0;
    cell->flags |= at[SLOT_GRASS] == SLOT_TRUE ? MP_CELL_GRASS | MP_CELL_NPC_GRASS : 0;
    cell->flags |= at[SLOT_ICE] == SLOT_TRUE ? MP_CELL_ICE : 0;
    cell->flags |= at[SLOT_DOOR] == SLOT_TRUE ? MP_CELL_DOOR : 0;
    if (has_dir(at[SLOT_PUSH])) {
        cell->flags |= MP_CELL_PUSH;
        cell->dir = at[SLOT_PUSH] - 1;
    }
    /* The move that comes in through a side is the opposite of that side. */
    for (MpDir side = MP_UP; side <= MP_RIGHT; side++)
        cell->walls |= at[side_slots[side]] == SLOT_TRUE ? world_wall_in(mp_opposite(side)) : 0;
}

WorldCell slots_to_cell(const CellSlots *slots)
{
    const uint8_t *at = slots->at;
    WorldCell cell = {.flags = at[SLOT_TEXT_TILE] ? MP_CELL_TEXT_TILE | MP_CELL_NPC_FROZEN : 0};
    if (!at[SLOT_HAS_TILE] && !slots_speak(slots)) {
        cell.flags |= MP_CELL_VOID;
    } else if (at[SLOT_TREASURE] == SLOT_TRUE) {
        cell.flags |= MP_CELL_TREASURE;
    } else if (has_dir(at[SLOT_LEDGE])) {
        cell.flags |= MP_CELL_LEDGE;
        cell.dir = at[SLOT_LEDGE] - 1;
    } else {
        cell.layer = at[SLOT_LAYER] ? at[SLOT_LAYER] - 1 : LAYER_FLOOR_1;
        if (cell.layer != LAYER_OBSTACLE)
            add_terrain(at, &cell);
    }
    return cell;
}
