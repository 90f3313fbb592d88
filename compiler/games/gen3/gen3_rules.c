/* The `gen3` rules: plays each press from each state of each cell, and records it in the pack.
 *
 * Most are a plain step or a bump. A hop, a warp, or a ride on a current becomes an edge. A press
 * whose end depends on an ability or an NPC becomes several, of which the player takes the first
 * that they can. */
#include "gen3_moves.h"
#include "lowering.h"

enum {
    LEVEL_COUNT = 4,
    ALL_ABILITIES = (1 << ABILITY_COUNT) - 1
};

typedef struct Rules {
    Lowering *lowering;
    Gen3Map *map;
    GString *forced;
    uint8_t needs[ABILITY_COUNT]; /* The pack's number for each. */
    const Gen3Map *last_target;   /* Edges come in runs to one map. */
    uint32_t last_target_index;
} Rules;

static MpCell *lowered(const Rules *rules, MpNode node)
{
    return &rules->lowering->cells[mp_node_cell(node)];
}

/* Who is on each level of a cell. Returns a bit for each level that is used. */
static unsigned players_on(Gen3Place place, Gen3Player *players)
{
    const Gen3Cell *cell = gen3_cell_at(place);
    unsigned levels = 0;
    /* Of two elevations that share a level, the higher has it. */
    for (uint8_t z = 0; cell->walk_elevations >> z; z++) {
        if (!(cell->walk_elevations & 1U << z))
            continue;
        players[place.map->levels[z]] = (Gen3Player){place, z, false};
        levels |= 1U << place.map->levels[z];
    }
    players[MP_AFLOAT] = (Gen3Player){place, cell->surf_elevation, true};
    return levels | (cell->surf_elevation != ELEVATION_NONE ? 1U << MP_AFLOAT : 0);
}

/* ---- Cells ---- */

static uint8_t levels_after_step(const Gen3Map *map, const Gen3Cell *cell)
{
    if (cell->elevation == ELEVATION_BRIDGE)
        return LEVELS_KEPT;
    uint8_t on_foot = levels_always(map->levels[cell->elevation]);
    if (cell->surf_elevation == ELEVATION_NONE)
        return on_foot;
    /* From level 1, which is also how a player is put down, water is boarded. */
    return on_foot & (cell->flags & CELL_WATER ? 0xF0 : 0xFC);
}

/* An NPC on a bridge has one floor to itself. Where there is none yet, it would take the top. */
static uint8_t npc_elevation(const Gen3Cell *cell)
{
    if (cell->npc_elevation != ELEVATION_BRIDGE || cell->walk_elevations == 0)
        return cell->npc_elevation;
    return (uint8_t)g_bit_nth_msf(cell->walk_elevations, -1);
}

static void prepare_cell(const Rules *rules, Gen3Place place, MpCell *out)
{
    const Gen3Cell *cell = gen3_cell_at(place);
    out->levels = levels_after_step(rules->map, cell);
    if (gen3_is_plain_ice(place))
        out->flags |= MP_CELL_ICE;
    if (cell->elevation != ELEVATION_BRIDGE)
        return;
    Gen3Player players[LEVEL_COUNT];
    unsigned levels = players_on(place, players);
    for (unsigned level = 0; level < LEVEL_COUNT; level++)
        if ((levels & 1U << level) &&
            gen3_elevations_differ(players[level].elevation, npc_elevation(cell)))
            out->flags |= MP_CELL_PASS_LEVEL_0 << level;
}

/* GetCollisionAtCoords, for a walker: it never hops, slides or leaves the map. */
static void lower_walks(Gen3Place place, MpCell *out)
{
    const Gen3Cell *cell = gen3_cell_at(place);
    if (!(cell->flags & (CELL_SOLID | CELL_WATER)))
        out->flags |= MP_CELL_GROUND;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        const Gen3Cell *ahead = gen3_cell(place.map, place.x + mp_dx(dir), place.y + mp_dy(dir));
        if (ahead && !(ahead->flags & CELL_SOLID) &&
            !gen3_side_is_walled(gen3_behaviour(cell), gen3_behaviour(ahead), dir) &&
            !gen3_elevations_differ(npc_elevation(cell), npc_elevation(ahead)))
            out->walks |= (uint8_t)(1U << dir);
    }
}

