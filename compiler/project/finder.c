/* Searches folders in name order, and knows each file by its real path, so that neither the
 * file system's order nor a link can change or repeat the sources. */
#include "finder.h"

#include <string.h>

#include "file.h"
#include "manifest.h"
#include "pattern.h"
#include "recognise.h"
#include "text.h"

struct Finder {
    Project *project;
    const SettingsFile *settings;
    char *output;        /* A real path, or NULL. */
    GPtrArray *excludes; /* Pattern */
    GPtrArray *exclude_texts;
    GHashTable *sources; /* Real path to position, from 1. */
    GHashTable *opened;  /* The real paths of the settings files whose sources were taken. */
    GHashTable *folders; /* The set of `project->folders`. */
    Diags *diags;
};

/* One walk through a folder and those below it. */
typedef struct FolderWalk {
    const Pattern *only; /* Or NULL. */
    GHashTable *visited; /* Real paths. */
    GHashTable *written; /* The paths of mapc's own outputs. */
    size_t matches;
} FolderWalk;

static GHashTable *new_path_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* A preset has patterns even where there is no settings file. */
static const char *folder_of_patterns(const SettingsFile *file)
{
    return file->folder ? file->folder : ".";
}

/* A bare name is excluded at any depth, as in .gitignore. */
static void add_excludes(Finder *finder, const SettingsFile *file)
{
    for (guint i = 0; i < file->excludes->len; i++) {
        const char *text = g_array_index(file->excludes, Setting, i).value;
        const char *slash = strpbrk(text, "/\\");
        char *whole = g_strconcat(slash && slash[1] ? "" : "**/", text, NULL);
        g_ptr_array_add(finder->excludes, pattern_new(folder_of_patterns(file), whole));
        g_ptr_array_add(finder->exclude_texts, whole);
    }
}

/* Patterns start from the folder of the settings. For sources that lie outside it, they start from
 * each source too, or they could never match. */
static void anchor_excludes(Finder *finder, const char *folder)
{
    g_autofree char *way = file_relative(folder_of_patterns(finder->settings), folder);
    for (guint i = 0; way && g_str_has_prefix(way, "..") && i < finder->exclude_texts->len; i++)
        if (!g_str_has_prefix(finder->exclude_texts->pdata[i], ".."))
            g_ptr_array_add(finder->excludes, pattern_new(folder, finder->exclude_texts->pdata[i]));
}

Finder *finder_new(Project *project, const SettingsFile *settings, const char *output, Diags *diags)
{
    Finder *finder = g_new(Finder, 1);
    *finder = (Finder){
        .project = project,
        .settings = settings,
        .output = output ? file_real_path(output) : NULL,
        .excludes = g_ptr_array_new_with_free_func((GDestroyNotify)pattern_free),
        .exclude_texts = g_ptr_array_new_with_free_func(g_free),
        .sources = new_path_table(),
        .opened = new_path_table(),
        .folders = g_hash_table_new(NULL, NULL),
        .diags = diags,
    };
    add_excludes(finder, settings);
    return finder;
}

void finder_free(Finder *finder)
{
    g_free(finder->output);
    g_ptr_array_unref(finder->excludes);
    g_ptr_array_unref(finder->exclude_texts);
    g_hash_table_unref(finder->sources);
    g_hash_table_unref(finder->opened);
    g_hash_table_unref(finder->folders);
    g_free(finder);
}

static void add_source(Finder *finder, const GameModule *game, const char *path, bool found)
{
    GArray *sources = finder->project->sources;
    g_autofree char *real = file_real_path(path);
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(finder->sources, real));
    if (position) {
        g_array_index(sources, Source, position - 1).found &= found;
        return;
    }
    Source source = {game, g_intern_string(path), found, sources->len};
    g_array_append_val(sources, source);
    g_hash_table_insert(finder->sources, g_steal_pointer(&real), GUINT_TO_POINTER(sources->len));
}

static bool is_excluded(const Finder *finder, const char *path)
{
    for (guint i = 0; i < finder->excludes->len; i++)
        if (pattern_covers(g_ptr_array_index(finder->excludes, i), path))
            return true;
    return false;
}

/* Notes the files that mapc wrote in `folder`, whose diagrams would come back as second maps of the
 * same names. Returns whether it is an output folder. */
static bool note_outputs(const Finder *finder, const char *folder, const char *real,
                         FolderWalk *search)
{
    g_autoptr(GArray) listed = manifest_read(folder);
    for (guint i = 0; i < listed->len; i++) {
        const ManifestEntry *entry = &g_array_index(listed, ManifestEntry, i);
        g_autofree char *path = file_join(folder, entry->path);
        if (file_size(path) == (int64_t)entry->size)
            g_hash_table_add(search->written, g_steal_pointer(&path));
    }
    return listed->len > 0 || g_strcmp0(real, finder->output) == 0;
}

