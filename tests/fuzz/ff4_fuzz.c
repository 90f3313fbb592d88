/* The input is the files of a rip, with a form feed after each; or else "ROM", and then patches to
 * a blank image: a table, an offset in it of two bytes, and the byte to put there. */
#include <string.h>

#include "ff4_import.h"
#include "scratch.h"

enum {
    NEEDED_FILES = 11
};

static const char *write_rip(const uint8_t *data, size_t size)
{
    static const char *const names[] = {
        "map_prop_en.asm",       "tile_prop_en.asm",        "sub_tilemap1_en.asm",
        "sub_tilemap2_en.asm",   "map_triggers1_en.asm",    "map_triggers2_en.asm",
        "npc_prop_en.asm",       "world_triggers1.asm",     "world_triggers2.asm",
        "world_triggers3.asm",   "init_npc_switch.asm",     "world_tile_prop.asm",
        "overworld_tilemap.asm", "underground_tilemap.asm", "moon_tilemap.asm"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const uint8_t *end = memchr(data, '\f', size);
        size_t length = end ? (size_t)(end - data) : size;
        if (size > 0 || i < NEEDED_FILES)
            scratch_write(names[i], data, length);
        else
            scratch_remove(names[i]);
        data += length + (end != NULL);
        size -= length + (end != NULL);
    }
    return scratch_folder();
}

static const char *write_rom(const uint8_t *patch, size_t size)
{
    static const size_t tables[] = {0x7FC0,  0x98000, 0xA0E00, 0xA8000, 0xA9C84, 0xB8000, 0xCFE60,
                                    0xA0A80, 0xA1E00, 0xA9620, 0xB0000, 0xD8000, 0xE8000};
    static const char title[] = "FINAL FANTASY II";
    g_autofree uint8_t *rom = g_malloc0(1 << 20);
    memcpy(rom + tables[0], title, sizeof title);
    for (; size >= 4; size -= 4, patch += 4)
        rom[tables[patch[0] % G_N_ELEMENTS(tables)] + (patch[1] << 8 | patch[2])] = patch[3];
    return scratch_write("game.sfc", rom, 1 << 20);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bool rom = size >= 3 && memcmp(data, "ROM", 3) == 0;
    Source source = {.path = rom ? write_rom(data + 3, size - 3) : write_rip(data, size)};
    g_auto(Diags) diags = {0};
    g_autoptr(World) world = world_new();
    import_ff4(&source, &(Settings){0}, world, &diags);
    g_assert(world->maps->len > 0 || diags.errors > 0);
    return 0;
}