/* ---- Edges ---- */

static void aim(Rules *rules, MpEdge *edge, Gen3Player end)
{
    if (!end.at.map)
        return;
    if (end.at.map != rules->last_target) {
        rules->last_target = end.at.map;
        rules->last_target_index = linker_find_map(rules->lowering->linker, end.at.map->name);
    }
    edge->to_map = rules->last_target_index;
    edge->to = gen3_node(end);
}

static void make_warp(Rules *rules, MpEdge *edge, const Gen3Move *move)
{
    edge->kind = MP_EDGE_WARP;
    if (move->warp) {
        lowering_aim(rules->lowering, edge,
                     (uint32_t)(move->warp - (Gen3Warp *)rules->map->warps->data));
        /* A dynamic warp comes back to `via`, and arrives there like any other. */
        Gen3Place at = move->last_here.at;
        bool steps_out = gen3_behaviour(gen3_cell_at(at))->traits & TRAIT_STEP_OUT_SOUTH;
        lowered(rules, edge->via)->flags |=
            MP_CELL_TRANSITION |
            (steps_out && (edge->flags & MP_EDGE_REMEMBERS) ? MP_CELL_STEP_OUT : 0);
    }
    aim(rules, edge, move->end);
}

/* A level of the cell that nobody else uses, and so has no moves. */
static MpNode dead_end(Gen3Place place)
{
    Gen3Player players[LEVEL_COUNT];
    int level = g_bit_nth_msf(~players_on(place, players), LEVEL_COUNT);
    return mp_node((uint32_t)(gen3_cell_at(place) - place.map->cells), (uint32_t)MAX(level, 0));
}

static void add_edge(Rules *rules, MpNode from, MpDir dir, const Gen3Move *move)
{
    MpEdgeKind kind = move->hopped ? MP_EDGE_HOP : move->steps == 1 ? MP_EDGE_STEP : MP_EDGE_FORCED;
    MpEdge edge = lowering_edge(kind, from, dir);
    edge.via = gen3_node(move->last_here);
    edge.span = move->went_straight ? 1 : 0;
    edge.needs = rules->needs[move->used];
    edge.flags = move->met_object ? MP_EDGE_NPC : 0;
    if (move->outcome == OUTCOME_WARPS) {
        make_warp(rules, &edge, move);
    } else if (move->outcome == OUTCOME_ENDLESS) {
        edge.via = dead_end(move->last_here.at);
    } else if (move->left_map) {
        edge.kind = MP_EDGE_CONNECTION;
        aim(rules, &edge, move->end);
    } else if (kind != MP_EDGE_STEP) {
        edge.presses = string_table_add(&rules->lowering->strings, rules->forced->str);
        /* A hop lands on top of an NPC who stands there, but two actors never share a cell. */
        edge.flags |= lowered(rules, edge.via)->flags & MP_CELL_NPC ? 0 : MP_EDGE_TESTS_VIA;
    }
    lowering_add_edge(rules->lowering, &edge);
}

/* Whether the pack's own rules for a step give the same result, with and without what it used. */
static bool is_plain_step(const Rules *rules, MpNode from, const Gen3Move *move)
{
    if (move->outcome != OUTCOME_RESTS || move->steps != 1 || !move->went_straight)
        return false;
    MpNode to = gen3_node(move->end);
    const MpCell *ahead = lowered(rules, to);
    bool excused =
        (ahead->flags & MP_CELL_WATER) &&
        (mp_node_level(from) == MP_AFLOAT || (lowered(rules, from)->flags & MP_CELL_WATER));
    return (ahead->levels >> 2 * mp_node_level(from) & MP_LAYER_LEVELS) == mp_node_level(to) &&
           (excused ? 0 : ahead->needs) == rules->needs[move->used];
}

