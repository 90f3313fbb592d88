/* Finds the tables in a cartridge's image, which is known by its title: a hack or a translation has
 * a checksum of its own. */
#include "ff5.h"

#include "file.h"

enum {
    ROM_BYTES = 2 << 20,
    ROM_MAX_BYTES = 8 << 20, /* Translations expand the image, and leave these tables in place. */
    BANK_BYTES = 0x10000
};

/* NULL, perhaps after an error, if it is not this game's. */
static SnesRom *read_titled(const char *path, Diags *diags)
{
    g_autoptr(SnesRom) rom = file_size(path) <= ROM_MAX_BYTES + SNES_COPIER_HEADER_BYTES
                                 ? snes_rom_read(path, SNES_HIROM, diags)
                                 : NULL;
    return rom && g_str_equal(rom->title, "FINAL FANTASY 5") ? g_steal_pointer(&rom) : NULL;
}

bool ff5_is_rom(const char *path)
{
    g_auto(Diags) ignored = {0};
    g_autoptr(SnesRom) rom = read_titled(path, &ignored);
    return rom != NULL;
}

static size_t pointer(const SnesRom *rom, const Ff5TablePlace *place, size_t index)
{
    return snes_word(rom->bytes + place->pointers + 2 * index);
}

/* `previous` is where the item before this one starts. */
static size_t item_start(const SnesRom *rom, Ff5Table table, size_t index, size_t previous)
{
    const Ff5TablePlace *place = &ff5_table_places[table];
    switch (table) {
    case FF5_LAYOUTS: { /* LoadSubTilemap: a pointer less than the last is in the next bank. */
        size_t start =
            MAX(previous, place->pointers) / BANK_BYTES * BANK_BYTES + pointer(rom, place, index);
        return start < previous ? start + BANK_BYTES : start;
    }
    case FF5_GRAPHICS:
        return place->data + pointer(rom, place, 2 * index) +
               pointer(rom, place, 2 * index + 1) * BANK_BYTES;
    case FF5_WORLD_ROWS: { /* LoadWorldTilemap: the last world runs on into the next bank. */
        size_t offset = pointer(rom, place, index);
        bool next_bank = index / FF5_WORLD_SIDE == FF5_WORLDS - 1 && offset < BANK_BYTES / 2;
        return place->data + offset + (next_bank ? BANK_BYTES : 0);
    }
    case FF5_WORLD_PIECES:
        return place->data + index * FF5_SET_BYTES;
    default:
        return place->storage == FF5_FIXED ? place->data + index * place->size
                                           : place->pointers + pointer(rom, place, index);
    }
}

/* An item that starts outside its table is left without bytes, for whoever asks for it to report.
 */
static void find_items(Ff5Tables *tables, Ff5Table table)
{
    const Ff5TablePlace *place = &ff5_table_places[table];
    size_t start = 0;
    for (int i = 0; i < place->count; i++) {
        start = item_start(tables->rom, table, (size_t)i, start);
        size_t end = place->storage == FF5_FIXED ? start + place->size : place->end;
        bool inside = start >= place->data && start <= end;
        tables->items[table][i] = (Ff5Item){.bytes = inside ? tables->rom->bytes + start : NULL,
                                            .size = inside ? end - start : 0,
                                            .packed = place->storage == FF5_PACKED,
                                            .file = tables->rom->loc.file,
                                            .offset = start};
    }
}

/* Ends each list where the next begins. Only the NPCs have a pointer after the last. */
static bool end_lists(Ff5Tables *tables, Ff5Table table, Diags *diags)
{
    const Ff5TablePlace *place = &ff5_table_places[table];
    for (int i = 0; i < place->count; i++) {
        Ff5Item *list = &tables->items[table][i];
        size_t end = i + 1 < place->count || table == FF5_NPCS
                         ? item_start(tables->rom, table, (size_t)i + 1, 0)
                         : list->offset;
        if (list->bytes && (end < list->offset || end > place->end))
            return ff5_refuse(tables, table, i, diags,
                              "ends at $%zx by the pointer at $%zx, which is %s", end,
                              place->pointers + 2 * ((size_t)i + 1),
                              end < list->offset ? "before it starts" : "past its table");
        list->size = end - list->offset;
        if (!ff5_item(tables, table, i, diags))
            return false;
    }
    return true;
}

Ff5Tables *ff5_read_rom(const char *path, Diags *diags)
{
    g_autoptr(Ff5Tables) tables = ff5_tables_new();
    g_ptr_array_add(tables->files, (void *)g_intern_string(path));
    const SnesRom *rom = tables->rom = read_titled(path, diags);
    if (!rom || rom->size < ROM_BYTES || rom->size % SNES_BANK_BYTES != 0) {
        diag_error(diags, loc_at(path, 0), "wrong-rom",
                   "this is not a whole ROM of Final Fantasy V: it has %" G_GINT64_FORMAT " bytes",
                   file_size(path));
        diag_help(diags, "that game has %d, or %d more with a copier header", ROM_BYTES,
                  SNES_COPIER_HEADER_BYTES);
        return NULL;
    }
    size_t errors = diags->errors;
    for (Ff5Table table = 0; table < FF5_TABLE_COUNT; table++) {
        find_items(tables, table);
        if (ff5_table_places[table].storage == FF5_LIST)
            end_lists(tables, table, diags);
    }
    return diags->errors > errors ? NULL : g_steal_pointer(&tables);
}
