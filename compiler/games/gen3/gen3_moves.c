/* The engine's rules for one press: field_control_avatar.c and field_player_avatar.c, in their
 * order.
 *
 * Abilities are buttons and menus in the game. Here, a press towards water, a waterfall or a cliff
 * uses the ability if it is held. */
#include "gen3_moves.h"

typedef struct MoveTrace {
    const Gen3Conditions *conditions;
    const Gen3Map *start;
    Gen3Move *move;
    Gen3Player player;
    const Gen3Cell *origin; /* Whatever stood there is gone. */
    uint8_t last_elevation; /* The last that was not 0; or 0 if that is not known. */
    MpDir heading;
    bool forced, spinning;
    bool changed_mode; /* The last step went ashore or onto water, which fires no warp. */
} MoveTrace;

/* A cell that the player faces. */
typedef struct Ahead {
    Gen3Place place;
    const Gen3Cell *cell;
    const Gen3Metatile *metatile;
    const Gen3Behaviour *behaviour;
} Ahead;

Gen3Place gen3_place_beyond(Gen3Place place, MpDir dir)
{
    const GArray *connections = place.map->connections;
    for (guint i = 0; i < connections->len; i++) {
        const Gen3Connection *to = &g_array_index(connections, Gen3Connection, i);
        Gen3Place there = {to->to, place.x - to->offset, place.y - to->offset};
        if (mp_dx(dir) != 0)
            there.x = dir == MP_LEFT ? to->to->width - 1 : 0;
        else
            there.y = dir == MP_UP ? to->to->height - 1 : 0;
        if (to->side == dir && gen3_cell(there.map, there.x, there.y))
            return there;
    }
    return (Gen3Place){0};
}

/* Across a connection, the neighbour's metatile is looked up in this map's tilesets. */
static bool look_ahead(Gen3Place from, MpDir dir, Ahead *ahead)
{
    ahead->place = gen3_place_ahead(from, dir);
    if (!ahead->place.map)
        return false;
    ahead->cell = gen3_cell_at(ahead->place);
    ahead->metatile = &g_array_index(from.map->metatiles, Gen3Metatile, ahead->cell->metatile);
    ahead->behaviour = &gen3_behaviours[ahead->metatile->behaviour];
    return true;
}

static const Gen3Behaviour *behaviour_here(const MoveTrace *play)
{
    return gen3_behaviour(gen3_cell_at(play->player.at));
}

static bool holds(const MoveTrace *play, Gen3Ability ability)
{
    bool is_bike = ability == ABILITY_MACH_BIKE || ability == ABILITY_ACRO_BIKE;
    return (play->conditions->abilities & 1U << ability) &&
           (!is_bike || (play->player.at.map->allows_cycling && !play->player.surfing));
}

static bool use(MoveTrace *play, Gen3Ability ability)
{
    if (!holds(play, ability))
        return false;
    if (play->move->used == ABILITY_NONE)
        play->move->used = ability;
    return true;
}

static void put(Gen3Player *player, Gen3Place place)
{
    player->at = place;
    uint8_t elevation = gen3_cell_at(place)->elevation;
    if (elevation != ELEVATION_BRIDGE)
        player->elevation = elevation;
}

static void advance(MoveTrace *play, Gen3Place place, MpDir dir)
{
    Gen3Move *move = play->move;
    bool crosses = !gen3_cell(play->player.at.map, play->player.at.x + mp_dx(dir),
                              play->player.at.y + mp_dy(dir));
    put(&play->player, place);
    play->heading = dir;
    if (play->player.elevation != ELEVATION_ANY)
        play->last_elevation = play->player.elevation;
    move->left_map = move->left_map || crosses;
    if (!move->left_map)
        move->last_here = play->player;
    if (move->steps++ > 0 && move->forced && !move->left_map)
        g_string_append_c(move->forced, mp_dir_letter(dir));
}

/* ---- One step ---- */

/* DoesObjectCollideWithObjectAt */
static bool passes_objects(MoveTrace *play, const Ahead *ahead)
{
    const Gen3Cell *cell = ahead->cell;
    bool has_npc = cell->flags & CELL_NPC;
    if (ahead->place.map == play->start && play->conditions->cells)
        has_npc = play->conditions->cells[cell - play->start->cells].flags & MP_CELL_NPC;
    bool on_another_floor = cell->elevation == ELEVATION_BRIDGE &&
                            gen3_elevations_differ(play->player.elevation, cell->npc_elevation);
    if (on_another_floor || cell == play->origin ||
        (!has_npc && (!cell->obstacle || use(play, cell->obstacle))))
        return true;
    play->move->met_object = !play->conditions->objects_block;
    return play->move->met_object;
}

