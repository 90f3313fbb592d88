/* Questions that are put to every game in the table, and helpers for their answers. */
#include "game_module.h"

#include "file.h"

bool probe_finds_any(const char *folder, const char *const *paths)
{
    for (; *paths; paths++) {
        g_autofree char *file = file_join(folder, *paths);
        if (g_file_test(file, G_FILE_TEST_EXISTS))
            return true;
    }
    return false;
}

bool probe_has_extension(const char *path, const char *const *extensions)
{
    for (; extensions && *extensions; extensions++)
        if (file_has_extension(path, *extensions))
            return true;
    return false;
}

GPtrArray *game_table_settings(GameTable games)
{
    GPtrArray *specs = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (; *games; games++)
        for (const SettingSpec *spec = (*games)->settings; spec && spec->name; spec++)
            if (g_hash_table_add(seen, (void *)spec->name))
                g_ptr_array_add(specs, (void *)spec);
    return specs;
}

char *game_table_source_help(GameTable games)
{
    GString *list = g_string_new(NULL);
    for (; *games; games++)
        if ((*games)->source_help)
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", (*games)->source_help);
    return g_string_free(list, FALSE);
}
