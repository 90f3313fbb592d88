/* The lists of Tiled's automapping: a rules.txt names a rule map, or another list, on each line.
 * A line that starts with # or // is a comment, and one in [brackets] is a filter. */
#include "file.h"
#include "tiled.h"

void tiled_read_automapping_rules(const char *path, GHashTable *maps, GPtrArray *inputs)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_hash_table_add(maps, file_real_path(path)))
        return;
    g_ptr_array_add(inputs, (void *)g_intern_string(path));
    g_auto(Diags) ignored = {0}; /* Then its maps are read, and speak for themselves. */
    g_autofree char *text = file_read_text(path, (Loc){0}, &ignored);
    for (char *cursor = text, *line; text && (line = file_next_line(&cursor));) {
        g_strstrip(line);
        if (!*line || *line == '#' || *line == '[' || g_str_has_prefix(line, "//"))
            continue;
        const char *listed = file_resolve(file_folder(path), line);
        if (file_has_extension(listed, ".txt"))
            tiled_read_automapping_rules(listed, maps, inputs);
        else
            g_hash_table_add(maps, file_real_path(listed));
    }
}