/* CheckAcroBikeCollision. The bicycle jumps sideways onto any rail, and rides along a joined one.
 */
static bool passes_rails(MoveTrace *play, const Gen3Behaviour *ahead, MpDir dir)
{
    bool along = dir == ahead->dir || dir == mp_opposite(ahead->dir);
    if (ahead->ground == GROUND_ISOLATED_RAIL && along)
        return false;
    return !gen3_needs_acro_bike(ahead) || (!play->forced && use(play, ABILITY_ACRO_BIKE));
}

/* Where the elevations differ: CanStopSurfing, and IsPlayerFacingSurfableFishableWater. */
static bool changes_mode(MoveTrace *play, const Ahead *ahead)
{
    if (play->player.surfing)
        return ahead->cell->elevation == ELEVATION_GROUND;
    return !play->forced && play->player.elevation == ELEVATION_GROUND &&
           ahead->metatile->surfable && !play->player.at.map->underwater && use(play, ABILITY_SURF);
}

static bool is_side_stairs(const Gen3Behaviour *behaviour)
{
    return behaviour->ground == GROUND_SIDE_STAIRS || behaviour->ground == GROUND_SIDE_STAIRS_TOP ||
           behaviour->ground == GROUND_SIDE_STAIRS_BOTTOM;
}

/* The tests that GetCollisionAtCoords makes first, in the expansion. */
static bool side_stairs_refuse(const Gen3Behaviour *here, const Gen3Behaviour *ahead, MpDir dir)
{
    bool on_top = here->ground == GROUND_SIDE_STAIRS_TOP;
    if (ahead->ground == GROUND_SIDE_STAIRS_TOP &&
        (dir == mp_opposite(ahead->dir) || (dir == MP_DOWN && !on_top)))
        return true;
    if (ahead->ground == GROUND_SIDE_STAIRS_BOTTOM &&
        (dir == ahead->dir || dir == MP_DOWN ||
         (dir == MP_UP && here->ground != GROUND_SIDE_STAIRS_BOTTOM)))
        return true;
    return on_top && dir == MP_UP;
}

/* GetSidewaysStairsCollision: whether a step left or right also goes up or down, untested. */
static MpDir side_stairs_slope(const Gen3Behaviour *here, const Gen3Behaviour *ahead, MpDir dir)
{
    if (mp_dx(dir) == 0 || (ahead->traits & TRAIT_SURFABLE))
        return MP_NO_DIR;
    if (ahead->ground == GROUND_SIDE_STAIRS || ahead->ground == GROUND_SIDE_STAIRS_BOTTOM)
        return dir != ahead->dir ? MP_UP : here == ahead ? MP_DOWN : MP_NO_DIR;
    return is_side_stairs(here) && dir == here->dir && here != ahead ? MP_DOWN : MP_NO_DIR;
}

static bool step_diagonally(MoveTrace *play, Gen3Place corner, MpDir slope, MpDir dir)
{
    Ahead end;
    if (!look_ahead(corner, slope, &end) || !passes_objects(play, &end))
        return false;
    advance(play, corner, dir);
    advance(play, end.place, slope);
    play->heading = dir;
    return true;
}

/* Nothing is tested, on the ledge or beyond it. */
static bool hop(MoveTrace *play, Gen3Place ledge, MpDir dir)
{
    Gen3Place landing = gen3_place_ahead(ledge, dir);
    if (!landing.map)
        return false;
    play->move->hopped = play->move->hopped || play->move->steps == 0;
    advance(play, ledge, dir);
    advance(play, landing, dir);
    return true;
}

