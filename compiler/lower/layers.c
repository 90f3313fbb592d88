/* Turns the layers, flags and objects of a map into the steps and edges of each cell. */
#include "layers.h"

#include <string.h>

#include "parallel.h"

typedef struct Layers {
    Lowering *lowering;
    MpMap map;
    LayersVariant variant;
    GHashTable *triggers; /* From a cell to a GArray of the objects there that leave the map. */
    bool *is_intricate;   /* By cell: see lower_plain_cells. */
} Layers;

static bool level_admits(const Layers *layers, unsigned level, uint8_t layer)
{
    if (layer & MP_LAYER_BRIDGE)
        return true;
    if (!layers->variant.transitions_are_floor && (layer & MP_LAYER_TRANSITION) &&
        (layer & MP_LAYER_LEVELS) != 3)
        return level == (layer & MP_LAYER_LEVELS);
    return layer & level;
}

static bool lets_out(const MpCell *cell, MpDir dir)
{
    return !(cell->walls >> dir & 1) && (!(cell->flags & MP_CELL_PUSH) || cell->dir == dir);
}

/* A diagonal step has been judged by walls_bar_diagonal. */
static bool lets_in(uint8_t walls, MpDir dir)
{
    return dir > MP_RIGHT || !(walls & world_wall_in(dir));
}

/* Whether a one-sided wall refuses a step from x, y. Cells off the map have none. */
static bool wall_bars(const MpMap *map, int x, int y, MpDir dir)
{
    uint32_t from = mp_cell_at(map, x, y), to = mp_cell_at(map, x + mp_dx(dir), y + mp_dy(dir));
    return (from != MP_NONE && (map->cells[from].walls & world_wall_out(dir))) ||
           (to != MP_NONE && (map->cells[to].walls & world_wall_in(dir)));
}

/* A diagonal step may slip between two obstacles, but not through a fence: one of the two ways
 * round the corner must be free of one-sided walls. */
static bool walls_bar_diagonal(const MpMap *map, int x, int y, MpDir dir)
{
    int dx = mp_dx(dir), dy = mp_dy(dir);
    MpDir across = mp_dir_towards(dx, 0), along = mp_dir_towards(0, dy);
    return (wall_bars(map, x, y, across) || wall_bars(map, x + dx, y, along)) &&
           (wall_bars(map, x, y, along) || wall_bars(map, x, y + dy, across));
}

static unsigned level_on(uint8_t layer, unsigned level)
{
    return layer & MP_LAYER_BRIDGE ? level : layer & MP_LAYER_LEVELS;
}

/* Bit n: a player can stand on this cell at level n. */
static unsigned levels_of(const MpCell *cell)
{
    return cell->layer & MP_LAYER_BRIDGE ? 0xE : (1U << (cell->layer & MP_LAYER_LEVELS)) & 0xE;
}

static void gather_triggers(Layers *layers)
{
    for (uint32_t i = 0; i < layers->map.object_count; i++) {
        const MpObject *object = &layers->map.objects[i];
        bool sends_away = object->kind == MP_OBJECT_CUTSCENE &&
                          (object->flags & MP_OBJECT_REPEATABLE) && object->to_name;
        uint32_t cell = mp_cell_at(&layers->map, object->x, object->y);
        if (cell == MP_NONE ||
            !(sends_away || object->kind == MP_OBJECT_WARP || object->kind == MP_OBJECT_EXIT))
            continue;
        GArray *objects = g_hash_table_lookup(layers->triggers, GUINT_TO_POINTER(cell));
        if (!objects) {
            objects = g_array_new(FALSE, FALSE, sizeof i);
            g_hash_table_insert(layers->triggers, GUINT_TO_POINTER(cell), objects);
        }
        g_array_append_val(objects, i);
    }
}

