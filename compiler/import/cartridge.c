#include "cartridge.h"

const char *cartridge_name(const char *prefix, int digits, int number)
{
    g_autofree char *text = g_strdup_printf("%s%0*x", prefix, digits, number);
    return g_intern_string(text);
}

const char *cartridge_map_name(int number)
{
    return cartridge_name("map_", 3, number);
}

MpDir cartridge_facing(unsigned number)
{
    static const MpDir facings[] = {MP_UP, MP_RIGHT, MP_DOWN, MP_LEFT};
    return number < G_N_ELEMENTS(facings) ? facings[number] : MP_NO_DIR;
}

WorldMap *cartridge_map_new(const char *name, int number, Loc loc, int side, const RuleSet *rules)
{
    g_auto(Diags) none = {0}; /* No cartridge's size is past the limits. */
    WorldMap *map = world_map_new(name, loc, side, side, &none);
    map->id = (uint32_t)number;
    map->rules = rules;
    map->own_transitions = true;
    map->flags = MP_MAP_SCRIPTED;
    return map;
}

WorldObject *cartridge_add_npc(WorldMap *map, const CartridgeNpc *npc)
{
    WorldObject *object = world_map_add_object(map, MP_OBJECT_NPC, npc->x, npc->y, npc->loc);
    object->name = cartridge_name("npc_", 3, npc->number);
    object->facing = npc->facing;
    object->dirs = npc->dirs;
    if (!npc->dirs)
        object->flags =
            MP_OBJECT_REMOVABLE | (g_strcmp0(npc->new_game, "hidden") == 0 ? MP_OBJECT_HIDDEN : 0);
    if (npc->new_game)
        world_add_attribute(&object->attributes, "new_game", npc->new_game, false);
    return object;
}

void cartridge_limit_npcs(WorldMap *map, guint most)
{
    guint count = 0;
    Loc first_extra = {0};
    for (guint i = 0; i < map->objects->len; i++)
        if (world_object(map, i)->kind == MP_OBJECT_NPC && count++ == most)
            first_extra = world_object(map, i)->loc;
    if (count > most)
        world_map_add_lint(map, "engine-limit", first_extra, -1, -1,
                           "the map has %u NPCs, and the game has room for %u", count, most)
            ->help = "remove some, or move them to another map";
}

static void spread_void(WorldMap *map, int x, int y)
{
    WorldCell *cell = world_cell(map, x, y);
    if (!cell || cell->layer != LAYER_OBSTACLE || (cell->flags & (MP_CELL_VOID | MP_CELL_TREASURE)))
        return;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++) {
        const WorldCell *next = world_cell(map, x + mp_dx(dir), y + mp_dy(dir));
        if (next && next->layer != LAYER_OBSTACLE)
            return;
    }
    cell->flags |= MP_CELL_VOID;
    for (MpDir dir = MP_UP; dir <= MP_RIGHT; dir++)
        spread_void(map, x + mp_dx(dir), y + mp_dy(dir));
}

void cartridge_mark_void(WorldMap *map)
{
    for (int i = 0; i < map->width; i++) {
        spread_void(map, i, 0);
        spread_void(map, i, map->height - 1);
        spread_void(map, 0, i);
        spread_void(map, map->width - 1, i);
    }
}
