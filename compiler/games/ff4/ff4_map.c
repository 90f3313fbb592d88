/* Unpacks one map from the tables, as the game's LoadSubMap does. */
#include "ff4.h"

#include "ca65.h"
#include "text.h"

/* The bytes of a map's record, and their bits. */
enum {
    MAP_TILEMAP = 1,
    MAP_TILESET = 2,
    MAP_NPCS = 3,
    MAP_EDGE = 4,
    MAP_PALETTE = 5,
    MAP_NPC_PALETTES = 6,
    MAP_BACKDROP = 8,
    MAP_EFFECTS = 9,
    MAP_BANKS = 10,
    MAP_TITLE = 11,
    EFFECT_TRANSLUCENT = 0x01,
    EDGE_IS_WALL = 0x80,
    TILEMAP_IN_BANK_2 = 0x01,
    NPCS_IN_BANK_2 = 0x80
};

enum {
    TILE_REPEATS = 0x80,
    KIND_FIRST_WORLD = 0xFB,
    KIND_TREASURE = 0xFE,
    KIND_EVENT = 0xFF,
    X_BITS = 0x3F,
    WARP_FACING_SHIFT = 6,
    NPC_BYTES = 4,
    NPC_WALKS = 0x80,
    NPC_FACING_BITS = 3,
    NPC_COLOURS_SHIFT = 2,
    MOST_RECORDS = FF4_CELLS /* In one list. */
};

const char *const ff4_world_names[FF4_WORLDS] = {"overworld", "underground", "moon"};

Ff4Tables *ff4_tables_new(void)
{
    Ff4Tables *tables = g_new0(Ff4Tables, 1);
    tables->files = g_ptr_array_new();
    tables->rip_files = g_ptr_array_new_with_free_func((GDestroyNotify)ca65_free);
    return tables;
}

void ff4_tables_free(Ff4Tables *tables)
{
    g_ptr_array_unref(tables->files);
    g_ptr_array_unref(tables->rip_files);
    g_clear_pointer(&tables->rom, snes_rom_free);
    g_free(tables);
}

static Loc byte_loc(const Ff4Item *item, size_t offset)
{
    return (Loc){item->loc.file, item->lines ? item->lines[offset] : 0};
}

static bool has_size(const Ff4Item *item, const char *what, int number, size_t size, Diags *diags)
{
    if (item->size == size)
        return true;
    diag_error(diags, item->loc, "bad-table", "%s $%02x has %zu byte%s, not %zu", what, number,
               item->size, text_plural(item->size), size);
    return diag_help(diags, "look for a lost label or a lost byte");
}

/* The item of a table that a map's record names, or NULL after an error. */
static const Ff4Item *named_item(const Ff4Item *record, const char *what, const Ff4Item *table,
                                 int count, int number, Diags *diags)
{
    if (number < count && table[number].loc.file)
        return &table[number];
    diag_error(diags, record->loc, "bad-table", "a map uses %s $%02x, which does not exist", what,
               number);
    diag_help(diags, "correct the number in the map's properties, or add the %s", what);
    return NULL;
}

/* Reads a tile and moves `at` past it. Returns how many times it repeats: 0 if that is cut off. */
static int read_run(const Ff4Item *item, size_t *at, uint8_t *tile)
{
    uint8_t byte = item->bytes[(*at)++];
    *tile = byte & ~TILE_REPEATS;
    if (!(byte & TILE_REPEATS))
        return 1;
    return *at < item->size ? item->bytes[(*at)++] + 1 : 0;
}

/* DecodeSubTilemap. The last run may overshoot. Returns how many cells it filled. */
static int unpack_tilemap(const Ff4Item *tilemap, uint8_t tiles[FF4_CELLS], int *row_lines)
{
    int filled = 0;
    for (size_t at = 0; at < tilemap->size && filled < FF4_CELLS;) {
        int line = byte_loc(tilemap, at).line;
        uint8_t tile;
        for (int run = read_run(tilemap, &at, &tile); run > 0 && filled < FF4_CELLS; run--) {
            if (row_lines && filled % FF4_SIDE == 0)
                row_lines[filled / FF4_SIDE] = line;
            tiles[filled++] = tile;
        }
    }
    return filled;
}