/* Adds what leaves the map when `entering` ends on a transition. False if nothing fires. */
static bool add_transition_edges(Layers *layers, const MpEdge *entering)
{
    const WorldMap *source = layers->lowering->source;
    uint32_t cell = mp_node_cell(entering->via);
    if (source->cells[cell].flags & source->cells[mp_node_cell(entering->from)].flags &
        WORLD_CELL_LATCHES)
        return false;

    const GArray *objects = g_hash_table_lookup(layers->triggers, GUINT_TO_POINTER(cell));
    bool fired = false;
    for (guint i = 0; objects && i < objects->len; i++) {
        uint32_t index = g_array_index(objects, uint32_t, i);
        const MpObject *object = &layers->map.objects[index];
        if (object->kind == MP_OBJECT_CUTSCENE && object->facing != MP_NO_DIR &&
            object->facing != entering->dir)
            continue;
        MpEdge edge = *entering;
        lowering_aim(layers->lowering, &edge, index);
        lowering_add_edge(layers->lowering, &edge);
        fired = true;
    }
    if (fired || (objects && !(layers->map.cells[cell].layer & MP_LAYER_TRANSITION)))
        return fired;

    MpEdge bare = *entering; /* A painted transition, with no warp to say where it leads. */
    bare.kind = MP_EDGE_WARP;
    lowering_add_edge(layers->lowering, &bare);
    return true;
}

/* The move from `from` that ends `span` cells ahead, on `cell`. */
static MpEdge straight_edge(const Layers *layers, MpNode from, MpDir dir, uint8_t span,
                            uint32_t cell)
{
    const MpCell *landing = &layers->map.cells[cell];
    MpEdge edge = lowering_edge(MP_EDGE_HOP, from, dir);
    edge.via = mp_node(cell, level_on(landing->layer, mp_node_level(from)));
    edge.span = span;
    edge.needs = landing->needs;
    return edge;
}

static bool takes_a_hop(uint8_t layer)
{
    return (layer >= LAYER_FLOOR_1 && layer <= LAYER_CONNECTOR) || layer == LAYER_SAVE;
}

/* A step, or the end of a hop, onto x, y on a connected map. False if no map lies there. */
static bool lower_crossing(Layers *layers, MpNode from, MpDir dir, int x, int y, bool hops)
{
    const Linker *linker = layers->lowering->linker;
    MpEdge edge = lowering_edge(MP_EDGE_CONNECTION, from, dir);
    uint32_t cell;
    MpDir side = mp_dir_towards(x < 0 ? -1 : x >= (int)layers->map.width,
                                y < 0 ? -1 : y >= (int)layers->map.height);
    if (!lowering_beyond(layers->lowering, side, x, y, &edge.to_map, &cell))
        return false;
    const WorldMap *other = world_map(linker->world, edge.to_map);
    const WorldCell *there = &other->cells[cell];
    uint8_t layer = linker_layer(linker, there);
    if (!hops && (there->flags & MP_CELL_LEDGE) && there->dir == dir)
        lower_crossing(layers, from, dir, x + mp_dx(dir), y + mp_dy(dir), true);
    if (!(hops ? takes_a_hop(layer) : level_admits(layers, mp_node_level(from), layer)) ||
        !lets_in(there->walls, side))
        return true;
    edge.to = mp_node(cell, level_on(layer, mp_node_level(from)));
    edge.needs = linker_ability(linker, other, there->needs);
    edge.flags = lowering_npc_blocks(other, cell) ? MP_EDGE_NPC : 0;
    lowering_add_edge(layers->lowering, &edge);
    return true;
}

static void lower_hop(Layers *layers, MpNode from, MpDir dir, int x, int y)
{
    uint32_t cell = mp_cell_at(&layers->map, x, y);
    if (cell == MP_NONE) {
        lower_crossing(layers, from, dir, x, y, true);
        return;
    }
    const MpCell *landing = &layers->map.cells[cell];
    if (!takes_a_hop(landing->layer) || !lets_in(landing->walls, dir))
        return;
    MpEdge hop = straight_edge(layers, from, dir, 2, cell);
    if (!(landing->flags & MP_CELL_TRANSITION) || !add_transition_edges(layers, &hop))
        lowering_add_edge(layers->lowering, &hop);
}

static void lower_step_off(Layers *layers, MpNode from, MpDir dir, int x, int y)
{
    MpEdge back = lowering_edge(MP_EDGE_RETURN, from, dir);
    if (!lower_crossing(layers, from, dir, x, y, false) && layers->lowering->source->open_edge &&
        dir <= MP_RIGHT)
        lowering_add_edge(layers->lowering, &back);
}

/* A cell keeps its diagonal steps for levels 1 and 2, and level 3 has those of both. */
static void add_diagonal_step(Layers *layers, MpNode from, MpDir dir, uint32_t to)
{
    MpCell *cell = &layers->lowering->cells[mp_node_cell(from)];
    unsigned level = mp_node_level(from), bit = 1U << (dir - MP_UP_LEFT);
    if (layers->map.cells[to].layer & MP_LAYER_TRANSITION) { /* It may be shut to level 3 alone. */
        MpEdge step = straight_edge(layers, from, dir, 1, to);
        step.kind = MP_EDGE_STEP;
        lowering_add_edge(layers->lowering, &step);
    } else if (level == 2) {
        cell->diagonals |= (uint8_t)(bit << 4);
    } else if (level == 1 || !(cell->layer & MP_LAYER_BRIDGE)) {
        cell->diagonals |= (uint8_t)bit;
    }
}

