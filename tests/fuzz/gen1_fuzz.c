/* The input is a whole tree (see gen1_bundle.h). It is imported and, if it is sound, lowered. */
#include "gen1_bundle.h"
#include "gen1_import.h"
#include "scratch.h"
#include "settings.h"
#include "tree.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *bundle = g_strndup(size ? (const char *)data : "", size);
    GHashTable *files = gen1_bundle_unpack(bundle);
    tree_update(files);
    const char *root = scratch_folder();
    g_autofree char *sym = g_build_filename(root, "game.sym", NULL);

    g_auto(Diags) diags = {0};
    g_autoptr(World) world = world_new();
    Settings settings = {0};
    if (g_hash_table_contains(files, "game.sym"))
        settings_set(&settings, "sym", (Setting){.value = sym});
    import_gen1(&(Source){.path = root}, &settings, world, &diags);
    settings_clear(&settings);
    tree_expect_a_sound_pack(world, &diags);
    return 0;
}