static bool decode_cells(Ff4Map *map, const Ff4Item *tilemap, int number, const Ff4Item *tileset,
                         Diags *diags)
{
    int filled = unpack_tilemap(tilemap, map->tiles, map->row_lines);
    for (int i = 0; i < filled; i++) {
        const uint8_t *pair = tileset->bytes + (size_t)2 * map->tiles[i];
        map->cells[i] = (Ff4Cell){pair[0], pair[1]};
    }
    if (filled == FF4_CELLS)
        return true;
    diag_error(diags, tilemap->loc, "bad-table", "tilemap $%02x ends after %d of its %d cells",
               number, filled, FF4_CELLS);
    return diag_help(diags, "lengthen its last run");
}

/* CheckTriggerSub and CheckTriggerWorld. A warp stays within its map's `bank`. */
static Ff4Trigger decode_trigger(const uint8_t *record, Loc loc, int bank)
{
    int kind = record[2], a = record[3], b = record[4];
    Ff4Trigger trigger = {.loc = loc, .x = record[0], .y = record[1], .to_x = a, .to_y = b};
    if (kind == KIND_EVENT) {
        trigger.kind = FF4_EVENT;
        trigger.target = a;
    } else if (kind == KIND_TREASURE) {
        trigger.kind = FF4_TREASURE;
        trigger.target = a << 8 | b;
    } else if (kind >= KIND_FIRST_WORLD) {
        trigger.kind = FF4_WORLD_WARP;
        trigger.target = kind - KIND_FIRST_WORLD;
    } else {
        trigger.kind = FF4_WARP;
        trigger.target = bank + kind;
        trigger.to_x = a & X_BITS;
        trigger.facing = (Ff4Facing)(a >> WARP_FACING_SHIFT);
    }
    return trigger;
}

static bool report_long_list(const Ff4Item *list, Diags *diags)
{
    diag_error(diags, list->loc, "limit", "a list is past the limit of %d records", MOST_RECORDS);
    return diag_help(diags, "look for a lost label, or a list that has lost its end");
}

static GArray *decode_triggers(const Ff4Item *list, int bank, Diags *diags)
{
    GArray *triggers = g_array_new(FALSE, FALSE, sizeof(Ff4Trigger));
    if (list->size % FF4_TRIGGER_BYTES) {
        diag_error(diags, list->loc, "bad-table", "a list of triggers has %zu byte%s", list->size,
                   text_plural(list->size));
        diag_help(diags, "each trigger takes %d: x, y, its kind, and two more", FF4_TRIGGER_BYTES);
    } else if (list->size / FF4_TRIGGER_BYTES > MOST_RECORDS) {
        report_long_list(list, diags);
    } else {
        for (size_t at = 0; at < list->size; at += FF4_TRIGGER_BYTES) {
            Ff4Trigger trigger = decode_trigger(list->bytes + at, byte_loc(list, at), bank);
            g_array_append_val(triggers, trigger);
        }
    }
    return triggers;
}

/* DecodeOverworldTilemap and its like. False if the row is cut short. */
static bool unpack_world_row(const Ff4Item *row, int world, uint8_t *tiles)
{
    enum {
        FIRST_MOUNTAIN_TILE = 0x70
    };
    int side = ff4_world_side(world), x = 0;
    for (size_t at = 0; at < row->size && x < side;) {
        /* On the overworld, tiles $00, $10, $20 and $30 each begin a range of mountains. */
        bool mountains = world == 0 && (row->bytes[at] & ~0x30) == 0;
        uint8_t tile;
        for (int run = read_run(row, &at, &tile); run > 0 && x < side; run--)
            tiles[x++] = tile;
        for (int i = 0; mountains && i < 3 && x < side; i++)
            tiles[x++] = (uint8_t)(FIRST_MOUNTAIN_TILE + tile / 16 * 3 + i);
    }
    return x == side;
}

uint8_t *ff4_world_tiles(const Ff4Tables *tables, int world, Diags *diags)
{
    size_t side = (size_t)ff4_world_side(world);
    g_autofree uint8_t *tiles = g_malloc(side * side);
    for (size_t y = 0; y < side; y++) {
        const Ff4Item *row = &tables->world_rows[world][y];
        if (unpack_world_row(row, world, tiles + y * side))
            continue;
        diag_error(diags, loc_or_file(row->loc, tables->extras[FF4_WORLD_TILES].loc.file),
                   "bad-table", "row $%02zx of the %s has fewer than its %zu cells", y,
                   ff4_world_names[world], side);
        diag_help(diags, "lengthen its last run");
        return NULL;
    }
    return g_steal_pointer(&tiles);
}

GArray *ff4_world_triggers(const Ff4Tables *tables, int world, Diags *diags)
{
    return decode_triggers(&tables->world_triggers[world], world ? FF4_BANK : 0, diags);
}

