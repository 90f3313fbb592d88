/* Reads a tree: its constants first, then each table after those that it refers to. */
#include "gen1_tables.h"

static void free_map(void *item)
{
    Gen1Map *map = item;
    GArray *arrays[] = {map->warps,    map->signs, map->objects, map->hidden_items,
                        map->spinners, map->holes, map->wild};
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
    g_array_unref(tree->fly_points);
    rgbds_free(tree->source);
    g_free(tree);
}

/* Other disassemblies have map constants too, and would get an error for every table. */
static bool check_layout(const Rgbds *source)
{
    static const struct {
        const char *path, *kind, *help;
    } other_layouts[] = {
        {"data/maps/attributes.asm", "a disassembly of Pokémon Gold, Silver or Crystal",
         "mapc reads Red, Blue, Yellow and Japanese Red and Green"},
        {"data/mapHeaders", "laid out as pokered was before late 2020",
         "mapc reads trees that keep their tables in data/maps/ and data/tilesets/"},
    };
    if (rgbds_exists(source, "data/maps/map_header_pointers.asm"))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(other_layouts); i++) {
        if (!rgbds_exists(source, other_layouts[i].path))
            continue;
        diag_error(source->diags, loc_at(source->root, 0), "unsupported", "this tree is %s",
                   other_layouts[i].kind);
        return diag_help(source->diags, "%s", other_layouts[i].help);
    }
    return true;
}

Gen1Tree *gen1_tree_read(const char *root, const char *defines, Diags *diags)
{
    size_t errors = diags->errors;
    g_autoptr(Gen1Tree) tree = g_new0(Gen1Tree, 1);
    Rgbds *source = tree->source = gen1_source_new(root, defines, diags);
    tree->maps = g_ptr_array_new_with_free_func(free_map);
    tree->tilesets = g_array_new(FALSE, TRUE, sizeof(Gen1Tileset));
    tree->pairs = g_array_new(FALSE, TRUE, sizeof(Gen1Pair));
    tree->ledges = g_array_new(FALSE, TRUE, sizeof(Gen1Ledge));
    tree->falls = g_array_new(FALSE, TRUE, sizeof(Gen1Landing));
    tree->fly_points = g_array_new(FALSE, TRUE, sizeof(Gen1Landing));
    if (!check_layout(source))
        return NULL;
    if (rgbds_exists(source, "maps/_Mart.blk"))
        tree->game = GEN1_GREEN;
    else if (rgbds_exists(source, "engine/pikachu/pikachu_follow.asm"))
        tree->game = GEN1_YELLOW; /* Without its code, Yellow is known by its water table. */

    const RgbdsStatement *tilesets, *maps;
    gen1_read_constants(source, &tilesets, &maps);
    if (diags->errors > errors)
        return NULL; /* Every table would be wrong, and bury the cause. */

    tree->engine.directed_warps = rgbds_is_defined(source, "WARP_DIR_SHIFT");
    gen1_read_tilesets(tree, tilesets);
    gen1_read_maps(tree, maps);
    gen1_read_sprites(tree);
    gen1_read_events(tree);
    gen1_read_scripts(tree);
    gen1_read_engine(tree);
    return diags->errors > errors ? NULL : g_steal_pointer(&tree);
}
