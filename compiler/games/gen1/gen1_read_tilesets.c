/* Tilesets, and the lists under data/tilesets that give their tiles a meaning. */
#include "gen1_tables.h"

enum {
    WATER_TILE = 0x14,
    COUNTER_TILES = 3,
    HEADER_NUMBERS = COUNTER_TILES + 2, /* Then come the grass tile and the animation. */
    DOOR_LIST_END = 0
};

/* What a tileset's header points to. */
typedef enum TilesetPart {
    PART_BLOCKS,
    PART_ART,
    PART_FREE_TILES,
    PART_COUNT
} TilesetPart;

static const uint8_t usual_shores[] = {0x32, 0x48};

static Gen1Tileset *tileset_at(const Gen1Tree *tree, guint id)
{
    return id < tree->tilesets->len ? &g_array_index(tree->tilesets, Gen1Tileset, id) : NULL;
}

/* Sets `bit` for each tile of the list at `at`. */
static void mark_list(Rgbds *source, const RgbdsStatement *at, int end, uint8_t *marks,
                      unsigned bit)
{
    g_autoptr(GArray) tiles = gen1_list(source, at, 1, end);
    for (guint i = 0; i < tiles->len; i++)
        marks[gen1_value_byte(source, tiles, i)] |= bit;
}

static const RgbdsStatement *follow_value(Rgbds *source, const GArray *items, guint index)
{
    return gen1_follow(source, gen1_value(items, index)->text, gen1_value(items, index)->statement);
}

/* A row begins with a name that its three labels share. Until 2021 it began with those labels. */
static bool has_labels(const RgbdsStatement *row)
{
    return row->count >= PART_COUNT + HEADER_NUMBERS && g_str_has_suffix(row->args, "_Block");
}

static const RgbdsStatement *follow_part(Rgbds *source, const RgbdsStatement *row, TilesetPart part)
{
    static const char *const suffixes[PART_COUNT] = {"_Block", "_GFX", "_Coll"};
    return has_labels(row) ? gen1_follow(source, rgbds_arg(row, part), row)
                           : gen1_follow_part(source, row, suffixes[part]);
}

static void read_art(Rgbds *source, Gen1Tileset *tileset, const RgbdsStatement *row)
{
    const RgbdsStatement *art = gen1_incbin(source, follow_part(source, row, PART_ART), row);
    if (art) {
        tileset->image = gen1_image_path(source, art);
        tileset->image_loc = art->loc;
    }
    const RgbdsStatement *blocks = gen1_incbin(source, follow_part(source, row, PART_BLOCKS), row);
    size_t size = 0;
    if (blocks)
        tileset->blocks = gen1_incbin_bytes(source, blocks, &size);
    if (!tileset->blocks)
        return;
    tileset->blocks_path = rgbds_path(source, rgbds_arg(blocks, 0));
    tileset->block_count = size / GEN1_BLOCK_BYTES;
    if (size == 0 || size % GEN1_BLOCK_BYTES) {
        diag_error(source->diags, blocks->loc, "bad-blockset",
                   "'%s' has %zu bytes, which is not a whole number of blocks",
                   tileset->blocks_path, size);
        diag_help(source->diags, "a block takes %d bytes; save the blockset again",
                  GEN1_BLOCK_BYTES);
        tileset->blocks = NULL;
    }
}

static void read_header(Gen1Tree *tree, const RgbdsStatement *row)
{
    Rgbds *source = tree->source;
    Gen1Tileset tileset = {.name = rgbds_arg(row, 0), .loc = row->loc};
    if (gen1_has_args(source, row, 1 + HEADER_NUMBERS,
                      "Name, counter, counter, counter, grass, animation")) {
        int arg = has_labels(row) ? PART_COUNT : 1;
        for (int i = 0; i < COUNTER_TILES; i++)
            tileset.lists[gen1_arg_byte(source, row, arg++)] |= GEN1_TILE_COUNTER;
        tileset.lists[GEN1_NONE] = 0;
        tileset.grass = gen1_arg_byte(source, row, arg++);
        tileset.animated = gen1_arg_byte(source, row, arg) != 0;
        read_art(source, &tileset, row);
        mark_list(source, follow_part(source, row, PART_FREE_TILES), GEN1_NONE, tileset.lists,
                  GEN1_TILE_FREE);
    }
    g_array_append_val(tree->tilesets, tileset);
}