/* CheckForObjectEventCollision */
static bool try_step(MoveTrace *play, MpDir dir)
{
    const Gen3Behaviour *here = behaviour_here(play);
    Ahead ahead;
    play->changed_mode = false;
    if (!look_ahead(play->player.at, dir, &ahead) ||
        (here->trigger == TRIGGER_STAIRS && here->dir == dir))
        return false;
    if (ahead.behaviour->ground == GROUND_LEDGE && ahead.behaviour->dir == dir)
        return hop(play, ahead.place, dir);
    if (is_side_stairs(here) || is_side_stairs(ahead.behaviour)) {
        MpDir slope = side_stairs_slope(here, ahead.behaviour, dir);
        if (side_stairs_refuse(here, ahead.behaviour, dir))
            return false;
        if (slope != MP_NO_DIR)
            return step_diagonally(play, ahead.place, slope, dir);
    }

    Gen3Move *move = play->move;
    Gen3Ability used_before = move->used;
    bool differs = gen3_elevations_differ(play->player.elevation, ahead.cell->elevation);
    if (gen3_is_wall(ahead.cell) || gen3_side_is_walled(here, ahead.behaviour, dir) ||
        ((ahead.cell->flags & CELL_SOLID) && !use(play, ABILITY_SCRIPT)) ||
        !(differs ? changes_mode(play, &ahead) : passes_rails(play, ahead.behaviour, dir)) ||
        !passes_objects(play, &ahead)) {
        move->used = used_before;
        return false;
    }
    play->changed_mode = differs;
    play->player.surfing = play->player.surfing != differs;
    advance(play, ahead.place, dir);
    move->went_straight = move->went_straight || (move->steps == 1 && !move->left_map);
    return true;
}

bool gen3_single_step(Gen3Player *player, MpDir dir)
{
    static const Gen3Conditions anything = {.abilities = ~0U};
    Gen3Move move = {0};
    MoveTrace play = {&anything, .move = &move, .player = *player};
    bool moved = try_step(&play, dir);
    *player = play.player;
    return moved;
}

/* ---- Warps ---- */

Gen3Player gen3_arrive(Gen3Place place, Gen3Arrival arrival)
{
    const Gen3Cell *cell = gen3_cell_at(place);
    Gen3Player player = {.surfing = cell->flags & CELL_WATER};
    put(&player, place);
    unsigned traits = arrival == ARRIVAL_USUAL ? gen3_behaviour(cell)->traits
                      : arrival == ARRIVAL_SCRIPTED
                          ? gen3_behaviours[cell->scripted_behaviour].traits
                          : 0;
    MpDir out = arrival == ARRIVAL_EAST         ? MP_RIGHT
                : traits & TRAIT_STEP_OUT_SOUTH ? MP_DOWN
                : traits & TRAIT_STEP_OUT_NORTH ? MP_UP
                                                : MP_NO_DIR;
    if (out != MP_NO_DIR && gen3_place_ahead(place, out).map)
        put(&player, gen3_place_ahead(place, out));
    if (arrival == ARRIVAL_NO_ELEVATION)
        player.elevation = ELEVATION_ANY;
    return player;
}

Gen3Arrival gen3_arrival_from(const Gen3Cell *cell)
{
    Gen3Arrival arrival = gen3_behaviours[cell->scripted_behaviour].arrival;
    bool is_scripted = cell->scripted_behaviour != cell->behaviour;
    return arrival == ARRIVAL_USUAL && is_scripted ? ARRIVAL_SCRIPTED : arrival;
}

static void leave_for(MoveTrace *play, Gen3Place place, Gen3Arrival arrival)
{
    play->move->outcome = OUTCOME_WARPS;
    bool exists = place.map && gen3_cell(place.map, place.x, place.y);
    play->player = exists ? gen3_arrive(place, arrival) : (Gen3Player){0};
}

/* The pack does not keep a player's last elevation while they stand on a cell of 0. One who walked
 * there is taken to have had the warp's, if the map has that floor. One who is in a wall was put
 * there, and has had none. */
static bool is_on_floor_of(MoveTrace *play, const Gen3Warp *warp)
{
    if (warp->elevation == ELEVATION_ANY || warp->elevation == play->last_elevation)
        return true;
    bool has_floor = (unsigned)warp->elevation < ELEVATION_COUNT &&
                     (play->player.at.map->floors & 1U << warp->elevation);
    return play->last_elevation == ELEVATION_ANY && has_floor && !gen3_is_wall(play->origin) &&
           (!(play->origin->flags & CELL_SOLID) || use(play, ABILITY_SCRIPT));
}

/* GetWarpEventAtPosition. NULL unless the cell's behaviour has one of those `triggers`. */
static const Gen3Warp *find_warp(MoveTrace *play, Gen3Place place, unsigned triggers)
{
    const Gen3Cell *cell = gen3_cell_at(place);
    if (!(cell->flags & CELL_WARP) ||
        !(triggers & 1U << gen3_behaviours[cell->scripted_behaviour].trigger))
        return NULL;
    /* The layout that a script swaps in has elevations of its own, as on Route 131. */
    bool is_scripted = cell->scripted_behaviour != cell->behaviour;
    const GArray *warps = place.map->warps;
    for (guint i = 0; i < warps->len; i++) {
        const Gen3Warp *warp = &g_array_index(warps, Gen3Warp, i);
        if (warp->x == place.x && warp->y == place.y &&
            (is_scripted ? use(play, ABILITY_SCRIPT) : is_on_floor_of(play, warp)))
            return warp;
    }
    return NULL;
}

