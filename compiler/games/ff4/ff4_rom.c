/* Finds the tables in a cartridge's image. Its header tells the version, so that a hack, whose
 * checksum is its own, is read too. */
#include "ff4.h"

#include "file.h"

enum {
    ROM_BYTES = 1 << 20,
    ROM_MAX_BYTES = 4 << 20, /* Hacks expand the image, and leave these tables in place. */
    POINTER_BYTES = 2,
    MOON_TRIGGERS = 7 /* No pointer follows the last list. */
};

/* Offsets in the file, without a copier header. */
enum {
    AT_SWITCHES = 0x97200,
    AT_NPC_POINTERS = 0x98000,
    AT_TILESETS = 0xA0E00,
    AT_TRIGGER_POINTERS_US = 0xA8000,
    AT_TRIGGER_POINTERS_JP = 0xA8200,
    AT_WORLD_POINTERS_US = 0xCFE60,
    AT_WORLD_POINTERS_JP = 0xA8000,
    AT_MAPS = 0xA9C84,
    AT_TILEMAP_POINTERS = 0xB8000,
    AT_TILEMAPS_BANK_2 = 0xC0000,
    AT_TITLES_JP = 0xA9880,
    AT_WORLD_ROW_POINTERS = 0xB0000
};

static bool check_size(const char *path, Diags *diags)
{
    gint64 whole = file_size(path);
    if (whole < 0)
        return true; /* Reading it will say why. */
    int64_t spare = whole % SNES_BANK_BYTES, size = whole - spare;
    if (size >= ROM_BYTES && size <= ROM_MAX_BYTES &&
        (spare == 0 || spare == SNES_COPIER_HEADER_BYTES))
        return true;
    diag_error(diags, loc_at(path, 0), "wrong-rom",
               "this is not a ROM of Final Fantasy IV: it has %" G_GINT64_FORMAT " bytes", whole);
    return diag_help(diags, "that game has %d, or %d more with a copier header", ROM_BYTES,
                     SNES_COPIER_HEADER_BYTES);
}

static bool check_title(const SnesRom *rom, Diags *diags)
{
    static const char *const titles[] = {"FINAL FANTASY II", "FINAL FANTASY 2", "FINAL FANTASY 4",
                                         NULL};
    if (g_strv_contains(titles, rom->title))
        return true;
    if (g_str_has_prefix(rom->title, "FINAL FANTASY 4 EASY"))
        diag_error(diags, rom->loc, "wrong-rom",
                   "this is Final Fantasy IV Easy Type, whose layout mapc does not know");
    else
        diag_error(diags, rom->loc, "wrong-rom",
                   "this is not a ROM of Final Fantasy IV: its title is '%s'", rom->title);
    return diag_help(diags, "mapc reads the US Final Fantasy II, the original Japanese "
                            "Final Fantasy IV, and Final Fantasy V");
}

static Ff4Item item_at(const SnesRom *rom, size_t start, size_t size)
{
    return (Ff4Item){.bytes = rom->bytes + start, .size = size, .loc = rom->loc};
}

static size_t pointer(const SnesRom *rom, size_t table, int index)
{
    return snes_word(rom->bytes + table + (size_t)index * POINTER_BYTES);
}

/* Items whose data follows their pointers. Each is left running to the end of the ROM. */
static void find_starts(const SnesRom *rom, size_t table, Ff4Item *items, int count)
{
    for (int i = 0; i < count; i++) {
        size_t start = table + (size_t)count * POINTER_BYTES + pointer(rom, table, i);
        items[i] = item_at(rom, start, ROM_BYTES - start);
    }
}

/* Ends each item where the next begins, and the last at once. */
static bool find_ends(const char *what, Ff4Item *items, int count, Diags *diags)
{
    for (int i = 0; i + 1 < count; i++) {
        if (items[i + 1].bytes < items[i].bytes) {
            diag_error(diags, items->loc, "bad-table", "the pointer to %s $%02x goes backwards",
                       what, i + 1);
            return diag_help(diags, "the image is damaged, or is a hack that moved the table");
        }
        items[i].size = (size_t)(items[i + 1].bytes - items[i].bytes);
    }
    items[count - 1].size = 0;
    return true;
}