static void read_headers(Gen1Tree *tree, const RgbdsStatement *constants)
{
    Rgbds *source = tree->source;
    size_t errors = source->diags->errors;
    gen1_read_required(source, "gfx/tilesets.asm");
    gen1_read_required(source, "data/tilesets/collision_tile_ids.asm");
    const RgbdsStatement *row = gen1_read_required(source, "data/tilesets/tileset_headers.asm");
    if (source->diags->errors > errors)
        return;
    for (; row->op && tree->tilesets->len < GEN1_BYTE_VALUES; row++)
        if (rgbds_is(row, "tileset"))
            read_header(tree, row);
        else
            gen1_check_other(source, row);

    /* Only the first run of constants: a hack may keep others in the same file. */
    for (int named = 0; constants->op && !(named && rgbds_is(constants, "const_def"));
         constants++) {
        if (!rgbds_is(constants, "const"))
            continue;
        Gen1Tileset *tileset =
            tileset_at(tree, rgbds_value_or(source, constants, constants->args, -1));
        if (tileset)
            tileset->name = constants->args;
        named++;
    }
}

static void read_doors(Gen1Tree *tree)
{
    Rgbds *source = tree->source;
    g_autoptr(GArray) rows = gen1_list(
        source, gen1_read_rules(source, "data/tilesets/door_tile_ids.asm", "doors"), 2, GEN1_NONE);
    for (guint i = 0; i < rows->len; i += 2) {
        Gen1Tileset *tileset = tileset_at(tree, gen1_value_byte(source, rows, i));
        if (tileset)
            mark_list(source, follow_value(source, rows, i + 1), DOOR_LIST_END, tileset->lists,
                      GEN1_TILE_DOOR);
    }
}

static void read_warp_tiles(Gen1Tree *tree)
{
    Rgbds *source = tree->source;
    const RgbdsStatement *file =
        gen1_read_rules(source, "data/tilesets/warp_tile_ids.asm",
                        "warp tiles, and every warp fires when it is stepped on");
    for (guint id = 0; !file->op && id < tree->tilesets->len; id++)
        for (int tile = 0; tile < GEN1_BYTE_VALUES; tile++)
            tileset_at(tree, id)->lists[tile] |= GEN1_TILE_WARP;
    g_autoptr(GArray) lists = gen1_table(file, "dw");
    for (guint id = 0; id < MIN(lists->len, tree->tilesets->len); id++)
        mark_list(source, follow_value(source, lists, id), GEN1_NONE, tileset_at(tree, id)->lists,
                  GEN1_TILE_WARP);
    if (lists->len && lists->len < tree->tilesets->len) {
        diag_error(source->diags, gen1_value(lists, lists->len - 1)->statement->loc, "bad-table",
                   "this table ends before the tileset %s", tileset_at(tree, lists->len)->name);
        diag_help(source->diags, "give every tileset a list of warp tiles, even an empty one");
    }

    static const Gen1Dir order[] = {GEN1_DOWN, GEN1_UP, GEN1_LEFT, GEN1_RIGHT};
    g_autoptr(GArray) carpets = gen1_table(
        gen1_read_rules(source, "data/tilesets/warp_carpet_tile_ids.asm", "exit carpets"), "dw");
    for (guint i = 0; i < MIN(carpets->len, G_N_ELEMENTS(order)); i++)
        mark_list(source, follow_value(source, carpets, i), GEN1_NONE, tree->exit_dirs,
                  1U << order[i]);
}

/* IsNextTileShoreOrWater. Only later trees of Yellow keep the tiles beside this table. */
static void read_water(Gen1Tree *tree)
{
    Rgbds *source = tree->source;
    g_autoptr(GArray) ids = gen1_list(
        source, gen1_read_rules(source, "data/tilesets/water_tilesets.asm", "water"), 1, GEN1_NONE);
    const RgbdsStatement *shore_list = rgbds_label(source, "ShoreTiles", NULL);
    const RgbdsStatement *water_list = rgbds_label(source, "WaterTile", NULL);
    if (shore_list)
        tree->game = GEN1_YELLOW;

    for (guint i = 0; i < ids->len; i++) {
        Gen1Tileset *tileset = tileset_at(tree, gen1_value_byte(source, ids, i));
        if (!tileset)
            continue;
        if (water_list)
            mark_list(source, water_list, GEN1_NONE, tileset->lists, GEN1_TILE_WATER);
        else
            tileset->lists[WATER_TILE] |= GEN1_TILE_WATER;
        bool has_statues = strcmp(tileset->name, "GYM") == 0 || strcmp(tileset->name, "DOJO") == 0;
        if (strcmp(tileset->name, "SHIP_PORT") == 0 || (tree->game == GEN1_YELLOW && has_statues))
            continue;
        mark_list(source, shore_list, GEN1_NONE, tileset->lists, GEN1_TILE_WATER);
        for (size_t s = 0; !shore_list && s < G_N_ELEMENTS(usual_shores); s++)
            tileset->lists[usual_shores[s]] |= GEN1_TILE_WATER;
    }
}

