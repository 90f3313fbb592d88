/* Files are compared by their real paths, so no link or spelling hides that two are one. */
#include "overwrite.h"

#include "file.h"
#include "inputs.h"

static bool refuse_input(const char *path, Diags *diags)
{
    diag_error(diags, (Loc){0}, "output-is-input",
               "writing '%s' would destroy one of the game's own files", path);
    return diag_help(diags, "write to another place");
}

static bool spares_inputs(const Game *game, const GPtrArray *paths, Diags *diags)
{
    g_autoptr(GPtrArray) inputs = inputs_list(game->project, game->world);
    g_autoptr(GHashTable) real = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < inputs->len; i++)
        g_hash_table_add(real, file_real_path(inputs->pdata[i]));
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *target = file_real_path(paths->pdata[i]);
        if (g_hash_table_contains(real, target))
            return refuse_input(paths->pdata[i], diags);
    }
    return true;
}

bool overwrite_allows_foreign(const Game *game, const GPtrArray *paths, bool force, Diags *diags)
{
    if (paths->len == 0)
        return true;
    if (!spares_inputs(game, paths, diags))
        return false;
    if (force)
        return true;
    g_autofree char *others = g_strdup_printf(" (one of %u such files)", paths->len);
    diag_error(diags, (Loc){0}, "would-overwrite",
               "'%s' is there already, and is not as mapc wrote it%s",
               (const char *)paths->pdata[0], paths->len > 1 ? others : "");
    return diag_help(diags, "move it away, write to another place, or give --force to replace it");
}

bool overwrite_allows_named(const Game *game, const char *path, bool (*has_form)(const char *text),
                            bool force, Diags *diags)
{
    /* An empty file, a pipe or a device has nothing to lose. */
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || file_size(path) == 0)
        return true;
    g_auto(Diags) unreadable = {0};
    g_autofree char *text = file_read_text(path, (Loc){0}, &unreadable);
    if (text && has_form(text))
        return true;
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_ptr_array_add(paths, (void *)path);
    return overwrite_allows_foreign(game, paths, force, diags);
}

bool overwrite_spares_baseline(const Game *game, const char *path, Diags *diags)
{
    const char *baseline = game->project->settings.baseline.value;
    g_autofree char *read = baseline ? file_real_path(baseline) : NULL,
                    *written = file_real_path(path);
    if (g_strcmp0(read, written) != 0)
        return true;
    refuse_input(path, diags);
    return diag_help(diags,
                     "it is the baseline: copy it out of the output folder, and name the copy");
}
