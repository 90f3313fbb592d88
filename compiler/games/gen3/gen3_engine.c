/* Reads the constants, masks and behaviour numbers of a tree's engine, which hacks change. */
#include <string.h>

#include "file.h"
#include "gen3_tree.h"

enum {
    MAX_METATILES = 1 << 16,
    FRLG_BEHAVIOUR_MASK = 0x1FF,
    FRLG_TERRAIN_MASK = 0x3E00
};

#define BEHAVIOURS_FILE "include/constants/metatile_behaviors.h"

/* To use the stock value in its place would misread every map, without a word. */
static void report_if_defined(const Gen3Tree *tree, const char *name)
{
    const CDecl *constant = cdecl_constant(tree->decls, name);
    if (!constant)
        return;
    diag_error(tree->diags, constant->loc, "bad-constant", "%s should be a number, and is '%s'",
               name, constant->value ? constant->value : "");
    diag_help(tree->diags, "write it as a number, or with constants of the same file");
}

static uint32_t mask_or(const Gen3Tree *tree, const char *expression, uint32_t otherwise)
{
    int64_t mask;
    if (expression && cdecl_number(tree->decls, expression, &mask))
        return (uint32_t)mask;
    if (expression)
        report_if_defined(tree, expression);
    return otherwise;
}

static int checked_count(Gen3Tree *tree, const char *name, int otherwise, int most)
{
    const CDecl *constant = cdecl_constant(tree->decls, name);
    int count = constant ? gen3_constant(tree, name, 0) : otherwise;
    if (constant && (count < 1 || count > most)) {
        diag_error(tree->diags, constant->loc, "bad-constant",
                   "%s should be a number from 1 to %d, and is '%s'", name, most,
                   constant->value ? constant->value : "");
        diag_help(tree->diags, "write it as a number, or with constants of the same file");
    }
    return count;
}

static void read_counts(Gen3Tree *tree, Gen3Format *format, const char *suffix)
{
    g_autofree char *metatiles = g_strconcat("NUM_METATILES_IN_PRIMARY", suffix, NULL);
    g_autofree char *tiles = g_strconcat("NUM_TILES_IN_PRIMARY", suffix, NULL);
    g_autofree char *palettes = g_strconcat("NUM_PALS_IN_PRIMARY", suffix, NULL);
    format->primary_metatiles =
        checked_count(tree, metatiles, format->primary_metatiles, MAX_METATILES);
    format->primary_tiles = checked_count(tree, tiles, format->primary_tiles, 1024);
    format->primary_palettes = checked_count(tree, palettes, format->primary_palettes, 16);
}

/* The type of `metatileAttributes` in struct Tileset gives their size. */
static int attribute_bytes(const char *header)
{
    bool wide = header && g_regex_match_simple("u32\\s*\\*\\s*metatileAttributes", header, 0, 0);
    return wide ? 4 : 2;
}

/* FireRed keeps its masks in a table of fieldmap.c, and so do Emerald hacks that took its format.
 */
static void read_mask_table(Gen3Tree *tree, Gen3Format *format)
{
    gen3_read_c(tree, "src/fieldmap.c");
    const CDecl *table = cdecl_variable(tree->decls, "sMetatileAttrMasks");
    g_autoptr(GHashTable) masks = cdecl_members(table ? table->value : "");
    format->behaviour_mask =
        mask_or(tree, g_hash_table_lookup(masks, "METATILE_ATTRIBUTE_BEHAVIOR"),
                mask_or(tree, "METATILE_ATTR_BEHAVIOR_MASK", FRLG_BEHAVIOUR_MASK));
    if (cdecl_constant(tree->decls, "MB_WARP_DOOR")) /* Only FireRed's own engine reads terrain. */
        format->terrain_mask = mask_or(
            tree, g_hash_table_lookup(masks, "METATILE_ATTRIBUTE_TERRAIN"), FRLG_TERRAIN_MASK);
}

/* Older hacks turn on three layers in their code alone, and tell only Porymap. */
static bool porymap_has_three_layers(Gen3Tree *tree)
{
    const char *path = gen3_optional_file(tree, "porymap.project.cfg");
    g_autofree char *text = path ? file_read_text(path, (Loc){0}, tree->diags) : NULL;
    return text && strstr(text, "enable_triple_layer_metatiles=1");
}

