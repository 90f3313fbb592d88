/* Resolves the names by which maps refer to one another. */
#include "linker.h"

#include "game_module.h"
#include "text.h"

/* Every map lists surf and cut first, so they keep their numbers. */
static bool gather_abilities(Linker *linker, Diags *diags)
{

    for (guint i = 0; i < linker->world->maps->len; i++) {
        const WorldMap *map = world_map(linker->world, i);
        for (guint j = 0; j < map->abilities->len; j++)
            if (!g_ptr_array_find(linker->abilities, map->abilities->pdata[j], NULL))
                g_ptr_array_add(linker->abilities, map->abilities->pdata[j]);
        if (linker->abilities->len > MP_MAX_ABILITIES) {
            diag_error(diags, map->loc, "limit",
                       "with this map the game is past the limit of %u abilities",
                       MP_MAX_ABILITIES);
            return diag_help(diags, "let several gates share one name in 'requires'");
        }
    }
    return true;
}

static MpPlace place_of(const Linker *linker, const WorldReturn *usual)
{
    uint32_t index = linker_find_map(linker, usual->map);
    const WorldMap *map = index == MP_NONE ? NULL : world_map(linker->world, index);
    const WorldCell *cell = map ? world_cell(map, usual->x, usual->y) : NULL;
    return cell ? (MpPlace){index, linker_arrival(linker, map, cell)} : (MpPlace){MP_NONE, 0};
}

/* A return with no known place leads back only where one map alone can have led in. */
static void find_sole_callers(Linker *linker)
{
    guint count = linker->world->maps->len;
    g_autofree bool *ambiguous = g_new0(bool, count);
    for (guint i = 0; i < count; i++)
        linker->sole_callers[i].map = MP_NONE;

    for (guint i = 0; i < count; i++) {
        const WorldMap *map = world_map(linker->world, i);
        for (guint j = 0; j < map->objects->len; j++) {
            const WorldObject *warp = world_object(map, j);
            ambiguous[i] |= warp->kind == MP_OBJECT_ARRIVAL;
            uint32_t to = warp->remembers ? linker_find_map(linker, warp->to_map) : MP_NONE;
            const WorldCell *cell = world_cell(map, warp->x, warp->y);
            if (to == MP_NONE || !cell)
                continue;
            MpPlace *caller = &linker->sole_callers[to];
            if (caller->map == MP_NONE)
                *caller = (MpPlace){i, linker_arrival(linker, map, cell)};
            ambiguous[to] |= caller->map != i;
        }
    }
    for (guint i = 0; i < count; i++) {
        const WorldReturn *usual = &world_map(linker->world, i)->usual_return;
        if (ambiguous[i] || usual->given)
            linker->sole_callers[i] = place_of(linker, usual);
    }
}

static void add_place(GHashTable *places, const char *name, int x, int y)
{
    if (name && !g_hash_table_contains(places, name))
        g_hash_table_insert(places, (void *)name,
                            g_memdup2(&(WorldPoint){x, y}, sizeof(WorldPoint)));
}

/* A marker wins over an object of its name, and otherwise the first. */
static GHashTable *index_places(const WorldMap *map)
{
    GHashTable *places = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < map->markers->len; i++) {
        const WorldMarker *marker = &g_array_index(map->markers, WorldMarker, i);
        add_place(places, marker->name, marker->x, marker->y);
    }
    for (guint i = 0; i < map->objects->len; i++) {
        const WorldObject *object = world_object(map, i);
        add_place(places, object->name, object->x, object->y);
    }
    return places;
}

Linker *linker_new(const World *world, const LinkOptions *options, Diags *diags)
{
    Linker *linker = g_new(Linker, 1);
    *linker = (Linker){
        .world = world,
        .options = *options,
        .abilities = g_ptr_array_new(),
        .by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .by_folded_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .named_places = g_new(GHashTable *, world->maps->len),
        .sole_callers = g_new0(MpPlace, world->maps->len),
    };
    for (guint i = world->maps->len; i-- > 0;) {
        const char *name = world_map(world, i)->name;
        linker->named_places[i] = index_places(world_map(world, i));
        g_hash_table_insert(linker->by_name, (void *)name, GUINT_TO_POINTER(i + 1));
        g_hash_table_insert(linker->by_folded_name, g_utf8_casefold(name, -1),
                            GUINT_TO_POINTER(i + 1));
    }
    find_sole_callers(linker);
    if (!gather_abilities(linker, diags))
        g_clear_pointer(&linker, linker_free);
    return linker;
}

