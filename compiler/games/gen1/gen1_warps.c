/* Warps, and what the games' scripts add to them: holes, lifts, and gates that set the last map.
 * No data file says those things, so they are listed here, by map. */
#include "gen1_import.h"
#include "text.h"

/* The first row that fits: a LAST_MAP warp of `map` above row `above` leads to `last`. */
static const struct {
    const char *map, *last;
    int above;
} last_maps[] = {
    {"DiglettsCaveRoute2", "Route2", INT_MAX},
    {"DiglettsCaveRoute11", "Route11", INT_MAX},
    {"UndergroundPathRoute5", "Route5", INT_MAX},
    {"UndergroundPathRoute6", "Route6", INT_MAX},
    {"UndergroundPathRoute7", "Route7", INT_MAX},
    {"UndergroundPathRoute8", "Route8", INT_MAX},
    {"Route22Gate", "Route23", 4},
    {"Route22Gate", "Route22", INT_MAX},
};

/* IsPlayerOnDungeonWarp. `number` picks a row of the tree's DungeonWarpList. */
static const struct {
    const char *map, *below;
    int x, y, number;
} holes[] = {
    {"SeafoamIslands1F", "SeafoamIslandsB1F", 17, 6, 1},
    {"SeafoamIslands1F", "SeafoamIslandsB1F", 24, 6, 2},
    {"SeafoamIslandsB1F", "SeafoamIslandsB2F", 18, 6, 1},
    {"SeafoamIslandsB1F", "SeafoamIslandsB2F", 23, 6, 2},
    {"SeafoamIslandsB2F", "SeafoamIslandsB3F", 19, 6, 1},
    {"SeafoamIslandsB2F", "SeafoamIslandsB3F", 22, 6, 2},
    {"SeafoamIslandsB3F", "SeafoamIslandsB4F", 3, 16, 1},
    {"SeafoamIslandsB3F", "SeafoamIslandsB4F", 6, 16, 2},
    {"VictoryRoad3F", "VictoryRoad2F", 23, 15, 2},
    {"PokemonMansion3F", "PokemonMansion1F", 16, 14, 1},
    {"PokemonMansion3F", "PokemonMansion1F", 17, 14, 2},
    {"PokemonMansion3F", "PokemonMansion2F", 19, 14, 3},
};

static const Gen1Warp *warp_at(const Gen1Map *from, guint index)
{
    return &g_array_index(from->warps, Gen1Warp, index);
}

/* CheckIfInOutsideMap: leaving such a map by a warp makes it the last map. */
static bool is_outside(const Gen1Map *map)
{
    return gen1_uses_tileset(map, "OVERWORLD") || gen1_uses_tileset(map, "PLATEAU");
}

static bool is_lift(const Gen1Map *map)
{
    return map && g_str_has_suffix(map->label, "Elevator");
}

static const Gen1Map *map_named(const Gen1Tree *tree, const char *label)
{
    for (guint i = 0; i < tree->maps->len; i++) {
        const Gen1Map *map = g_ptr_array_index(tree->maps, i);
        if (strcmp(map->label, label) == 0)
            return map;
    }
    return NULL;
}

static const Gen1Map *scripted_last_map(const Gen1Tree *tree, const Gen1Map *from, int y)
{
    for (size_t i = 0; i < G_N_ELEMENTS(last_maps); i++)
        if (y < last_maps[i].above && strcmp(from->label, last_maps[i].map) == 0)
            return map_named(tree, last_maps[i].last);
    return NULL;
}

/* The only outdoor map with a warp to `inside`: its warp `number`, or with 0 any. Else NULL. */
static const Gen1Map *sole_way_in(const Gen1Tree *tree, const Gen1Map *inside, guint number)
{
    const Gen1Map *found = NULL;
    for (guint i = 0; i < tree->maps->len; i++) {
        const Gen1Map *map = g_ptr_array_index(tree->maps, i);
        guint end = number ? MIN(number, map->warps->len) : map->warps->len;
        for (guint j = number ? number - 1 : 0; j < end && map != found; j++) {
            if (tree->ids[warp_at(map, j)->to_id].map != inside || !is_outside(map))
                continue;
            if (found)
                return NULL;
            found = map;
        }
    }
    return found;
}

static const Gen1Map *likely_last_map(const Gen1Tree *tree, const Gen1Map *from,
                                      const Gen1Warp *warp, WorldMap *map)
{
    const Gen1Map *last = scripted_last_map(tree, from, warp->y);
    gen1_terrain(map)->fixed_returns |= last != NULL;
    if (!last)
        last = sole_way_in(tree, from, (guint)warp->to_warp);
    return last ? last : sole_way_in(tree, from, 0);
}

