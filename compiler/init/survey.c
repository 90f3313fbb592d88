/* Reads a folder's maps without giving them any meaning, so that it works before they make sense.
 */
#include "survey.h"

#include <string.h>

#include "file.h"
#include "presets.h"
#include "tiled_import.h"

void survey_free(Survey *survey)
{
    g_free(survey->home);
    g_ptr_array_unref(survey->unreadable);
    g_ptr_array_unref(survey->maps);
    g_array_unref(survey->samples);
    g_array_unref(survey->first);
    g_hash_table_unref(survey->by_name);
    tiled_cache_free(survey->cache);
    g_free(survey);
}

const char *sample_name(const Sample *sample)
{
    if (sample->object)
        return sample->object->name;
    return sample->layer ? sample->layer->name : "";
}

GPtrArray *sample_properties(const Sample *sample)
{
    GPtrArray *properties = g_ptr_array_new();
    for (int origin = 0; origin < TILED_ORIGINS; origin++) {
        for (size_t i = 0; i < sample->traits->from[origin].count; i++) {
            const TiledProperty *property = &sample->traits->from[origin].items[i];
            /* A rule could not name one with a brace. */
            if (*property->name && !strchr(property->name, '}') &&
                (*property->value || !property->is_default) &&
                (origin == TILED_FROM_SELF ||
                 tiled_property(sample->traits, property->name) == property))
                g_ptr_array_add(properties, (void *)property);
        }
    }
    return properties;
}

int survey_find_map(const Survey *survey, const char *reference)
{
    g_autofree char *loose = tiled_loose_name(tiled_map_name(reference));
    return *loose ? GPOINTER_TO_INT(g_hash_table_lookup(survey->by_name, loose)) - 1 : -1;
}

static void add_sample(Survey *survey, Sample sample)
{
    sample.map = survey->maps->len - 1;
    g_array_append_val(survey->samples, sample);
}

static void add_map(Survey *survey, TiledMap *map)
{
    g_ptr_array_add(survey->maps, map);
    g_hash_table_insert(survey->by_name, tiled_loose_name(file_stem(map->loc.file)),
                        GUINT_TO_POINTER(survey->maps->len));
    add_sample(survey, (Sample){.kind = SUBJECT_MAP, .traits = &map->traits});
    for (guint i = 0; i < map->placed->len; i++) {
        const TiledTraits *traits = &g_array_index(map->placed, TiledTileRef, i).tile->traits;
        if (*traits->class_name || traits->from[TILED_FROM_SELF].count > 0)
            add_sample(survey, (Sample){.kind = SUBJECT_TILE, .traits = traits});
    }
    for (guint i = 0; i < map->layers->len; i++) {
        const TiledLayer *layer = tiled_layer(map, i);
        if (layer->cells)
            add_sample(survey,
                       (Sample){.kind = SUBJECT_TILE, .layer = layer, .traits = &layer->traits});
        for (const TiledObject *object = layer->objects;
             object && object < layer->objects + layer->object_count; object++)
            add_sample(survey, (Sample){SUBJECT_OBJECT, 0, layer, object, &object->traits, false});
    }
    g_array_append_val(survey->first, survey->samples->len);
}

static const char *path_within(const Survey *survey, const char *path)
{
    g_autofree char *relative = file_relative(survey->folder, path);
    return g_intern_string(relative);
}

/* Raises the survey's home until it holds the file. */
static void widen_home(Survey *survey, const char *path)
{
    const char *file = path_within(survey, path);
    if (!survey->home)
        survey->home = g_path_get_dirname(file);
    while (strcmp(survey->home, ".") != 0 &&
           !(g_str_has_prefix(file, survey->home) && file[strlen(survey->home)] == '/')) {
        g_autofree char *below = survey->home;
        survey->home = g_path_get_dirname(below);
    }
}

