/* One temporary folder for a whole run. */
#include "scratch.h"

#include <glib.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>

static char *folder;

static void remove_folder(void)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    g_rmdir(folder);
}

const char *scratch_folder(void)
{
    if (!folder) {
        folder = g_dir_make_tmp("mapc-fuzz-XXXXXX", NULL);
        atexit(remove_folder);
    }
    return folder;
}

const char *scratch_write(const char *name, const void *bytes, size_t size)
{
    g_autofree char *path = g_build_filename(scratch_folder(), name, NULL);
    g_remove(path); /* Some file systems flush a file that is overwritten. */
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        g_error("cannot write %s", path);
    return g_intern_string(path);
}
