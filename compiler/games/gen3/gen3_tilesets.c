/* Follows a tileset's symbols to its files, and reads the behaviour of each metatile.
 *
 *     gTileset_Cave = {.metatileAttributes = gMetatileAttributes_Cave, ...}
 *     gMetatileAttributes_Cave[] =
 * INCBIN_U16("data/tilesets/secondary/cave/metatile_attributes.bin")
 *
 * Folders are never guessed, since tilesets share one another's files. */
#include <string.h>

#include "file.h"
#include "gen3_art.h"

enum {
    TERRAIN_WATER = 2
};

/* ---- Trees from before late 2022 declare their tilesets in assembly ---- */

static const char *member_for(const char *symbol)
{
    return strstr(symbol, "Attributes")   ? "metatileAttributes"
           : strstr(symbol, "Metatiles_") ? "metatiles"
           : strstr(symbol, "Palettes_")  ? "palettes"
           : strstr(symbol, "Tiles_")     ? "tiles"
                                          : "other";
}

/* Turns each label, with the .incbin and .4byte lines after it, into the variable that C has. */
static void read_assembly(Gen3Tree *tree, const char *relative)
{
    const char *path = gen3_optional_file(tree, relative);
    g_autofree char *text = path ? file_read_text(path, (Loc){0}, tree->diags) : NULL;
    g_autoptr(GString) value = g_string_new(NULL);
    const char *label = NULL;
    Loc loc = {path, 0};
    char *cursor = text, *line;
    for (int number = 1; text && (line = file_next_line(&cursor)); number++) {
        line = g_strstrip(g_strdelimit(line, "@", '\0'));
        if (g_str_has_prefix(line, ".incbin")) {
            g_string_append_printf(value, "%s,", line + strlen(".incbin"));
        } else if (g_str_has_prefix(line, ".4byte")) {
            g_string_append_printf(value, ".%s = %s,", member_for(line), line + strlen(".4byte"));
        } else if (strchr(line, ':')) {
            if (label)
                cdecl_add_variable(tree->decls, label, value->str, loc);
            label = g_strdelimit(line, ":", '\0');
            loc.line = number;
            g_string_assign(value, "{");
        }
    }
    if (label)
        cdecl_add_variable(tree->decls, label, value->str, loc);
}

void gen3_read_tileset_symbols(Gen3Tree *tree)
{
    g_autoptr(GPtrArray) names = file_list(gen3_path(tree, "src/data/tilesets"), NULL);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *relative = file_join("src/data/tilesets", names->pdata[i]);
        if (file_has_extension(relative, ".h"))
            gen3_read_c(tree, relative);
    }
    gen3_read_c(tree, "src/graphics.c");
    read_assembly(tree, "data/tilesets/headers.inc");
    read_assembly(tree, "data/tilesets/graphics.inc");
    read_assembly(tree, "data/tilesets/metatiles.inc");
}

/* ---- One tileset ---- */

typedef struct TilesetReader {
    Gen3Tree *tree;
    Gen3Tilesets *tilesets;
    Gen3ArtFiles art;
    bool failed;
} TilesetReader;

static const CDecl *follow(const TilesetReader *reader, const CDecl *header, const char *member)
{
    g_autoptr(GHashTable) members = cdecl_members(header->value);
    const char *symbol = g_hash_table_lookup(members, member);
    const CDecl *found = symbol ? cdecl_variable(reader->tree->decls, symbol) : NULL;
    if (found && strchr(found->value, '"'))
        return found;
    Diags *diags = reader->tree->diags;
    if (symbol)
        diag_error(diags, header->loc, "missing-tileset", "no file is given for %s, the .%s of %s",
                   symbol, member, header->name);
    else
        diag_error(diags, header->loc, "missing-tileset", "%s has no .%s", header->name, member);
    diag_help(diags, "each is an INCBIN in src/data/tilesets/graphics.h or metatiles.h");
    return NULL;
}

/* The file that the build makes an INCBIN's from: tiles.png for tiles.4bpp.lz. */
static const char *source_file(const TilesetReader *reader, const char *incbin, const char *built,
                               const char *extension)
{
    g_autofree char *named = cdecl_first_string(incbin);
    if (!named)
        return NULL;
    char *suffix = built ? g_strrstr(named, built) : NULL;
    if (suffix)
        *suffix = '\0';
    g_autofree char *relative = g_strconcat(named, suffix ? extension : "", NULL);
    const char *path = gen3_path(reader->tree, relative);
    g_ptr_array_add(reader->tilesets->inputs, (void *)path);
    return path;
}

