/* The slips that only Gen 1's tables allow: a line copied from another map that still names it, and
 * an edge of the map that the player can walk off. The rest are in analysis/lints/slips.h. */
#include "gen1_import.h"

/* `what` works out where the screen is from the width of the map that it names. */
static void check_width(const Gen1Tree *tree, const Gen1Map *from, const Gen1MapName *named,
                        const char *what, WorldMap *map)
{
    if (!named->constant || named->width == from->width)
        return;
    g_autofree char *help = g_strdup_printf("name %s here", tree->ids[from->id].name);
    WorldLint *lint = world_map_add_lint(map, "wrong-map", named->loc, -1, -1,
                                         "%s names %s, which is %d blocks wide and not %d, so the "
                                         "player arrives to a garbled screen",
                                         what, named->constant, named->width, from->width);
    lint->help = g_intern_string(help);
    lint->harmless = !gen1_is_in_use(tree, from);
}

static void check_landings(const Gen1Tree *tree, const Gen1Map *from, const GArray *landings,
                           WorldMap *map)
{
    for (guint i = 0; i < landings->len; i++) {
        const Gen1Landing *landing = &g_array_index(landings, Gen1Landing, i);
        if (tree->ids[landing->id].map == from)
            check_width(tree, from, &landing->named, "fly_warp", map);
    }
}

/* Whether a step off the map from x, y can be made, where no neighbour lies. */
static bool steps_into_nothing(const Gen1Map *from, const WorldMap *map, int x, int y, MpDir dir)
{
    const Gen1Cell *ahead = gen1_cell(map, x + mp_dx(dir), y + mp_dy(dir));
    unsigned open = TRAIT_FREE | (gen1_cell(map, x, y)->traits & TRAIT_WATER);
    if (!(ahead->traits & open) || (ahead->traits & TRAIT_TREE) ||
        world_cell(map, x, y)->layer != LAYER_FLOOR_1)
        return false;
    const Gen1Connection *to = &from->connections[dir];
    int along = (dir <= MP_DOWN ? x : y) - 2 * to->offset;
    return !to->label || along < 0 || along >= 2 * (dir <= MP_DOWN ? to->width : to->height);
}

static void check_edges(const Gen1Map *from, WorldMap *map)
{
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        bool in_gap = false;
        for (int along = 0; along < (dir <= MP_DOWN ? map->width : map->height); along++) {
            int x = dir <= MP_DOWN ? along : (dir == MP_LEFT ? 0 : map->width - 1);
            int y = dir > MP_DOWN ? along : (dir == MP_UP ? 0 : map->height - 1);
            bool was_in_gap = in_gap;
            in_gap = steps_into_nothing(from, map, x, y, dir);
            if (!in_gap || was_in_gap)
                continue;
            WorldLint *lint = world_map_add_lint(
                map, "open-edge", from->loc, x, y,
                "the player can step %s off the map here, which crashes the game",
                world_dir_names[dir]);
            lint->help =
                "close the gap with a block, choose a solid border block, or add a connection";
            lint->needs_player = true;
        }
    }
}

/* The games use warps that never fire to mark where others land, so one is no slip by itself. But
 * one beside a door or stairs that has none was meant for it. */
static void check_near_miss(const Gen1Warp *warp, WorldMap *map)
{
    for (int y = warp->y - 1; y <= warp->y + 1; y++) {
        for (int x = warp->x - 1; x <= warp->x + 1; x++) {
            const WorldCell *cell = world_cell(map, x, y);
            if (!cell || cell->layer != LAYER_FLOOR_1 ||
                !(gen1_cell(map, x, y)->traits & (TRAIT_DOOR | TRAIT_WARP_TILE)))
                continue;
            WorldLint *lint = world_map_add_lint(
                map, "dead-warp", warp->loc, x, y,
                "this door or stairs has no warp, and the one beside it at %d,%d never fires",
                warp->x, warp->y);
            lint->help = "move that warp here";
            lint->needs_player = true;
            return;
        }
    }
}

/* Where a script may act, a map that cannot be left is only a warning. But no Gen 1 map relies on
 * its script alone, so a tree that merely lacks the script gets no such benefit of the doubt. */
static void check_exits(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map)
{
    bool can_leave = from->warps->len == 0 || from->holes->len > 0 || map->connections->len > 0;
    for (guint i = 0; i < from->warps->len; i++)
        can_leave |= gen1_can_fire(map, &g_array_index(from->warps, Gen1Warp, i));
    if (can_leave || from->has_script || !gen1_is_in_use(tree, from))
        return;
    world_map_add_lint(map, "bad-warp", g_array_index(from->warps, Gen1Warp, 0).loc, -1, -1,
                       "none of this map's warps can fire, so the player cannot leave")
        ->help = "move them onto the door, the stairs or the mat";
}

void gen1_import_slips(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map)
{
    if (from->warps->len)
        check_width(tree, from, &from->warps_to, "def_warps_to", map);
    check_landings(tree, from, tree->falls, map);
    check_landings(tree, from, tree->fly_points, map);
    check_edges(from, map);
    check_exits(tree, from, map);
    for (guint i = 0; i < from->warps->len; i++)
        if (!gen1_can_fire(map, &g_array_index(from->warps, Gen1Warp, i)))
            check_near_miss(&g_array_index(from->warps, Gen1Warp, i), map);
}
