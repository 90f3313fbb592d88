/* One temporary folder for a whole run. */
#include "scratch.h"

#include <glib.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

static char *folder;

static void remove_tree(const char *path)
{
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

static void remove_folder(void)
{
    remove_tree(folder);
}

const char *scratch_folder(void)
{
    if (!folder) {
        folder = g_dir_make_tmp("mapc-fuzz-XXXXXX", NULL);
        atexit(remove_folder);
    }
    return folder;
}

bool scratch_try_write(const char *name, const void *bytes, size_t size)
{
    g_autofree char *path = g_build_filename(scratch_folder(), name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_unlink(path); /* Some file systems flush a file that is overwritten. */
    return g_mkdir_with_parents(parent, 0700) == 0 &&
           g_file_set_contents_full(path, size ? bytes : "", (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                    0600, NULL);
}

const char *scratch_write(const char *name, const void *bytes, size_t size)
{
    g_autofree char *path = g_build_filename(scratch_folder(), name, NULL);
    if (!scratch_try_write(name, bytes, size))
        g_error("cannot write %s", path);
    return g_intern_string(path);
}

void scratch_remove(const char *name)
{
    g_autofree char *path = g_build_filename(scratch_folder(), name, NULL);
    while (strcmp(path, folder) != 0 && g_remove(path) == 0)
        *strrchr(path, '/') = '\0';
}
