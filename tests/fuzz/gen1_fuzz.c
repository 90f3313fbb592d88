/* The input is a whole tree (see gen1_bundle.h). It is imported and, if it is sound, lowered. */
#include <glib/gstdio.h>
#include <string.h>

#include "gen1_bundle.h"
#include "importers.h"
#include "rules.h"
#include "scratch.h"

/* Only plain relative names, so that every file stays in the scratch folder. */
static bool is_plain(const char *name)
{
    return strlen(name) < 100 && !strstr(name, "..") &&
           strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_./") == strlen(name);
}

static void write_tree(const char *root, GHashTable *files)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, files);
    const char *name;
    for (const GString *text; g_hash_table_iter_next(&each, (void **)&name, (void **)&text);) {
        if (!is_plain(name))
            continue;
        g_autofree char *path = g_build_filename(root, name, NULL);
        g_autofree char *folder = g_path_get_dirname(path);
        g_mkdir_with_parents(folder, 0700);
        g_file_set_contents_full(path, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_NONE, 0600,
                                 NULL);
    }
}

static void remove_tree(const char *path)
{
    if (g_remove(path) == 0)
        return;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_rmdir(path);
}

static void expect_a_sound_pack(World *world, Diags *diags)
{
    for (guint i = 0; i < world->maps->len; i++)
        world_map_settle(world_map(world, i));
    Linker *linker = linker_new(world, &(LinkOptions){0}, diags);
    g_autoptr(GBytes) bytes = rules_compile(linker, 1, diags);
    MpPack pack;
    g_assert(mp_open(&pack, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) == MP_OK);
    linker_free(linker);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *bundle = g_strndup(size ? (const char *)data : "", size);
    g_autoptr(GHashTable) files = gen1_bundle_unpack(bundle);
    g_autofree char *root = g_build_filename(scratch_folder(), "tree", NULL);
    g_autofree char *sym = g_build_filename(root, "game.sym", NULL);
    write_tree(root, files);

    g_auto(Diags) diags = {0};
    g_autoptr(World) world = world_new();
    Settings settings = {.sym.value = g_hash_table_contains(files, "game.sym") ? sym : NULL};
    import_gen1(&(Source){SOURCE_GEN1, root, false}, &settings, world, &diags);
    g_assert(world->maps->len > 0 || diags.errors > 0);
    if (diags.errors == 0)
        expect_a_sound_pack(world, &diags);
    remove_tree(root);
    return 0;
}
