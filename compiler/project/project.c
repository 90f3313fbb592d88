/* Decides which settings file is in force, lays the command line over it, and finds the sources. */
#include "project.h"

#include <string.h>

#include "ancestors.h"
#include "file.h"
#include "finder.h"

#define DEFAULT_FOLDER "maps-src"

/* A path as typed, without the "./" and the last "/" that a shell's completion leaves. */
static const char *tidy(const char *typed)
{
    bool exists = g_file_test(typed, G_FILE_TEST_EXISTS);
    const char *path = *typed ? file_resolve(".", typed) : "";
    return exists && strchr(typed, '\\') ? g_intern_string(typed) : path;
}

static const char *folder_of(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR) ? g_intern_string(path) : file_folder(path);
}

/* The nearest settings file in the folder of `path` or above it, or NULL. Adds to `passed` each
 * folder in which a new one would be nearer. */
static const char *find_enclosing_settings(const char *path, GPtrArray *passed)
{
    g_autoptr(GPtrArray) folders = ancestors_of(folder_of(path));
    for (guint i = 0; i < folders->len; i++) {
        const char *settings = finder_settings_at(folders->pdata[i]);
        if (settings)
            return settings;
        if (!ancestors_is_shared(folders->pdata[i]))
            g_ptr_array_add(passed, folders->pdata[i]);
    }
    return NULL;
}

static const char *announce(const char *settings, Diags *diags)
{
    if (settings) {
        diag_note(diags, loc_at(settings, 0), "enclosing-settings", "these settings apply");
        diag_help(diags, "--config chooses another file, and an empty one means none");
    }
    return settings;
}

/* The paths that the command line names, or means by naming none. */
static GPtrArray *named_paths(const ProjectRequest *request, GPtrArray *passed, Diags *diags)
{
    GPtrArray *paths = g_ptr_array_new();
    for (char **typed = request->sources; typed && *typed; typed++)
        g_ptr_array_add(paths, (void *)tidy(*typed));
    if (paths->len > 0)
        return paths;

    const char *path = request->config ? tidy(request->config) : finder_settings_at(".");
    if (!path && g_file_test(DEFAULT_FOLDER, G_FILE_TEST_IS_DIR))
        path = g_intern_static_string(DEFAULT_FOLDER);
    if (!path)
        path = announce(find_enclosing_settings(".", passed), diags);
    if (path)
        g_ptr_array_add(paths, (void *)path);
    return paths;
}

/* `borrowed` tells that the paths are only a part of the project whose settings these are. */
static const char *choose_settings(const ProjectRequest *request, const GPtrArray *paths,
                                   bool *borrowed, GPtrArray *passed, Diags *diags)
{
    if (request->config)
        return tidy(request->config);
    for (guint i = 0; i < paths->len; i++) {
        const char *settings = finder_settings_at(g_ptr_array_index(paths, i));
        if (settings)
            return settings;
    }
    *borrowed = true;
    const char *first = g_ptr_array_index(paths, 0);
    if (!g_file_test(first, G_FILE_TEST_EXISTS))
        return NULL;
    return announce(find_enclosing_settings(first, passed), diags);
}

static void override(Setting *setting, const char *value)
{
    if (value)
        *setting = (Setting){.value = g_intern_string(value)};
}

static void override_abilities(GPtrArray *abilities, char **lists)
{
    if (lists && *lists)
        g_ptr_array_set_size(abilities, 0);
    for (char **list = lists; list && *list; list++)
        settings_add_abilities(abilities, *list);
}

static void override_game_setting(void *name, void *value, void *settings)
{
    settings_set(settings, name, (Setting){.value = g_intern_string(value)});
}

static void apply_request(Settings *settings, const ProjectRequest *request)
{
    override(&settings->preset, request->preset);
    override(&settings->rules, request->rules);
    override(&settings->npc_rules, request->npc_rules);
    override(&settings->fail_on, request->fail_on);
    override(&settings->baseline, request->baseline);
    if (request->game_settings)
        g_hash_table_foreach(request->game_settings, override_game_setting, settings);
    settings->question = request->question;
    settings->draws_nothing = request->draws_nothing;
    settings->no_art |= request->no_art;
    override_abilities(settings->abilities, request->with);
    override_abilities(settings->without, request->without);
}

static bool is_one_map(const Source *source)
{
    return source->game && source->game->is_one_map && source->game->is_one_map(source->path);
}

/* Whether the map of the `start` setting may be among the sources. */
static bool may_hold_start(const Project *project)
{
    const char *place = project->settings.start.value;
    for (guint i = 0; place && i < project->sources->len; i++) {
        const Source *source = &g_array_index(project->sources, Source, i);
        g_autofree char *prefix = g_strconcat(file_stem(source->path), ":", NULL);
        if (!is_one_map(source) || g_str_has_prefix(place, prefix))
            return true;
    }
    return false;
}

static Project *project_new(const SettingsFile *file, GameTable games, const char *first_path)
{
    Project *project = g_new0(Project, 1);
    project->games = games;
    project->sources = g_array_new(FALSE, FALSE, sizeof(Source));
    project->inputs = g_ptr_array_new();
    project->folders = g_ptr_array_new();
    project->root = file->path ? file->folder : folder_of(first_path);
    if (file->path)
        g_ptr_array_add(project->inputs, (void *)file->path);
    return project;
}

Project *project_open(const ProjectRequest *request, GameTable games, Diags *diags)
{
    size_t errors = diags->errors;
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    g_autoptr(GPtrArray) paths = named_paths(request, passed, diags);
    if (paths->len == 0) {
        diag_error(diags, (Loc){0}, "no-maps",
                   "no source was named, and there is no %s or %s/ here", SETTINGS_FILE_NAME,
                   DEFAULT_FOLDER);
        diag_help(diags, "name a map or a folder of maps ('.' is this one), or start a project "
                         "with 'mapc init'");
        return NULL;
    }
    bool borrowed = false;
    const char *settings = choose_settings(request, paths, &borrowed, passed, diags);
    g_autoptr(SettingsFile) file = settings_read(settings, request->preset, games, diags);
    if (diags->errors > errors)
        return NULL;

    g_autoptr(Project) project = project_new(file, games, g_ptr_array_index(paths, 0));
    project->enclosing = g_steal_pointer(&passed);
    g_autoptr(Finder) finder = finder_new(project, file, request->output, diags);
    for (guint i = 0; i < paths->len; i++)
        finder_add(finder, g_ptr_array_index(paths, i), (Loc){0});
    if (diags->errors == errors && project->sources->len == 0) {
        diag_error(diags, loc_at(file->path, 0), "no-maps", "'sources' leads to no map");
        diag_help(diags, "list the files or folders that hold the maps");
    }
    if (diags->errors > errors)
        return NULL;

    project->settings = file->settings;
    file->settings = (Settings){0};
    apply_request(&project->settings, request);
    const Source *first = &g_array_index(project->sources, Source, 0);
    project->single_map = project->sources->len == 1 && is_one_map(first) && !first->found;
    bool named_alone = project->single_map && first->path == g_ptr_array_index(paths, 0);
    project->settings.borrowed = borrowed || named_alone;
    if (project->settings.borrowed && !may_hold_start(project))
        project->settings.start = (Setting){0};
    return g_steal_pointer(&project);
}

void project_free(Project *project)
{
    if (!project)
        return;
    settings_clear(&project->settings);
    g_array_unref(project->sources);
    g_ptr_array_unref(project->inputs);
    g_ptr_array_unref(project->folders);
    g_ptr_array_unref(project->enclosing);
    g_free(project);
}
