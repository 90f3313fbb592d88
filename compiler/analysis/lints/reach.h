/* Where the player can get to in a world, with no walker in the way. */
#ifndef MAPC_REACH_H
#define MAPC_REACH_H

#include "world_graph.h"

typedef struct Reach {
    const WorldGraph *world;
    bool *places;   /* By place: reached. */
    bool *led_to;   /* By map: another has a way to it. */
    bool has_start; /* Without one, play may begin on any entry. */
    bool has_entry;
} Reach;

typedef enum CellVisit {
    VISIT_NONE,
    VISIT_LEAVING, /* The player gets onto the cell only by leaving the map there. */
    VISIT_STANDING
} CellVisit;

void reach_init(Reach *reach, const WorldGraph *world);
void reach_clear(Reach *reach);

bool reach_has_map(const Reach *reach, uint32_t map);

/* A CellVisit for each cell. The caller frees it. */
uint8_t *reach_cells(const Reach *reach, uint32_t map);

/* The same, but a map that is led to and not reached counts as entered at all its entries, since a
 * script most often opens such a way. */
uint8_t *reach_cells_in_play(const Reach *reach, uint32_t map);

/* Whether the player stands beside a treasure, or gets onto any other cell. */
bool reach_gets_to(const MpMap *map, const uint8_t *visits, uint32_t cell);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reach, reach_clear)

/* A warp can put the player on top of a standing NPC, but no step leads back there. */
static inline bool reach_only_by_landing(const MpMap *map, uint32_t cell)
{
    return (map->cells[cell].flags & MP_CELL_NPC) && !(map->cells[cell].layer & MP_LAYER_BRIDGE);
}

#endif
