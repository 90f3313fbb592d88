/* Lays a rip's tables out as the game's linker does, with none of the product's code. */
#include "ff4_image.h"

#include <string.h>

#include "harness.h"

enum {
    ROM_BYTES = 1 << 20,
    COPIER_HEADER_BYTES = 512,
    LATE_TILEMAPS_BASE = 0xC0000
};

typedef struct Image {
    guint8 *rom;
    const char *rip;
    size_t at; /* Where the next byte goes. */
} Image;

static void put_pointer(const Image *image, size_t at, size_t value)
{
    image->rom[at] = value & 0xFF;
    image->rom[at + 1] = value >> 8 & 0xFF;
}

/* Copies a file's bytes, and if `pointers` is not 0, puts there each label's offset from `base`. */
static void put_table(Image *image, const char *name, size_t pointers, size_t base)
{
    const char *text = read_file(format("%s/%s.asm", image->rip, name), NULL);
    for (char **line = split_lines(text); *line; line++) {
        const char *number = strrchr(*line, '_');
        if (pointers && number && g_str_has_suffix(*line, ":"))
            put_pointer(image, pointers + 2 * g_ascii_strtoull(number + 1, NULL, 16),
                        image->at - base);
        for (const char *c = strstr(*line, ".byte"); c && (c = strchr(c, '$')); c++)
            image->rom[image->at++] = (guint8)g_ascii_strtoull(c + 1, NULL, 16);
    }
}

/* Those that the rip has. */
static void put_extras(Image *image)
{
    static const struct {
        const char *name;
        size_t at, pointers;
    } tables[] = {
        {"overworld_tilemap", 0xB0480, 0xB0000},
        {"underground_tilemap", 0xB4480, 0xB0200},
        {"moon_tilemap", 0xB6180, 0xB0400},
        {"world_tileset", 0xA0000, 0},
        {"world_tile_pal", 0xA0600, 0},
        {"../gfx/world_pal", 0xA0900, 0},
        {"world_tile_prop", 0xA0A80, 0},
        {"../gfx/world_bg_gfx", 0xE8000, 0},
        {"../text/map_title_en", 0xA9620, 0},
        {"map_tileset_en", 0xA1E00, 0},
        {"../gfx/map_pal_en", 0xA5E00, 0},
        {"npc_gfx_id_en", 0x97000, 0},
        {"../gfx/map_sprite_gfx_en", 0xD8000, 0},
        {"../gfx/map_sprite_pal", 0x68000, 0},
        {"../gfx/ship_gfx_en", 0xADC00, 0},
        {"../gfx/castle_ex_gfx_en", 0xEED40, 0},
        /* One at 0 follows the last. */
        {"../gfx/cave1_gfx_en", 0xF0020, 0},
        {"../gfx/town_ex_gfx_en", 0, 0},
        {"../gfx/town_in_gfx_en", 0, 0},
        {"../gfx/castle_in_gfx_en", 0, 0},
        {"../gfx/crystal_gfx_en", 0, 0},
        {"../gfx/lunar_gfx_en", 0, 0},
        {"../gfx/underground_gfx_en", 0xF8000, 0},
        {"../gfx/tower_gfx_en", 0, 0},
        {"../gfx/map_anim_gfx", 0, 0},
        {"../gfx/mountain_gfx_en", 0, 0},
        {"../gfx/cave2_gfx_en", 0, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        image->at = tables[i].at ? tables[i].at : image->at;
        if (g_file_test(format("%s/%s.asm", image->rip, tables[i].name), G_FILE_TEST_EXISTS))
            put_table(image, tables[i].name, tables[i].pointers, tables[i].at);
    }
}

void write_ff4_image(const char *path, const char *rip, const char *lang, bool copier_header)
{
    bool us = strcmp(lang, "en") == 0;
    g_autofree guint8 *file = g_malloc0(COPIER_HEADER_BYTES + ROM_BYTES);
    Image image = {file + COPIER_HEADER_BYTES, rip, 0};
    memset(image.rom, 0xFF, ROM_BYTES);
    memcpy(image.rom + 0x7FC0, format("%-21s", us ? "FINAL FANTASY II" : "FINAL FANTASY 4"), 21);
    image.rom[0x7FD9] = us;
    image.rom[0x7FDB] = 0;

    image.at = 0xA9C84;
    put_table(&image, format("map_prop_%s", lang), 0, 0);
    image.at = 0xA0E00;
    put_table(&image, format("tile_prop_%s", lang), 0, 0);
    image.at = 0x97200;
    put_table(&image, "init_npc_switch", 0, 0);
    image.at = 0x98300;
    put_table(&image, format("npc_prop_%s", lang), 0x98000, 0x98300);

    image.at = 0xB8300;
    put_table(&image, format("sub_tilemap1_%s", lang), 0xB8000, 0xB8000);
    image.at = MAX(image.at, LATE_TILEMAPS_BASE);
    put_table(&image, format("sub_tilemap2_%s", lang), 0xB8200, LATE_TILEMAPS_BASE);

    size_t triggers = us ? 0xA8000 : 0xA8200, worlds = us ? 0xCFE60 : 0xA8000;
    image.at = triggers + 0x300;
    put_table(&image, format("map_triggers1_%s", lang), triggers, triggers + 0x300);
    put_table(&image, format("map_triggers2_%s", lang), triggers + 0x200, triggers + 0x300);
    image.at = worlds + 6;
    for (size_t i = 0; i < 3; i++) {
        put_pointer(&image, worlds + 2 * i, image.at - (worlds + 6));
        put_table(&image, format("world_triggers%zu", i + 1), 0, 0);
    }
    put_extras(&image);
    size_t header = copier_header ? COPIER_HEADER_BYTES : 0;
    write_bytes(path, image.rom - header, ROM_BYTES + header);
}
