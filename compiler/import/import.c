/* Hands each source to its importer, and applies the settings that hold for every kind. */
#include "import.h"

#include <string.h>

#include "file.h"
#include "importers.h"
#include "parallel.h"
#include "text.h"

typedef struct Import {
    const Settings *settings;
    TiledImporter *tiled;
    GArray *sources;      /* Source: the files that are one map each. */
    WorldMap **maps;      /* By source. */
    GHashTable *kept;     /* From a path to the earlier map that can stand for it. */
    int rules, npc_rules; /* -1 to leave each map its own. */
} Import;

/* Opens the worlds, and drops each map that is reached a second time. */
static GArray *list_map_files(const Project *project, TiledImporter *tiled, Diags *diags)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Source));
    for (guint i = 0; i < project->sources->len; i++) {
        const Source *source = &g_array_index(project->sources, Source, i);
        if (source->kind == SOURCE_TILED_WORLD)
            import_tiled_world(tiled, source, all, diags);
        else if (source->kind == SOURCE_TILED_MAP || source->kind == SOURCE_DIAGRAM)
            g_array_append_val(all, *source);
    }

    GArray *distinct = g_array_new(FALSE, FALSE, sizeof(Source));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < all->len; i++) {
        const Source *source = &g_array_index(all, Source, i);
        if (g_hash_table_add(seen, file_real_path(source->path)))
            g_array_append_val(distinct, *source);
    }
    tiled_drop_exports(distinct, diags);
    return distinct;
}

static GHashTable *find_unchanged(const World *earlier, GHashTable *changed)
{
    GHashTable *kept = g_hash_table_new(NULL, NULL);
    for (guint i = 0; earlier && i < earlier->maps->len; i++) {
        WorldMap *map = world_map(earlier, i);
        bool stale = false;
        for (guint j = 0; j < map->inputs->len; j++)
            stale |= g_hash_table_contains(changed, map->inputs->pdata[j]);
        if (!stale)
            g_hash_table_insert(kept, (void *)map->loc.file, map);
    }
    return kept;
}

static void import_map(void *context, size_t index, Diags *diags)
{
    Import *import = context;
    const Source *source = &g_array_index(import->sources, Source, index);
    if (g_hash_table_contains(import->kept, source->path))
        return;
    WorldMap *map = source->kind == SOURCE_DIAGRAM ? import_diagram(source, diags)
                                                   : import_tiled_map(import->tiled, source, diags);
    if (map)
        world_map_settle(map);
    import->maps[index] = map;
}

static void import_games(const Project *project, World *world, Diags *diags)
{
    for (guint i = 0; i < project->sources->len; i++) {
        const Source *source = &g_array_index(project->sources, Source, i);
        guint first = world->maps->len;
        if (source->kind == SOURCE_GEN1) {
            import_gen1(source, &project->settings, world, diags);
        } else if (source->kind == SOURCE_FF4) {
            import_ff4(source, &project->settings, world, diags);
        } else if (source->kind == SOURCE_PACK) {
            diag_error(diags, loc_at(source->path, 0), "bad-source",
                       "a built pack cannot be combined with other sources");
            diag_help(diags, "name the pack alone, or the maps that it was built from");
        }
        for (guint j = first; j < world->maps->len; j++)
            world_map_settle(world_map(world, j));
    }
}

static void check_names(const World *world, Diags *diags)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < world->maps->len; i++) {
        WorldMap *map = world_map(world, i);
        const WorldMap *first = g_hash_table_lookup(by_name, map->name);
        if (!first) {
            g_hash_table_insert(by_name, (void *)map->name, map);
            continue;
        }
        diag_error(diags, map->loc, "duplicate-map", "two maps are called '%s': this one and '%s'",
                   map->name, first->loc.file);
        diag_help(
            diags,
            "warps find maps by name, so rename one, or list it under 'exclude' in mapc.yaml");
    }
}