/* A move that ends where it began is as good as a bump, unless another edge is to follow it. */
static bool needs_edge(MpNode from, const Gen3Move *move)
{
    if (move->outcome != OUTCOME_RESTS)
        return move->outcome != OUTCOME_REFUSED;
    return move->end.at.map != move->last_here.at.map || gen3_node(move->end) != from ||
           move->met_object;
}

static void lower_press(Rules *rules, Gen3Player player, MpNode from, MpDir dir)
{
    Gen3Conditions conditions = {ALL_ABILITIES, false, rules->lowering->cells};
    Gen3Move move = {.forced = rules->forced};
    gen3_press(&conditions, player, dir, &move);
    if (is_plain_step(rules, from, &move)) {
        lowered(rules, from)->steps |= (uint16_t)(1U << (mp_node_level(from) * 4 + dir));
        return;
    }
    for (;;) {
        Gen3Ability used = move.used;
        if (needs_edge(from, &move))
            add_edge(rules, from, dir, &move);
        if (move.met_object) {
            gen3_press(&(Gen3Conditions){conditions.abilities, true, conditions.cells}, player, dir,
                       &move);
            if (needs_edge(from, &move))
                add_edge(rules, from, dir, &move);
        }
        if (used == ABILITY_NONE)
            return;
        conditions.abilities &= ~(1U << used);
        gen3_press(&conditions, player, dir, &move);
    }
}

/* ---- Moves that are not one direction ---- */

static MpEdge new_link(const Rules *rules, MpEdgeKind kind, MpNode from, const char *presses,
                       Gen3Ability needs)
{
    MpEdge edge = lowering_edge(kind, from, MP_NO_DIR);
    edge.presses = string_table_add(&rules->lowering->strings, presses);
    edge.needs = rules->needs[needs];
    lowered(rules, from)->flags |= MP_CELL_LINK;
    return edge;
}

static void lower_dive(Rules *rules, Gen3Player player, MpNode from)
{
    Gen3Place to = gen3_dive_place(player.at);
    if (!to.map || player.surfing == rules->map->underwater)
        return;
    MpEdge edge = new_link(rules, MP_EDGE_WARP, from, "A", ABILITY_DIVE);
    aim(rules, &edge, gen3_arrive(to, ARRIVAL_USUAL));
    lowering_add_edge(rules->lowering, &edge);
}

/* Thin ice breaks when the player steps off it and back. The Mach Bike crosses a cracked floor, and
 * that is written with a B before the direction, since the player may also choose to fall. */
static void lower_weak_floors(Rules *rules, Gen3Player player, MpNode from, MpDir dir)
{
    Gen3Player next = player;
    if (!gen3_single_step(&next, dir) || next.at.map != rules->map)
        return;
    Gen3Place below = {rules->map->hole_map, player.at.x, player.at.y};
    Gen3Ground ahead = gen3_behaviour(gen3_cell_at(next.at))->ground;
    if (ahead == GROUND_CRACKED_FLOOR && rules->map->allows_cycling) {
        const char presses[] = {'B', mp_dir_letter(dir), '\0'};
        MpEdge edge = new_link(rules, MP_EDGE_LINK, from, presses, ABILITY_MACH_BIKE);
        edge.via = gen3_node(next);
        edge.flags = MP_EDGE_TESTS_VIA;
        lowering_add_edge(rules->lowering, &edge);
    } else if (gen3_behaviour(gen3_cell_at(player.at))->ground == GROUND_THIN_ICE &&
               (ahead == GROUND_PLAIN || ahead == GROUND_THIN_ICE) &&
               gen3_cell(below.map, below.x, below.y)) {
        const char presses[] = {mp_dir_letter(dir), mp_dir_letter(mp_opposite(dir)), '\0'};
        MpEdge edge = new_link(rules, MP_EDGE_WARP, from, presses, ABILITY_NONE);
        aim(rules, &edge, gen3_arrive(below, ARRIVAL_STAYS));
        lowering_add_edge(rules->lowering, &edge);
    }
}

/* ---- The map ---- */

