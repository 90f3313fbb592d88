/* Gathers the paths that the project, the world and each map noted as they were read. */
#include "inputs.h"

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

/* The slash keeps the folder "maps" apart from a Make target of that name. */
static void add_folder(GHashTable *set, const char *path)
{
    g_autofree char *marked = g_strconcat(path, g_str_has_suffix(path, "/") ? "" : "/", NULL);
    add(set, marked);
}

GPtrArray *inputs_list(const Project *project, const World *world)
{
    g_autoptr(GHashTable) set = g_hash_table_new(NULL, NULL);
    add_all(set, project->inputs);
    for (guint i = 0; i < project->folders->len; i++)
        add_folder(set, project->folders->pdata[i]);
    for (guint i = 0; i < project->sources->len; i++) {
        const char *path = g_array_index(project->sources, Source, i).path;
        if (!g_file_test(path, G_FILE_TEST_IS_DIR))
            add(set, path);
    }
    if (project->settings.baseline.value)
        add(set, project->settings.baseline.value);
    for (guint i = 0; world && i < world->folders->len; i++)
        add_folder(set, world->folders->pdata[i]);
    if (world)
        add_all(set, world->inputs);
    for (guint i = 0; world && i < world->maps->len; i++)
        add_all(set, world_map(world, i)->inputs);

    GPtrArray *inputs = g_ptr_array_new();
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, set);
    for (void *path; g_hash_table_iter_next(&iter, &path, NULL);)
        g_ptr_array_add(inputs, path);
    g_ptr_array_sort(inputs, text_compare);
    return inputs;
}
