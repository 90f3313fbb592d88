/* The input is patches to a tiny game: a table, an offset in it of two bytes, and the byte to put
 * there. After a first "I" they go to its image. After any other byte they go to its rip, whose
 * file is cut off there if the offset's top bit is set. */
#include <string.h>

#include "ff5_image.h"
#include "ff5_import.h"
#include "scratch.h"

static const guint8 *tiny_game(void)
{
    static guint8 image[FF5_IMAGE_BYTES];
    if (!image[0xFFC0]) {
        Ff5ImageMap room = {5,
                            .tiles = {1, 1, 2},
                            .kinds = {{0}, {1, 15}, {1, 0}},
                            .events = "0000 0100",
                            .entrances = "0100 0000 0101",
                            .npcs = "0100 00 01 00 00 00"};
        memcpy(image, ff5_image_new(&room, 1), sizeof image);
        write_ff5_rip(scratch_folder(), image);
    }
    return image;
}

static void import(const char *path)
{
    g_auto(Diags) diags = {0};
    g_autoptr(World) world = world_new();
    import_ff5(&(Source){.path = path}, NULL, world, &diags);
    g_assert(world->maps->len > 0 || diags.errors > 0);
}

static void patch_image(const uint8_t *patch, size_t size)
{
    static const size_t tables[] = {0x9D9B,  0x70000, 0xB0000, 0xE2400, 0xE36C0,  0xE59C0,
                                    0xE9C00, 0xF0000, 0xFC540, 0xFE000, 0x113000, 0x1C2D84};
    g_autofree guint8 *image = g_memdup2(tiny_game(), FF5_IMAGE_BYTES);
    for (; size >= 4; size -= 4, patch += 4)
        image[tables[patch[0] % G_N_ELEMENTS(tables)] + (patch[1] << 8 | patch[2])] = patch[3];
    import(scratch_write("game.sfc", image, FF5_IMAGE_BYTES));
}

/* One file at a time, which is then put back. */
static void patch_rip(const uint8_t *patch, size_t size)
{
    static const char *const names[] = {"src/field/map_prop/map_prop_0005.dat",
                                        "src/field/sub_tilemap/sub_tilemap_0000.dat",
                                        "src/field/trigger/entrance_trigger.dat",
                                        "src/field/trigger/npc_prop.dat",
                                        "src/field/world_tilemap.dat",
                                        "src/field/map_treasures.dat",
                                        "src/gfx/map_gfx/map_gfx_0000.4bpp",
                                        "include/field/npc_prop.inc",
                                        "include/field/world_tilemap.inc"};
    tiny_game();
    const char *name = names[patch[0] % G_N_ELEMENTS(names)];
    g_autofree char *path = g_build_filename(scratch_folder(), name, NULL), *whole = NULL;
    size_t whole_size;
    g_assert(g_file_get_contents(path, &whole, &whole_size, NULL));
    g_autofree uint8_t *bytes = g_memdup2(whole, whole_size);
    size_t length = whole_size;
    for (; size >= 4 && length > 0; size -= 4, patch += 4) {
        size_t at = (size_t)((patch[1] & 0x7F) << 8 | patch[2]) % length;
        bytes[at] = patch[3];
        length = patch[1] & 0x80 ? at : length;
    }
    scratch_write(name, bytes, length);
    import(scratch_folder());
    scratch_write(name, whole, whole_size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 1)
        (data[0] == 'I' ? patch_image : patch_rip)(data + 1, size - 1);
    return 0;
}
