#include "tree.h"

#include <string.h>

#include "pack_writer.h"
#include "scratch.h"

/* Only plain relative names, so that every file stays in the scratch folder and has one name. */
static gboolean is_odd_name(void *name, G_GNUC_UNUSED void *text, G_GNUC_UNUSED void *context)
{
    size_t length = strlen(name);
    return length >= 100 || *(const char *)name == '/' || strstr(name, "..") ||
           strstr(name, "./") || strstr(name, "//") ||
           strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_./") != length;
}

/* Writing a whole tree costs far more than reading it, and one input differs little from the last.
 * So the tree stays on disk, and only the files that differ are touched. */
void tree_update(GHashTable *files)
{
    g_hash_table_foreach_remove(files, is_odd_name, NULL);
    static GHashTable *written;
    GHashTableIter each;
    const char *name;
    const GString *text;
    if (written) {
        g_hash_table_iter_init(&each, written);
        while (g_hash_table_iter_next(&each, (void **)&name, NULL))
            if (!g_hash_table_contains(files, name))
                scratch_remove(name);
    }
    g_hash_table_iter_init(&each, files);
    while (g_hash_table_iter_next(&each, (void **)&name, (void **)&text)) {
        const GString *old = written ? g_hash_table_lookup(written, name) : NULL;
        if ((!old || !g_string_equal(old, text)) && !scratch_try_write(name, text->str, text->len))
            g_hash_table_iter_remove(&each);
    }
    g_clear_pointer(&written, g_hash_table_unref);
    written = files;
}

void tree_expect_a_sound_pack(World *world, Diags *diags)
{
    g_assert(world->maps->len > 0 || diags->errors > 0);
    if (diags->errors > 0)
        return;
    for (guint i = 0; i < world->maps->len; i++)
        world_map_settle(world_map(world, i));
    Linker *linker = linker_new(world, &(LinkOptions){0}, diags);
    MpPack pack;
    g_autoptr(GPtrArray) memory = pack_compile(linker, 1, &pack, diags);
    g_autoptr(GBytes) bytes = pack_write(pack.sections, diags);
    g_assert(mp_open(&pack, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) == MP_OK);
    linker_free(linker);
}
