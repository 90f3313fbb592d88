/* Reading a Gen 3 tree: its formats, its art, and its faults. */
#include <string.h>
#include <zlib.h>

#include "cove.h"
#include "image.h"
#include "png_format.h"

static const CoveMap ledge = {"Cove", ".~/v./..", NULL, NULL};

static void a_hack_may_renumber_behaviours_and_move_the_masks(void)
{
    /* Now a cell's collision is its top bit, which only a bridge has. */
    COVE_WITH("==> include/constants/metatile_behaviors.h\n"
              "enum {\n  MB_NORMAL, // not MB_ICE\n  MB_SLIDE_EAST = 0x30 - 1,\n  MB_A, /* , */ "
              "MB_ICE\n};\n"
              "==> include/global.fieldmap.h\n"
              "#define MAPGRID_COLLISION_MASK 0x8000\n#define MAPGRID_ELEVATION_MASK 0\n",
              {"Cove", ".11#="});
    EXPECT_TEXT(cove_walk("", "Cove 0 0 R;Cove 0 0 RR;"), "Cove 3 0;Cove 3 0;");
}

static void firered_has_wide_attributes_and_surfs_by_terrain(void)
{
    COVE_WITH("==> include/global.fieldmap.h\nstruct Tileset { const u32 *metatileAttributes; };\n"
              "#define MB_WARP_DOOR 0x7F\n==> data/tilesets/beach/metatile_attributes.bin\n4\n",
              {"Cove", ".~/vO/.~"});
    EXPECT_TEXT(cove_walk("--with surf", "Cove 0 0 D;Cove 0 0 R;Cove 0 2 U;"),
                "Cove 0 2;Cove 1 0;Cove 0 2;");
    EXPECT_HAS(run("mapc dump cove").err, "read as Pokémon FireRed");
}

static void the_expansion_chooses_a_format_for_each_layout(void)
{
    COVE_WITH("==> include/constants/global.h\n#define NUM_METATILES_IN_PRIMARY_FRLG 640\n"
              "==> data/tilesets/beach/metatile_attributes.bin\n4\n",
              ledge);
    EXPECT_TEXT(cove_walk("", "Cove 0 0 D;"), "Cove 0 0;");
    run("sed -i.old 's/\"width\"/\"layout_version\":\"frlg\",&/' cove/data/layouts/layouts.json");
    EXPECT_TEXT(cove_walk("", "Cove 0 0 D;"), "Cove 0 2;");
}

static void older_trees_declare_tilesets_in_assembly(void)
{
    COVE_WITH(
        "==> src/data/tilesets/headers.h\n==> data/tilesets/headers.inc\n"
        "gTileset_Shore:: @ 83DF704\n\t.byte TRUE\n\t.4byte gTilesetTiles_A\n"
        "\t.4byte gTilesetPalettes_A\n\t.4byte gMetatiles_Shore\n\t.4byte 0\n"
        "\t.4byte gMetatileAttributes_A\n"
        "gTilesetTiles_A::\n\t.incbin \"a.4bpp\"\ngTilesetPalettes_A::\n\t.incbin \"a.gbapal\"\n"
        "gMetatileAttributes_A::\n\t.incbin \"data/tilesets/beach/metatile_attributes.bin\"\n",
        ledge);
    EXPECT_TEXT(cove_walk("", "Cove 0 0 D;"), "Cove 0 2;");
}

static void a_behaviour_that_is_named_by_its_number_is_plain(void)
{
    COVE_WITH(
        "==> include/constants/metatile_behaviors.h\n#define MB_2E 0x2E\n#define MB_BED 0x76\n",
        ledge);
    const char *said = run("mapc dump cove").err;
    EXPECT_HAS(said, "MB_BED");
    EXPECT_LACKS(said, "MB_2E");
}

static void maps_share_events_and_name_their_warps(void)
{
    COVE({"Cove", ".L.L",
          WARPS(WARP(1, 0, COVE, FAR) ",{'x':3,'y':0,'warp_id':'FAR','dest_map':'MAP_NONE'}")},
         {"Twin", ".L..", "'shared_events_map':'Cove'"});
    EXPECT_TEXT(cove_walk("", "Twin 0 0 R;"), "Cove 3 0;");
}

static void a_tree_saved_on_windows_reads_the_same(void)
{
    COVE({"Cove", "#D#/.#.", WARPS(WARP(1, 0, COVE, 0)),
          "\tsetmetatile 1, 1, METATILE_Shore_Floor, FALSE"});
    const char *clean = run("mapc dump cove").out;
    char **paths = split_lines(run("find cove -type f ! -name '*.bin'").out);
    for (; *paths; paths++) {
        char *text = keep(g_strjoinv("\r\n", split_lines(read_file(*paths, NULL))), g_free);
        write_file(*paths, format("\xEF\xBB\xBF%s\r\n", text));
    }
    EXPECT_TEXT(run("mapc dump cove").out, clean);
    EXPECT_TEXT(cove_walk("--with script", "Cove 0 1 RR;"), "Cove 2 1;");
}

