/* Climbs from a folder with "..", so that relative paths stay relative. */
#include "ancestors.h"

#include "file.h"

GPtrArray *ancestors_of(const char *folder)
{
    GPtrArray *folders = g_ptr_array_new();
    for (folder = g_intern_string(folder);; folder = file_resolve(folder, "..")) {
        g_ptr_array_add(folders, (void *)folder);
        g_autofree char *git = file_join(folder, ".git");
        g_autofree char *up = file_join(folder, "..");
        g_autofree char *real = file_real_path(folder), *real_up = file_real_path(up);
        /* At "/", "C:/" or "//server/share", ".." leads to the same folder. */
        bool is_top = g_str_equal(real, real_up) || !g_file_test(up, G_FILE_TEST_IS_DIR);
        if (is_top || g_file_test(git, G_FILE_TEST_EXISTS))
            return folders;
    }
}

bool ancestors_is_shared(const char *folder)
{
    const char *shared[] = {g_get_home_dir(), g_get_tmp_dir()};
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++) {
        g_autofree char *way_down = file_relative(folder, shared[i]);
        if (!g_str_has_prefix(way_down, ".."))
            return true;
    }
    return false;
}
