/* Sorts the files into maps, worlds, and those that only look like maps. */
#include "tiled_sources.h"

#include "ancestors.h"
#include "file.h"
#include "text.h"
#include "tiled_art_objects.h"
#include "tiled_exports.h"
#include "tiled_worlds.h"

enum {
    MOST_MISSING = 50 /* Of the maps that a world lists, those that are reported. */
};

static GHashTable *new_path_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

bool tiled_is_world(const char *path)
{
    return file_has_extension(path, ".world");
}

static void report_missing_map(const Source *world, const TiledPlacement *at, Diags *diags)
{
    /* A stale world that merely lies among the maps should not stop the rest being checked. */
    if (world->found)
        diag_skipped(diags, at->loc, "missing-map", SKIPPED_FILE, "cannot find the map '%s'",
                     at->path);
    else
        diag_error(diags, at->loc, "missing-map", "cannot find the map '%s'", at->path);
    diag_help(diags, "correct its name, or take it out of the world");
}

/* Appends a Source to `maps` for each map that it lists. */
static void open_world(TiledSources *sources, const Source *source, GArray *maps, Diags *diags)
{
    TiledWorld world = {source->path, tiled_world_read(source->path, diags)};
    if (!world.placements)
        return;
    g_array_append_val(sources->worlds, world);
    world_add_input(sources->import->world->inputs, world.path);
    for (guint i = 0, missing = 0; i < world.placements->len; i++) {
        const TiledPlacement *at = &g_array_index(world.placements, TiledPlacement, i);
        if (at->by_pattern)
            world_add_input(sources->import->world->folders, file_folder(world.path));
        if (g_file_test(at->path, G_FILE_TEST_EXISTS))
            g_array_append_vals(maps, &(Source){source->game, at->path, false, source->order}, 1);
        else if (++missing <= MOST_MISSING)
            report_missing_map(source, at, diags);
    }
}

static bool was_searched(const Import *import, const char *folder)
{
    return g_ptr_array_find(import->folders, folder, NULL);
}

/* Finds what lies in and above a folder of maps: their project, and lists of automapping rules. */
static void look_above(const TiledSources *sources, const char *folder, GHashTable *rule_maps,
                       Diags *diags)
{
    World *world = sources->import->world;
    const TiledProjectFile *project =
        tiled_project_find(tiled_cache_projects(sources->cache), folder);
    const char *home = project ? file_folder(project->path) : NULL;
    if (project && home != folder && !was_searched(sources->import, home)) {
        diag_note(diags, loc_at(project->path, 0), "enclosing-project",
                  "the maps take the defaults of their classes from this project");
    }
    if (project && project->automapping_file)
        tiled_read_automapping_rules(project->automapping_file, rule_maps, world->inputs);

    g_autoptr(GPtrArray) above = ancestors_of(folder);
    bool project_is_nearer = false;
    for (guint i = 0; i < above->len && !ancestors_is_shared(above->pdata[i]); i++) {
        g_autofree char *list = file_join(above->pdata[i], "rules.txt");
        tiled_read_automapping_rules(list, rule_maps, world->inputs);
        if (!project_is_nearer) /* A project that is made here would apply. */
            world_add_input(world->folders, above->pdata[i]);
        project_is_nearer |= above->pdata[i] == home;
    }
}

/* The real paths of the automapping rules among the maps. */
static GHashTable *look_above_all(const TiledSources *sources, const GArray *maps, Diags *diags)
{
    const GPtrArray *searched = sources->import->folders;
    for (guint i = 0; i < searched->len; i++)
        tiled_project_finder_add(tiled_cache_projects(sources->cache), searched->pdata[i]);
    GHashTable *rule_maps = new_path_set();
    g_autoptr(GHashTable) folders = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < maps->len; i++) {
        const char *folder = file_folder(g_array_index(maps, Source, i).path);
        if (g_hash_table_add(folders, (void *)folder))
            look_above(sources, folder, rule_maps, diags);
    }
    return rule_maps;
}

