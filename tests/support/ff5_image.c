#include "ff5_image.h"

#include <string.h>

#include "harness.h"

size_t put_hex(guint8 *to, const char *hex)
{
    size_t count = 0;
    for (; hex && *hex; hex++) {
        if (*hex != ' ') {
            to[count++] =
                (guint8)(g_ascii_xdigit_value(hex[0]) << 4 | g_ascii_xdigit_value(hex[1]));
            hex++;
        }
    }
    return count;
}

static void put_word(guint8 *at, size_t value)
{
    at[0] = value & 0xFF;
    at[1] = value >> 8 & 0xFF;
}

static size_t word(const guint8 *at)
{
    return (size_t)(at[0] | at[1] << 8);
}

/* Packs with literals alone, and points entry `index` of a table at it. Returns its end. */
static size_t put_packed(guint8 *image, size_t table, size_t index, size_t at, const guint8 *bytes,
                         size_t size)
{
    put_word(image + table + 2 * index, at - table);
    put_word(image + at, size);
    at += 2;
    for (size_t i = 0; i < size; i++) {
        if (i % 8 == 0)
            image[at++] = 0xFF;
        image[at++] = bytes[i];
    }
    return at;
}

static void put_lists(guint8 *image, size_t table, size_t at, const char *const lists[513])
{
    size_t data = at;
    for (size_t i = 0; table + 2 * i < data; i++) {
        put_word(image + table + 2 * i, at - table);
        at += put_hex(image + at, lists[i]);
    }
}

static void put_worlds(guint8 *image)
{
    put_hex(image + 0x70000, "ff01 ff02 ff03 ff01  ff00 ff00 ff00 ff00");
    put_hex(image + 0x80008, "ff00 ff00 ff00 ff00");
    for (size_t row = 16; row < 1280; row++)
        image[0xFE000 + 2 * row] = row == 255 ? 0 : 8;
    for (size_t set = 0; set < 3; set++)
        put_hex(image + 0xFEA00 + set * 576, "000000 4f0f00 608000 40f000");
}

/* Tile n is all piece 3 + n % 2. Piece 3 has the value 1, which is red; piece 4 has 2, blue. */
static void put_art(guint8 *image)
{
    guint8 words[2048] = {0};
    for (size_t i = 0; i < 1024; i++)
        words[2 * i] = 3 + i % 2;
    put_packed(image, 0xF0000, 0, 0xF0038, words, sizeof words);
    for (size_t i = 0; i < 40; i++)
        put_word(image + 0x1C2D84 + 4 * i, i * 0x100);
    for (size_t row = 0; row < 8; row++)
        image[0x1C2E24 + 3 * 32 + 2 * row] = image[0x1C2E24 + 4 * 32 + 2 * row + 1] = 0xFF;
    put_hex(image + 0x3BB00, "0000 1f00 007c");
}

guint8 *ff5_image_new(const Ff5ImageMap *maps, size_t count)
{
    guint8 *image = keep(g_malloc0(FF5_IMAGE_BYTES), g_free);
    put_hex(image + 0xFFC0, "46494e414c2046414e544153592035202020202020 21");
    const char *events[513] = {0}, *entrances[513] = {0}, *npcs[513] = {0};
    size_t layout = 0xB0290, kinds = 0xFC56E, used = 0;
    for (const Ff5ImageMap *map = maps; map < maps + count; map++) {
        events[map->number] = map->events;
        entrances[map->number] = map->entrances;
        npcs[map->number] = map->npcs;
        if (map->number < 5)
            continue;
        guint8 *record = image + 0xE9C00 + (size_t)26 * map->number;
        put_word(record, map->number);
        record[5] = (guint8)used;
        put_word(record + 12, used + 1);
        layout = put_packed(image, 0xB0000, used, layout, map->tiles, sizeof map->tiles);
        kinds = put_packed(image, 0xFC540, used++, kinds, map->kinds[0], sizeof map->kinds);
    }
    for (; used < 323; used++) {
        put_word(image + 0xB0000 + 2 * used, layout - 0xB0000);
        image[layout++] = 1;
    }
    put_lists(image, 0xE2400, 0xE2800, events);
    put_lists(image, 0xE36C0, 0xE3AC0, entrances);
    put_lists(image, 0xE59C0, 0xE5DC2, npcs);
    memset(image + 0x18E000, 0xAA, 128); /* Odd switches are set. */
    put_worlds(image);
    put_art(image);
    return image;
}

/* ---- Ripping ---- */

