/* layouts.json and map.bin in; a layout's cells out. Only the layouts that a map uses are read.
 *
 * A cell is a 16-bit word: in the stock games, 0x3401 is metatile 1, solid, at elevation 3. */
#include <string.h>

#include "file.h"
#include "gen3_tree.h"
#include "text.h"

bool gen3_read_layouts(Gen3Tree *tree)
{
    const char *path = gen3_path(tree, "data/layouts/layouts.json");
    g_ptr_array_add(tree->inputs, (void *)path);
    tree->layouts_doc = json_doc_read(path, (Loc){0}, NULL, tree->diags);
    if (!tree->layouts_doc)
        return false;
    Gen3Fields root = gen3_root(tree, tree->layouts_doc), entry;
    for (size_t i = 0; gen3_next_item(root, "layouts", &i, &entry);)
        g_hash_table_insert(tree->layout_entries, (void *)gen3_string_or(entry, "id", ""),
                            entry.json);
    return true;
}

static Gen3Cell decode_cell(const Gen3Tree *tree, const GArray *metatiles, uint32_t word)
{
    uint16_t number = (uint16_t)gen3_bits(word, tree->metatile_mask);
    uint8_t behaviour = g_array_index(metatiles, Gen3Metatile, number).behaviour;
    uint8_t elevation = gen3_bits(word, tree->elevation_mask) % ELEVATION_COUNT;
    bool is_undefined = word == tree->metatile_mask; /* MAPGRID_UNDEFINED */
    return (Gen3Cell){
        .metatile = number,
        .behaviour = behaviour,
        .scripted_behaviour = behaviour,
        .elevation = elevation,
        .flags = (word & tree->collision_mask) || is_undefined ? CELL_SOLID : 0,
        .npc_elevation = elevation,
        .surf_elevation = ELEVATION_NONE,
    };
}

static bool read_cells(Gen3Fields entry, Gen3Layout *layout)
{
    Diags *diags = entry.tree->diags;
    size_t size;
    g_autofree uint8_t *bytes = (uint8_t *)file_read(layout->path, layout->loc, &size, diags);
    if (!bytes)
        return false;
    int64_t count = (int64_t)layout->width * layout->height;
    if (layout->width < 1 || layout->height < 1 || (int64_t)size < 2 * count) {
        diag_error(diags, gen3_field_loc(entry, "width"), "layout-size",
                   "%s is %d x %d, but '%s' holds %zu cell%s", layout->id, layout->width,
                   layout->height, layout->path, size / 2, text_plural(size / 2));
        return diag_help(diags, "put the size back, and resize the layout in Porymap instead");
    }
    if ((int64_t)size / 2 - count >= MIN(layout->width, layout->height) && count > 1) {
        diag_warning(diags, gen3_field_loc(entry, "width"), "layout-size",
                     "%s is %d x %d, but '%s' holds %zu cells; the rest are not used", layout->id,
                     layout->width, layout->height, layout->path, size / 2);
        diag_help(diags, "if the rows look shifted, put the size back and resize it in Porymap");
    }
    layout->cells = g_new(Gen3Cell, (size_t)count);
    uint32_t last = UINT32_MAX;
    for (int64_t i = 0; i < count; i++) {
        uint32_t word = gen3_word(bytes + 2 * i, 2);
        layout->cells[i] = word == last
                               ? layout->cells[i - 1]
                               : decode_cell(entry.tree, layout->tilesets->metatiles, word);
        last = word;
    }
    return true;
}

static bool is_frlg_layout(Gen3Fields entry)
{
    static const char *const versions[] = {"emerald", "frlg", NULL};
    gen3_check_keys(entry, (const char *const[]){"layout_version", NULL}, 0);
    const char *version = gen3_string_or(entry, "layout_version", versions[0]);
    int found = text_lookup(version, versions);
    if (found < 0)
        gen3_report_name(entry.tree, gen3_field_loc(entry, "layout_version"), version,
                         "a layout version", versions);
    return found == 1;
}

static Gen3Layout *read_layout(Gen3Fields entry)
{
    Gen3Tree *tree = entry.tree;
    size_t errors = tree->diags->errors;
    bool frlg = is_frlg_layout(entry);
    Gen3Layout *layout = g_new0(Gen3Layout, 1);
    layout->id = gen3_string(entry, "id");
    layout->loc = gen3_loc(entry);
    layout->width = gen3_int(entry, "width");
    layout->height = gen3_int(entry, "height");
    layout->path = gen3_path(tree, gen3_string(entry, "blockdata_filepath"));
    layout->format = frlg ? &tree->frlg_format : &tree->format;
    layout->tilesets = gen3_tilesets(entry, layout->format);
    if (tree->diags->errors > errors || !layout->tilesets || !read_cells(entry, layout))
        g_clear_pointer(&layout, gen3_layout_free);
    return layout;
}

const Gen3Layout *gen3_layout(Gen3Tree *tree, const char *id, Loc named_at)
{
    void *key, *json;
    if (!g_hash_table_lookup_extended(tree->layout_entries, id, &key, &json)) {
        g_autofree const char **ids =
            (const char **)g_hash_table_get_keys_as_array(tree->layout_entries, NULL);
        qsort(ids, g_hash_table_size(tree->layout_entries), sizeof *ids, text_compare);
        const char *closest = text_closest(id, ids);
        diag_error(tree->diags, named_at, "missing-layout", "there is no layout called %s", id);
        if (closest)
            diag_help(tree->diags, "did you mean '%s'?", closest);
        else
            diag_help(tree->diags, "add it to data/layouts/layouts.json");
        return NULL;
    }
    if (!g_hash_table_contains(tree->layouts, key))
        g_hash_table_insert(tree->layouts, key,
                            read_layout((Gen3Fields){tree, tree->layouts_doc, json}));
    return g_hash_table_lookup(tree->layouts, key);
}

void gen3_layout_free(Gen3Layout *layout)
{
    if (layout)
        g_free(layout->cells);
    g_free(layout);
}
