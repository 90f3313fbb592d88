/* Map ids, the table that gives each a header, the headers, and the blocks. */
#include "gen1_tables.h"
#include "text.h"

static bool is_map_constant(const RgbdsStatement *statement)
{
    return rgbds_is(statement, "map_const") || rgbds_is(statement, "mapconst");
}

static void read_ids(Gen1Tree *tree, const RgbdsStatement *statement)
{
    Rgbds *source = tree->source;
    int ungrouped = tree->first_indoor_map =
        MAX(rgbds_value_or(source, NULL, "FIRST_INDOOR_MAP", 0), 0);
    tree->last_map = (uint8_t)rgbds_value_or(source, NULL, "LAST_MAP", GEN1_NONE);
    for (int id = -1; statement->op; statement++) {
        if (is_map_constant(statement)) {
            id = gen1_arg_byte(source, statement, 0);
            tree->ids[id].name = rgbds_arg(statement, 0);
        } else if (rgbds_is(statement, "end_indoor_group")) {
            for (; ungrouped <= id; ungrouped++)
                tree->ids[ungrouped].group = rgbds_arg(statement, 0);
        }
    }
}

/* The id and size that the map constant in an argument stands for. */
static bool read_constant(Rgbds *source, const RgbdsStatement *statement, int index, int *id,
                          int *width, int *height)
{
    const char *name = rgbds_arg(statement, index);
    g_autofree char *width_name = g_strconcat(name, "_WIDTH", NULL);
    g_autofree char *height_name = g_strconcat(name, "_HEIGHT", NULL);
    return rgbds_byte(source, statement, name, id) &&
           rgbds_byte(source, statement, width_name, width) &&
           rgbds_byte(source, statement, height_name, height);
}

static void read_connection(Rgbds *source, Gen1Map *map, const RgbdsStatement *statement)
{
    static const char *const sides[] = {"north", "south", "west", "east", NULL};
    if (!gen1_has_args(source, statement, 4, "side, Label, MAP, offset"))
        return;
    int side = text_lookup(rgbds_arg(statement, 0), sides);
    if (side < 0) {
        diag_error(source->diags, statement->loc, "bad-connection", "'%s' is not a side",
                   rgbds_arg(statement, 0));
        diag_suggest(source->diags, rgbds_arg(statement, 0), sides);
        return;
    }
    for (int later = side; later < GEN1_DIR_COUNT; later++) {
        if (!map->connections[later].label)
            continue;
        if (later == side)
            diag_error(source->diags, statement->loc, "bad-connection",
                       "%s already has a connection to the %s", map->label, sides[side]);
        else
            diag_error(source->diags, statement->loc, "bad-connection",
                       "a connection to the %s cannot follow one to the %s", sides[side],
                       sides[later]);
        diag_help(source->diags, "list each side once, in the order north, south, west, east");
        return;
    }
    Gen1Connection to = {.label = rgbds_arg(statement, 1), .loc = statement->loc};
    to.offset = gen1_arg_byte(source, statement, 3);
    to.offset -= to.offset > INT8_MAX ? GEN1_BYTE_VALUES : 0;
    if (read_constant(source, statement, 2, &to.id, &to.width, &to.height))
        map->connections[side] = to;
}

static void read_tileset(Gen1Tree *tree, Gen1Map *map, const RgbdsStatement *header)
{
    Rgbds *source = tree->source;
    if (!rgbds_byte(source, header, rgbds_arg(header, 2), &map->tileset_id))
        return;
    if ((guint)map->tileset_id < tree->tilesets->len) {
        map->tileset = &g_array_index(tree->tilesets, Gen1Tileset, map->tileset_id);
    } else if (tree->tilesets->len || source->diags->errors == 0) {
        diag_error(source->diags, header->loc, "bad-table", "the tileset %s has no header",
                   rgbds_arg(header, 2));
        diag_help(source->diags, "add a row for it to data/tilesets/tileset_headers.asm");
    }
}

/* ---- The .blk file, which must fit both the map's size and its blockset ---- */

/* Whether the blocks from `first` on lie in the last row, behind a whole row of walls. */
static bool out_of_reach(const Gen1Map *map, size_t first)
{
    if (map->height < 2 || first < (size_t)map->width * (map->height - 1))
        return false;
    const uint8_t *row = map->blocks + map->width * (map->height - 2);
    for (int x = 0; x < 2 * map->width; x++)
        if (map->tileset->lists[gen1_cell_tile(map->tileset, row[x / 2], x, 1)] &
            (GEN1_TILE_FREE | GEN1_TILE_WATER))
            return false;
    return true;
}

