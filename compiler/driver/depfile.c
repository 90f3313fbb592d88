/* Writes depfiles. Make and Ninja agree on how to escape a space, '#', ':' and '$', and on nothing
 * else. Any other character that Make would act on becomes '?', which Make matches against the real
 * file. Ninja then finds no such file and runs the build every time: slower, but never stale. */
#include "depfile.h"

#include <string.h>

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

GPtrArray *depfile_inputs(const Project *project, const World *world)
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
    const char *named[] = {project->settings.baseline.value, project->settings.sym.value};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        if (named[i])
            add(set, named[i]);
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

static void append_path(GString *out, const char *path)
{
    for (const char *at = path; *at; at++) {
        bool home = *at == '~' && at == path, archive = *at == ')' && !at[1];
        if (home || archive || g_ascii_iscntrl(*at) || strchr(";=|\\*[]", *at))
            g_string_append_c(out, '?');
        else if (strchr(" #:", *at))
            g_string_append_printf(out, "\\%c", *at);
        else if (*at == '$')
            g_string_append(out, "$$");
        else
            g_string_append_c(out, *at);
    }
}

static char *format_rule(const char *target, const GPtrArray *inputs)
{
    GString *out = g_string_new(NULL);
    append_path(out, target);
    g_string_append_c(out, ':');
    for (guint i = 0; i < inputs->len; i++) {
        g_string_append(out, " \\\n ");
        append_path(out, inputs->pdata[i]);
    }
    g_string_append(out, "\n\n");
    /* An empty rule for each lets Make carry on when it is deleted. A name with '%' makes a pattern
     * rule, which counts only if it has a recipe. */
    for (guint i = 0; i < inputs->len; i++) {
        append_path(out, inputs->pdata[i]);
        g_string_append(out, strchr(inputs->pdata[i], '%') ? ": ;\n" : ":\n");
    }
    return g_string_free(out, FALSE);
}

bool depfile_write(const char *path, const char *target, const GPtrArray *inputs, Diags *diags)
{
    g_autofree char *text = format_rule(target, inputs);
    if (file_write_text(path, text))
        return true;
    diag_error(diags, (Loc){0}, "unwritable-output", "cannot write the depfile '%s'", path);
    return diag_help(diags, "check that path, its permissions, and the room on its disk");
}