static void find_tilemaps(const SnesRom *rom, Ff4Item *tilemaps, Diags *diags)
{
    for (int i = 0; i < FF4_ITEMS; i++) {
        size_t base = i < FF4_BANK ? AT_TILEMAP_POINTERS : AT_TILEMAPS_BANK_2;
        tilemaps[i] = item_at(rom, base + pointer(rom, AT_TILEMAP_POINTERS, i), 0);
    }
    find_ends("tilemap", tilemaps, FF4_ITEMS, diags);
}

/* An image that was built from only some of the tables is blank where the others would be. */
static void find_extras(const SnesRom *rom, Ff4Tables *tables)
{
    static const size_t first_rows[FF4_WORLDS] = {0xB0480, 0xB4480, 0xB6180};
    for (Ff4Extra extra = 0; extra < FF4_EXTRA_COUNT; extra++) {
        const Ff4ExtraPlace *place = &ff4_extra_places[extra];
        size_t start = extra == FF4_TITLES && rom->japanese ? AT_TITLES_JP : place->offset;
        size_t size = extra == FF4_TITLES ? AT_MAPS - start : place->size;
        tables->extras[extra] = item_at(rom, start, size);
        tables->has[place->part] |= !snes_is_blank(rom->bytes + start, size);
    }
    for (int world = 0; world < FF4_WORLDS; world++) {
        for (int y = 0; y < ff4_world_side(world); y++) {
            size_t start =
                first_rows[world] + pointer(rom, AT_WORLD_ROW_POINTERS, world * FF4_WORLD_SIDE + y);
            tables->world_rows[world][y] = item_at(rom, start, ROM_BYTES - start);
        }
    }
}

static void find_tables(const SnesRom *rom, Ff4Tables *tables, Diags *diags)
{
    for (size_t i = 0; i < FF4_MAPS; i++)
        tables->maps[i] = item_at(rom, AT_MAPS + i * FF4_MAP_BYTES, FF4_MAP_BYTES);
    for (size_t i = 0; i < FF4_TILESETS; i++)
        tables->tilesets[i] = item_at(rom, AT_TILESETS + i * FF4_TILESET_BYTES, FF4_TILESET_BYTES);
    tables->japanese = rom->japanese;
    find_extras(rom, tables);
    tables->switches = item_at(rom, AT_SWITCHES, FF4_SWITCH_BYTES);
    find_tilemaps(rom, tables->tilemaps, diags);
    find_starts(rom, AT_NPC_POINTERS, tables->npcs, FF4_ITEMS);

    find_starts(rom, rom->japanese ? AT_TRIGGER_POINTERS_JP : AT_TRIGGER_POINTERS_US,
                tables->triggers, FF4_ITEMS);
    find_ends("trigger list", tables->triggers, FF4_ITEMS, diags);
    find_starts(rom, rom->japanese ? AT_WORLD_POINTERS_JP : AT_WORLD_POINTERS_US,
                tables->world_triggers, FF4_WORLDS);
    find_ends("world map's triggers", tables->world_triggers, FF4_WORLDS, diags);
    tables->world_triggers[FF4_WORLDS - 1].size = (size_t)MOON_TRIGGERS * FF4_TRIGGER_BYTES;
}

bool ff4_is_rom(const char *path)
{
    if (file_has_extension(path, ".sfc") || file_has_extension(path, ".smc"))
        return true;
    int64_t size = file_size(path);
    return (size == ROM_BYTES || size == ROM_BYTES + SNES_COPIER_HEADER_BYTES) &&
           !file_has_extension(path, ".gb") && !file_has_extension(path, ".gbc");
}

Ff4Tables *ff4_read_rom(const char *path, Diags *diags)
{
    size_t errors = diags->errors;
    g_autoptr(Ff4Tables) tables = ff4_tables_new();
    g_ptr_array_add(tables->files, (void *)g_intern_string(path));
    tables->rom = check_size(path, diags) ? snes_rom_read(path, SNES_LOROM, diags) : NULL;
    /* The file may have been rewritten since its size was checked. */
    if (tables->rom && tables->rom->size >= ROM_BYTES && check_title(tables->rom, diags))
        find_tables(tables->rom, tables, diags);
    return diags->errors > errors ? NULL : g_steal_pointer(&tables);
}