/* Fills what a short file lacks as the cartridge does: from the INCBIN that comes next. */
static void fill_from_next_incbin(Rgbds *source, Gen1Map *map, const RgbdsStatement *incbin,
                                  size_t filled)
{
    size_t size = 0, wanted = (size_t)map->width * map->height - filled;
    const RgbdsStatement *next = incbin + 1;
    while (rgbds_is(next, RGBDS_LABEL))
        next++;
    const uint8_t *bytes = rgbds_is(next, "incbin") ? gen1_incbin_bytes(source, next, &size) : NULL;
    for (size_t i = 0; i < wanted; i++) {
        bool usable = bytes && i < size && bytes[i] < map->tileset->block_count;
        map->blocks[filled + i] = usable ? bytes[i] : map->border;
    }
}

static bool check_size(Rgbds *source, Gen1Map *map, const RgbdsStatement *incbin, size_t size)
{
    size_t wanted = (size_t)map->width * map->height;
    if (size == wanted)
        return true;
    if (size < wanted && out_of_reach(map, size)) {
        map->missing_blocks = wanted - size;
        map->blocks_loc = incbin->loc;
        fill_from_next_incbin(source, map, incbin, size);
        return true;
    }
    diag_error(source->diags, incbin->loc, "blk-size",
               "'%s' has %zu bytes, but %s is %d x %d blocks, which takes %zu",
               rgbds_arg(incbin, 0), size, map->label, map->width, map->height, wanted);
    return diag_help(source->diags,
                     "correct its size in constants/map_constants.asm, or resize the map");
}

static void check_ids(Rgbds *source, const Gen1Map *map, const RgbdsStatement *incbin, size_t size)
{
    const Gen1Tileset *tileset = map->tileset;
    for (int i = 0; (size_t)i < size && i < map->width * map->height; i++) {
        if (map->blocks[i] < tileset->block_count)
            continue;
        diag_error(source->diags, incbin->loc, "unknown-block",
                   "%s has block $%02x at cell %d,%d, but '%s' ends at $%02zx", map->label,
                   map->blocks[i], 2 * (i % map->width), 2 * (i / map->width), tileset->blocks_path,
                   tileset->block_count - 1);
        diag_help(source->diags, "check that the map was drawn with the tileset %s", tileset->name);
        return;
    }
}

static void read_blocks(Gen1Tree *tree, Gen1Map *map, const RgbdsStatement *header)
{
    Rgbds *source = tree->source;
    const RgbdsStatement *incbin =
        gen1_incbin(source, gen1_follow_part(source, header, "_Blocks"), header);
    size_t size, wanted = (size_t)map->width * map->height;
    const uint8_t *bytes = incbin ? gen1_incbin_bytes(source, incbin, &size) : NULL;
    if (!bytes || !map->tileset || !map->tileset->blocks)
        return;
    map->blocks = g_malloc0(wanted + 1);
    memcpy(map->blocks, bytes, MIN(size, wanted));
    if (check_size(source, map, incbin, size))
        check_ids(source, map, incbin, size);
}

/* ---- Headers ---- */

static Gen1Map *read_map(Gen1Tree *tree, const RgbdsStatement *header)
{
    Rgbds *source = tree->source;
    Gen1Map *map = g_new0(Gen1Map, 1);
    map->label = rgbds_arg(header, 0);
    map->loc = header->loc;
    map->warps = g_array_new(FALSE, FALSE, sizeof(Gen1Warp));
    map->signs = g_array_new(FALSE, FALSE, sizeof(Gen1Marker));
    map->objects = g_array_new(FALSE, FALSE, sizeof(Gen1Object));
    map->hidden_items = g_array_new(FALSE, FALSE, sizeof(Gen1Marker));
    map->spinners = g_array_new(FALSE, FALSE, sizeof(Gen1Spinner));
    map->holes = g_array_new(FALSE, FALSE, sizeof(Gen1Hole));
    map->wild = g_array_new(FALSE, FALSE, sizeof(Gen1Wild));
    g_ptr_array_add(tree->maps, map);
    if (!gen1_has_args(source, header, 3, "Label, MAP, TILESET"))
        return map;

    bool sized = read_constant(source, header, 1, &map->id, &map->width, &map->height);
    read_tileset(tree, map, header);
    for (const RgbdsStatement *next = header + 1;
         next->op && !rgbds_is(next, RGBDS_LABEL) && !rgbds_is(next, "end_map_header"); next++)
        if (rgbds_is(next, "connection"))
            read_connection(source, map, next);
        else
            gen1_check_other(source, next);
    gen1_read_objects(tree, map, header);
    if (sized)
        read_blocks(tree, map, header);
    return map;
}

