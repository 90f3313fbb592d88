/* The input is a whole tree (see gen3_bundle.h). It is imported and, if it is sound, lowered and
 * drawn. */
#include "drawn_tiles.h"
#include "game_module.h"
#include "gen3_bundle.h"
#include "layers.h"
#include "project.h"
#include "scratch.h"
#include "tree.h"

extern const GameModule gen3_module;

static void draw(const WorldArt *art)
{
    g_auto(Diags) diags = {0};
    int width, height;
    for (guint i = 0; i < art->drawn->len; i++)
        g_free(drawn_tiles_draw(art->drawn->pdata[i], &width, &height, &diags));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *bundle = g_strndup(size ? (const char *)data : "", size);
    tree_update(gen3_bundle_unpack(bundle));

    g_auto(Diags) diags = {0};
    g_autoptr(World) world = world_new();
    gen3_module.import_game(&(Source){.path = scratch_folder()}, &(Settings){0}, world, &diags);
    for (guint i = 0; i < world->maps->len; i++) {
        world_map(world, i)->npc_rules = &plain_npc_rules;
        draw(world_map(world, i)->art);
    }
    tree_expect_a_sound_pack(world, &diags);
    return 0;
}