static void search_folder(Finder *finder, const char *folder, bool among_outputs,
                          FolderWalk *search)
{
    g_autofree char *real = file_real_path(folder);
    if (!g_hash_table_add(search->visited, g_strdup(real)))
        return;
    among_outputs |= note_outputs(finder, folder, real, search);
    size_t matches = search->matches;

    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) names = file_list(folder, &error);
    if (error) {
        diag_error(finder->diags, loc_at(folder, 0), "unreadable-file",
                   "cannot search this folder: %s", file_cause(error));
        diag_help(finder->diags, "make it readable, or list it under 'exclude' in mapc.yaml");
    }
    for (guint i = 0; i < names->len; i++) {
        const char *name = g_ptr_array_index(names, i);
        g_autofree char *path = file_join(folder, name);
        if (g_hash_table_contains(search->written, path) || is_excluded(finder, path))
            continue;
        const GameModule *game = recognise_found_file(finder->project->games, path);
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (strcmp(name, "node_modules") != 0)
                search_folder(finder, path, among_outputs, search);
        } else if (game && (!search->only || pattern_covers(search->only, path))) {
            add_source(finder, game, path, true);
            search->matches++;
        }
    }
    /* Each build changes an output folder, so to depend on one without need is to rebuild for ever.
     */
    void *interned = (void *)g_intern_string(folder);
    if ((!among_outputs || search->matches > matches) &&
        g_hash_table_add(finder->folders, interned))
        g_ptr_array_add(finder->project->folders, interned);
}

static size_t add_matches(Finder *finder, const char *folder, const Pattern *only)
{
    anchor_excludes(finder, folder);
    g_autoptr(GHashTable) visited = new_path_table();
    g_autoptr(GHashTable) written = new_path_table();
    FolderWalk search = {only, visited, written, 0};
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        search_folder(finder, folder, false, &search);
    return search.matches;
}

static void add_folder(Finder *finder, const char *path, Loc loc)
{
    const GameModule *game = recognise_named(finder->project->games, path);
    if (game) {
        add_source(finder, game, path, false);
    } else if (!add_matches(finder, path, NULL)) {
        g_autofree char *extensions = recognise_list_extensions(finder->project->games);
        diag_error(finder->diags, loc, "no-maps", "there are no maps in '%s'", path);
        diag_help(
            finder->diags,
            "mapc looks for these files: %s; 'mapc init' writes a small project to start from",
            extensions);
    }
}

static void add_listed(Finder *finder, const SettingsFile *file, Setting listed)
{
    const char *path = file_resolve(file->folder, listed.value);
    if (!pattern_has_wildcard(listed.value) || g_file_test(path, G_FILE_TEST_EXISTS)) {
        finder_add(finder, path, listed.loc);
        return;
    }
    g_autoptr(Pattern) pattern = pattern_new(file->folder, listed.value);
    if (!add_matches(finder, pattern->base, pattern)) {
        diag_error(finder->diags, listed.loc, "no-maps", "no map matches '%s'", listed.value);
        diag_help(finder->diags, "patterns start from the folder of this file; ** stands for any "
                                 "number of folders");
    }
}

/* False if this project's sources are being added already, as when it lists its own folder. */
static bool add_project(Finder *finder, const char *path)
{
    const SettingsFile *file = finder->settings;
    g_autofree char *real = file_real_path(path);
    g_autofree char *in_force = file->path ? file_real_path(file->path) : NULL;
    if (!g_hash_table_add(finder->opened, g_strdup(real)))
        return false;

    g_autoptr(SettingsFile) other = NULL;
    if (g_strcmp0(real, in_force) != 0) {
        file = other = settings_read(path, NULL, finder->project->games, finder->diags);
        g_ptr_array_add(finder->project->inputs, (void *)file->path);
        add_excludes(finder, file);
        diag_note(finder->diags, loc_at(path, 0), "other-settings",
                  "only 'sources' and 'exclude' are taken from this file");
        diag_help(finder->diags, "one file's settings apply to a whole run; --config chooses it");
    }
    for (guint i = 0; i < file->sources->len; i++)
        add_listed(finder, file, g_array_index(file->sources, Setting, i));
    if (file->sources->len == 0)
        add_folder(finder, file->folder, loc_at(path, 0));
    return true;
}

static void report_missing(Finder *finder, const char *path, Loc loc)
{
    const char *folder = file_folder(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GPtrArray) names = file_list(folder, NULL);
    g_ptr_array_add(names, NULL);
    const char *closest = text_closest(name, (const char *const *)names->pdata);

    diag_error(finder->diags, loc, "missing-source", "there is no file or folder '%s'", path);
    if (closest && strcmp(closest, name) != 0)
        diag_help(finder->diags, "did you mean '%s'?", file_resolve(folder, closest));
    else if (!loc.file && !strpbrk(path, "./\\"))
        diag_help(finder->diags,
                  "paths start from the current folder; to choose one map of a game, give --map %s",
                  path);
    else
        diag_help(finder->diags, "paths start from %s",
                  loc.file ? "the folder of this file" : "the current folder");
}

const char *finder_settings_at(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return file_has_extension(path, ".yaml") || file_has_extension(path, ".yml")
                   ? g_intern_string(path)
                   : NULL;
    static const char *const names[] = {SETTINGS_FILE_NAME, "mapc.yml"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *file = file_join(path, names[i]);
        if (g_file_test(file, G_FILE_TEST_EXISTS))
            return g_intern_string(file);
    }
    return NULL;
}

static void add_file(Finder *finder, const char *path, Loc loc)
{
    bool is_pack = recognise_pack(path);
    const GameModule *game = is_pack ? NULL : recognise_named(finder->project->games, path);
    if (game || is_pack)
        add_source(finder, game, path, false);
    else
        recognise_report_unknown(finder->project->games, path, loc, finder->diags);
}

void finder_add(Finder *finder, const char *path, Loc loc)
{
    const char *settings = path == finder->settings->path ? path : finder_settings_at(path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        report_missing(finder, path, loc);
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        /* A project that lists its own folder means the maps there. One named twice adds none. */
        if (!settings || (!add_project(finder, settings) && loc.file))
            add_folder(finder, path, loc);
    } else if (settings) {
        add_project(finder, settings);
    } else {
        add_file(finder, path, loc);
    }
}
