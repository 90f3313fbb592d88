/* Each map gets the tilemap and the NPC list of its own number. */
#include "ff4_rip.h"

#include <string.h>

#include "harness.h"

enum {
    ITEMS = 384,
    BANK = 256,
    SIDE = 32,
    UNUSED = 0x7E /* In both banks, a tilemap that is left empty. */
};

static const char tiles[] = "#.,_=S+>wx!Tcs7";
static const char tile_bytes[] = "0,0, 1,0, 2,0, 3,0, 5,0, 11,0, 17,0, 19,0, 3,$80, 3,$10, 3,1, "
                                 "0,$80, 0,$20, 11,$80, 7,0";

static const char *repeat_byte(const char *byte, size_t count)
{
    GString *text = g_string_new(byte);
    while (--count)
        g_string_append_printf(text, ",%s", byte);
    return keep_text(text);
}

static const char *tilemap_bytes(const char *rows)
{
    GString *text = g_string_new(NULL);
    for (char **row = split_lines(rows); *row; row++) {
        for (const char *c = *row; *c; c++)
            g_string_append_printf(text, "%d,", (int)(strchr(tiles, *c) - tiles));
        if (strlen(*row) < SIDE)
            g_string_append_printf(text, "128,%d,", SIDE - 1 - (int)strlen(*row));
        g_string_overwrite(text, text->len - 1, "\n");
    }
    g_string_append(text, "128,255,128,255,128,255,128,255");
    return keep_text(text);
}

static void append_bytes(GString *out, const char *bytes)
{
    for (char **line = split_lines(bytes); *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, ",", -1);
        for (char **word = words; *word; word++) {
            bool hex = g_strstrip(*word)[0] == '$';
            g_string_append_printf(out, "%s$%02x", word == words ? "        .byte   " : ",",
                                   (unsigned)g_ascii_strtoull(*word + hex, NULL, hex ? 16 : 10));
        }
        g_string_append_c(out, '\n');
    }
}

static void write_table(const char *stem, const char *const *items, int count)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_printf(out, ".list off\n.define TableArrayLength %d\nTable:\n", count);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(out, "Table_%04x:\n", i);
        if (items[i])
            append_bytes(out, items[i]);
    }
    write_file(format("%s.asm", stem), out->str);
}

static void write_halves(const char *stem, const char *lang, const char *const *items)
{
    write_table(format("%s1_%s", stem, lang), items, BANK);
    write_table(format("%s2_%s", stem, lang), items + BANK, ITEMS - BANK);
}

void write_ff4_rip(const char *folder, const char *lang, const RipMap *maps, size_t count)
{
    const char *records[ITEMS], *tilemaps[ITEMS] = {0}, *triggers[ITEMS] = {0}, *npcs[ITEMS] = {0};
    const char *unused = format("0,%d,0,0,0,0,0,0,0,0,0,0,0", UNUSED);
    for (int i = 0; i < ITEMS; i++)
        records[i] = unused;
    npcs[ITEMS - 1] = "0";
    for (const RipMap *map = maps; map < maps + count; map++) {
        int low = map->number % BANK;
        records[map->number] =
            format("0,%d,0,%d,%d,0,0,0,0,0,0,0,0", low, low, map->open_edge ? 0 : 0x80);
        tilemaps[map->number] = tilemap_bytes(map->rows);
        triggers[map->number] = map->triggers;
        npcs[map->number] = map->npcs ? format("%s,0", map->npcs) : "0";
    }
    const char *tileset = format("%s,%s", tile_bytes, repeat_byte("0", 256 - 2 * strlen(tiles)));
    const char *worlds[] = {"9,9,0,1,1", "9,9,0,1,1\n9,8,0,0,0", "9,9,$ff,0,0"};
    const char *switches = repeat_byte("$aa", 64);

    write_table(format("%s/map_prop_%s", folder, lang), records, ITEMS - 1);
    write_table(format("%s/tile_prop_%s", folder, lang), &tileset, 1);
    write_table(format("%s/npc_prop_%s", folder, lang), npcs, ITEMS);
    write_halves(format("%s/sub_tilemap", folder), lang, tilemaps);
    write_halves(format("%s/map_triggers", folder), lang, triggers);
    write_table(format("%s/init_npc_switch", folder), &switches, 1);
    for (int i = 0; i < 3; i++)
        write_table(format("%s/world_triggers%d", folder, i + 1), &worlds[i], 1);
}

/* A file of one item, which repeats `bytes` until it has `size`. */
static void write_pattern(const char *stem, const char *bytes, size_t size)
{
    size_t count = g_strv_length(fields_of(bytes, ","));
    const char *item = repeat_byte(bytes, (size + count - 1) / count);
    write_table(stem, &item, 1);
}

void write_ff4_extras(const char *top)
{
    const char *rows[256];
    for (int i = 0; i < 256; i++)
        rows[i] = "$81,8, 2, $81,5, 3, 1,1, $84,43, 1, $80,190, 1";
    write_table(format("%s/data/overworld_tilemap", top), rows, 256);
    write_table(format("%s/data/underground_tilemap", top), rows, 256);
    write_table(format("%s/data/moon_tilemap", top), rows, 64);
    write_pattern(format("%s/data/world_tile_prop", top),
                  "0,0, $b7,$10, $a1,$80, $b6,0, $a4,0, 0,0, 0,0, 0,0", 0x300);
    write_pattern(format("%s/text/map_title_en", top), "$4e,$6f,$c1,$49,$6a,$5d,$6e,$ff,$82,$47,0",
                  1331);

    static const struct {
        const char *name;
        size_t size;
    } sets[] = {{"cave1", 0x1548},     {"town_ex", 0x1758},  {"town_in", 0xC00},
                {"castle_in", 0x1728}, {"crystal", 0xFC0},   {"underground", 0x1500},
                {"lunar", 0x1C80},     {"tower", 0x24C0},    {"cave2", 0x1770},
                {"mountain", 0x1680},  {"castle_ex", 0x12C0}};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++)
        write_pattern(format("%s/gfx/%s_gfx_en", top, sets[i].name), "0", sets[i].size);
    write_pattern(format("%s/gfx/map_anim_gfx", top), "0", 0x1848);
    /* Tileset 0 uses the ship's set. Its odd pieces have the value 1, in row 1 of the palette. */
    write_pattern(
        format("%s/gfx/ship_gfx_en", top),
        format("%s,%s,%s", repeat_byte("0", 32), repeat_byte("255,0", 8), repeat_byte("0", 16)),
        0x2400);
    write_pattern(format("%s/data/map_tileset_en", top), "0,4, 1,4", 0x4000);
    write_pattern(format("%s/gfx/map_pal_en", top), "$1f,0", 0x1000);
    write_pattern(format("%s/gfx/map_sprite_gfx_en", top), "255", 0x7FE0);
    write_pattern(format("%s/gfx/map_sprite_pal", top), "0,$7c", 0x240);
    write_pattern(format("%s/data/npc_gfx_id_en", top), "$11", 0x200);
}