void linker_free(Linker *linker)
{
    g_ptr_array_unref(linker->abilities);
    g_hash_table_unref(linker->by_name);
    g_hash_table_unref(linker->by_folded_name);
    for (guint i = 0; i < linker->world->maps->len; i++)
        g_hash_table_unref(linker->named_places[i]);
    g_free(linker->named_places);
    g_free(linker->sole_callers);
    g_free(linker);
}

uint32_t linker_find_map(const Linker *linker, const char *name)
{
    if (!name)
        return MP_NONE;
    void *found = g_hash_table_lookup(linker->by_name, name);
    if (!found) {
        g_autofree char *folded = g_utf8_casefold(name, -1);
        found = g_hash_table_lookup(linker->by_folded_name, folded);
    }
    return GPOINTER_TO_UINT(found) - 1;
}

uint8_t linker_ability(const Linker *linker, const WorldMap *map, uint8_t needs)
{
    guint index = 0;
    if (needs <= MP_CUT)
        return needs;
    g_ptr_array_find(linker->abilities, map->abilities->pdata[needs - 1], &index);
    return (uint8_t)(index + 1);
}

uint8_t linker_layer(const Linker *linker, const WorldCell *cell)
{
    uint32_t walls = MP_CELL_LEDGE | (linker->options.push_is_obstacle ? MP_CELL_PUSH : 0);
    return cell->flags & walls ? LAYER_OBSTACLE : cell->layer;
}

bool linker_keeps_level(const WorldMap *map, uint8_t layer)
{
    return (layer & MP_LAYER_BRIDGE) ||
           (map->rules && map->rules->keeps_level && map->rules->keeps_level(map, layer));
}

MpNode linker_arrival(const Linker *linker, const WorldMap *map, const WorldCell *cell)
{
    uint8_t layer = linker_layer(linker, cell);
    return mp_node((uint32_t)(cell - map->cells),
                   linker_keeps_level(map, layer) ? 1 : layer & MP_LAYER_LEVELS);
}

/* Leaves the destination off the map if nothing there has the name. */
static void aim_at_name(const Linker *linker, const char *name, MpObject *object)
{
    GHashTable *places = linker->named_places[object->to_map];
    const WorldPoint *place = g_hash_table_lookup(places, name);
    object->to_x = place ? place->x : -1;
    object->to_y = place ? place->y : -1;
}

static int32_t shifted(int coordinate, int origin)
{
    return (int32_t)CLAMP((int64_t)coordinate - origin, INT32_MIN, INT32_MAX);
}

/* A warp to such a map is no fault of the game's. */
static bool is_rightly_absent(const Linker *linker, const char *name)
{
    g_autofree char *folded = text_fold(name);
    return linker->options.single_map || g_hash_table_contains(linker->world->unread_maps, folded);
}

void linker_resolve(const Linker *linker, uint32_t map, const WorldObject *source, MpObject *object)
{
    object->to_map = source->kind == MP_OBJECT_LINK ? map : linker_find_map(linker, source->to_map);
    object->to_x = source->to_x;
    object->to_y = source->to_y;
    if (object->to_map == MP_NONE) {
        if (source->to_map && is_rightly_absent(linker, source->to_map))
            object->flags |= MP_OBJECT_OUTSIDE;
        return;
    }
    const WorldMap *target = world_map(linker->world, object->to_map);
    if (source->to_name) {
        aim_at_name(linker, source->to_name, object);
    } else {
        object->to_x = shifted(source->to_x, target->origin_x);
        object->to_y = shifted(source->to_y, target->origin_y);
    }
}