/* One press by a player at `from`, who would step to x, y. */
static void lower_press(Layers *layers, MpNode from, MpDir dir, int x, int y)
{
    uint32_t cell = mp_cell_at(&layers->map, x, y);
    if (cell == MP_NONE) {
        lower_step_off(layers, from, dir, x, y);
        return;
    }
    const MpCell *ahead = &layers->map.cells[cell];
    if ((ahead->flags & MP_CELL_LEDGE) && ahead->dir == dir)
        lower_hop(layers, from, dir, x + mp_dx(dir), y + mp_dy(dir));
    if (!level_admits(layers, mp_node_level(from), ahead->layer) || !lets_in(ahead->walls, dir))
        return;
    if (ahead->flags & MP_CELL_TRANSITION) {
        MpEdge step = straight_edge(layers, from, dir, 1, cell);
        if (add_transition_edges(layers, &step))
            return;
    }
    if (dir > MP_RIGHT)
        add_diagonal_step(layers, from, dir, cell);
    else
        layers->lowering->cells[mp_node_cell(from)].steps |=
            (uint16_t)(1U << (mp_node_level(from) * 4 + dir));
}

/* That press, from each level on which the player can stand on x, y. */
static inline void lower_presses(Layers *layers, int x, int y, MpDir dir)
{
    uint32_t index = mp_cell_at(&layers->map, x, y);
    unsigned levels = levels_of(&layers->map.cells[index]);
    for (unsigned level = 1; level <= 3; level++)
        if (levels >> level & 1)
            lower_press(layers, mp_node(index, level), dir, x + mp_dx(dir), y + mp_dy(dir));
}

/* Walkers keep to cells of the kind that they start on. 0 is a kind on which none can move. */
static unsigned ground_kind(const Layers *layers, const MpCell *cell)
{
    if (cell->flags & (MP_CELL_PUSH | MP_CELL_ICE | MP_CELL_LEDGE))
        return 0;
    unsigned kind = (unsigned)cell->needs << 3 | 4 | (cell->layer & MP_LAYER_LEVELS);
    if (layers->variant.walkers_keep_level)
        return kind;
    bool floor = cell->layer == LAYER_FLOOR_1 || cell->layer == LAYER_FLOOR_2;
    return floor && !(cell->flags & MP_CELL_TRANSITION) ? kind : 0;
}

static void mark_ground(void *context, uint32_t first, uint32_t end)
{
    const Layers *layers = context;
    for (MpCell *cell = layers->lowering->cells + first; cell < layers->lowering->cells + end;
         cell++) {
        unsigned floor = cell->layer & MP_LAYER_LEVELS;
        if (ground_kind(layers, cell) && !cell->needs && (floor == 1 || floor == 2))
            cell->flags |= MP_CELL_GROUND;
        if (layers->variant.bridges_pass_npcs && (cell->layer & MP_LAYER_BRIDGE))
            cell->flags |= MP_CELL_UNDERPASS;
    }
}

/* Whether a step from or onto a cell depends on nothing but its layer. */
static inline bool is_plain(const MpCell *cell)
{
    const uint32_t special = MP_CELL_PUSH | MP_CELL_ICE | MP_CELL_LEDGE | MP_CELL_TRANSITION;
    return !((cell->flags & special) | cell->walls | cell->needs |
             (cell->layer & (MP_LAYER_BRIDGE | MP_LAYER_TRANSITION)));
}

/* Most cells are plain, and so are their neighbours. Those add no edges, so they can be done on
 * many threads. The rest are left to lower_cell. */