static void aim(WorldMap *map, WorldObject *object, const Gen1Warp *warp, const Gen1Map *target)
{
    guint count = target->warps->len;
    if (warp->to_warp >= 1 && (guint)warp->to_warp <= count) {
        object->to_map = g_intern_string(target->label);
        object->to_x = warp_at(target, warp->to_warp - 1)->x;
        object->to_y = warp_at(target, warp->to_warp - 1)->y;
        return;
    }
    object->flags |= MP_OBJECT_OUTSIDE;
    if (!(object->flags & MP_OBJECT_PLACEHOLDER))
        world_map_add_lint(map, "bad-warp", warp->loc, warp->x, warp->y,
                           "this leads to warp %d of %s, which has %u warp%s", warp->to_warp,
                           target->label, count, text_plural(count))
            ->help = "count that map's warps from 1, in the order of its objects file";
}

static void keep_position(const Gen1Tree *tree, const Gen1Map *from, WorldObject *warp)
{
    if (!warp->to_map || (warp->to_x == warp->x && warp->to_y == warp->y))
        return;
    Diags *diags = tree->source->diags;
    diag_warning(
        diags, warp->loc, "same-tileset",
        "%s has this map's tileset, so the player stays at %d,%d instead of landing on %d,%d",
        warp->to_map, warp->x, warp->y, warp->to_x, warp->to_y);
    diag_help(diags, "add %s to data/tilesets/dungeon_tilesets.asm", from->tileset->name);
    warp->to_x = warp->x;
    warp->to_y = warp->y;
}

static void add_warp(const Gen1Tree *tree, const Gen1Map *from, const Gen1Warp *warp, WorldMap *map)
{
    WorldObject *object = world_map_add_object(map, MP_OBJECT_WARP, warp->x, warp->y, warp->loc);
    const Gen1Map *target = tree->ids[warp->to_id].map;
    object->flags = is_lift(from) ? MP_OBJECT_PLACEHOLDER : 0;
    object->remembers = is_outside(from) || is_lift(target);
    if (warp->to_id == GEN1_NONE) {
        object->flags |= MP_OBJECT_RETURNS;
        object->to_warp = warp->to_warp;
        target = likely_last_map(tree, from, warp, map);
    } else if (!target) {
        object->to_map = g_intern_string(warp->to_name);
    }
    if (target)
        aim(map, object, warp, target);
    if (target && target->tileset == from->tileset && from->tileset->keeps_position &&
        tree->engine.compares_tilesets && !object->flags)
        keep_position(tree, from, object);
    if (warp->to_id == GEN1_NONE && is_outside(from))
        world_map_add_lint(map, "bad-warp", warp->loc, warp->x, warp->y,
                           "LAST_MAP works only indoors: from the tileset %s it loads map $ff",
                           from->tileset->name)
            ->help = "name the map that this warp leads to";

    WorldCell *cell = world_cell(map, warp->x, warp->y);
    if (cell && cell->layer != LAYER_OBSTACLE)
        cell->layer = LAYER_TRANSITION_1;
    if (cell && (gen1_cell(map, warp->x, warp->y)->traits & TRAIT_DOOR))
        cell->flags |= MP_CELL_STEP_OUT;
}

static const Gen1Landing *find_fall(const Gen1Tree *tree, const char *below, int number)
{
    for (guint i = 0; i < tree->falls->len; i++) {
        const Gen1Landing *fall = &g_array_index(tree->falls, Gen1Landing, i);
        const Gen1Map *target = tree->ids[fall->id].map;
        if (fall->hole == number && target && strcmp(target->label, below) == 0)
            return fall;
    }
    return NULL;
}

static void add_holes(const Gen1Tree *tree, WorldMap *map)
{
    for (size_t i = 0; i < G_N_ELEMENTS(holes); i++) {
        WorldCell *cell = world_cell(map, holes[i].x, holes[i].y);
        if (strcmp(map->name, holes[i].map) != 0 || !cell || cell->layer != LAYER_FLOOR_1)
            continue;
        const Gen1Landing *fall = find_fall(tree, holes[i].below, holes[i].number);
        if (!fall)
            continue;
        WorldObject *hole =
            world_map_add_object(map, MP_OBJECT_WARP, holes[i].x, holes[i].y, fall->loc);
        hole->name = g_intern_static_string("hole");
        hole->to_map = g_intern_static_string(holes[i].below);
        hole->to_x = fall->x;
        hole->to_y = fall->y;
        cell->layer = LAYER_TRANSITION_1;
    }
}

void gen1_import_warps(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map)
{
    gen1_terrain(map)->warp_count = from->warps->len;
    for (guint i = 0; i < from->warps->len; i++)
        add_warp(tree, from, warp_at(from, i), map);
    add_holes(tree, map);
}
