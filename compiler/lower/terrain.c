#include "terrain.h"

#include <string.h>

#include "wrapping.h"

enum {
    MAX_VEHICLES = 8,
    NO_VEHICLE = MAX_VEHICLES
};

typedef struct TerrainLowering {
    Wrapping wrapping;
    const Terrain *terrain;
    uint8_t carriers[TERRAIN_KINDS]; /* See carrier_of. */
    uint8_t abilities[MAX_VEHICLES]; /* In the pack. */
    uint8_t riders;                  /* The vehicles that have a level of their own. */
} TerrainLowering;

/* How a player on the level of walking is on a tile: the first vehicle that can be, foot included.
 */
static uint8_t carrier_of(const Terrain *terrain, const TerrainKind *kind)
{
    for (uint8_t i = 0; i < terrain->vehicle_count; i++)
        if (terrain->vehicles[i].level == TERRAIN_FOOT_LEVEL && (kind->enters >> i & 1))
            return i;
    return NO_VEHICLE;
}

void terrain_import(WorldMap *map, const Vehicle *vehicles, size_t vehicle_count,
                    const TerrainKind *kinds, const uint8_t *tiles)
{
    size_t count = (size_t)map->width * map->height;
    Terrain *terrain = map->game_data = g_malloc(sizeof *terrain + count);
    map->free_game_data = g_free;
    terrain->vehicles = vehicles;
    terrain->vehicle_count = vehicle_count;
    memcpy(terrain->kinds, kinds, sizeof terrain->kinds);
    memcpy(terrain->tiles, tiles, count);

    uint8_t needs[MAX_VEHICLES] = {0};
    for (size_t i = 1; i < vehicle_count; i++)
        needs[i] = world_map_ability(map, vehicles[i].ability);
    WorldCell cells[TERRAIN_KINDS] = {0};
    for (size_t i = 0; i < TERRAIN_KINDS; i++) {
        uint8_t carrier = carrier_of(terrain, &kinds[i]);
        if (carrier == 0)
            cells[i].layer = kinds[i].layer;
        else if (carrier != NO_VEHICLE)
            cells[i] = (WorldCell){MP_CELL_WATER, LAYER_FLOOR_1, needs[carrier], 0, 0};
    }
    for (size_t i = 0; i < count; i++)
        map->cells[i] = cells[tiles[i]];
}

/* A step on the level of walking. Between two carriers, it is the step of a player on foot. */
static void lower_ground_step(const TerrainLowering *state, uint32_t from, uint32_t to, MpDir dir)
{
    const Terrain *terrain = state->terrain;
    const TerrainKind *here = &terrain->kinds[terrain->tiles[from]];
    const TerrainKind *there = &terrain->kinds[terrain->tiles[to]];
    uint8_t before = state->carriers[terrain->tiles[from]];
    uint8_t after = state->carriers[terrain->tiles[to]];
    if (before == NO_VEHICLE || after == NO_VEHICLE ||
        !(here->leaves[dir] & (before == after ? 1U << before : TERRAIN_FOOT)) ||
        (before == 0 && after == 0 && !(here->layer & there->layer)))
        return;
    const WorldCell *cells = state->wrapping.lowering->source->cells;
    WrappingStep step = {.from = mp_node(from, TERRAIN_FOOT_LEVEL),
                         .dir = dir,
                         .needs = before == after ? 0 : state->abilities[after],
                         .fires = !(cells[from].flags & cells[to].flags & WORLD_CELL_LATCHES)};
    wrapping_add_step(&state->wrapping, &step, to);
}

static void add_boarding(const TerrainLowering *state, uint32_t cell, size_t index)
{
    Lowering *lowering = state->wrapping.lowering;
    const Vehicle *vehicle = &state->terrain->vehicles[index];
    MpNode ends[] = {mp_node(cell, TERRAIN_FOOT_LEVEL), mp_node(cell, vehicle->level)};
    for (size_t i = 0; i < 2; i++) {
        MpEdge edge = lowering_edge(MP_EDGE_LINK, ends[i], MP_NO_DIR);
        edge.via = ends[1 - i];
        edge.needs = state->abilities[index];
        edge.presses = string_table_add(&lowering->strings, vehicle->press);
        lowering_add_edge(lowering, &edge);
    }
    lowering->cells[cell].flags |= MP_CELL_LINK;
}

static void lower_cell(const TerrainLowering *state, int x, int y)
{
    const Terrain *terrain = state->terrain;
    uint32_t cell = (uint32_t)(y * state->wrapping.width + x);
    const TerrainKind *here = &terrain->kinds[terrain->tiles[cell]];
    unsigned riders = here->enters & state->riders;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        uint32_t next = wrapping_beside(&state->wrapping, x, y, dir);
        lower_ground_step(state, cell, next, dir);
        unsigned movers = riders & here->leaves[dir] & terrain->kinds[terrain->tiles[next]].enters;
        for (size_t i = 0; movers >> i; i++) {
            WrappingStep step = {.from = mp_node(cell, terrain->vehicles[i].level), .dir = dir};
            if (movers >> i & 1)
                wrapping_add_step(&state->wrapping, &step, next);
        }
    }
    unsigned parked = here->enters & TERRAIN_FOOT ? riders & here->parks : 0;
    for (size_t i = 0; parked >> i; i++)
        if (parked >> i & 1)
            add_boarding(state, cell, i);
}

/* The vehicles that can enter some cell which is not open country. No other is worth its edges. */
static unsigned useful_vehicles(const Terrain *terrain, int cell_count)
{
    unsigned useful = 0;
    for (int i = 0; i < cell_count; i++) {
        const TerrainKind *kind = &terrain->kinds[terrain->tiles[i]];
        unsigned every_way = kind->leaves[MP_UP] & kind->leaves[MP_DOWN] & kind->leaves[MP_LEFT] &
                             kind->leaves[MP_RIGHT];
        if (kind->layer != LAYER_FLOOR_1 || !(every_way & TERRAIN_FOOT))
            useful |= kind->enters;
    }
    return useful;
}

void terrain_lower(Lowering *lowering)
{
    const WorldMap *source = lowering->source;
    const Terrain *terrain = source->game_data;
    TerrainLowering state = {.wrapping = wrapping_begin(lowering), .terrain = terrain};
    for (size_t i = 0; i < TERRAIN_KINDS; i++)
        state.carriers[i] = carrier_of(terrain, &terrain->kinds[i]);
    for (size_t i = 1; i < terrain->vehicle_count; i++) {
        guint index = 0;
        g_ptr_array_find(source->abilities, g_intern_string(terrain->vehicles[i].ability), &index);
        state.abilities[i] = linker_ability(lowering->linker, source, (uint8_t)(index + 1));
        state.riders |= terrain->vehicles[i].press ? 1U << i : 0;
    }
    state.riders &= useful_vehicles(terrain, source->width * source->height);
    /* A cell's `needs` binds every level, and would keep an airship off the sea. So where others
     * pass, the steps from the shore ask for the ship, and the cell is no place to start from. */
    for (int i = 0; i < source->width * source->height; i++) {
        MpCell *cell = &lowering->cells[i];
        if (cell->needs && (terrain->kinds[terrain->tiles[i]].enters & state.riders)) {
            cell->needs = 0;
            cell->layer = LAYER_OBSTACLE;
        }
    }
    for (int y = 0; y < source->height; y++)
        for (int x = 0; x < source->width; x++)
            lower_cell(&state, x, y);
    wrapping_clear(&state.wrapping);
}
