/* Plays one press as Pokémon's overworld loop would, and records where it ends. */
#include "gen1_press.h"

enum {
    MAX_SPINS = 64 /* One spinner may end on another. More in a row are taken as a loop. */
};

/* A press while it plays. */
typedef struct Gen1Press {
    int x, y; /* Off the map once it has crossed to a neighbour. */
    unsigned level;
    MpEdge edge; /* Its `via` follows the player while on the map. */
} Gen1Press;

typedef enum PressOutcome {
    REFUSED,
    RESTS,
    LEAVES
} PressOutcome;

static uint32_t cell_at(const Gen1Lowering *rules, int x, int y)
{
    return world_cell(rules->map, x, y) ? (uint32_t)(y * rules->map->width + x) : MP_NONE;
}

static const Gen1Cell *terrain_ahead(const Gen1Lowering *rules, int x, int y, MpDir dir)
{
    return gen1_cell(rules->map, x + mp_dx(dir), y + mp_dy(dir));
}

static bool has_pair(const Gen1Lowering *rules, Gen1StepRuleKind kind, int x, int y, MpDir dir)
{
    const Gen1Cell *here = gen1_cell(rules->map, x, y);
    const Gen1Cell *ahead = terrain_ahead(rules, x, y, dir);
    for (guint i = 0; (ahead->traits & TRAIT_PAIRED) && i < rules->gen1->pairs->len; i++) {
        const Gen1StepRule *pair = &g_array_index(rules->gen1->pairs, Gen1StepRule, i);
        if (pair->kind == kind && pair->here == here->tile && pair->ahead == ahead->tile &&
            (pair->dirs >> dir & 1))
            return true;
    }
    return false;
}

/* CollisionCheckOnLand and CollisionCheckOnWater; and ItemUseSurfboard, for getting on. */
static bool can_step(const Gen1Lowering *rules, int x, int y, unsigned level, MpDir dir)
{
    const Gen1Cell *ahead = terrain_ahead(rules, x, y, dir);
    if (!(ahead->traits & (TRAIT_FREE | TRAIT_WATER)))
        return false;
    if (level == GEN1_ON_FOOT && (ahead->traits & TRAIT_FREE))
        return !has_pair(rules, PAIR_LAND, x, y, dir);
    return (level == GEN1_ON_FOOT && rules->gen1->boards_anywhere) ||
           !has_pair(rules, PAIR_WATER, x, y, dir);
}

static uint8_t needs_of(const Gen1Cell *terrain, unsigned level)
{
    if (terrain->traits & TRAIT_TREE)
        return MP_CUT;
    return level == GEN1_ON_FOOT && gen1_is_deep(terrain) ? MP_SURF : 0;
}

/* ---- Leaving the map ---- */

static bool faces_exit(const Gen1Lowering *rules, int x, int y, MpDir dir)
{
    return terrain_ahead(rules, x, y, dir)->exit_dirs >> dir & 1;
}

/* WarpFound2. */
static PressOutcome take_warp(const Gen1Lowering *rules, Gen1Press *press, uint32_t object)
{
    MpEdge *edge = &press->edge;
    lowering_aim(rules->lowering, edge, object);
    if (rules->gen1->fixed_returns)
        edge->kind = MP_EDGE_WARP;
    if (lowering_object(rules->lowering, object)->flags & MP_OBJECT_PLACEHOLDER) {
        edge->kind = MP_EDGE_RETURN;
        edge->warp = 0;
    }
    if (edge->to_map == MP_NONE)
        return LEAVES;

    const WorldMap *target = world_map(rules->lowering->linker->world, edge->to_map);
    uint32_t cell = mp_node_cell(edge->to);
    bool afloat =
        object < rules->gen1->warp_count
            ? press->level == MP_AFLOAT && gen1_terrain(target) && gen1_terrain(target)->floats
            : target->cells[cell].flags & MP_CELL_WATER;
    edge->to = mp_node(cell, afloat ? MP_AFLOAT : GEN1_ON_FOOT);
    return LEAVES;
}

