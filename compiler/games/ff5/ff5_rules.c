/* The `ff5` rules: each cell's two bytes in, the moves of the player and of walkers out. The
 * routines are named by their addresses in bank $C0. See docs/ff5.md. */
#include "ff5_import.h"
#include "wrapping.h"

enum {
    LEVEL_UPPER = 1,
    LEVEL_LOWER = 2
};

static bool is_world_map(const WorldMap *map)
{
    return map->id < FF5_WORLDS;
}

/* Stairs keep the level, as bridges do. On a world map the level is the player's vehicle. */
static bool keeps_level(const WorldMap *map, uint8_t layer)
{
    return layer == LAYER_CONNECTOR || is_world_map(map);
}

MpDir ff5_push_dir(Ff5Tile tile)
{
    for (MpDir dir = MP_UP; dir <= MP_RIGHT && (tile.moves & FF5_MOVES_PUSH); dir++)
        if ((tile.moves & FF5_MOVES_WAYS) == ff5_way_bit(dir))
            return dir;
    return MP_NO_DIR;
}

/* $163A. */
static bool admits(uint8_t from, unsigned level, uint8_t to)
{
    unsigned levels = from & MP_LAYER_BRIDGE ? level : from & MP_LAYER_LEVELS;
    return (to & MP_LAYER_BRIDGE) || (to & levels);
}

static bool passes_npcs(uint8_t from, unsigned level, uint8_t to)
{
    if (to & MP_LAYER_BRIDGE)
        return level != LEVEL_UPPER;
    return (from & MP_LAYER_BRIDGE) && level == LEVEL_LOWER;
}

/* An exit fires on arrival too, so an entrance that lands on one is itself a way back. */
static void add_step(const Wrapping *wrapping, const WrappingStep *step, uint32_t cell)
{
    MpEdge *edge = wrapping_add_step(wrapping, step, cell);
    if (!edge || edge->kind != MP_EDGE_WARP || edge->to_map == MP_NONE)
        return;
    const WorldMap *target = world_map(wrapping->lowering->linker->world, edge->to_map);
    if (target->rules != &ff5_rules || is_world_map(target) ||
        ((const Ff5Tile *)target->game_data)[mp_node_cell(edge->to)].moves != FF5_MOVES_EXIT)
        return;
    MpPlace usual = wrapping->lowering->linker->sole_callers[wrapping->lowering->index];
    edge->kind = MP_EDGE_RETURN;
    edge->to_map = usual.map;
    edge->to = usual.node;
    edge->flags &= (uint16_t)~MP_EDGE_BAD;
}

/* $11C2: any press moves the player that one way, whatever is there. Routes use that way's own. */
static void lower_push(const Wrapping *wrapping, MpNode from, MpDir dir, uint32_t next)
{
    WrappingStep step = {.from = from, .dir = dir, .passes_npcs = true, .fires = true};
    for (MpDir press = MP_UP; press <= MP_RIGHT; press++) {
        char letters[] = {mp_dir_letter(press), '\0'};
        step.press = press == dir ? NULL : letters;
        add_step(wrapping, &step, next);
    }
}

/* A player who is put down on an exit is gone at once, whatever is pressed. */
static void lower_exit(const Wrapping *wrapping, MpNode from)
{
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        MpEdge edge = lowering_edge(MP_EDGE_RETURN, from, dir);
        lowering_add_edge(wrapping->lowering, &edge);
    }
}

static void lower_node(const Wrapping *wrapping, int x, int y, unsigned level)
{
    const MpCell *cells = wrapping->lowering->cells;
    uint32_t cell = (uint32_t)(y * FF5_SIDE + x);
    Ff5Tile tile = ((const Ff5Tile *)wrapping->lowering->source->game_data)[cell];
    uint8_t layer = cells[cell].layer;
    if (tile.moves == FF5_MOVES_EXIT && (cells[cell].flags & MP_CELL_TRANSITION))
        lower_exit(wrapping, mp_node(cell, level));
    if (tile.moves & FF5_MOVES_PUSH) {
        MpDir dir = ff5_push_dir(tile);
        if (dir != MP_NO_DIR)
            lower_push(wrapping, mp_node(cell, level), dir, wrapping_beside(wrapping, x, y, dir));
        return;
    }
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        uint32_t next = wrapping_beside(wrapping, x, y, dir);
        if (!(tile.moves & (FF5_MOVES_LADDER | ff5_way_bit(dir))) ||
            !admits(layer, level, cells[next].layer))
            continue;
        WrappingStep step = {.from = mp_node(cell, level),
                             .dir = dir,
                             .passes_npcs = passes_npcs(layer, level, cells[next].layer),
                             .fires = true};
        add_step(wrapping, &step, next);
    }
}

/* $34EB. */
static void lower_walks(const Wrapping *wrapping, int x, int y)
{
    const Ff5Tile *tiles = wrapping->lowering->source->game_data;
    Ff5Tile tile = tiles[y * FF5_SIDE + x];
    MpCell *cell = &wrapping->lowering->cells[y * FF5_SIDE + x];
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        unsigned differences = tile.kind ^ tiles[wrapping_beside(wrapping, x, y, dir)].kind;
        if ((tile.moves & ff5_way_bit(dir)) && !(differences & (FF5_KIND_FENCE | MP_LAYER_LEVELS)))
            cell->walks |= (uint8_t)(1U << dir);
    }
    unsigned floor = cell->layer & MP_LAYER_LEVELS;
    if (cell->walks && (floor == LEVEL_UPPER || floor == LEVEL_LOWER))
        cell->flags |= MP_CELL_GROUND;
}

static void lower(Lowering *lowering)
{
    if (is_world_map(lowering->source)) {
        terrain_lower(lowering);
        return;
    }
    for (MpCell *cell = lowering->cells; cell < lowering->cells + FF5_CELLS; cell++)
        if (cell->layer & MP_LAYER_BRIDGE)
            cell->flags |= MP_CELL_PASS_LEVEL_0 | MP_CELL_PASS_LEVEL_0 << LEVEL_LOWER;

    g_auto(Wrapping) wrapping = wrapping_begin(lowering);
    for (int y = 0; y < FF5_SIDE; y++) {
        for (int x = 0; x < FF5_SIDE; x++) {
            /* There is no level 3. A player who is pushed into a wall is on level 0. */
            uint8_t levels = lowering->cells[y * FF5_SIDE + x].levels;
            for (unsigned level = 0; level <= LEVEL_LOWER; level++)
                if ((levels >> 2 * level & MP_LAYER_LEVELS) == level)
                    lower_node(&wrapping, x, y, level);
            lower_walks(&wrapping, x, y);
        }
    }
}

const RuleSet ff5_rules = {
    .name = "ff5", .lower = lower, .needs_game_data = true, .keeps_level = keeps_level};
