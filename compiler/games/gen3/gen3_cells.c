/* A map's cells as the rest of mapc shows them: layers, flags and the abilities that they need.
 *
 * Elevation 0 is a connector and 15 a bridge. The other elevations take turns as layers 1 and 2. */
#include "gen3_tree.h"

static uint8_t layer_of(const Gen3Map *map, const Gen3Cell *cell, bool fires)
{
    const Gen3Behaviour *behaviour = &gen3_behaviours[cell->scripted_behaviour];
    bool is_door = (cell->flags & CELL_WARP) && (behaviour->traits & TRAIT_STEP_OUT_SOUTH);
    if (gen3_is_wall(cell) && !is_door)
        return LAYER_OBSTACLE;
    if (fires)
        return cell->elevation == ELEVATION_ANY ? LAYER_TRANSITION : LAYER_TRANSITION_1;
    if (cell->elevation == ELEVATION_BRIDGE)
        return LAYER_BRIDGE;
    if (cell->elevation == ELEVATION_ANY)
        return LAYER_CONNECTOR;
    return map->levels[cell->elevation] == LAYER_FLOOR_2 ? LAYER_FLOOR_2 : LAYER_FLOOR_1;
}

static void set_ground(const Gen3Cell *cell, WorldCell *shown)
{
    const Gen3Behaviour *behaviour = gen3_behaviour(cell);
    shown->dir = (uint8_t)behaviour->dir;
    switch (behaviour->ground) {
    case GROUND_LEDGE:
        shown->flags |= cell->flags & CELL_SOLID ? MP_CELL_LEDGE : 0;
        break;
    case GROUND_PUSH:
    case GROUND_SPINNER:
    case GROUND_WATERFALL:
    case GROUND_MUDDY_SLOPE:
        shown->flags |= gen3_is_wall(cell) ? 0 : MP_CELL_PUSH;
        break;
    case GROUND_BUMPY_SLOPE:
    case GROUND_RAIL:
    case GROUND_ISOLATED_RAIL:
        shown->needs = ABILITY_ACRO_BIKE;
        break;
    default:
        break;
    }
}

static void set_needs(const Gen3Cell *cell, WorldCell *shown)
{
    if (gen3_is_wall(cell)) {
        shown->needs = ABILITY_NONE;
    } else if (cell->flags & CELL_SCRIPT_OPENS) {
        shown->needs = ABILITY_SCRIPT;
    } else if (cell->flags & CELL_WATER) {
        shown->needs = ABILITY_SURF;
        shown->flags |= MP_CELL_WATER | MP_CELL_WADE;
    } else if (cell->obstacle != ABILITY_NONE) {
        shown->needs = cell->obstacle;
        shown->flags |= MP_CELL_OBJECT_GATE | (cell->obstacle == ABILITY_CUT ? MP_CELL_TREE : 0);
    }
}

void gen3_import_cells(const Gen3Source *source)
{
    const Gen3Map *map = source->map;
    WorldMap *world = source->world;
    bool scripts_open_it = false;
    for (int i = 0; i < map->width * map->height; i++) {
        const Gen3Cell *cell = &map->cells[i];
        scripts_open_it = scripts_open_it || (cell->flags & CELL_SCRIPT_OPENS) ||
                          cell->scripted_behaviour != cell->behaviour;
        const Gen3Behaviour *behaviour = gen3_behaviour(cell);
        WorldCell *shown = &world->cells[i];
        shown->layer = layer_of(map, cell, false);
        shown->flags |= (behaviour->traits & TRAIT_GRASS ? MP_CELL_GRASS | MP_CELL_NPC_GRASS : 0) |
                        (behaviour->traits & TRAIT_COUNTER ? MP_CELL_COUNTER : 0);
        for (MpDir dir = MP_UP; behaviour->walls >> dir; dir++)
            if (behaviour->walls & 1U << dir)
                shown->walls |= world_wall_out(dir) | world_wall_in(mp_opposite(dir));
        set_ground(cell, shown);
        set_needs(cell, shown);
    }
    if (scripts_open_it)
        world_add_attribute(&world->attributes, "script_ability",
                            world->abilities->pdata[ABILITY_SCRIPT - 1], false);
    for (guint i = 0; i < map->warps->len; i++) {
        const WorldObject *warp = world_object(world, i);
        WorldCell *shown = world_cell(world, warp->x, warp->y);
        if (shown && !(warp->flags & MP_OBJECT_PLACEHOLDER))
            shown->layer = layer_of(map, gen3_cell(map, warp->x, warp->y), true);
    }
}