/* CheckMapConnections. A step into nothing crashes the cartridge, and is taken as a bump. */
static PressOutcome take_connection(const Gen1Lowering *rules, Gen1Press *press, MpDir side)
{
    uint32_t map, cell;
    if (!lowering_beyond(rules->lowering, side, press->x, press->y, &map, &cell))
        return REFUSED;
    const WorldMap *target = world_map(rules->lowering->linker->world, map);
    const Gen1Cell *landing =
        gen1_cell(target, (int)cell % target->width, (int)cell / target->width);
    press->edge.kind = MP_EDGE_CONNECTION;
    press->edge.to_map = map;
    press->edge.to = mp_node(cell, gen1_level_after(landing, press->level));
    return LEAVES;
}

/* ---- One press ---- */

static void advance(Gen1Press *press, MpDir dir)
{
    press->x += mp_dx(dir);
    press->y += mp_dy(dir);
}

/* Makes the first of `steps`, with no test of collision, and then CheckWarpsNoCollision. Across a
 * connection it makes the rest too. */
static PressOutcome make_step(const Gen1Lowering *rules, Gen1Press *press, const char *steps,
                              bool held)
{
    MpDir dir = mp_dir_from_letter(*steps);
    advance(press, dir);
    uint32_t cell = cell_at(rules, press->x, press->y);
    if (cell == MP_NONE) {
        while (*++steps)
            advance(press, mp_dir_from_letter(*steps));
        return take_connection(rules, press, dir);
    }
    press->edge.via = mp_node(cell, press->level);
    uint32_t warp = rules->cell_events[cell].warp - 1U;
    bool fires =
        !gen1_cell(rules->map, press->x, press->y)->warp_dirs && warp < rules->gen1->warp_count &&
        ((gen1_cell(rules->map, press->x, press->y)->traits & (TRAIT_DOOR | TRAIT_WARP_TILE)) ||
         (held && faces_exit(rules, press->x, press->y, dir)));
    return fires ? take_warp(rules, press, warp) : RESTS;
}

static PressOutcome force_steps(const Gen1Lowering *rules, Gen1Press *press, const char *steps)
{
    PressOutcome outcome = RESTS;
    for (; *steps && outcome == RESTS; steps++)
        outcome = make_step(rules, press, steps, false);
    return outcome;
}

/* What the map's script does to a player at rest: holes and spinners. */
static PressOutcome fall_or_spin(const Gen1Lowering *rules, Gen1Press *press)
{
    for (int spins = 0; spins < MAX_SPINS; spins++) {
        Gen1CellEvents events = rules->cell_events[mp_node_cell(press->edge.via)];
        if (events.warp > rules->gen1->warp_count)
            return take_warp(rules, press, events.warp - 1U);
        if (!events.spinner)
            return RESTS;
        const char *steps =
            g_array_index(rules->gen1->spinners, Gen1SpinnerPath, events.spinner - 1).steps;
        g_string_append(rules->forced, steps);
        PressOutcome outcome = force_steps(rules, press, steps);
        if (outcome != RESTS)
            return outcome;
    }
    return REFUSED;
}

/* The step or hop that a press begins with. */
static PressOutcome begin_move(const Gen1Lowering *rules, Gen1Press *press, MpDir dir)
{
    int x = press->x, y = press->y;
    const char twice[] = {mp_dir_letter(dir), mp_dir_letter(dir), '\0'};
    const Gen1Cell *ahead = terrain_ahead(rules, x, y, dir);
    press->edge.span = cell_at(rules, x + mp_dx(dir), y + mp_dy(dir)) == MP_NONE ? 0 : 1;
    if (press->level == GEN1_ON_FOOT &&
        (has_pair(rules, PAIR_LEDGE, x, y, dir) || (ahead->hop_dirs >> dir & 1))) {
        press->edge.kind = MP_EDGE_HOP; /* HandleLedges never looks at the landing. */
        return force_steps(rules, press, twice);
    }
    if (!can_step(rules, x, y, press->level, dir))
        return REFUSED;
    press->edge.needs = needs_of(ahead, press->level);
    press->level = gen1_level_after(ahead, press->level);
    return make_step(rules, press, twice + 1, true);
}