/* Two tiles. The first is empty, and the second has colour 1 at its top left and else colour 2. */
static void write_tiles(const char *path)
{
    uint8_t rows[8][1 + 16] = {0}, packed[256];
    for (int y = 0; y < 8; y++)
        memset(&rows[y][9], 2, 8);
    rows[0][9] = 1;
    uLongf size = sizeof packed;
    compress(packed, &size, (const Bytef *)rows, sizeof rows);
    g_autoptr(GByteArray) png =
        g_byte_array_append(g_byte_array_new(), (const guint8 *)"\x89PNG\r\n\x1A\n", 8);
    png_append_chunk(png, "IHDR", "\0\0\0\x10\0\0\0\x08\x08\x03\0\0", 13);
    png_append_chunk(png, "PLTE", (uint8_t[9]){0}, 9); /* Alike, so only the indices can tell. */
    png_append_chunk(png, "IDAT", packed, size);
    png_append_chunk(png, "IEND", "", 0);
    write_bytes(path, png->data, png->len);
}

static void art_comes_from_indices_palettes_and_flips(void)
{
    COVE_WITH(
        "==> data/tilesets/beach/00.pal\nJASC-PAL\r\n0100\r\n16\r\n9 9 9\r\n255 0 0\r\n0 132 0\r\n"
        "==> data/tilesets/beach/01.pal\nJASC-PAL\n0100\n16\n9 9 9\n0 0 255\n255 255 255\n",
        {"Cove", "."});
    write_tiles("cove/data/tilesets/beach/tiles.png");
    /* Below: tile 1, then the same flipped both ways. Above the third: the secondary's tile 1. */
    uint8_t metatiles['.' + 1][16] = {['.'] = {1, 0, 1, 0x0C, 1, 0, [12] = 0x01, 0x12}};
    write_bytes("cove/data/tilesets/beach/metatiles.bin", metatiles, sizeof metatiles);
    run("mapc build cove --emit png");

    g_auto(Diags) diags = {0};
    int width, height;
    const uint8_t *pixels =
        keep(image_decode("out/png/Cove.png", (Loc){0}, &width, &height, &diags), g_free);
    const int cells[][2] = {{0, 0}, {1, 0}, {15, 7}, {0, 8}, {1, 8}, {8, 8}};
    const char *colours = "";
    for (size_t i = 0; pixels && i < G_N_ELEMENTS(cells); i++) {
        const uint8_t *pixel = pixels + (cells[i][1] * width + cells[i][0]) * 4;
        colours = format("%s%02X%02X%02X ", colours, pixel[0], pixel[1], pixel[2]);
    }
    EXPECT_TEXT(colours, "FF0000 008400 FF0000 0000FF FFFFFF 000000 ");
}

static const char *refusal(const char *more)
{
    COVE_WITH(more, ledge);
    Run check = run("mapc check cove");
    EXPECT_STATUS(check, 2);
    return check.err;
}

#define COVE_JSON(rest) "==> data/maps/Cove/map.json\n{\"id\": \"MAP_COVE\",\n" rest "\n"
#define LAID_OUT(rest) COVE_JSON("\"layout\": \"LAYOUT_COVE\",\n" rest)

static void a_broken_file_gets_its_name_and_line(void)
{
    static const char *const faults[] = {
        LAID_OUT("<<<<<<< HEAD"),
        COVE_JSON("\"layout\": \"LAYOUT_CAVE\"}"),
        LAID_OUT("\"warp_events\": [\n{\"x\": 1.5,\n\"dest_map\": 3}], \"bg_events\": [1]}"),
        LAID_OUT("\"connections\": [{\"map\": \"MAP_COVE\", \"offset\": 0,\n\"direction\": "
                 "\"rihgt\"}]}"),
        LAID_OUT("\"shared_events_map\": \"Twin\"}"),
        "==> data/layouts/Cove/map.bin\n...\n",
        "==> data/maps/map_groups.json\n{\"group_order\": [\"a\", \"b\"],\n\"a\": [\"Cove\", "
        "\"Cove\", \"Gone\", 4]}",
        "==> data/maps/map_groups.json\n{}",
        "==> src/data/tilesets/headers.h\n",
        "==> src/data/tilesets/graphics.h\n",
        "==> include/fieldmap.h\n#define NUM_METATILES_IN_PRIMARY 512\n#define "
        "NUM_TILES_IN_PRIMARY MANY\n",
        "==> include/fieldmap.h\n",
        "==> include/global.fieldmap.h\n#define MAPGRID_COLLISION_MASK 0x0COO\n",
        "==> include/constants/metatile_behaviors.h\n#define MB_NORMAL 0\n#define MB_ICE 0x2O\n",
        "==> include/constants/metatile_behaviors.h\n",
    };
    const char *all = "";
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        all = format("%s%s\n", all, refusal(faults[i]));
    EXPECT_GOLDEN(all, "gen3/faults.txt");
}

TEST_MAIN(TEST(a_hack_may_renumber_behaviours_and_move_the_masks),
          TEST(firered_has_wide_attributes_and_surfs_by_terrain),
          TEST(the_expansion_chooses_a_format_for_each_layout),
          TEST(older_trees_declare_tilesets_in_assembly),
          TEST(a_behaviour_that_is_named_by_its_number_is_plain),
          TEST(maps_share_events_and_name_their_warps),
          TEST(a_tree_saved_on_windows_reads_the_same),
          TEST(art_comes_from_indices_palettes_and_flips),
          TEST(a_broken_file_gets_its_name_and_line))
