/* Builds and frees the world. */
#include "world.h"

#include <inttypes.h>

#include "os.h"

const char *const world_dir_names[] = {"up", "down", "left", "right", NULL};

World *world_new(void)
{
    World *world = g_new0(World, 1);
    world->maps = g_ptr_array_new_with_free_func((GDestroyNotify)world_map_free);
    world->inputs = g_ptr_array_new();
    world->folders = g_ptr_array_new();
    world->unread_maps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return world;
}

void world_free(World *world)
{
    if (!world)
        return;
    g_ptr_array_unref(world->maps);
    g_ptr_array_unref(world->inputs);
    g_ptr_array_unref(world->folders);
    g_hash_table_unref(world->unread_maps);
    g_clear_pointer(&world->derived, g_array_unref);
    g_free(world);
}

static void clear_object(void *item)
{
    WorldObject *object = item;
    g_clear_pointer(&object->attributes, g_array_unref);
    g_clear_pointer(&object->patrol, g_array_unref);
    g_free((void *)object->sprite);
}

WorldMap *world_map_new(const char *name, Loc loc, int64_t width, int64_t height, Diags *diags)
{
    if (width < 1 || height < 1) {
        diag_error(diags, loc, "empty-map", "the map is %" PRId64 " x %" PRId64 " cells", width,
                   height);
        diag_help(diags, "give it a width and a height of at least 1");
        return NULL;
    }
    if (width > MP_MAX_SIDE || height > MP_MAX_SIDE || width * height > MP_MAX_CELLS) {
        diag_error(diags, loc, "limit",
                   "the map is %" PRId64 " x %" PRId64
                   " cells, past the map size limit of %u a side and %u in all",
                   width, height, MP_MAX_SIDE, MP_MAX_CELLS);
        diag_help(diags, "split it into several maps");
        return NULL;
    }

    size_t size = (size_t)(width * height) * sizeof(WorldCell);
    WorldMap *map = g_new(WorldMap, 1);
    *map = (WorldMap){
        .name = g_intern_string(name),
        .source_order = G_MAXUINT,
        .loc = loc,
        .row_lines = g_array_new(FALSE, TRUE, sizeof(int)),
        .inputs = g_ptr_array_new(),
        .width = (int)width,
        .height = (int)height,
        .cells = os_will_fill(g_malloc0(size), size),
        .abilities = g_ptr_array_new(),
        .id = MP_NONE,
        .grass_tile = MP_NONE,
        .tileset_size = MP_NONE,
        .objects = g_array_new(FALSE, TRUE, sizeof(WorldObject)),
        .markers = g_array_new(FALSE, TRUE, sizeof(WorldMarker)),
        .connections = g_array_new(FALSE, TRUE, sizeof(WorldConnection)),
        .attributes = g_array_new(FALSE, TRUE, sizeof(WorldAttribute)),
        .encounters = g_array_new(FALSE, TRUE, sizeof(WorldEncounter)),
        .lints = g_array_new(FALSE, TRUE, sizeof(WorldLint)),
    };
    g_array_set_clear_func(map->objects, clear_object);
    world_map_ability(map, "surf");
    world_map_ability(map, "cut");
    if (loc.file)
        world_add_input(map->inputs, loc.file);
    return map;
}

void world_map_free(WorldMap *map)
{
    if (!map)
        return;
    GArray *arrays[] = {map->row_lines,  map->objects,    map->markers, map->connections,
                        map->attributes, map->encounters, map->lints};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_ptr_array_unref(map->inputs);
    g_ptr_array_unref(map->abilities);
    g_clear_pointer(&map->things, g_array_unref);
    g_free(map->cells);
    world_art_free(map->art);
    if (map->game_data)
        map->free_game_data(map->game_data);
    g_free(map);
}

WorldObject *world_map_add_object(WorldMap *map, MpObjectKind kind, int x, int y, Loc loc)
{
    WorldObject object = {.kind = kind, .loc = loc, .x = x, .y = y, .facing = MP_NO_DIR};
    g_array_append_val(map->objects, object);
    return world_object(map, map->objects->len - 1);
}

WorldLint *world_map_add_lint(WorldMap *map, const char *code, Loc loc, int x, int y,
                              const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    bool on_map = world_cell(map, x, y);
    WorldLint lint = {code, loc, on_map ? x : -1, on_map ? y : -1,
                      .message = g_intern_string(message)};
    g_array_append_val(map->lints, lint);
    return &g_array_index(map->lints, WorldLint, map->lints->len - 1);
}

uint8_t world_map_ability(WorldMap *map, const char *name)
{
    const char *interned = g_intern_string(name);
    guint index;
    if (g_ptr_array_find(map->abilities, interned, &index))
        return (uint8_t)(index + 1);
    if (map->abilities->len == MP_MAX_ABILITIES)
        return 0;
    g_ptr_array_add(map->abilities, (void *)interned);
    return (uint8_t)map->abilities->len;
}

void world_add_attribute(GArray **attributes, const char *key, const char *value, bool listed)
{
    WorldAttribute attribute = {g_intern_string(key), g_intern_string(value), listed};
    if (!*attributes)
        *attributes = g_array_new(FALSE, TRUE, sizeof attribute);
    g_array_append_val(*attributes, attribute);
}

void world_add_input(GPtrArray *inputs, const char *path)
{
    const char *interned = g_intern_string(path);
    if (!g_ptr_array_find(inputs, interned, NULL))
        g_ptr_array_add(inputs, (void *)interned);
}

void world_add_inputs(GPtrArray *inputs, const GPtrArray *paths)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < inputs->len; i++)
        g_hash_table_add(listed, inputs->pdata[i]);
    for (guint i = 0; i < paths->len; i++)
        if (g_hash_table_add(listed, paths->pdata[i]))
            g_ptr_array_add(inputs, paths->pdata[i]);
}

static void add_treasure_objects(WorldMap *map)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < map->objects->len; i++) {
        const WorldObject *object = world_object(map, i);
        if (object->kind == MP_OBJECT_TREASURE)
            g_hash_table_add(listed, world_cell(map, object->x, object->y));
    }
    const WorldCell *cell = map->cells;
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++, cell++)
            if ((cell->flags & MP_CELL_TREASURE) && !g_hash_table_contains(listed, cell))
                world_map_add_object(map, MP_OBJECT_TREASURE, x, y, world_cell_loc(map, y));
}

/* A witness names its actors, so no two may share a name, and none may be "player". */
static void name_npcs(WorldMap *map)
{
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(uses, "player", GINT_TO_POINTER(1));
    for (guint i = 0; i < map->objects->len; i++) {
        WorldObject *npc = world_object(map, i);
        if (npc->kind != MP_OBJECT_NPC)
            continue;
        const char *base = npc->name && *npc->name ? npc->name : "npc";
        int number = GPOINTER_TO_INT(g_hash_table_lookup(uses, base));
        for (npc->name = base; g_hash_table_contains(uses, npc->name);) {
            g_autofree char *numbered = g_strdup_printf("%s#%d", base, ++number);
            npc->name = g_intern_string(numbered);
        }
        g_hash_table_insert(uses, (void *)npc->name, GINT_TO_POINTER(1));
        g_hash_table_insert(uses, (void *)base, GINT_TO_POINTER(MAX(number, 1)));
    }
}

void world_map_settle(WorldMap *map)
{
    add_treasure_objects(map);
    name_npcs(map);
}

Loc world_cell_loc(const WorldMap *map, int y)
{
    Loc loc = map->loc;
    if (y >= 0 && (guint)y < map->row_lines->len)
        loc.line = g_array_index(map->row_lines, int, y);
    return loc;
}