/* A copy reads from so far back in what has been put out, or else zeros. */
static void rip_packed(const char *path, const guint8 *stream)
{
    guint8 out[4096];
    size_t length = MIN(word(stream), sizeof out), done = 0;
    for (stream += 2; done < length;) {
        int flags = *stream++;
        for (int bit = 0; bit < 8 && done < length; bit++) {
            if (flags >> bit & 1) {
                out[done++] = *stream++;
                continue;
            }
            size_t back = (0x7DE + done - (size_t)(stream[0] | stream[1] >> 5 << 8)) % 2048;
            for (int left = (stream[1] & 31) + 3; left > 0 && done < length; left--, done++)
                out[done] = back > 0 && back <= done ? out[done - back] : 0;
            stream += 2;
        }
    }
    write_bytes(path, out, length);
}

/* `starts` are `count` + 1 offsets in the image. */
static void rip_array(const char *folder, const char *name, const guint8 *image,
                      const size_t *starts, size_t count)
{
    g_autoptr(GString) include =
        g_string_new(".scope Table\n  Start := TablePtrs\n  Y := Start + 1\n");
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(include,
                               i % 2 ? "  _%zu := Table + %zu\n" : "  _%zu := Table + $%04zx\n", i,
                               starts[i] - starts[0]);
    const char *stem = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    write_file(format("%s/include/field/%s.inc", folder, stem), include->str);
    write_bytes(format("%s/src/field/%s.dat", folder, name), image + starts[0],
                starts[count] - starts[0]);
}

static void rip_arrays(const char *folder, const guint8 *image)
{
    static const char *const names[] = {"trigger/event_trigger", "trigger/entrance_trigger",
                                        "trigger/npc_prop"};
    static const size_t tables[] = {0xE2400, 0xE36C0, 0xE59C0};
    size_t starts[1281];
    for (size_t list = 0; list < 3; list++) {
        for (size_t i = 0; i <= 512; i++)
            starts[i] =
                tables[list] + word(image + tables[list] + 2 * MIN(i, list == 2 ? 512 : 511));
        rip_array(folder, names[list], image, starts, 512);
    }
    for (size_t i = 0; i < 1280; i++) {
        size_t pointer = word(image + 0xFE000 + 2 * i);
        starts[i] = 0x70000 + pointer + (i >= 1024 && pointer < 0x8000 ? 0x10000 : 0);
    }
    starts[1280] = 0x82210;
    rip_array(folder, "world_tilemap", image, starts, 1280);
}

static void rip_art(const char *folder, const guint8 *image)
{
    for (size_t i = 0; i < 28; i++)
        rip_packed(format("%s/src/field/map_tileset/map_tileset_%04zx.dat", folder, i),
                   image + 0xF0000 + word(image + 0xF0000 + 2 * i));
    for (size_t i = 0; i < 44; i++)
        write_bytes(format("%s/src/gfx/map_pal/map_pal_%04zx.pal", folder, i),
                    image + 0x3BB00 + 256 * i, 256);
    for (size_t i = 0; i < 39; i++) {
        const guint8 *pointer = image + 0x1C2D84 + 4 * i;
        size_t start = word(pointer) | word(pointer + 2) << 16;
        write_bytes(format("%s/src/gfx/map_gfx/map_gfx_%04zx.4bpp", folder, i),
                    image + 0x1C2E24 + start,
                    (word(pointer + 4) | word(pointer + 6) << 16) - start);
    }
}

void write_ff5_rip(const char *folder, const guint8 *image)
{
    const char *field = format("%s/src/field", folder);
    for (size_t i = 0; i < 512; i++)
        write_bytes(format("%s/map_prop/map_prop_%04zx.dat", field, i), image + 0xE9C00 + 26 * i,
                    26);
    for (size_t i = 0, bank = 0xB0000; i < 323; i++) {
        const guint8 *pointer = image + 0xB0000 + 2 * i;
        bank += i > 0 && word(pointer) < word(pointer - 2) ? 0x10000 : 0;
        const char *path = format("%s/sub_tilemap/sub_tilemap_%04zx.dat", field, i);
        if (image[bank + word(pointer)])
            write_bytes(path, image + bank + word(pointer), 1);
        else
            rip_packed(path, image + bank + word(pointer));
    }
    for (size_t i = 0; i < 23; i++)
        rip_packed(format("%s/map_tile_prop/map_tile_prop_%04zx.dat", field, i),
                   image + 0xFC540 + word(image + 0xFC540 + 2 * i));
    static const char *const worlds[] = {"bartz_world", "galuf_world", "underwater"};
    for (size_t i = 0; i < 3; i++)
        write_bytes(format("%s/world_tile_prop/%s.dat", field, worlds[i]),
                    image + 0xFEA00 + 576 * i, 576);
    write_bytes(format("%s/map_treasures.dat", field), image + 0x113000, 528);
    write_bytes(format("%s/treasure_prop.dat", field), image + 0x113210, 1008);
    write_bytes(format("%s/init_npc_switch.dat", field), image + 0x18E000, 128);
    rip_arrays(folder, image);
    rip_art(folder, image);
}