/* CheckWarpsCollision. The cartridge's flag for it is set on any warp but a plain warp tile. */
static bool bump_warps(const Gen1Lowering *rules, int x, int y, unsigned level, MpDir dir)
{
    unsigned traits = gen1_cell(rules->map, x, y)->traits;
    return level == GEN1_ON_FOOT &&
           rules->cell_events[cell_at(rules, x, y)].warp - 1U < rules->gen1->warp_count &&
           (!(traits & TRAIT_WARP_TILE) || (traits & TRAIT_DOOR)) && faces_exit(rules, x, y, dir);
}

/* ---- Recording ---- */

/* A lift's exit leads back the way the player came, or to any floor chosen from its menu. */
static void add_floors(const Gen1Lowering *rules, MpEdge edge)
{
    const World *world = rules->lowering->linker->world;
    edge.kind = MP_EDGE_WARP;
    edge.flags = 0;
    for (edge.to_map = 0; edge.to_map < world->maps->len; edge.to_map++) {
        const WorldMap *floor = world_map(world, edge.to_map);
        for (guint i = 0; gen1_terrain(floor) && i < gen1_terrain(floor)->warp_count; i++) {
            const WorldObject *door = world_object(floor, i);
            if (door->to_map != rules->map->name || !world_cell(floor, door->x, door->y))
                continue;
            edge.to = mp_node((uint32_t)(door->y * floor->width + door->x), GEN1_ON_FOOT);
            lowering_add_edge(rules->lowering, &edge);
            break;
        }
    }
}

static void add_edge(const Gen1Lowering *rules, MpEdge *edge)
{
    Lowering *lowering = rules->lowering;
    edge->presses = string_table_add(&lowering->strings, rules->forced->str);
    lowering_add_edge(lowering, edge);
    if (edge->object == MP_NONE)
        return;
    lowering->cells[mp_node_cell(edge->via)].flags |= MP_CELL_TRANSITION;
    if (lowering_object(lowering, edge->object)->flags & MP_OBJECT_PLACEHOLDER)
        add_floors(rules, *edge);
}

void gen1_lower_press(const Gen1Lowering *rules, int x, int y, unsigned level, MpDir dir)
{
    uint32_t cell = cell_at(rules, x, y);
    const Gen1Press start = {x, y, level, lowering_edge(MP_EDGE_FORCED, mp_node(cell, level), dir)};
    Gen1Press press = start;
    g_string_truncate(rules->forced, 0);

    /* Nobody rests on a spinner, so whoever is put on one is spun at once. */
    PressOutcome outcome = RESTS;
    if (gen1_cell(rules->map, x, y)->warp_dirs >> dir & 1)
        outcome = take_warp(rules, &press, rules->cell_events[cell].warp - 1U);
    else if (!rules->cell_events[cell].spinner)
        outcome = begin_move(rules, &press, dir);
    bool needs_more = outcome != REFUSED && press.edge.needs;
    if ((outcome == REFUSED || needs_more) && bump_warps(rules, x, y, level, dir)) {
        press = start; /* A player bumps into water and trees too: the menu is what passes them. */
        outcome = take_warp(rules, &press, rules->cell_events[cell].warp - 1U);
    }
    if (outcome == RESTS) {
        Gen1Press stepped = press;
        outcome = fall_or_spin(rules, &press);
        if (outcome == REFUSED && !rules->cell_events[cell].spinner) {
            press = stepped; /* It spins for ever, which shows as a cell with no way out. */
            outcome = RESTS;
            g_string_truncate(rules->forced, 0);
        }
    }

    if (outcome == RESTS && press.edge.kind != MP_EDGE_HOP && rules->forced->len == 0)
        rules->lowering->cells[cell].steps |= (uint16_t)(1U << (level * 4 + dir));
    else if (outcome != REFUSED)
        add_edge(rules, &press.edge);
}
