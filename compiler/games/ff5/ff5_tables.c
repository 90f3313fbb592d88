/* Where each table is kept, and the checks that an item passes before anything reads it. */
#include "ff5.h"

#include <string.h>

const Ff5TablePlace ff5_table_places[FF5_TABLE_COUNT] = {
    [FF5_RECORDS] = {"map record", FF5_FIXED, FF5_MAPS, 26, 0, 0xE9C00, 0,
                     "map_prop/map_prop_*.dat"},
    [FF5_LAYOUTS] = {"layout", FF5_PACKED, 323, FF5_CELLS, 0xB0000, 0xB0290, 0xE0000,
                     "sub_tilemap/sub_tilemap_*.dat"},
    [FF5_TILES] = {"tile property set", FF5_PACKED, 23, 512, 0xFC540, 0xFC56E, 0xFE000,
                   "map_tile_prop/map_tile_prop_*.dat"},
    [FF5_EVENTS] = {"event list", FF5_LIST, FF5_MAPS, 4, 0xE2400, 0xE2800, 0xE36C0,
                    "trigger/event_trigger.dat"},
    [FF5_ENTRANCES] = {"entrance list", FF5_LIST, FF5_MAPS, 6, 0xE36C0, 0xE3AC0, 0xE59C0,
                       "trigger/entrance_trigger.dat"},
    [FF5_NPCS] = {"NPC list", FF5_LIST, FF5_MAPS, 7, 0xE59C0, 0xE5DC2, 0xE9C00,
                  "trigger/npc_prop.dat"},
    [FF5_FIRST_TREASURES] = {"table of first treasures", FF5_FIXED, 1, 528, 0, 0x113000, 0,
                             "map_treasures.dat"},
    [FF5_TREASURES] = {"table of treasures", FF5_FIXED, 1, 1008, 0, 0x113210, 0,
                       "treasure_prop.dat"},
    [FF5_SWITCHES] = {"table of NPC switches", FF5_FIXED, 1, 128, 0, 0x18E000, 0,
                      "init_npc_switch.dat"},
    [FF5_TILESETS] = {"tileset", FF5_PACKED, 28, 2048, 0xF0000, 0xF0038, 0xFC540,
                      "map_tileset/map_tileset_*.dat"},
    [FF5_GRAPHICS] = {"graphics set", FF5_OPEN, 40, 0, 0x1C2D84, 0x1C2E24, 0x200000,
                      "../gfx/map_gfx/map_gfx_*.4bpp"},
    [FF5_PALETTES] = {"palette", FF5_FIXED, 44, 256, 0, 0x3BB00, 0, "../gfx/map_pal/map_pal_*.pal"},
    [FF5_ANIMATIONS] = {"table of animations", FF5_FIXED, 1, 1008, 0, 0x9D9B, 0,
                        "map_anim_prop.dat"},
    [FF5_ANIMATED_PIECES] = {"set of animated graphics", FF5_FIXED, 1, 0x6100, 0, 0x1F9B00, 0,
                             "../gfx/map_anim.4bpp"},
    [FF5_WORLD_ROWS] = {"world row", FF5_OPEN, FF5_WORLDS *FF5_WORLD_SIDE, 0, 0xFE000, 0x70000,
                        0x88000, "world_tilemap.dat"},
    [FF5_WORLD_TILES] = {"world tile property set", FF5_FIXED, 3, 576, 0, 0xFEA00, 0,
                         "world_tile_prop/*.dat"},
    [FF5_WORLD_CORNERS] = {"world tileset", FF5_FIXED, 3, 768, 0, 0xFF0C0, 0,
                           "world_tileset/*.dat"},
    [FF5_WORLD_PALETTE_ROWS] = {"world attribute set", FF5_FIXED, 3, 256, 0, 0xFF9C0, 0,
                                "../gfx/world_tile_attr/*.dat"},
    [FF5_WORLD_PALETTES] = {"world palette", FF5_FIXED, 3, 256, 0, 0xFFCC0, 0,
                            "../gfx/world_pal/*.pal"},
    [FF5_WORLD_PIECES] = {"world graphics set", FF5_OPEN, 3, 0, 0, 0x1B8000, 0x1BE000,
                          "../gfx/world_gfx/*.4bpp"},
};