static void read_formats(Gen3Tree *tree, const char *global_header)
{
    Gen3Format *format = &tree->format;
    *format = (Gen3Format){
        .primary_metatiles = 512,
        .primary_tiles = 512,
        .primary_palettes = 6,
        .total_metatiles = checked_count(tree, "NUM_METATILES_TOTAL", 1024, MAX_METATILES),
        .tiles_per_metatile = porymap_has_three_layers(tree)
                                  ? 12
                                  : checked_count(tree, "NUM_TILES_PER_METATILE", 8, 16),
        .attribute_bytes = attribute_bytes(global_header),
        .behaviour_mask = mask_or(tree, "METATILE_ATTR_BEHAVIOR_MASK", 0xFF),
    };
    read_counts(tree, format, "");
    if (format->attribute_bytes == 4)
        read_mask_table(tree, format);

    tree->frlg_format = *format;
    if (cdecl_constant(tree->decls, "NUM_METATILES_IN_PRIMARY_FRLG")) {
        read_counts(tree, &tree->frlg_format, "_FRLG");
        tree->frlg_format.attribute_bytes = 4;
        tree->frlg_format.behaviour_mask =
            mask_or(tree, "METATILE_ATTR_BEHAVIOR_MASK_FRLG", FRLG_BEHAVIOUR_MASK);
    }
}

static void read_behaviour_names(Gen3Tree *tree)
{
    g_autofree const char **names = gen3_constants_like(tree, "MB_");
    for (const char **name = names; *name; name++) {
        int number = gen3_constant(tree, *name, -1);
        if (number < 0 && gen3_find_behaviour(*name + strlen("MB_")) > BEHAVIOUR_UNKNOWN)
            report_if_defined(tree, *name);
        if (number >= 0 && !g_hash_table_contains(tree->behaviour_names, GINT_TO_POINTER(number)))
            g_hash_table_insert(tree->behaviour_names, GINT_TO_POINTER(number), (void *)*name);
    }
}

uint8_t gen3_behaviour_of(Gen3Tree *tree, uint32_t number)
{
    void *key = GUINT_TO_POINTER(number);
    guint found = GPOINTER_TO_UINT(g_hash_table_lookup(tree->behaviours, key));
    if (!found) {
        /* A number that has no name is one that no code tests. */
        const char *name = g_hash_table_lookup(tree->behaviour_names, key);
        found = 1U + (name ? gen3_find_behaviour(name + strlen("MB_")) : BEHAVIOUR_PLAIN);
        g_hash_table_insert(tree->behaviours, key, GUINT_TO_POINTER(found));
    }
    return (uint8_t)(found - 1);
}

bool gen3_read_engine(Gen3Tree *tree)
{
    size_t errors = tree->diags->errors;
    cdecl_define(tree->decls, "FALSE", "0", (Loc){0});
    cdecl_define(tree->decls, "TRUE", "1", (Loc){0});
    gen3_read_c(tree, "include/constants/global.h");
    gen3_read_c(tree, "include/constants/maps.h");
    gen3_read_c(tree, "include/constants/map_types.h");
    gen3_read_c(tree, "include/constants/event_object_movement.h");
    gen3_read_c(tree, "include/constants/metatile_labels.h");
    gen3_read_c(tree, BEHAVIOURS_FILE);
    const char *global_header = gen3_read_c(tree, "include/global.fieldmap.h");
    gen3_read_c(tree, "include/fieldmap.h");
    if (!cdecl_constant(tree->decls, "NUM_METATILES_IN_PRIMARY")) {
        diag_error(tree->diags, loc_at(gen3_path(tree, "include/fieldmap.h"), 0), "bad-constant",
                   "NUM_METATILES_IN_PRIMARY should be defined here");
        diag_help(tree->diags, "mapc reads the tree's include/ and src/ as well as its data/");
    }

    read_formats(tree, global_header);
    tree->metatile_mask = mask_or(tree, "MAPGRID_METATILE_ID_MASK", 0x03FF) & UINT16_MAX;
    tree->collision_mask = mask_or(tree, "MAPGRID_COLLISION_MASK", 0x0C00);
    tree->elevation_mask = mask_or(tree, "MAPGRID_ELEVATION_MASK", 0xF000);
    bool is_expansion = gen3_optional_file(tree, "include/constants/expansion.h");
    tree->title = tree->format.terrain_mask ? "Pokémon FireRed"
                  : is_expansion            ? "the Emerald expansion"
                                            : "Pokémon Emerald";
    read_behaviour_names(tree);
    if (g_hash_table_size(tree->behaviour_names) == 0) {
        diag_error(tree->diags, loc_at(gen3_path(tree, BEHAVIOURS_FILE), 0), "missing-behaviours",
                   "the behaviours (MB_...) should be named here, and none was found");
        diag_help(tree->diags, "mapc reads the tree's include/ and src/ as well as its data/");
    }
    return tree->diags->errors == errors;
}
