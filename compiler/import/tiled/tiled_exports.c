/* Finds exports by their names, and compares them with their originals as mapc reads both. */
#include "tiled_exports.h"

#include <string.h>

#include "file.h"
#include "parallel.h"
#include "tiled.h"

/* Of the maps of the same name, the one that `copy` was exported from; or NULL. */
static const char *find_original(const char *copy, const GPtrArray *namesakes)
{
    for (guint i = 0; namesakes && i < namesakes->len; i++)
        if (namesakes->pdata[i] != copy && tiled_is_export(copy, namesakes->pdata[i]))
            return namesakes->pdata[i];
    return NULL;
}

/* The .tmx and .tmj files, which are those that Tiled works in, as a list for each name. */
static GHashTable *index_originals(const GArray *maps)
{
    GHashTable *by_name =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < maps->len; i++) {
        const char *path = g_array_index(maps, Source, i).path;
        void *name = (void *)file_stem(path);
        if (!file_has_extension(path, ".tmx") && !file_has_extension(path, ".tmj"))
            continue;
        if (!g_hash_table_contains(by_name, name))
            g_hash_table_insert(by_name, name, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_name, name), (void *)path);
    }
    return by_name;
}

GArray *tiled_take_exports(GArray *maps, Diags *diags)
{
    GArray *exports = g_array_new(FALSE, FALSE, sizeof(TiledExport));
    g_autoptr(GHashTable) originals = index_originals(maps);
    guint kept = 0;
    for (guint i = 0; i < maps->len; i++) {
        TiledExport export = {g_array_index(maps, Source, i), NULL};
        const char *path = export.copy.path;
        if (export.copy.found && !file_has_extension(path, ".tmx"))
            export.original = find_original(path, g_hash_table_lookup(originals, file_stem(path)));
        if (export.original)
            g_array_append_val(exports, export);
        else
            g_array_index(maps, Source, kept++) = export.copy;
    }
    g_array_set_size(maps, kept);
    if (exports->len > 0) {
        const TiledExport *first = &g_array_index(exports, TiledExport, 0);
        g_autofree char *others = g_strdup_printf(" (and %u more like it)", exports->len - 1);
        diag_note(diags, loc_at(first->copy.path, 0), "exported-map",
                  "passed over as an export of '%s'%s", first->original,
                  exports->len > 1 ? others : "");
        diag_help(diags, "if it is another map, rename it");
    }
    return exports;
}

static const char *ability_of(const WorldMap *map, const WorldCell *cell)
{
    return cell->needs ? map->abilities->pdata[cell->needs - 1] : NULL;
}

static bool cells_match(const WorldMap *a, const WorldMap *b, int index)
{
    const WorldCell *left = &a->cells[index], *right = &b->cells[index];
    return left->layer == right->layer && left->flags == right->flags &&
           left->walls == right->walls && left->dir == right->dir &&
           ability_of(a, left) == ability_of(b, right);
}

/* A door may name the other map's own export, so only the stems are compared. */
static bool objects_match(const WorldObject *a, const WorldObject *b)
{
    bool same_map = a->to_map && b->to_map ? file_stem(a->to_map) == file_stem(b->to_map)
                                           : a->to_map == b->to_map;
    return same_map && a->kind == b->kind && a->x == b->x && a->y == b->y && a->dirs == b->dirs &&
           a->flags == b->flags && a->to_name == b->to_name && a->to_x == b->to_x &&
           a->to_y == b->to_y;
}

/* "the cell 3,4", or NULL if the maps say the same. The caller frees it. */
static char *find_difference(const WorldMap *a, const WorldMap *b)
{
    if (a->width != b->width || a->height != b->height)
        return g_strdup("its size");
    for (int i = 0; i < a->width * a->height; i++)
        if (!cells_match(a, b, i))
            return g_strdup_printf("the cell %d,%d", a->origin_x + i % a->width,
                                   a->origin_y + i / a->width);
    for (guint i = 0; i < MIN(a->objects->len, b->objects->len); i++) {
        const WorldObject *object = world_object(a, i);
        if (!objects_match(object, world_object(b, i)))
            return g_strdup_printf("the object at %d,%d", a->origin_x + object->x,
                                   a->origin_y + object->y);
    }
    return a->objects->len == b->objects->len ? NULL : g_strdup("how many objects it has");
}

static void compare_export(void *context, size_t index, Diags *diags)
{
    const TiledExportCheck *check = context;
    const TiledExport *export = &g_array_index(check->exports, TiledExport, index);
    g_autofree char *real = file_real_path(export->original);
    const WorldMap *original = g_hash_table_lookup(check->maps, real);
    if (!original)
        return;
    g_auto(Diags) faults = {0}; /* Its warnings would only repeat the original's. */
    g_autoptr(WorldMap) copy = check->read(check->context, &export->copy, &faults);
    g_autofree char *difference = copy ? find_difference(original, copy) : NULL;
    Loc loc = loc_at(export->copy.path, 0);
    if (difference)
        diag_skipped(diags, loc, "stale-export", SKIPPED_FILE,
                     "this export differs from '%s' in %s, and only that file was checked",
                     export->original, difference);
    else if (faults.errors)
        diag_skipped(diags, loc, "stale-export", SKIPPED_FILE,
                     "this export of '%s' cannot be read, and only that file was checked",
                     export->original);
    if (difference || faults.errors)
        diag_help(diags, "export it again; or if the game does not load it, list it under "
                         "'exclude' in mapc.yaml");
}

void tiled_compare_exports(TiledExportCheck *check, int jobs, Diags *diags)
{
    parallel_for(check->exports->len, jobs, compare_export, check, diags);
}
