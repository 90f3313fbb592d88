/* Gathers the paths that the project, the world and each map noted as they were read. */
#include "inputs.h"

#include "ancestors.h"
#include "file.h"
#include "text.h"

static void add(GHashTable *set, const char *path)
{
    g_hash_table_add(set, (char *)g_intern_string(path));
}

static void add_all(GHashTable *set, const GPtrArray *paths)
{
    for (guint i = 0; i < paths->len; i++)
        add(set, paths->pdata[i]);
}

/* The slash keeps the folder "maps" apart from a Make target of that name. Make cannot read "./".
 */
static void add_folder(GHashTable *set, const char *path)
{
    bool bare = g_str_has_suffix(path, "/") || g_str_equal(path, ".");
    g_autofree char *marked = g_strconcat(path, bare ? "" : "/", NULL);
    add(set, marked);
}

/* Ninja changes its own folder on every run, so a build that depended on that would never rest. */
static void add_folders_unless_ninjas(GHashTable *set, const GPtrArray *folders)
{
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *ninja = file_join(folders->pdata[i], "build.ninja");
        if (!g_file_test(ninja, G_FILE_TEST_EXISTS))
            add_folder(set, folders->pdata[i]);
    }
}

/* Make would take a missing image as always new. The folder in which it would appear is not. */
static void replace_missing_files(GHashTable *set)
{
    g_autoptr(GList) paths = g_hash_table_get_keys(set);
    for (const GList *each = paths; each; each = each->next) {
        const char *path = each->data;
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        g_hash_table_remove(set, path);
        while (path != file_folder(path) && !g_file_test(path, G_FILE_TEST_EXISTS))
            path = file_folder(path);
        if (!ancestors_is_shared(path))
            add_folder(set, path);
    }
}

GPtrArray *inputs_list(const Project *project, const World *world)
{
    g_autoptr(GHashTable) set = g_hash_table_new(NULL, NULL);
    add_all(set, project->inputs);
    for (guint i = 0; i < project->folders->len; i++)
        add_folder(set, project->folders->pdata[i]);
    add_folders_unless_ninjas(set, project->enclosing);
    for (guint i = 0; i < project->sources->len; i++) {
        const char *path = g_array_index(project->sources, Source, i).path;
        if (!g_file_test(path, G_FILE_TEST_IS_DIR))
            add(set, path);
    }
    if (project->settings.baseline.value)
        add(set, project->settings.baseline.value);
    if (world)
        add_folders_unless_ninjas(set, world->folders);
    if (world)
        add_all(set, world->inputs);
    for (guint i = 0; world && i < world->maps->len; i++)
        add_all(set, world_map(world, i)->inputs);

    replace_missing_files(set);

    GPtrArray *inputs = g_ptr_array_new();
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, set);
    for (void *path; g_hash_table_iter_next(&iter, &path, NULL);)
        g_ptr_array_add(inputs, path);
    g_ptr_array_sort(inputs, text_compare);
    return inputs;
}