static void skip_binary_map(World *world, const char *path, Diags *diags)
{
    diag_skipped(diags, loc_at(path, 0), "unread-map", SKIPPED_FILE,
                 "mapc does not read .tbin maps, so this one is not checked");
    diag_help(diags, "save it as .tmx in Tiled, or put 'exclude: [\"*.tbin\"]' in mapc.yaml");
    g_hash_table_add(world->unread_maps, text_fold(file_stem(path)));
}

static void keep_real_maps(TiledSources *sources, const GArray *all, Diags *diags)
{
    g_autoptr(GHashTable) rule_maps = look_above_all(sources, all, diags);
    g_autoptr(GHashTable) seen = new_path_set();
    const char *a_rule_map = NULL;
    guint rule_count = 0;
    for (guint i = 0; i < all->len; i++) {
        const Source *source = &g_array_index(all, Source, i);
        char *real = file_real_path(source->path);
        if (!g_hash_table_add(seen, real))
            continue;
        if (source->found && g_hash_table_contains(rule_maps, real))
            a_rule_map = rule_count++ ? a_rule_map : source->path;
        else if (file_has_extension(source->path, ".tbin"))
            skip_binary_map(sources->import->world, source->path, diags);
        else
            g_array_append_val(sources->maps, *source);
    }
    if (a_rule_map)
        diag_note(diags, loc_at(a_rule_map, 0), "automapping-rules",
                  "passed over %u map%s of automapping rules, starting with this one", rule_count,
                  text_plural(rule_count));
}

TiledSources *tiled_sources_open(const Import *import, const GArray *files, bool takes_found_worlds,
                                 Diags *diags)
{
    TiledSources *sources = g_new(TiledSources, 1);
    *sources = (TiledSources){.import = import,
                              .cache = tiled_cache_new(!import->settings->no_art),
                              .maps = g_array_new(FALSE, FALSE, sizeof(Source)),
                              .worlds = g_array_new(FALSE, FALSE, sizeof(TiledWorld))};
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Source));
    for (guint i = 0; i < files->len; i++) {
        const Source *source = &g_array_index(files, Source, i);
        if (!tiled_is_world(source->path))
            g_array_append_val(all, *source);
        else if (takes_found_worlds || !source->found)
            open_world(sources, source, all, diags);
    }
    keep_real_maps(sources, all, diags);
    sources->exports = tiled_take_exports(sources->maps, diags);
    return sources;
}

void tiled_sources_free(TiledSources *sources)
{
    for (guint i = 0; i < sources->worlds->len; i++)
        g_array_unref(g_array_index(sources->worlds, TiledWorld, i).placements);
    g_array_unref(sources->worlds);
    g_array_unref(sources->exports);
    g_array_unref(sources->maps);
    tiled_cache_free(sources->cache);
    g_free(sources);
}

/* The world's maps, by the real path of each one's file. */
static GHashTable *index_maps(const World *world)
{
    GHashTable *by_path = new_path_set();
    for (guint i = 0; i < world->maps->len; i++)
        g_hash_table_insert(by_path, file_real_path(world_map(world, i)->loc.file),
                            world_map(world, i));
    return by_path;
}

void tiled_sources_import(const TiledSources *sources, ImportMapFile read, void *context,
                          Diags *diags)
{
    import_map_files(sources->import, sources->maps, read, context, diags);
    const World *world = sources->import->world;
    for (guint i = 0; i < world->maps->len; i++)
        tiled_art_drop_sprites(world_map(world, i));
    if (sources->exports->len == 0)
        return;
    g_autoptr(GHashTable) by_path = index_maps(world);
    TiledExportCheck check = {sources->exports, by_path, read, context};
    tiled_compare_exports(&check, sources->import->jobs, diags);
}

void tiled_sources_connect(const TiledSources *sources, Diags *diags)
{
    if (sources->worlds->len == 0)
        return;
    g_autoptr(GHashTable) by_path = index_maps(sources->import->world);
    for (guint i = 0; i < sources->worlds->len; i++)
        tiled_world_connect(&g_array_index(sources->worlds, TiledWorld, i), by_path, diags);
}
