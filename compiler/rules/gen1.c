/* The `gen1` rules: plays each press as Pokémon's overworld loop would, and records where it ends.
 * The player is on level 1 on foot, and MP_AFLOAT on water. */
#include "lowering.h"
#include "world_gen1.h"

enum {
    ON_FOOT = 1,
    MAX_SPINS = 64 /* One spinner may end on another. More in a row are taken as a loop. */
};

/* What stands on a cell, as 1 + an index; 0 for none. */
typedef struct Fixture {
    uint16_t warp;    /* Among the objects: a warp or a hole. */
    uint16_t spinner; /* Among the spinners. */
} Fixture;

typedef struct Rules {
    Lowering *lowering;
    const WorldMap *map;
    const WorldGen1 *gen1;
    Fixture *fixtures; /* By cell. */
    GString *forced;   /* The steps that spinners have made in the press in hand. */
} Rules;

/* A press while it plays. */
typedef struct Press {
    int x, y; /* Off the map once it has crossed to a neighbour. */
    unsigned level;
    MpEdge edge; /* Its `via` follows the player while on the map. */
} Press;

typedef enum Outcome {
    REFUSED,
    RESTS,
    LEAVES
} Outcome;

static uint32_t cell_at(const Rules *rules, int x, int y)
{
    return world_cell(rules->map, x, y) ? (uint32_t)(y * rules->map->width + x) : MP_NONE;
}

static const WorldGen1Spot *spot_ahead(const Rules *rules, int x, int y, MpDir dir)
{
    return world_gen1_spot(rules->map, x + mp_dx(dir), y + mp_dy(dir));
}

static bool is_deep(const WorldGen1Spot *spot)
{
    return (spot->traits & (TRAIT_WATER | TRAIT_FREE)) == TRAIT_WATER;
}

static bool has_pair(const Rules *rules, WorldGen1PairKind kind, int x, int y, MpDir dir)
{
    const WorldGen1Spot *here = world_gen1_spot(rules->map, x, y);
    const WorldGen1Spot *ahead = spot_ahead(rules, x, y, dir);
    for (guint i = 0; (ahead->traits & TRAIT_PAIRED) && i < rules->gen1->pairs->len; i++) {
        const WorldGen1Pair *pair = &g_array_index(rules->gen1->pairs, WorldGen1Pair, i);
        if (pair->kind == kind && pair->here == here->tile && pair->ahead == ahead->tile &&
            (pair->dirs >> dir & 1))
            return true;
    }
    return false;
}

/* CollisionCheckOnLand and CollisionCheckOnWater; and ItemUseSurfboard, for getting on. */
static bool can_step(const Rules *rules, int x, int y, unsigned level, MpDir dir)
{
    const WorldGen1Spot *ahead = spot_ahead(rules, x, y, dir);
    if (!(ahead->traits & (TRAIT_FREE | TRAIT_WATER)))
        return false;
    if (level == ON_FOOT && (ahead->traits & TRAIT_FREE))
        return !has_pair(rules, PAIR_LAND, x, y, dir);
    return (level == ON_FOOT && rules->gen1->boards_anywhere) ||
           !has_pair(rules, PAIR_WATER, x, y, dir);
}

static unsigned level_after(const WorldGen1Spot *spot, unsigned level)
{
    bool afloat = is_deep(spot) || (level == MP_AFLOAT && (spot->traits & TRAIT_WATER));
    return afloat ? MP_AFLOAT : ON_FOOT;
}

static uint8_t needs_of(const WorldGen1Spot *spot, unsigned level)
{
    if (spot->traits & TRAIT_TREE)
        return MP_CUT;
    return level == ON_FOOT && is_deep(spot) ? MP_SURF : 0;
}

/* ---- Leaving the map ---- */

static bool faces_exit(const Rules *rules, int x, int y, MpDir dir)
{
    return spot_ahead(rules, x, y, dir)->exit_dirs >> dir & 1;
}

/* WarpFound2. */
static Outcome take_warp(const Rules *rules, Press *press, uint32_t object)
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
    bool afloat = object < rules->gen1->warp_count
                      ? press->level == MP_AFLOAT && target->gen1 && target->gen1->floats
                      : target->cells[cell].flags & MP_CELL_WATER;
    edge->to = mp_node(cell, afloat ? MP_AFLOAT : ON_FOOT);
    return LEAVES;
}