/* Bit dir: a press that way can only bump, whoever makes it. Half of all presses are such. */
static unsigned walled_directions(Gen3Place place)
{
    const Gen3Cell *cell = gen3_cell_at(place);
    unsigned walled = 0;
    if ((cell->flags & CELL_WARP) || gen3_behaviour(cell)->ground != GROUND_PLAIN)
        return 0;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        const Gen3Cell *ahead = gen3_cell(place.map, place.x + mp_dx(dir), place.y + mp_dy(dir));
        if (ahead && gen3_is_wall(ahead) && !(ahead->flags & CELL_WARP) &&
            gen3_behaviour(ahead)->ground == GROUND_PLAIN)
            walled |= 1U << dir;
    }
    return walled;
}

static bool is_open_ground(const Gen3Cell *cell)
{
    const Gen3Behaviour *behaviour = gen3_behaviour(cell);
    return !(cell->flags & ~CELL_WATER) && !cell->obstacle && cell->elevation != ELEVATION_BRIDGE &&
           behaviour->ground == GROUND_PLAIN && behaviour->trigger == TRIGGER_NONE &&
           !behaviour->walls;
}

/* Bit dir: the next cell is the same open ground as this, so a press that way is a plain step for
 * a player whom it leaves on their level. Most presses that do not bump are such. */
static unsigned open_directions(const Rules *rules, Gen3Place place)
{
    const Gen3Cell *cell = gen3_cell_at(place);
    unsigned open = 0;
    if (!is_open_ground(cell))
        return 0;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        const Gen3Cell *ahead = gen3_cell(place.map, place.x + mp_dx(dir), place.y + mp_dy(dir));
        if (ahead && ahead->elevation == cell->elevation && ahead->flags == cell->flags &&
            ahead->surf_elevation == cell->surf_elevation && is_open_ground(ahead) &&
            !(rules->lowering->cells[ahead - place.map->cells].flags & MP_CELL_NPC))
            open |= 1U << dir;
    }
    return open;
}

static void lower_cell(Rules *rules, Gen3Place place, uint32_t index)
{
    const Gen3Map *map = rules->map;
    unsigned walled = walled_directions(place);
    if (walled == MP_MASK_MOVES)
        return;
    lower_walks(place, &rules->lowering->cells[index]);
    Gen3Player players[LEVEL_COUNT];
    unsigned levels = players_on(place, players);
    unsigned open = open_directions(rules, place);
    bool solid = gen3_is_wall(gen3_cell_at(place));
    for (unsigned level = 0; level < LEVEL_COUNT; level++) {
        if (!(levels & 1U << level))
            continue;
        MpNode from = mp_node(index, level);
        bool keeps_level = players[level].elevation == gen3_cell_at(place)->elevation &&
                           (lowered(rules, from)->levels >> 2 * level & MP_LAYER_LEVELS) == level;
        for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
            if ((open & 1U << dir) && keeps_level)
                lowered(rules, from)->steps |= (uint16_t)(1U << (level * 4 + dir));
            else if (!(walled & 1U << dir))
                lower_press(rules, players[level], from, dir);
            if (map->hole_map && !solid)
                lower_weak_floors(rules, players[level], from, dir);
        }
        if ((map->dive_map || map->dive_places->len > 0) && !solid)
            lower_dive(rules, players[level], from);
    }
}

static void lower(Lowering *lowering)
{
    Gen3Map *map = ((const Gen3Terrain *)lowering->source->game_data)->map;
    g_autoptr(GString) forced = g_string_new(NULL);
    Rules rules = {lowering, map, .forced = forced};
    for (int ability = ABILITY_SURF; ability < ABILITY_COUNT; ability++)
        rules.needs[ability] = linker_ability(lowering->linker, lowering->source, (uint8_t)ability);
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            prepare_cell(&rules, (Gen3Place){map, x, y}, &lowering->cells[y * map->width + x]);
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            lower_cell(&rules, (Gen3Place){map, x, y}, (uint32_t)(y * map->width + x));
}

const RuleSet gen3_rules = {"gen3", lower, .needs_game_data = true, .lands_by_edges = true};
