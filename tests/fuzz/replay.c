/* Stands in for libFuzzer's main: gives a fuzz target each file of a folder, once. */
#include <glib.h>
#include <stdint.h>
#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int main(int argc, char **argv)
{
    g_autoptr(GDir) seeds = argc == 2 ? g_dir_open(argv[1], 0, NULL) : NULL;
    int count = 0;
    for (const char *name; seeds && (name = g_dir_read_name(seeds)); count++) {
        g_autofree char *path = g_build_filename(argv[1], name, NULL);
        g_autofree char *bytes = NULL;
        size_t size;
        fprintf(stderr, "%s\n", path);
        if (!g_file_get_contents(path, &bytes, &size, NULL))
            return 1;
        /* Without the NUL that GLib adds, so that ASan sees a read past the end. */
        g_autofree uint8_t *exact = g_memdup2(bytes, MAX(size, 1));
        LLVMFuzzerTestOneInput(exact, size);
    }
    if (count == 0)
        fprintf(stderr, "usage: %s FOLDER_OF_SEEDS\n", argv[0]);
    return count == 0;
}