static void lower_plain_cells(void *context, uint32_t first, uint32_t end)
{
    const Layers *layers = context;
    uint32_t width = layers->map.width, last_row = layers->map.cell_count - width;
    const ptrdiff_t strides[] = {-(ptrdiff_t)width, width, -1, 1};
    bool diagonals = layers->lowering->source->diagonals;
    for (uint32_t index = first, x = first % width; index < end;
         index++, x = x + 1 == width ? 0 : x + 1) {
        MpCell *cell = &layers->lowering->cells[index];
        unsigned kind = ground_kind(layers, cell), level = cell->layer & MP_LAYER_LEVELS;
        if (!kind && !levels_of(cell))
            continue;
        if (diagonals || x == 0 || x + 1 == width || index < width || index >= last_row ||
            !is_plain(cell) || !is_plain(cell - width) || !is_plain(cell + width) ||
            !is_plain(cell - 1) || !is_plain(cell + 1)) {
            layers->is_intricate[index] = true;
            continue;
        }
        unsigned steps = 0, walks = 0;
#pragma GCC unroll 4
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            const MpCell *next = cell + strides[dir];
            steps |= (unsigned)level_admits(layers, level, next->layer) << dir;
            walks |= (unsigned)(kind && ground_kind(layers, next) == kind) << dir;
        }
        cell->steps = (uint16_t)(steps << 4 * level);
        cell->walks = (uint8_t)walks;
    }
}

static void lower_cell(Layers *layers, uint32_t index)
{
    int x = mp_cell_x(&layers->map, index), y = mp_cell_y(&layers->map, index);
    MpCell *cell = &layers->lowering->cells[index];
    unsigned kind = ground_kind(layers, cell), levels = levels_of(cell);
    for (MpDir dir = MP_UP; dir <= MP_RIGHT && (kind || levels); dir++) {
        if (!lets_out(cell, dir))
            continue;
        lower_presses(layers, x, y, dir);
        uint32_t next = mp_cell_at(&layers->map, x + mp_dx(dir), y + mp_dy(dir));
        if (kind && next != MP_NONE && ground_kind(layers, &layers->map.cells[next]) == kind &&
            lets_in(layers->map.cells[next].walls, dir))
            cell->walks |= (uint8_t)(1U << dir);
    }
    if (layers->lowering->source->diagonals && levels && !(cell->flags & MP_CELL_PUSH))
        for (MpDir dir = MP_UP_LEFT; dir <= MP_DOWN_LEFT; dir++)
            if (!walls_bar_diagonal(&layers->map, x, y, dir))
                lower_presses(layers, x, y, dir);
}

static void lower_link(Layers *layers, uint32_t index)
{
    const MpObject *link = &layers->map.objects[index];
    const char *presses = world_object(layers->lowering->source, index)->presses;
    uint32_t from = mp_cell_at(&layers->map, link->x, link->y);
    uint32_t to = mp_cell_at(&layers->map, link->to_x, link->to_y);
    if (from == MP_NONE || to == MP_NONE || !levels_of(&layers->map.cells[to]) || !presses ||
        !*presses)
        return;

    for (unsigned level = 1; level <= 3; level++) {
        if (!(levels_of(&layers->map.cells[from]) >> level & 1))
            continue;
        MpEdge edge = lowering_edge(MP_EDGE_LINK, mp_node(from, level), MP_NO_DIR);
        edge.via = mp_node_at(&layers->map, link->to_x, link->to_y);
        edge.object = index;
        edge.presses = string_table_add(&layers->lowering->strings, presses);
        edge.needs = layers->map.cells[to].needs;
        edge.flags = MP_EDGE_TESTS_VIA;
        lowering_add_edge(layers->lowering, &edge);
    }
}

void layers_lower(Lowering *lowering, LayersVariant variant)
{
    g_autoptr(GHashTable) triggers =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    MpMap map = lowering_view(lowering);
    g_autofree bool *is_intricate = g_new0(bool, map.cell_count);
    Layers layers = {lowering, map, variant, triggers, is_intricate};
    gather_triggers(&layers);
    parallel_slices(map.cell_count, mark_ground, &layers);
    parallel_slices(map.cell_count, lower_plain_cells, &layers);
    const bool *end = is_intricate + map.cell_count;
    for (const bool *at = is_intricate; (at = memchr(at, true, (size_t)(end - at))); at++)
        lower_cell(&layers, (uint32_t)(at - is_intricate));
    for (uint32_t i = 0; i < layers.map.object_count; i++)
        if (layers.map.objects[i].kind == MP_OBJECT_LINK)
            lower_link(&layers, i);
}

static void lower_plain_layers(Lowering *lowering)
{
    layers_lower(lowering, (LayersVariant){0});
}

const RuleSet layers_rules = {.name = "layers", .lower = lower_plain_layers};
const NpcRules plain_npc_rules = {.name = "plain"};