static void read_pair_list(Gen1Tree *tree, const RgbdsStatement *first, bool afloat)
{
    Rgbds *source = tree->source;
    g_autoptr(GArray) rows = gen1_list(source, first, 3, GEN1_NONE);
    for (guint i = 0; i < rows->len; i += 3) {
        Gen1Pair pair = {.tileset = gen1_value_byte(source, rows, i), .afloat = afloat};
        pair.a = gen1_value_byte(source, rows, i + 1);
        pair.b = gen1_value_byte(source, rows, i + 2);
        gen1_append(source, tree->pairs, &pair, gen1_value(rows, i)->statement);
    }
}

static void read_pairs(Gen1Tree *tree)
{
    Rgbds *source = tree->source;
    const RgbdsStatement *file = gen1_read_rules(
        source, "data/tilesets/pair_collision_tile_ids.asm", "differences in height");
    if (!file->op)
        return;
    read_pair_list(tree, gen1_follow(source, "TilePairCollisionsLand", file), false);
    read_pair_list(tree, gen1_follow(source, "TilePairCollisionsWater", file), true);
}

static void read_ledge_list(Gen1Tree *tree, const RgbdsStatement *first, const char *tileset)
{
    Rgbds *source = tree->source;
    g_autoptr(GArray) rows = gen1_list(source, first, 4, GEN1_NONE);
    for (guint i = 0; i < rows->len; i += 4) {
        Gen1Ledge ledge = {tileset, .dir = gen1_value_dir(source, rows, i)};
        ledge.here = gen1_value_byte(source, rows, i + 1);
        ledge.ahead = gen1_value_byte(source, rows, i + 2);
        /* The player faces the way of the button, so a row that differs in the two never holds. */
        if (gen1_value_dir(source, rows, i + 3) == ledge.dir)
            gen1_append(source, tree->ledges, &ledge, gen1_value(rows, i)->statement);
    }
}

/* Hacks give other tilesets ledges by lists such as LedgeTilesCavern. */
static void read_ledges(Gen1Tree *tree)
{
    const RgbdsStatement *at =
        gen1_read_rules(tree->source, "data/tilesets/ledge_tiles.asm", "ledges");
    read_ledge_list(tree, at, "OVERWORLD");
    for (; at->op; at++) {
        for (guint id = 0; rgbds_is(at, RGBDS_LABEL) && id < tree->tilesets->len; id++) {
            g_autofree char *label = g_strconcat("LedgeTiles", tileset_at(tree, id)->name, NULL);
            if (g_ascii_strcasecmp(label, at->args) == 0)
                read_ledge_list(tree, at, tileset_at(tree, id)->name);
        }
    }
}

static void read_cut_blocks(Gen1Tree *tree)
{
    Rgbds *source = tree->source;
    g_autoptr(GArray) rows = gen1_list(
        source, gen1_read_rules(source, "data/tilesets/cut_tree_blocks.asm", "trees to cut"), 2,
        GEN1_NONE);
    for (int block = 0; block < GEN1_BYTE_VALUES; block++)
        tree->cut_blocks[block] = block;
    for (guint i = 0; i < rows->len; i += 2) {
        int from = gen1_value_byte(source, rows, i), to = gen1_value_byte(source, rows, i + 1);
        if (tree->cut_blocks[from] == from)
            tree->cut_blocks[from] = to;
    }
}

/* LoadTilesetHeader looks a warp's position up only if the tileset changes or is a dungeon's. A
 * hack that takes that test out may drop the table too. */
static void read_dungeons(Gen1Tree *tree)
{
    static const char table[] = "data/tilesets/dungeon_tilesets.asm";
    Rgbds *source = tree->source;
    if (!rgbds_exists(source, table))
        return;
    uint8_t listed[GEN1_BYTE_VALUES] = {0};
    mark_list(source, gen1_read_required(source, table), GEN1_NONE, listed, 1);
    for (guint id = 0; id < tree->tilesets->len; id++)
        tileset_at(tree, id)->keeps_position = !listed[id];
}

void gen1_read_tilesets(Gen1Tree *tree, const RgbdsStatement *constants)
{
    read_headers(tree, constants);
    read_doors(tree);
    if (!tree->engine.directed_warps)
        read_warp_tiles(tree);
    read_water(tree);
    read_pairs(tree);
    read_ledges(tree);
    read_cut_blocks(tree);
    read_dungeons(tree);
}
