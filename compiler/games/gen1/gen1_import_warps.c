/* Warps, and what the maps' scripts add to them: holes, lifts, and gates that set the last map. */
#include "gen1_import.h"
#include "text.h"

static const Gen1Warp *warp_at(const Gen1Map *from, guint index)
{
    return &g_array_index(from->warps, Gen1Warp, index);
}

/* CheckIfInOutsideMap: leaving such a map by a warp makes it the last map. */
static bool is_outside(const Gen1Map *map)
{
    return gen1_uses_tileset(map, "OVERWORLD") || gen1_uses_tileset(map, "PLATEAU");
}

/* The only outdoor map with a warp to `inside`: its warp `number`, or with 0 any. Else NULL. */
static const Gen1Map *sole_way_in(const Gen1Tree *tree, const Gen1Map *inside, guint number)
{
    const Gen1Map *found = NULL;
    for (guint i = 0; i < tree->maps->len; i++) {
        const Gen1Map *map = g_ptr_array_index(tree->maps, i);
        guint end = number ? MIN(number, map->warps->len) : map->warps->len;
        for (guint j = number ? number - 1 : 0; j < end && map != found; j++) {
            const Gen1Warp *warp = warp_at(map, j);
            if (warp->returns || tree->ids[warp->to_id].map != inside || !is_outside(map))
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
    int id = from->last_maps[warp->y < from->last_map_row ? 0 : 1];
    const Gen1Map *last = id >= 0 ? tree->ids[id].map : NULL;
    gen1_terrain(map)->fixed_returns |= last != NULL;
    if (!last)
        last = sole_way_in(tree, from, (guint)warp->to_warp);
    return last ? last : sole_way_in(tree, from, 0);
}

bool gen1_can_fire(const WorldMap *map, const Gen1Warp *warp)
{
    const WorldCell *cell = world_cell(map, warp->x, warp->y);
    if (!cell || cell->layer == LAYER_OBSTACLE)
        return false;
    bool fires =
        warp->dirs || (gen1_cell(map, warp->x, warp->y)->traits & (TRAIT_DOOR | TRAIT_WARP_TILE));
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        fires |= gen1_cell(map, warp->x + mp_dx(dir), warp->y + mp_dy(dir))->exit_dirs >> dir & 1;
    return fires;
}

bool gen1_is_in_use(const Gen1Tree *tree, const Gen1Map *from)
{
    bool used = is_outside(from) || tree->ids[tree->start.id].map == from;
    for (guint i = 0; i < tree->maps->len && !used; i++) {
        const Gen1Map *map = g_ptr_array_index(tree->maps, i);
        for (guint j = 0; j < map->warps->len; j++)
            used |= tree->ids[warp_at(map, j)->to_id].map == from;
    }
    return used;
}

static void set_destination(WorldMap *map, WorldObject *object, const Gen1Warp *warp,
                            const Gen1Map *target)
{
    guint count = target->warps->len;
    if (warp->to_warp >= 1 && (guint)warp->to_warp <= count) {
        object->to_map = g_intern_string(target->label);
        object->to_x = warp_at(target, warp->to_warp - 1)->x;
        object->to_y = warp_at(target, warp->to_warp - 1)->y;
        return;
    }
    object->flags |= MP_OBJECT_OUTSIDE;
    if (!(object->flags & MP_OBJECT_PLACEHOLDER) && gen1_can_fire(map, warp))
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
    if (tree->engine.directed_warps && world_cell(map, warp->x, warp->y)) {
        gen1_cell(map, warp->x, warp->y)->warp_dirs = (uint8_t)warp->dirs;
        gen1_cell(map, warp->x, warp->y)->traits |= warp->dirs ? 0 : TRAIT_WARP_TILE;
    }
    object->flags = from->lift ? MP_OBJECT_PLACEHOLDER : 0;
    object->remembers = is_outside(from) || (target && target->lift);
    if (warp->returns) {
        object->flags |= MP_OBJECT_RETURNS;
        object->to_warp = warp->to_warp;
        target = likely_last_map(tree, from, warp, map);
    } else if (!target) {
        object->to_map = g_intern_string(warp->to_name);
    }
    if (target)
        set_destination(map, object, warp, target);
    if (target && target->tileset == from->tileset && from->tileset->keeps_position &&
        tree->engine.compares_tilesets && !object->flags)
        keep_position(tree, from, object);
    if (warp->returns && is_outside(from))
        world_map_add_lint(map, "bad-warp", warp->loc, warp->x, warp->y,
                           "LAST_MAP works only indoors: from the tileset %s it loads map $ff",
                           from->tileset->name)
            ->help = "name the map that this warp leads to";

    if (!warp->returns && warp->to_id == tree->last_map && !is_outside(from))
        world_map_add_lint(map, "bad-warp", warp->loc, warp->x, warp->y,
                           "%s has the id of LAST_MAP, so this warp leads back outside instead",
                           warp->to_name)
            ->help = "give that map a lower id, such as an unused one";

    WorldCell *cell = world_cell(map, warp->x, warp->y);
    if (cell && cell->layer != LAYER_OBSTACLE)
        cell->layer = LAYER_TRANSITION_1;
    if (cell && (gen1_cell(map, warp->x, warp->y)->traits & TRAIT_DOOR))
        cell->flags |= MP_CELL_STEP_OUT;
}

static void add_hole(const Gen1Tree *tree, const Gen1Hole *from, WorldMap *map)
{
    WorldCell *cell = world_cell(map, from->x, from->y);
    if (!cell || cell->layer != LAYER_FLOOR_1)
        return;
    WorldObject *hole =
        world_map_add_object(map, MP_OBJECT_WARP, from->x, from->y, from->landing.loc);
    hole->name = g_intern_static_string("hole");
    hole->to_map = g_intern_string(tree->ids[from->landing.id].map->label);
    hole->to_x = from->landing.x;
    hole->to_y = from->landing.y;
    cell->layer = LAYER_TRANSITION_1;
}

void gen1_import_warps(const Gen1Tree *tree, const Gen1Map *from, WorldMap *map)
{
    gen1_terrain(map)->warp_count = from->warps->len;
    for (guint i = 0; i < from->warps->len; i++)
        add_warp(tree, from, warp_at(from, i), map);
    for (guint i = 0; i < map->lints->len; i++)
        g_array_index(map->lints, WorldLint, i).harmless = !gen1_is_in_use(tree, from);
    for (guint i = 0; i < from->holes->len; i++)
        add_hole(tree, &g_array_index(from->holes, Gen1Hole, i), map);
}
