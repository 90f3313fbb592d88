/* Fits sixteen elevations and surfing into the pack's four levels.
 *
 * A cell has one elevation, and only a bridge carries the player's. So level 0 is a surfer, and
 * each map gives its elevations the levels 1 to 3 in such a way that those which meet on a bridge
 * differ. With the usual 3 under a bridge and 4 over it, they are levels 1 and 2. */
#include "gen3_moves.h"

enum {
    LEVEL_SPARE = 3 /* For elevation 0, and for walking on the sea, unless a bridge needs it. */
};

/* False if the player's state is not news. */
static bool mark(Gen3Player player)
{
    Gen3Cell *cell = gen3_cell_at(player.at);
    if (player.surfing) {
        if (cell->surf_elevation != ELEVATION_NONE)
            return false;
        cell->surf_elevation = player.elevation;
        return true;
    }
    bool is_new = !(cell->walk_elevations & 1U << player.elevation);
    cell->walk_elevations |= (uint16_t)(1U << player.elevation);
    return is_new;
}

/* Any cell but a bridge can be stood on, if only after a warp or a hop; and water can be surfed. */
static void mark_own_elevations(Gen3Map *map)
{
    for (int i = 0; i < map->width * map->height; i++) {
        Gen3Cell *cell = &map->cells[i];
        if (cell->elevation == ELEVATION_BRIDGE)
            continue;
        cell->walk_elevations = (uint16_t)(1U << cell->elevation);
        map->floors |= gen3_is_wall(cell) ? 0 : cell->walk_elevations;
        if (cell->flags & CELL_WATER)
            cell->surf_elevation = cell->elevation;
    }
}

static void spread(Gen3Player from, GArray *stack)
{
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        Gen3Place ahead = gen3_place_ahead(from.at, dir);
        if (!ahead.map)
            continue;
        const Gen3Cell *cell = gen3_cell_at(ahead);
        bool may_be_news = cell->elevation == ELEVATION_BRIDGE ||
                           (from.surfing ? cell->surf_elevation == ELEVATION_NONE
                                         : gen3_behaviour(cell)->ground == GROUND_LEDGE);
        Gen3Player player = from;
        if (may_be_news && gen3_single_step(&player, dir) && mark(player))
            g_array_append_val(stack, player);
    }
}

static void flood(Gen3Player from, GArray *stack)
{
    spread(from, stack);
    while (stack->len > 0) {
        from = g_array_index(stack, Gen3Player, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        spread(from, stack);
    }
}

/* Finds who gets onto each bridge, and the land that a surfer can reach by way of elevation 0. */
static void flood_map(Gen3Map *map, GArray *stack)
{
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            const Gen3Cell *cell = gen3_cell(map, x, y);
            if (gen3_is_wall(cell) || cell->elevation == ELEVATION_BRIDGE)
                continue;
            Gen3Player player = {{map, x, y}, cell->elevation, false};
            flood(player, stack);
            player.surfing = true;
            if (cell->flags & CELL_WATER)
                flood(player, stack);
        }
    }
}

static void mark_arrivals(const Gen3Map *map, GArray *stack)
{
    for (guint i = 0; i < map->warps->len; i++) {
        const Gen3Warp *warp = &g_array_index(map->warps, Gen3Warp, i);
        const Gen3Cell *cell = gen3_cell(map, warp->x, warp->y);
        if (!cell || !warp->to.map || !gen3_cell(warp->to.map, warp->to.x, warp->to.y))
            continue;
        Gen3Player player = gen3_arrive(warp->to, gen3_arrival_from(cell));
        if (mark(player))
            flood(player, stack);
    }
}

static void choose_levels(Gen3Map *map)
{
    uint16_t meets[ELEVATION_COUNT] = {0};
    for (int i = 0; i < map->width * map->height; i++) {
        unsigned elevations = map->cells[i].walk_elevations;
        for (int z = 0; (elevations & (elevations - 1)) && z < ELEVATION_COUNT; z++)
            meets[z] |= elevations & 1U << z ? elevations : 0;
    }
    /* The floors choose first. Where no level is left, an elevation shares another's. */
    static const uint8_t order[] = {3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 2, 0, 1, 15};
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        int z = order[i];
        unsigned taken = 0;
        for (int other = 0; other < ELEVATION_COUNT; other++)
            taken |= meets[z] & 1U << other ? 1U << map->levels[other] : 0;
        uint8_t wanted = z <= ELEVATION_WATER ? LEVEL_SPARE : z % 2 == 1 ? 1 : 2;
        map->levels[z] = wanted;
        for (uint8_t level = 1; level <= LEVEL_SPARE && (taken & 1U << map->levels[z]); level++)
            map->levels[z] = taken & 1U << level ? wanted : level;
    }
}

void gen3_find_levels(const GPtrArray *maps)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Gen3Player));
    for (guint i = 0; i < maps->len; i++)
        mark_own_elevations(maps->pdata[i]);
    for (guint i = 0; i < maps->len; i++) {
        flood_map(maps->pdata[i], stack);
        mark_arrivals(maps->pdata[i], stack);
    }
    for (guint i = 0; i < maps->len; i++)
        choose_levels(maps->pdata[i]);
}

MpNode gen3_node(Gen3Player player)
{
    const Gen3Map *map = player.at.map;
    const Gen3Cell *cell = gen3_cell_at(player.at);
    bool afloat = player.surfing && cell->surf_elevation != ELEVATION_NONE;
    return mp_node((uint32_t)(cell - map->cells),
                   afloat ? MP_AFLOAT : map->levels[player.elevation]);
}