/* CheckMapConnections. A step into nothing crashes the cartridge, and is taken as a bump. */
static Outcome take_connection(const Rules *rules, Press *press, MpDir side)
{
    uint32_t map, cell;
    if (!lowering_beyond(rules->lowering, side, press->x, press->y, &map, &cell))
        return REFUSED;
    const WorldMap *target = world_map(rules->lowering->linker->world, map);
    const WorldGen1Spot *landing =
        world_gen1_spot(target, (int)cell % target->width, (int)cell / target->width);
    press->edge.kind = MP_EDGE_CONNECTION;
    press->edge.to_map = map;
    press->edge.to = mp_node(cell, level_after(landing, press->level));
    return LEAVES;
}

/* ---- One press ---- */

static void advance(Press *press, MpDir dir)
{
    press->x += mp_dx(dir);
    press->y += mp_dy(dir);
}

/* Makes the first of `steps`, with no test of collision, and then CheckWarpsNoCollision. Across a
 * connection it makes the rest too. */
static Outcome make_step(const Rules *rules, Press *press, const char *steps, bool held)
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
    uint32_t warp = rules->fixtures[cell].warp - 1U;
    bool fires = warp < rules->gen1->warp_count &&
                 ((world_gen1_spot(rules->map, press->x, press->y)->traits &
                   (TRAIT_DOOR | TRAIT_WARP_TILE)) ||
                  (held && faces_exit(rules, press->x, press->y, dir)));
    return fires ? take_warp(rules, press, warp) : RESTS;
}

static Outcome force_steps(const Rules *rules, Press *press, const char *steps)
{
    Outcome outcome = RESTS;
    for (; *steps && outcome == RESTS; steps++)
        outcome = make_step(rules, press, steps, false);
    return outcome;
}

/* What the map's script does to a player at rest: holes and spinners. */
static Outcome settle(const Rules *rules, Press *press)
{
    for (int spins = 0; spins < MAX_SPINS; spins++) {
        Fixture fixture = rules->fixtures[mp_node_cell(press->edge.via)];
        if (fixture.warp > rules->gen1->warp_count)
            return take_warp(rules, press, fixture.warp - 1U);
        if (!fixture.spinner)
            return RESTS;
        const char *steps =
            g_array_index(rules->gen1->spinners, WorldGen1Spinner, fixture.spinner - 1).steps;
        g_string_append(rules->forced, steps);
        Outcome outcome = force_steps(rules, press, steps);
        if (outcome != RESTS)
            return outcome;
    }
    return REFUSED;
}

/* The step or hop that a press begins with. */
static Outcome set_off(const Rules *rules, Press *press, MpDir dir)
{
    int x = press->x, y = press->y;
    const char twice[] = {mp_dir_letter(dir), mp_dir_letter(dir), '\0'};
    const WorldGen1Spot *ahead = spot_ahead(rules, x, y, dir);
    press->edge.span = cell_at(rules, x + mp_dx(dir), y + mp_dy(dir)) != MP_NONE;
    if (press->level == ON_FOOT && has_pair(rules, PAIR_LEDGE, x, y, dir)) {
        press->edge.kind = MP_EDGE_HOP; /* HandleLedges never looks at the landing. */
        return force_steps(rules, press, twice);
    }
    if (!can_step(rules, x, y, press->level, dir))
        return REFUSED;
    press->edge.needs = needs_of(ahead, press->level);
    press->level = level_after(ahead, press->level);
    return make_step(rules, press, twice + 1, true);
}

/* CheckWarpsCollision. The cartridge's flag for it is set on any warp but a plain warp tile. */
static bool bump_warps(const Rules *rules, int x, int y, unsigned level, MpDir dir)
{
    unsigned traits = world_gen1_spot(rules->map, x, y)->traits;
    return level == ON_FOOT &&
           rules->fixtures[cell_at(rules, x, y)].warp - 1U < rules->gen1->warp_count &&
           (!(traits & TRAIT_WARP_TILE) || (traits & TRAIT_DOOR)) && faces_exit(rules, x, y, dir);
}

/* ---- Recording ---- */

/* A lift's exit leads back the way the player came, or to any floor chosen from its menu. */
static void add_floors(const Rules *rules, MpEdge edge)
{
    const World *world = rules->lowering->linker->world;
    edge.kind = MP_EDGE_WARP;
    edge.flags = 0;
    for (edge.to_map = 0; edge.to_map < world->maps->len; edge.to_map++) {
        const WorldMap *floor = world_map(world, edge.to_map);
        for (guint i = 0; floor->gen1 && i < floor->gen1->warp_count; i++) {
            const WorldObject *door = world_object(floor, i);
            if (door->to_map != rules->map->name || !world_cell(floor, door->x, door->y))
                continue;
            edge.to = mp_node((uint32_t)(door->y * floor->width + door->x), ON_FOOT);
            lowering_add_edge(rules->lowering, &edge);
            break;
        }
    }
}

static void add_edge(const Rules *rules, MpEdge *edge)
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