Ff5Tables *ff5_tables_new(void)
{
    Ff5Tables *tables = g_new0(Ff5Tables, 1);
    for (Ff5Table table = 0; table < FF5_TABLE_COUNT; table++)
        tables->items[table] = g_new0(Ff5Item, ff5_table_places[table].count);
    tables->files = g_ptr_array_new();
    tables->storage = g_ptr_array_new_with_free_func(g_free);
    return tables;
}

void ff5_tables_free(Ff5Tables *tables)
{
    for (Ff5Table table = 0; table < FF5_TABLE_COUNT; table++)
        g_free(tables->items[table]);
    g_ptr_array_unref(tables->files);
    g_ptr_array_unref(tables->storage);
    g_clear_pointer(&tables->rom, snes_rom_free);
    g_free(tables);
}

bool ff5_refuse(const Ff5Tables *tables, Ff5Table table, int index, Diags *diags,
                const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    const Ff5TablePlace *place = &ff5_table_places[table];
    const Ff5Item *item = &tables->items[table][index];
    g_autofree char *name = place->count == 1 ? g_strdup_printf("the %s", place->item)
                                              : g_strdup_printf("%s $%02x", place->item, index);
    diag_error(diags, loc_at(item->file, 0), "bad-table", "%s, at offset $%zx, %s", name,
               item->offset, fault);
    return diag_help(diags, tables->rom ? "the image is damaged, or is a hack that moved the table"
                                        : "correct the file, or delete it and run 'make rip'");
}

/* LoadSubTilemap: a layout that does not start with 0 is that one tile all over. */
static bool is_filled_layout(Ff5Table table, const Ff5Item *item)
{
    return table == FF5_LAYOUTS && (item->packed ? item->bytes[0] != 0 : item->size == 1);
}

static bool unpack_item(Ff5Tables *tables, Ff5Table table, int index, Diags *diags)
{
    const Ff5TablePlace *place = &ff5_table_places[table];
    Ff5Item *item = &tables->items[table][index];
    uint8_t *out = g_malloc(place->size);
    g_ptr_array_add(tables->storage, out);
    if (is_filled_layout(table, item))
        memset(out, item->bytes[0], place->size);
    else if (snes_word(item->bytes) != place->size)
        return ff5_refuse(tables, table, index, diags, "unpacks to %u bytes, not %zu",
                          snes_word(item->bytes), place->size);
    else if (!ff5_unpack(item->bytes + 2, item->size - MIN(item->size, 2), out, place->size))
        return ff5_refuse(tables, table, index, diags, "runs off the end of its table");
    *item = (Ff5Item){out, place->size, false, item->file, item->offset};
    return true;
}

static bool check_item(Ff5Tables *tables, Ff5Table table, int index, Diags *diags)
{
    const Ff5TablePlace *place = &ff5_table_places[table];
    const Ff5Item *item = &tables->items[table][index];
    if (!item->bytes && tables->rom)
        return ff5_refuse(tables, table, index, diags, "lies outside its table, $%zx to $%zx",
                          place->data, place->end);
    if (!item->bytes && table < FF5_FIRST_TREASURES) {
        diag_error(diags, loc_at(item->file, 0), "missing-rip", "the rip lacks this %s",
                   place->item);
        return diag_help(diags, "extract it from your ROM with 'make rip'");
    }
    if (!item->bytes)
        return false;
    if (item->packed || is_filled_layout(table, item))
        return unpack_item(tables, table, index, diags);
    if (place->storage == FF5_LIST)
        return item->size % place->size == 0 ||
               ff5_refuse(tables, table, index, diags,
                          "is not a whole number of records of %zu bytes", place->size);
    return place->storage == FF5_OPEN || item->size == place->size ||
           ff5_refuse(tables, table, index, diags, "has %zu bytes, not %zu", item->size,
                      place->size);
}

const Ff5Item *ff5_item(Ff5Tables *tables, Ff5Table table, int index, Diags *diags)
{
    return check_item(tables, table, index, diags) ? &tables->items[table][index] : NULL;
}