static void read_attributes(const TilesetReader *reader, const CDecl *symbol, int first, int end)
{
    const Gen3Format *format = &reader->art.format;
    size_t size = 0;
    g_autofree uint8_t *bytes = (uint8_t *)file_read(source_file(reader, symbol->value, NULL, NULL),
                                                     symbol->loc, &size, reader->tree->diags);
    GArray *metatiles = reader->tilesets->metatiles;
    size_t count = bytes ? size / (size_t)format->attribute_bytes : 0;
    for (size_t i = 0; i < count && first + i < MIN((guint)end, metatiles->len); i++) {
        uint32_t word = gen3_word(bytes + i * format->attribute_bytes, format->attribute_bytes);
        uint16_t number = (uint16_t)gen3_bits(word, format->behaviour_mask);
        uint8_t behaviour = gen3_behaviour_of(reader->tree, number);
        bool surfable = gen3_behaviours[behaviour].traits & TRAIT_SURFABLE;
        if (format->terrain_mask)
            surfable = gen3_bits(word, format->terrain_mask) == TERRAIN_WATER &&
                       !(gen3_behaviours[behaviour].traits & TRAIT_FAST);
        g_array_index(metatiles, Gen3Metatile, first + i) =
            (Gen3Metatile){number, behaviour, surfable, .exists = true};
    }
}

static void find_palettes(TilesetReader *reader, const CDecl *symbol, int first, int end)
{
    g_auto(GStrv) items = cdecl_items(symbol->value);
    for (int i = first; i < MIN(end, (int)g_strv_length(items)); i++)
        reader->art.palettes[i] = source_file(reader, items[i], ".gbapal", ".pal");
}

static void read_tileset(TilesetReader *reader, Gen3Fields layout, bool primary)
{
    const char *key = primary ? "primary_tileset" : "secondary_tileset";
    int slot = primary ? 0 : 1;
    const char *name = reader->tilesets->names[slot] = g_intern_string(gen3_string(layout, key));
    const CDecl *header = cdecl_variable(reader->tree->decls, name);
    if (!*name || strcmp(name, "0") == 0 || strcmp(name, "NULL") == 0)
        return;
    if (!header) {
        reader->failed = true;
        /* Its name alone, which no pair has, marks it as reported. */
        if (!g_hash_table_insert(reader->tree->tilesets, g_strdup(name), NULL))
            return;
        diag_error(reader->tree->diags, gen3_field_loc(layout, key), "missing-tileset",
                   "there is no tileset called %s", name);
        diag_help(reader->tree->diags, "tilesets are declared in src/data/tilesets/headers.h");
        return;
    }
    const Gen3Format *format = &reader->art.format;
    const CDecl *symbol;
    reader->art.locs[slot] = header->loc;
    if ((symbol = follow(reader, header, "metatileAttributes")))
        read_attributes(reader, symbol, primary ? 0 : format->primary_metatiles,
                        primary ? format->primary_metatiles : format->total_metatiles);
    if ((symbol = follow(reader, header, "metatiles")))
        reader->art.metatiles[slot] = source_file(reader, symbol->value, NULL, NULL);
    if ((symbol = follow(reader, header, "tiles")))
        reader->art.tiles[slot] = source_file(reader, symbol->value, ".4bpp", ".png");
    if ((symbol = follow(reader, header, "palettes")))
        find_palettes(reader, symbol, primary ? 0 : format->primary_palettes,
                      primary ? format->primary_palettes
                              : CLAMP(gen3_constant(reader->tree, "NUM_PALS_TOTAL", 13), 0,
                                      GEN3_PALETTE_COUNT));
}

static Gen3Tilesets *read_tilesets(Gen3Fields layout, const Gen3Format *format)
{
    Gen3Tree *tree = layout.tree;
    Gen3Tilesets *tilesets = g_new0(Gen3Tilesets, 1);
    tilesets->inputs = g_ptr_array_new();
    tilesets->metatiles = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Gen3Metatile)),
                                           gen3_bits(UINT32_MAX, tree->metatile_mask) + 1);
    TilesetReader reader = {tree, tilesets,
                            .art = {*format, .locs = {gen3_loc(layout), gen3_loc(layout)}}};
    size_t errors = tree->diags->errors;
    read_tileset(&reader, layout, true);
    read_tileset(&reader, layout, false);
    tilesets->art = gen3_art_new(&reader.art);
    if (reader.failed || tree->diags->errors > errors)
        g_clear_pointer(&tilesets, gen3_tilesets_free);
    return tilesets;
}

const Gen3Tilesets *gen3_tilesets(Gen3Fields layout, const Gen3Format *format)
{
    g_autofree char *key =
        g_strdup_printf("%s %s %d", gen3_string_or(layout, "primary_tileset", ""),
                        gen3_string_or(layout, "secondary_tileset", ""), format->attribute_bytes);
    GHashTable *known = layout.tree->tilesets;
    if (!g_hash_table_contains(known, key))
        g_hash_table_insert(known, g_strdup(key), read_tilesets(layout, format));
    return g_hash_table_lookup(known, key);
}

void gen3_tilesets_free(Gen3Tilesets *tilesets)
{
    if (!tilesets)
        return;
    g_array_unref(tilesets->metatiles);
    g_ptr_array_unref(tilesets->inputs);
    drawn_tiles_unref(tilesets->art);
    g_free(tilesets);
}