static bool fire(MoveTrace *play, const Gen3Warp *warp)
{
    if (!warp)
        return false;
    play->move->warp = play->move->left_map ? NULL : warp;
    leave_for(play, warp->to, gen3_arrival_from(gen3_cell_at(play->player.at)));
    return true;
}

/* TryArrowWarp and TryDoorWarp */
static bool press_warps(MoveTrace *play, MpDir dir)
{
    Gen3Place at = play->player.at, door = {at.map, at.x, at.y - 1};
    if (gen3_behaviours[gen3_cell_at(at)->scripted_behaviour].dir == dir &&
        fire(play, find_warp(play, at, 1U << TRIGGER_ARROW | 1U << TRIGGER_STAIRS)))
        return true;
    const Gen3Warp *warp =
        dir == MP_UP && door.y >= 0 ? find_warp(play, door, 1U << TRIGGER_DOOR) : NULL;
    if (warp) {
        advance(play, door, dir);
        play->move->went_straight = true;
    }
    return fire(play, warp);
}

/* TryStartWarpEventScript and CrackedFloorPerStepCallback */
static bool step_warps(MoveTrace *play)
{
    Gen3Place at = play->player.at;
    Gen3Ground ground = behaviour_here(play)->ground;
    if ((ground == GROUND_CRACKED_FLOOR || ground == GROUND_HOLE) && at.map->hole_map) {
        leave_for(play, (Gen3Place){at.map->hole_map, at.x, at.y}, ARRIVAL_STAYS);
        return true;
    }
    return !play->changed_mode &&
           fire(play, find_warp(play, at, 1U << TRIGGER_STEP | 1U << TRIGGER_DOOR));
}

Gen3Place gen3_dive_place(Gen3Place place)
{
    const Gen3Map *map = place.map;
    unsigned traits = gen3_behaviour(gen3_cell_at(place))->traits;
    if (map->underwater ? traits & TRAIT_NO_SURFACING : !(traits & TRAIT_DEEP))
        return (Gen3Place){0};
    if (map->dive_map) {
        place.map = map->dive_map;
        return gen3_cell(place.map, place.x, place.y) ? place : (Gen3Place){0};
    }
    /* A script that has several chooses by the player's cell: the one whose own dive lands here. */
    Gen3Place chosen = {0};
    for (guint i = 0; i < map->dive_places->len; i++) {
        Gen3Place to = g_array_index(map->dive_places, Gen3Place, i);
        const Gen3Place *back = (const Gen3Place *)to.map->dive_places->data;
        if (i == 0 || (to.map->dive_places->len > 0 && back->map == map && back->x == place.x &&
                       back->y == place.y))
            chosen = to;
    }
    return chosen;
}

/* ---- Climbing ---- */

/* Goes on, untested, for as long as the ground is of that kind. Stops at the edge of the map. */
static void ride_over(MoveTrace *play, Gen3Ground ground, MpDir dir, MpDir slope)
{
    const Gen3Map *map = play->player.at.map;
    for (bool first = true; first || behaviour_here(play)->ground == ground; first = false) {
        Gen3Place next = {play->player.at.map, play->player.at.x + mp_dx(dir),
                          play->player.at.y + mp_dy(dir)};
        const Gen3Cell *sloped =
            first || slope == MP_NO_DIR ? NULL : gen3_cell(map, next.x, next.y + mp_dy(slope));
        if (!gen3_cell(map, next.x, next.y))
            return;
        if (sloped && gen3_behaviour(sloped)->ground == ground)
            next.y += mp_dy(slope);
        advance(play, next, dir);
    }
}

/* RockClimb_WaitJumpOnRockClimbBlob: a climb to the side follows a cliff that slants. */
static MpDir cliff_slope(Gen3Place cliff, MpDir dir)
{
    const MpDir slopes[] = {dir == MP_RIGHT ? MP_DOWN : MP_UP, dir == MP_RIGHT ? MP_UP : MP_DOWN};
    for (size_t i = 0; mp_dx(dir) != 0 && i < G_N_ELEMENTS(slopes); i++) {
        const Gen3Cell *next =
            gen3_cell(cliff.map, cliff.x + mp_dx(dir), cliff.y + mp_dy(slopes[i]));
        if (next && gen3_behaviour(next)->ground == GROUND_ROCK_CLIMB)
            return slopes[i];
    }
    return MP_NO_DIR;
}