/* The map_header that a pointer names. maps.asm includes it, or else it is in the usual place. */
static const RgbdsStatement *find_header(Rgbds *source, const Gen1Value *pointer, bool quiet)
{
    const char *label = pointer->text;
    if (!rgbds_label(source, label, NULL) && g_str_has_suffix(label, "_h")) {
        g_autofree char *usual =
            g_strdup_printf("data/maps/headers/%.*s.asm", (int)strlen(label) - 2, label);
        if (rgbds_exists(source, usual))
            gen1_read_required(source, usual);
    }
    if (quiet && !rgbds_label(source, label, NULL))
        return NULL;
    const RgbdsStatement *header = gen1_follow(source, label, pointer->statement);
    if (header->op && !rgbds_is(header, "map_header")) {
        diag_error(source->diags, header->loc, "bad-table", "'%s' is not made by map_header",
                   label);
        diag_help(source->diags,
                  "mapc reads trees from late 2020 on, whose headers use that macro");
    }
    return rgbds_is(header, "map_header") ? header : NULL;
}

/* A copy of a map may claim its original's id. Anything else means that the table has slipped. */
static void check_claim(const Gen1Tree *tree, const Gen1Map *map)
{
    const Gen1MapId *claimed = &tree->ids[map->id];
    if (!claimed->map || !claimed->name || claimed->map->id == map->id ||
        tree->source->diags->errors)
        return;
    diag_warning(tree->source->diags, map->loc, "wrong-id",
                 "this header is for %s, but the table of headers gives that id to %s",
                 claimed->name, claimed->map->label);
    diag_help(tree->source->diags,
              "put data/maps/map_header_pointers.asm in the order of the map constants");
}

/* A header keeps the id that it claims if that leads to it, and else takes the first that does. */
static void choose_id(Gen1Tree *tree, Gen1Map *map)
{
    if (tree->ids[map->id].map == map)
        return;
    map->id = 0;
    while (tree->ids[map->id].map != map)
        map->id++;
}

static int compare_ids(const void *a, const void *b)
{
    return (*(Gen1Map *const *)a)->id - (*(Gen1Map *const *)b)->id;
}

static void check_connections(const Gen1Tree *tree, const Gen1Map *map)
{
    Diags *diags = tree->source->diags;
    for (int side = 0; side < GEN1_DIR_COUNT; side++) {
        const Gen1Connection *to = &map->connections[side];
        const Gen1Map *neighbour = tree->ids[to->id].map;
        if (!to->label || !neighbour || strcmp(neighbour->label, to->label) == 0)
            continue;
        diag_error(diags, to->loc, "bad-connection", "this shows %s, but leads to %s", to->label,
                   neighbour->label);
        diag_help(diags, "name the same map in the label and in the constant");
    }
}

static void check_table(const Gen1Tree *tree, const GArray *pointers, const char *file)
{
    Diags *diags = tree->source->diags;
    guint id = pointers->len;
    while (id < GEN1_BYTE_VALUES && !tree->ids[id].name)
        id++;
    if (id < GEN1_BYTE_VALUES || pointers->len == 0) {
        diag_error(diags,
                   pointers->len ? gen1_value(pointers, pointers->len - 1)->statement->loc
                                 : loc_at(file, 0),
                   "bad-table", "the table of headers ends before %s",
                   id < GEN1_BYTE_VALUES ? tree->ids[id].name : "its first map");
        diag_help(diags, "give it one 'dw Label_h' for each map constant, in the same order");
    }
}

void gen1_read_maps(Gen1Tree *tree, const RgbdsStatement *constants)
{
    static const char pointers_file[] = "data/maps/map_header_pointers.asm";
    Rgbds *source = tree->source;
    read_ids(tree, constants);
    size_t errors = source->diags->errors;
    const RgbdsStatement *maps_file = gen1_read_required(source, "maps.asm");
    g_autoptr(GArray) pointers = gen1_table(gen1_read_required(source, pointers_file), "dw");
    bool files_failed = source->diags->errors > errors || source->stopped;
    if (!files_failed)
        check_table(tree, pointers, rgbds_path(source, pointers_file));
    else if (!maps_file->op)
        return;

    g_autoptr(GHashTable) by_header = g_hash_table_new(NULL, NULL);
    for (guint id = 0; id < MIN(pointers->len, GEN1_BYTE_VALUES); id++) {
        const RgbdsStatement *header = find_header(source, gen1_value(pointers, id), files_failed);
        if (header && !g_hash_table_contains(by_header, header))
            g_hash_table_insert(by_header, (void *)header, read_map(tree, header));
        tree->ids[id].map = g_hash_table_lookup(by_header, header);
    }
    for (guint i = 0; i < tree->maps->len; i++)
        check_claim(tree, g_ptr_array_index(tree->maps, i));
    for (guint i = 0; i < tree->maps->len; i++) {
        choose_id(tree, g_ptr_array_index(tree->maps, i));
        check_connections(tree, g_ptr_array_index(tree->maps, i));
    }
    g_ptr_array_sort(tree->maps, compare_ids);
}