bool survey_leave_out(Survey *survey, const char *path, const Diag *error, Diags *diags)
{
    const char *file = path_within(survey, path);
    if (g_ptr_array_find(survey->unreadable, file, NULL))
        return false;
    g_ptr_array_add(survey->unreadable, (void *)file);
    diag_warning(diags, error->loc, error->code, "%s", error->message);
    diag_help(diags, "mend '%s', and then take it out of 'exclude' in mapc.yaml", file);
    return true;
}

static void read_map(Survey *survey, const Source *source, Diags *diags)
{
    g_auto(Diags) faults = {0};
    TiledMap *map = tiled_map_read(survey->cache, source->path, true, &faults);
    if (map)
        add_map(survey, map);
    for (size_t i = 0; i < faults.count; i++)
        if (faults.items[i].severity == SEVERITY_ERROR)
            survey_leave_out(survey, source->path, &faults.items[i], diags);
    if (map || faults.errors) {
        widen_home(survey, source->path);
        survey->map_count++;
    }
}

static void read_sources(Survey *survey, const Project *project, Diags *diags)
{
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(Source));
    for (guint i = 0; i < project->sources->len; i++) {
        const Source *source = &g_array_index(project->sources, Source, i);
        if (source->game && source->game->import_game)
            survey->whole_game = source->game;
        else if (source->game && source->game->presets == engine_presets)
            g_array_append_val(files, *source);
        if (tiled_is_world(source->path))
            widen_home(survey, source->path);
    }
    /* This leaves out exported copies and automapping rules. `mapc check` will say so. */
    g_auto(Diags) unheard = {0};
    g_autoptr(World) world = world_new();
    Import import = {.folders = project->folders, .settings = &project->settings, .world = world};
    g_autoptr(TiledSources) sources = tiled_sources_open(&import, files, true, &unheard);
    for (guint i = 0; i < sources->maps->len; i++)
        read_map(survey, &g_array_index(sources->maps, Source, i), diags);
}

/* Maps of the other kinds need no rules, so it is enough to know where they are. */
static void find_other_maps(Survey *survey, Project *project)
{
    for (guint i = project->sources->len; i-- > 0;) {
        const GameModule *game = g_array_index(project->sources, Source, i).game;
        if (!game || game->import_game || game->presets == engine_presets)
            g_array_remove_index(project->sources, i);
    }
    g_auto(Diags) faults = {0};
    g_autoptr(World) world = project->sources->len ? import_world(project, 0, &faults) : NULL;
    for (guint i = 0; world && i < world->maps->len; i++, survey->map_count++)
        widen_home(survey, world_map(world, i)->loc.file);
    for (size_t i = 0; i < faults.count; i++) {
        if (faults.items[i].severity == SEVERITY_ERROR && faults.items[i].loc.file) {
            g_free(survey->home);
            survey->home = g_strdup(".");
            survey->map_count++;
        }
    }
}

Survey *survey_folder(const char *folder, GameTable games, Diags *diags)
{
    g_autoptr(Survey) survey = g_new(Survey, 1);
    *survey = (Survey){.folder = folder,
                       .games = games,
                       .unreadable = g_ptr_array_new(),
                       .cache = tiled_cache_new(true),
                       .maps = g_ptr_array_new_with_free_func((GDestroyNotify)tiled_map_free),
                       .samples = g_array_new(FALSE, FALSE, sizeof(Sample)),
                       .first = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint)), 1),
                       .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return g_steal_pointer(&survey);

    g_auto(Diags) faults = {0};
    ProjectRequest request = {.sources = (char *[]){(char *)folder, NULL}};
    g_autoptr(Project) project = project_open(&request, games, &faults);
    if (project) {
        read_sources(survey, project, diags);
        find_other_maps(survey, project);
    } else if (faults.errors > 1 || strcmp(faults.items[faults.count - 1].code, "no-maps") != 0) {
        diags_append(diags, &faults);
        return NULL;
    }
    return g_steal_pointer(&survey);
}