static bool try_climb(MoveTrace *play, MpDir dir)
{
    Gen3Player player = play->player;
    const Gen3Cell *ahead =
        gen3_cell(player.at.map, player.at.x + mp_dx(dir), player.at.y + mp_dy(dir));
    Gen3Ground ground = ahead ? gen3_behaviour(ahead)->ground : GROUND_PLAIN;
    if (ground == GROUND_WATERFALL && dir == MP_UP && player.surfing &&
        use(play, ABILITY_WATERFALL)) {
        ride_over(play, ground, dir, MP_NO_DIR);
    } else if (ground == GROUND_ROCK_CLIMB && use(play, ABILITY_ROCK_CLIMB)) {
        play->player.surfing = false;
        ride_over(play, ground, dir, cliff_slope(gen3_place_ahead(player.at, dir), dir));
    }
    return play->move->steps > 0;
}

/* ---- Forced movement ---- */

/* GetForcedMovementByMetatileBehavior and TryUpdatePlayerSpinDirection. MP_NO_DIR to rest. */
static MpDir forced_direction(MoveTrace *play)
{
    const Gen3Behaviour *here = behaviour_here(play);
    if (here->ground == GROUND_SPINNER || here->ground == GROUND_STOP_SPINNING)
        play->spinning = here->ground == GROUND_SPINNER;
    if (play->spinning)
        return here->ground == GROUND_SPINNER ? here->dir : play->heading;
    switch (here->ground) {
    case GROUND_MUDDY_SLOPE:
        return play->heading == MP_UP && use(play, ABILITY_MACH_BIKE) ? MP_UP : here->dir;
    case GROUND_PUSH:
    case GROUND_WATERFALL:
        return here->dir;
    case GROUND_ICE:
        return play->heading;
    default:
        return MP_NO_DIR;
    }
}

bool gen3_is_plain_ice(Gen3Place place)
{
    if (gen3_behaviour(gen3_cell_at(place))->ground != GROUND_ICE)
        return false;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        Ahead ahead;
        if (look_ahead(place, dir, &ahead) &&
            ((ahead.cell->flags & CELL_WATER) || ahead.behaviour->trigger == TRIGGER_DOOR ||
             gen3_needs_acro_bike(ahead.behaviour) || ahead.behaviour->ground == GROUND_ROCK_CLIMB))
            return false;
    }
    return true;
}

static bool is_same_moment(const MoveTrace *a, const MoveTrace *b)
{
    return gen3_cell_at(a->player.at) == gen3_cell_at(b->player.at) && a->heading == b->heading &&
           a->player.elevation == b->player.elevation && a->player.surfing == b->player.surfing &&
           a->spinning == b->spinning;
}

/* A forced move that bumps leaves the player at rest. A ring is found as in Brent's method, by
 * comparing each moment with one that is taken at every power of two. */
static void follow_forced_moves(MoveTrace *play)
{
    Gen3Move *move = play->move;
    MoveTrace earlier = *play;
    play->forced = true;
    for (unsigned count = 1; !step_warps(play); count++) {
        if (move->steps == 1 && move->went_straight && gen3_is_plain_ice(play->player.at))
            return;
        MpDir dir = forced_direction(play);
        if (dir == MP_NO_DIR || !try_step(play, dir))
            return;
        if (is_same_moment(play, &earlier)) {
            move->outcome = OUTCOME_ENDLESS;
            return;
        }
        if ((count & (count - 1)) == 0)
            earlier = *play;
    }
}

void gen3_press(const Gen3Conditions *conditions, Gen3Player player, MpDir dir, Gen3Move *move)
{
    *move = (Gen3Move){OUTCOME_RESTS, .last_here = player, .forced = move->forced};
    if (move->forced)
        g_string_truncate(move->forced, 0);
    MoveTrace play = {conditions, player.at.map,           move,
                      player,     gen3_cell_at(player.at), .last_elevation = player.elevation};
    if (!press_warps(&play, dir)) {
        if (try_climb(&play, dir) || try_step(&play, dir))
            follow_forced_moves(&play);
        else
            move->outcome = OUTCOME_REFUSED;
    }
    move->end = play.player;
}
