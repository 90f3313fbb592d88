/* Reads a folder's maps only for their vocabulary, so that it works before they make any sense. */
#include "survey.h"

#include <string.h>

#include "diagram_import.h"
#include "tiled.h"
#include "tiled_sources.h"

static int compare_names(const void *left, const void *right, void *unused G_GNUC_UNUSED)
{
    const SurveyName *a = left, *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : g_ascii_strcasecmp(a->name, b->name);
}

Survey *survey_new(void)
{
    Survey *survey = g_new0(Survey, 1);
    survey->names = g_tree_new_full(compare_names, NULL, g_free, NULL);
    survey->unreadable = g_ptr_array_new();
    return survey;
}

void survey_free(Survey *survey)
{
    g_free(survey->home);
    g_tree_unref(survey->names);
    g_ptr_array_unref(survey->unreadable);
    g_free(survey);
}

static void add_name(Survey *survey, SurveyName name)
{
    if (!*name.name || g_tree_lookup_node(survey->names, &name))
        return;
    name.name = g_intern_string(name.name);
    name.example = g_intern_string(name.example);
    g_tree_insert(survey->names, g_memdup2(&name, sizeof name), NULL);
}

static void add_properties(Survey *survey, const TiledTraits *traits, const char *file)
{
    for (int origin = 0; origin < TILED_ORIGINS; origin++) {
        for (size_t i = 0; i < traits->from[origin].count; i++) {
            const TiledProperty *property = &traits->from[origin].items[i];
            if (*property->value || origin != TILED_FROM_CLASS)
                add_name(survey,
                         (SurveyName){SURVEY_PROPERTY, property->name, property->value, file});
            if (g_str_has_prefix(property->value, "transition_teleport ") ||
                g_str_has_prefix(property->value, "create_npc "))
                survey->game = SURVEY_TUXEMON;
        }
    }
}

static void add_traits(Survey *survey, const TiledTraits *traits, const char *file)
{
    add_name(survey, (SurveyName){SURVEY_CLASS, traits->class_name, NULL, file});
    add_properties(survey, traits, file);
}

static void add_names(Survey *survey, const TiledMap *map, const char *file)
{
    add_properties(survey, &map->traits, file);
    for (guint i = 0; i < map->placed->len; i++) {
        const TiledTile *tile = g_array_index(map->placed, TiledTileRef, i).tile;
        add_traits(survey, &tile->traits, file);
        survey->has_shapes |= tile->shape_count > 0;
    }
    for (guint i = 0; i < map->layers->len; i++) {
        const TiledLayer *layer = tiled_layer(map, i);
        if (layer->kind == TILED_IMAGE_LAYER)
            continue;
        SurveyKind kind = layer->kind == TILED_TILE_LAYER ? SURVEY_TILE_LAYER : SURVEY_OBJECT_LAYER;
        add_name(survey, (SurveyName){kind, layer->name, NULL, file});
        add_properties(survey, &layer->traits, file);
        for (size_t j = 0; j < layer->object_count; j++)
            add_traits(survey, &layer->objects[j].traits, file);
    }
}

/* Raises the survey's home until it holds `file`. */
static void widen_home(Survey *survey, const char *file)
{
    if (!survey->home)
        survey->home = g_path_get_dirname(file);
    while (strcmp(survey->home, ".") != 0 &&
           !(g_str_has_prefix(file, survey->home) && file[strlen(survey->home)] == '/')) {
        g_autofree char *below = survey->home;
        survey->home = g_path_get_dirname(below);
    }
}

/* Whether the source is a map, readable or not. */
static bool add_map(Survey *survey, TiledCache *cache, const Source *source, const char *file,
                    Diags *diags)
{
    g_auto(Diags) faults = {0};
    g_autoptr(WorldMap) diagram = NULL;
    g_autoptr(TiledMap) map = NULL;
    if (strcmp(source->game->name, "diagram") == 0)
        diagram = import_diagram(source, &faults);
    else
        map = tiled_map_read(cache, source->path, true, &faults);
    if (map)
        add_names(survey, map, file);
    if (!faults.errors)
        return map || diagram;

    const Diag *first = faults.items;
    while (first->severity != SEVERITY_ERROR)
        first++;
    diag_warning(diags, first->loc, first->code, "%s", first->message);
    diag_help(diags, "mend '%s', or leave it out with 'exclude' in mapc.yaml", file);
    g_ptr_array_add(survey->unreadable, (void *)file);
    return true;
}

static const char *path_within(const char *folder, const char *path)
{
    g_autofree char *top = g_canonicalize_filename(folder, NULL);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    const char *rest = g_str_has_prefix(whole, top) ? whole + strlen(top) : whole;
    return g_intern_string(rest + strspn(rest, "/"));
}

bool survey_folder(Survey *survey, const char *folder, GameTable games, Diags *diags)
{
    g_auto(Diags) faults = {0};
    ProjectRequest request = {.sources = (char *[]){(char *)folder, NULL}};
    g_autoptr(Project) project = project_open(&request, games, &faults);
    if (!project) {
        bool empty = faults.count == 1 && strcmp(faults.items[0].code, "no-maps") == 0;
        if (!empty)
            diags_append(diags, &faults);
        return empty;
    }
    g_autoptr(TiledCache) cache = tiled_cache_new(false);
    for (guint i = 0; i < project->sources->len; i++) {
        const Source *source = &g_array_index(project->sources, Source, i);
        const char *file = path_within(folder, source->path);
        if (source->game->import_game) {
            survey->game = SURVEY_WHOLE_GAME;
            survey->whole_game = source->game;
        } else if (tiled_is_world(source->path)) {
            widen_home(survey, file);
        } else if (add_map(survey, cache, source, file, diags)) {
            widen_home(survey, file);
            survey->maps++;
        }
    }
    if (survey->maps > 0 && survey->game == SURVEY_NO_MAPS)
        survey->game = SURVEY_MAPS;
    return true;
}
