/* Reads a tree: its constants first, then each table after those that it refers to. */
#include "gen1_tables.h"

static void free_map(void *item)
{
    Gen1Map *map = item;
    GArray *arrays[] = {map->warps,        map->signs,    map->objects,
                        map->hidden_items, map->spinners, map->wild};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_free(map->blocks);
    g_free(map);
}

void gen1_tree_free(Gen1Tree *tree)
{
    if (!tree)
        return;
    g_ptr_array_unref(tree->maps);
    g_array_unref(tree->tilesets);
    g_array_unref(tree->pairs);
    g_array_unref(tree->ledges);
    g_array_unref(tree->falls);
    gen1_asm_free(tree->source);
    g_free(tree);
}

static void read_if_there(Gen1Asm *source, const char *relative)
{
    if (gen1_asm_exists(source, relative))
        gen1_asm_read(source, relative, (Loc){0});
}

Gen1Tree *gen1_tree_read(const char *root, Diags *diags)
{
    size_t errors = diags->errors;
    g_autoptr(Gen1Tree) tree = g_new0(Gen1Tree, 1);
    Gen1Asm *source = tree->source = gen1_asm_new(root, diags);
    tree->maps = g_ptr_array_new_with_free_func(free_map);
    tree->tilesets = g_array_new(FALSE, TRUE, sizeof(Gen1Tileset));
    tree->pairs = g_array_new(FALSE, TRUE, sizeof(Gen1Pair));
    tree->ledges = g_array_new(FALSE, TRUE, sizeof(Gen1Ledge));
    tree->falls = g_array_new(FALSE, TRUE, sizeof(Gen1Landing));
    if (gen1_asm_exists(source, "maps/_Mart.blk"))
        tree->game = GEN1_GREEN;

    gen1_read_required(source, "constants/map_data_constants.asm");
    gen1_read_required(source, "constants/map_object_constants.asm");
    gen1_read_required(source, "constants/sprite_constants.asm");
    read_if_there(source, "constants/sprite_set_constants.asm");
    const Gen1Statement *tilesets = gen1_read_required(source, "constants/tileset_constants.asm");
    const Gen1Statement *maps = gen1_read_required(source, "constants/map_constants.asm");
    if (diags->errors > errors)
        return NULL; /* Every table would be wrong, and bury the cause. */

    gen1_read_tilesets(tree, tilesets);
    gen1_read_maps(tree, maps);
    gen1_read_spinners(tree);
    gen1_read_sprites(tree);
    gen1_read_events(tree);
    return diags->errors > errors ? NULL : g_steal_pointer(&tree);
}

int gen1_tree_map_buffer(Gen1Tree *tree, int otherwise)
{
    static const char *const layouts[] = {"ram/wram.asm", "wram.asm"};
    Gen1Asm *source = tree->source;
    /* The rest of that file is none of our business, so neither are its faults. */
    g_auto(Diags) ignored = {0};
    Diags *diags = source->diags;
    source->diags = &ignored;
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++)
        if (!gen1_asm_label(source, "wOverworldMap", NULL))
            read_if_there(source, layouts[i]);
    source->diags = diags;

    const Gen1Statement *space = gen1_asm_label(source, "wOverworldMap", NULL);
    return space && gen1_is(space, "ds") ? gen1_asm_value_or(source, gen1_arg(space, 0), otherwise)
                                         : otherwise;
}