static void lower_press(const Rules *rules, int x, int y, unsigned level, MpDir dir)
{
    uint32_t cell = cell_at(rules, x, y);
    const Press start = {x, y, level, lowering_edge(MP_EDGE_FORCED, mp_node(cell, level), dir)};
    Press press = start;
    g_string_truncate(rules->forced, 0);

    /* Nobody rests on a spinner, so whoever is put on one is spun at once. */
    Outcome outcome = rules->fixtures[cell].spinner ? RESTS : set_off(rules, &press, dir);
    bool needs_more = outcome != REFUSED && press.edge.needs;
    if ((outcome == REFUSED || needs_more) && bump_warps(rules, x, y, level, dir)) {
        press = start; /* A player bumps into water and trees too: the menu is what passes them. */
        outcome = take_warp(rules, &press, rules->fixtures[cell].warp - 1U);
    }
    if (outcome == RESTS) {
        Press stepped = press;
        outcome = settle(rules, &press);
        if (outcome == REFUSED && !rules->fixtures[cell].spinner) {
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

/* Most presses meet nothing special, and are settled here without playing them. */
static void lower_level(const Rules *rules, int x, int y, unsigned level)
{
    uint32_t index = cell_at(rules, x, y);
    MpCell *cell = &rules->lowering->cells[index];
    Fixture own = rules->fixtures[index];
    /* A hop may land in a wall, and the player then steps out; but no more can happen there. */
    bool stood_on = cell->layer != LAYER_OBSTACLE || own.warp;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        uint32_t next = cell_at(rules, x + mp_dx(dir), y + mp_dy(dir));
        unsigned traits = spot_ahead(rules, x, y, dir)->traits;
        if (own.warp || own.spinner || next == MP_NONE || (traits & TRAIT_PAIRED) ||
            rules->fixtures[next].warp || rules->fixtures[next].spinner) {
            if (stood_on)
                lower_press(rules, x, y, level, dir);
        } else if (traits & (TRAIT_FREE | TRAIT_WATER)) {
            cell->steps |= (uint16_t)(1U << (level * 4 + dir));
        }
    }
}

/* CanWalkOntoTile asks only whether the tile is free. */
static bool is_ground(const WorldGen1Spot *spot)
{
    return (spot->traits & (TRAIT_FREE | TRAIT_TREE)) == TRAIT_FREE;
}

static void lower_cell(const Rules *rules, int x, int y)
{
    uint32_t index = cell_at(rules, x, y);
    MpCell *cell = &rules->lowering->cells[index];
    const WorldGen1Spot *spot = world_gen1_spot(rules->map, x, y);
    bool has_warp = rules->fixtures[index].warp;
    cell->levels = (uint8_t)((levels_always(level_after(spot, ON_FOOT)) & ~MP_LAYER_LEVELS) |
                             level_after(spot, MP_AFLOAT));
    if (!is_deep(spot) || has_warp)
        lower_level(rules, x, y, ON_FOOT);
    if ((spot->traits & TRAIT_WATER) || (has_warp && rules->gen1->floats))
        lower_level(rules, x, y, MP_AFLOAT);

    cell->flags |= is_ground(spot) ? MP_CELL_GROUND : 0;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT && !(cell->flags & MP_CELL_NPC_FROZEN); dir++)
        if (is_ground(spot_ahead(rules, x, y, dir)) &&
            world_cell(rules->map, x + mp_dx(dir), y + mp_dy(dir)))
            cell->walks |= (uint8_t)(1U << dir);
}

/* Of several on one cell the cartridge finds the first. */
static void place_fixtures(const Rules *rules)
{
    for (guint i = MIN(rules->map->objects->len, UINT16_MAX); i-- > 0;) {
        const WorldObject *object = world_object(rules->map, i);
        uint32_t cell = cell_at(rules, object->x, object->y);
        if (object->kind == MP_OBJECT_WARP && cell != MP_NONE)
            rules->fixtures[cell].warp = (uint16_t)(i + 1);
    }
    for (guint i = MIN(rules->gen1->spinners->len, UINT16_MAX); i-- > 0;) {
        const WorldGen1Spinner *spinner =
            &g_array_index(rules->gen1->spinners, WorldGen1Spinner, i);
        rules->fixtures[cell_at(rules, spinner->x, spinner->y)].spinner = (uint16_t)(i + 1);
    }
}

void rules_lower_gen1(Lowering *lowering)
{
    const WorldMap *map = lowering->source;
    g_autofree Fixture *fixtures = g_new0(Fixture, (size_t)map->width * map->height);
    g_autoptr(GString) forced = g_string_new(NULL);
    Rules rules = {lowering, map, map->gen1, fixtures, forced};
    place_fixtures(&rules);
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            lower_cell(&rules, x, y);
}