/* InitNPCs and CheckNPCSwitch. */
static bool decode_npcs(Ff4Map *map, const Ff4Item *list, int bank, const Ff4Item *switches,
                        Diags *diags)
{
    size_t at = 0;
    for (; at + NPC_BYTES <= list->size && list->bytes[at]; at += NPC_BYTES) {
        if (map->npcs->len == MOST_RECORDS)
            return report_long_list(list, diags);
        const uint8_t *record = list->bytes + at;
        int number = bank + record[0];
        Ff4Npc npc = {
            .loc = byte_loc(list, at),
            .x = record[1] & X_BITS,
            .y = record[2],
            .number = number,
            .facing = (Ff4Facing)(record[3] & NPC_FACING_BITS),
            .colours = record[3] >> NPC_COLOURS_SHIFT & 3,
            .walks = record[1] & NPC_WALKS,
            .shown_at_first = switches->bytes[number / 8] >> number % 8 & 1,
        };
        g_array_append_val(map->npcs, npc);
    }
    if (at < list->size && !list->bytes[at])
        return true;
    diag_error(diags, list->loc, "bad-table", "a list of NPCs runs off the end of its table");
    return diag_help(diags, "give each NPC %d bytes, and end the list with $00", NPC_BYTES);
}

/* InitBG2Tilemap. The game shows a backdrop whatever it holds, so a short one is no fault. */
static void decode_looks(Ff4Map *map, const Ff4Tables *tables, const uint8_t *record, int bank)
{
    map->palette = record[MAP_PALETTE];
    map->npc_palettes = record[MAP_NPC_PALETTES];
    map->title = record[MAP_TITLE];
    map->translucent = record[MAP_EFFECTS] & EFFECT_TRANSLUCENT;
    int backdrop = bank + record[MAP_BACKDROP];
    map->has_backdrop =
        record[MAP_BACKDROP] != 0 && backdrop < FF4_ITEMS &&
        unpack_tilemap(&tables->tilemaps[backdrop], map->backdrop, NULL) == FF4_CELLS;
}

Ff4Map *ff4_map_decode(const Ff4Tables *tables, int number, Diags *diags)
{
    const Ff4Item *record = &tables->maps[number];
    if (!record->loc.file || !has_size(record, "map", number, FF4_MAP_BYTES, diags) ||
        !has_size(&tables->switches, "switch table", 0, FF4_SWITCH_BYTES, diags))
        return NULL;

    const uint8_t *bytes = record->bytes;
    int bank = number >= FF4_BANK ? FF4_BANK : 0;
    int npc_bank = bytes[MAP_BANKS] & NPCS_IN_BANK_2 ? FF4_BANK : bank;
    int tilemap_bank = bytes[MAP_BANKS] & TILEMAP_IN_BANK_2 ? FF4_BANK : bank;
    int tilemap_number = tilemap_bank + bytes[MAP_TILEMAP];
    const Ff4Item *tilemap =
        named_item(record, "tilemap", tables->tilemaps, FF4_ITEMS, tilemap_number, diags);
    if (!tilemap || tilemap->size == 0)
        return NULL;

    size_t errors = diags->errors;
    g_autoptr(Ff4Map) map = g_new0(Ff4Map, 1);
    map->loc = tilemap->loc;
    map->tileset = bytes[MAP_TILESET];
    map->open_edge = !(bytes[MAP_EDGE] & EDGE_IS_WALL);
    decode_looks(map, tables, bytes, tilemap_bank);
    map->triggers = decode_triggers(&tables->triggers[number], bank, diags);
    map->npcs = g_array_new(FALSE, FALSE, sizeof(Ff4Npc));

    const Ff4Item *tileset =
        named_item(record, "tileset", tables->tilesets, FF4_TILESETS, map->tileset, diags);
    if (tileset && has_size(tileset, "tileset", map->tileset, FF4_TILESET_BYTES, diags))
        decode_cells(map, tilemap, tilemap_number, tileset, diags);
    const Ff4Item *npcs =
        named_item(record, "NPC list", tables->npcs, FF4_ITEMS, npc_bank + bytes[MAP_NPCS], diags);
    if (npcs)
        decode_npcs(map, npcs, npc_bank, &tables->switches, diags);
    return diags->errors > errors ? NULL : g_steal_pointer(&map);
}

void ff4_map_free(Ff4Map *map)
{
    g_array_unref(map->triggers);
    g_array_unref(map->npcs);
    g_free(map);
}
