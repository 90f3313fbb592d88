/* From a file to a TiledMap, through a game's reader, to a WorldMap. */
#include "tiled_import.h"

#include <string.h>

#include "file.h"
#include "text.h"

typedef struct TiledFiles {
    const TiledSources *sources;
    TiledGame game;
} TiledFiles;

static void copy_provenance(const TiledMap *source, WorldMap *map)
{
    map->origin_x = source->origin_x;
    map->origin_y = source->origin_y;
    if (map->origin_x || map->origin_y) { /* For mp_origin.h. */
        g_autofree char *x = g_strdup_printf("%d", map->origin_x),
                        *y = g_strdup_printf("%d", map->origin_y);
        world_add_attribute(&map->attributes, "origin_x", x, false);
        world_add_attribute(&map->attributes, "origin_y", y, false);
    }
    map->tile_width = source->tile_width;
    map->tile_height = source->tile_height;
    world_add_inputs(map->inputs, source->inputs);
    for (guint i = 0; i < source->layers->len && map->row_lines->len == 0; i++)
        if (tiled_layer(source, i)->row_lines)
            g_array_append_vals(map->row_lines, tiled_layer(source, i)->row_lines, map->height);
}

WorldMap *tiled_import_map(const TiledMap *source, TiledGame game, Diags *diags)
{
    g_autoptr(WorldMap) map = world_map_new(file_stem(source->loc.file), source->loc, source->width,
                                            source->height, diags);
    if (!map)
        return NULL;
    g_auto(Diags) own = {0};
    TiledImport import = {
        .source = source, .map = map, .cover = cover_new(source, &own), .diags = &own};
    copy_provenance(source, map);
    game.read(game.context, &import);
    cover_clear(&import.cover);
    diags_append(diags, &own);
    return own.errors ? NULL : g_steal_pointer(&map);
}

static WorldMap *import_file(void *context, const Source *source, Diags *diags)
{
    const TiledFiles *files = context;
    g_autoptr(TiledMap) tiled =
        tiled_map_read(files->sources->cache, source->path, source->found, diags);
    WorldMap *map = tiled ? tiled_import_map(tiled, files->game, diags) : NULL;
    const Settings *settings = files->sources->import->settings;
    if (map && !settings->no_art && !settings->draws_nothing)
        map->art = tiled_art(tiled);
    return map;
}

void tiled_import_maps(const TiledSources *sources, TiledGame game, Diags *diags)
{
    tiled_sources_import(sources, import_file, &(TiledFiles){sources, game}, diags);
}

WorldObject *tiled_add_object(TiledImport *import, MpObjectKind kind, int x, int y, Loc loc)
{
    if (import->map->objects->len < TILED_MAX_OBJECTS)
        return world_map_add_object(import->map, kind, x, y, loc);
    if (!import->too_many_objects) {
        diag_error(import->diags, loc, "limit",
                   "warps, NPCs and the like cover too many cells, past the object count limit of "
                   "%d",
                   TILED_MAX_OBJECTS);
        diag_help(import->diags, "make this object smaller");
    }
    import->too_many_objects = true;
    return NULL;
}

uint8_t tiled_ability(const TiledImport *import, const char *name, Loc loc)
{
    uint8_t needs = world_map_ability(import->map, name);
    if (!needs) {
        diag_error(import->diags, loc, "limit", "'%s' is past the ability count limit of %u", name,
                   MP_MAX_ABILITIES);
        diag_help(import->diags, "let several gates ask for the same ability");
    }
    return needs;
}

const char *tiled_map_name(const char *reference)
{
    static const char *const extensions[] = {".tmx", ".tmj", ".json", ".txt", ".lua", ".xml"};
    if (strstr(reference, "://")) /* It is on another server, whatever it ends in. */
        return g_intern_string(reference);
    for (const char *slash; (slash = strpbrk(reference, "/\\"));)
        reference = slash + 1;
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (file_has_extension(reference, extensions[i]))
            return file_stem(reference);
    return g_intern_string(reference);
}

char *tiled_loose_name(const char *name)
{
    char *folded = text_fold(name), *end = folded;
    for (const char *at = folded; *at; at++)
        if (!g_ascii_ispunct(*at) && *at != ' ')
            *end++ = *at;
    *end = '\0';
    return folded;
}
