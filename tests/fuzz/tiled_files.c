/* Makes one input into a map and the files that it rests on, and imports them. */
#include "tiled_files.h"

#include <string.h>

#include "file.h"
#include "games.h"
#include "import.h"
#include "recognise.h"

void tiled_files_import(const uint8_t *data, size_t size, const char *const *names,
                        const char *preset)
{
    static const char image[] = "GIF89a\x40\0\x20\0\0\0";
    scratch_write("tiles.gif", image, sizeof image);

    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(Source));
    for (const char *const *name = names; *name; name++) {
        const uint8_t *end = size ? memchr(data, '\f', size) : NULL;
        size_t length = end ? (size_t)(end - data) : size;
        const char *path =
            length ? scratch_write(*name, data, length) : scratch_write(*name, "{}", 2);
        bool is_world = file_has_extension(path, ".world");
        Source source = {recognise_found_file(all_games, path), path, true, 0};
        if (is_world || name == names)
            g_array_append_val(sources, source);
        data += length + (end != NULL);
        size -= length + (end != NULL);
    }

    g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(Alias));
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    Project project = {
        .settings = {.preset.value = preset, .properties = none, .classes = none, .layers = none},
        .games = all_games,
        .sources = sources,
        .folders = folders,
        .root = scratch_folder(),
    };
    g_auto(Diags) diags = {0};
    g_autoptr(World) world = import_world(&project, 1, &diags);
    g_assert(!world == (diags.errors > 0));
}
