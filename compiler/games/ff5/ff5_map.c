/* Unpacks the tiles of one map from the tables, as the game's LoadSubMap and LoadWorldMap do. */
#include "ff5.h"

#include <string.h>

/* The fields of a map's record. */
enum {
    RECORD_CAST = 0,
    RECORD_TILES = 5,
    RECORD_TILESET = 8,
    RECORD_GRAPHICS = 9, /* Fields of 6 bits. */
    RECORD_LAYOUTS = 12, /* Fields of 10 bits, each 1 more than a layout's number. */
    RECORD_BACKDROP_DOWN = 18,
    RECORD_BACKDROP_RIGHT = 19,
    RECORD_PALETTE = 22,
    TILE_OF_NO_LAYOUT = 1
};

static int bit_field(const uint8_t *bytes, int index, int bits)
{
    uint32_t all = snes_word(bytes) | (uint32_t)snes_word(bytes + 2) << 16;
    return (int)(all >> index * bits & ((1U << bits) - 1));
}

static int layout_of(const uint8_t *record, int layer)
{
    return bit_field(record + RECORD_LAYOUTS, layer, 10) - 1;
}

bool ff5_map_has_layout(const Ff5Tables *tables, int number)
{
    return layout_of(tables->items[FF5_RECORDS][number].bytes, 0) >= 0;
}

static bool check_record(const Ff5Tables *tables, const Ff5Map *map, const uint8_t *record,
                         Diags *diags)
{
    const struct {
        Ff5Table table;
        int index;
    } uses[] = {
        {FF5_NPCS, map->cast},
        {FF5_TILES, record[RECORD_TILES]},
        {FF5_LAYOUTS, layout_of(record, 0)},
        {FF5_LAYOUTS, layout_of(record, 1)},
        {FF5_TILESETS, map->tileset},
        {FF5_GRAPHICS, map->graphics[0]},
        {FF5_GRAPHICS, map->graphics[1]},
        {FF5_GRAPHICS, map->graphics[2]},
        {FF5_PALETTES, map->palette},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        const Ff5TablePlace *place = &ff5_table_places[uses[i].table];
        if (uses[i].index >= place->count)
            return ff5_refuse(tables, FF5_RECORDS, map->number, diags,
                              "names %s $%02x, and the last is $%02x", place->item, uses[i].index,
                              place->count - 1);
    }
    return true;
}

static bool decode_backdrop(Ff5Tables *tables, const uint8_t *record, Ff5Map *map, Diags *diags)
{
    map->has_backdrop = layout_of(record, 1) >= 0;
    if (!map->has_backdrop)
        return true;
    const Ff5Item *layout = ff5_item(tables, FF5_LAYOUTS, layout_of(record, 1), diags);
    for (int i = 0; layout && i < FF5_CELLS; i++) {
        int x = (i + record[RECORD_BACKDROP_RIGHT]) % FF5_SIDE;
        int y = (i / FF5_SIDE + record[RECORD_BACKDROP_DOWN]) % FF5_SIDE;
        map->backdrop[y * FF5_SIDE + x] = layout->bytes[i];
    }
    return layout != NULL;
}

bool ff5_map_decode(Ff5Tables *tables, int number, Ff5Map *map, Diags *diags)
{
    const Ff5Item *item = &tables->items[FF5_RECORDS][number];
    const uint8_t *record = item->bytes;
    *map = (Ff5Map){.number = number,
                    .cast = (int)snes_word(record + RECORD_CAST),
                    .tileset = record[RECORD_TILESET],
                    .palette = record[RECORD_PALETTE],
                    .loc = {item->file, 0}};
    for (int i = 0; i < 3; i++)
        map->graphics[i] = bit_field(record + RECORD_GRAPHICS, i, 6);
    const Ff5Item *kinds = check_record(tables, map, record, diags)
                               ? ff5_item(tables, FF5_TILES, record[RECORD_TILES], diags)
                               : NULL;
    if (!kinds)
        return false;
    map->kinds = (const Ff5Tile *)kinds->bytes;

    memset(map->tiles, TILE_OF_NO_LAYOUT, FF5_CELLS);
    if (layout_of(record, 0) >= 0) {
        const Ff5Item *layout = ff5_item(tables, FF5_LAYOUTS, layout_of(record, 0), diags);
        if (!layout)
            return false;
        memcpy(map->tiles, layout->bytes, FF5_CELLS);
        map->loc.file = layout->file;
    }
    return decode_backdrop(tables, record, map, diags);
}

int ff5_world_set(int world)
{
    static const int sets[FF5_WORLDS] = {0, 1, 0, 2, 2};
    return sets[world];
}

static bool decode_row(Ff5Tables *tables, int index, uint8_t *tiles, Diags *diags)
{
    const Ff5Item *row = ff5_item(tables, FF5_WORLD_ROWS, index, diags);
    if (!row)
        return false;
    if (!ff5_unpack_row(row->bytes, row->size, tiles))
        return ff5_refuse(tables, FF5_WORLD_ROWS, index, diags, "runs off the end of its table");
    for (int x = 0; x < FF5_WORLD_SIDE; x++)
        if (tiles[x] >= FF5_WORLD_TILE_COUNT)
            return ff5_refuse(tables, FF5_WORLD_ROWS, index, diags,
                              "has tile $%02x, and the last is $%02x", tiles[x],
                              FF5_WORLD_TILE_COUNT - 1);
    return true;
}

uint8_t *ff5_world_tiles(Ff5Tables *tables, int world, Diags *diags)
{
    g_autofree uint8_t *tiles = g_malloc(FF5_WORLD_CELLS);
    for (int y = 0; y < FF5_WORLD_SIDE; y++)
        if (!decode_row(tables, world * FF5_WORLD_SIDE + y, tiles + (size_t)y * FF5_WORLD_SIDE,
                        diags))
            return NULL;
    return g_steal_pointer(&tiles);
}