static bool add_start(World *world, Setting start)
{
    g_autofree char *name = g_strdup(start.value);
    int x, y;
    bool has_cell = text_split_place(name, &x, &y);
    for (guint i = 0; has_cell && i < world->maps->len; i++) {
        WorldMap *map = world_map(world, i);
        if (strcmp(map->name, name) != 0 || !world_cell(map, x, y))
            continue;
        for (guint j = 0; j < map->objects->len; j++)
            if (world_object(map, j)->loc.file == start.loc.file)
                return true; /* The map was kept from an earlier import. */
        world_map_add_object(map, MP_OBJECT_START, x, y, start.loc);
        return true;
    }
    return false;
}

static void apply_settings(const Import *import, World *world, Diags *diags)
{
    for (guint i = 0; i < world->maps->len; i++) {
        WorldMap *map = world_map(world, i);
        if (import->rules >= 0)
            map->rules = (WorldRules)import->rules;
        if (import->npc_rules >= 0)
            map->npc_rules = (WorldNpcRules)import->npc_rules;
    }
    Setting start = import->settings->start;
    if (start.value && !add_start(world, start)) {
        diag_error(diags, start.loc, "bad-setting", "the start '%s' is no cell of any map",
                   start.value);
        diag_help(diags, "write it as MAP:X,Y, counting cells from 0");
    }
}

/* Where a kept map lies, and what it touches, is worked out again from the worlds. */
static void forget_places(const World *world, GHashTable *reused)
{
    for (guint i = 0; i < world->maps->len; i++) {
        WorldMap *map = world_map(world, i);
        if (g_hash_table_contains(reused, map)) {
            g_array_set_size(map->connections, 0);
            map->sheet = NULL;
        }
    }
}

/* Takes the kept maps out of whichever of the two worlds is not to own them. */
static void disown(World *world, GHashTable *maps)
{
    for (guint i = 0; i < world->maps->len; i++)
        if (g_hash_table_contains(maps, world->maps->pdata[i]))
            world->maps->pdata[i] = NULL;
}

World *import_world(const Project *project, World *earlier, GHashTable *changed, int jobs,
                    Diags *diags)
{
    size_t errors = diags->errors;
    const Settings *settings = &project->settings;
    Import import = {.settings = settings};
    import.rules = setting_choose(settings->rules, "rule set", world_rules_names, diags);
    import.npc_rules =
        setting_choose(settings->npc_rules, "NPC rule set", world_npc_rules_names, diags);
    import.tiled = diags->errors == errors ? tiled_importer_new(settings, diags) : NULL;
    if (!import.tiled)
        return NULL;

    g_autoptr(GArray) sources = import.sources = list_map_files(project, import.tiled, diags);
    g_autoptr(GHashTable) kept = import.kept = find_unchanged(earlier, changed);
    g_autofree WorldMap **maps = import.maps = g_new0(WorldMap *, sources->len);
    parallel_for(sources->len, jobs, import_map, &import, diags);

    World *world = world_new();
    g_autoptr(GHashTable) reused = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sources->len; i++) {
        WorldMap *old = g_hash_table_lookup(kept, g_array_index(sources, Source, i).path);
        if (old)
            g_hash_table_add(reused, old);
        if (old || maps[i])
            g_ptr_array_add(world->maps, old ? old : maps[i]);
    }
    import_games(project, world, diags);
    check_names(world, diags);
    if (diags->errors == errors && world->maps->len == 0) {
        diag_error(diags, (Loc){0}, "no-maps",
                   "none of the files that were found, such as '%s', is a map",
                   g_array_index(project->sources, Source, 0).path);
        diag_help(diags, "mapc reads .tmx, .tmj and .world files, and diagrams in .txt files");
    }

    bool ok = diags->errors == errors;
    if (ok) {
        forget_places(world, reused);
        tiled_importer_finish(import.tiled, world, diags);
        apply_settings(&import, world, diags);
        ok = diags->errors == errors;
    }
    tiled_importer_free(import.tiled);
    if (earlier)
        disown(ok ? earlier : world, reused);
    if (!ok)
        g_clear_pointer(&world, world_free);
    return world;
}
