/* Final Fantasy V, on a tiny made-up image and on a rip that is cut from it. */
#include <string.h>

#include "ff5_image.h"
#include "harness.h"
#include "image.h"

static void draw(Ff5ImageMap *map, const char *rows)
{
    /* Floors 1 and 2, stairs, a bridge, a push to the right, an exit, a floor that is left only
     * downwards, a ladder, a fenced floor, and as tile $13 a door. */
    static const char letters[] = "#.,_=rxvHf#########D";
    put_hex(map->kinds[0], "000f 010f 020f 030f 050f 0181 0100 0104 0148 810f");
    put_hex(map->kinds[0x13], "010f");
    char **lines = split_lines(rows);
    for (size_t y = 0; lines[y]; y++)
        for (size_t x = 0; lines[y][x]; x++)
            map->tiles[y * 64 + x] = (guint8)(strchr(letters, lines[y][x]) - letters);
}

static guint8 *write_game(void)
{
    Ff5ImageMap *maps = keep(g_new0(Ff5ImageMap, 4), g_free);
    maps[0] = (Ff5ImageMap){0, .entrances = "0a0a 0500 0101  c80a 0700 0101"};
    maps[1] =
        (Ff5ImageMap){5, .entrances = "0401 0600 4101  0401 0700 0101", .events = "0202 2a01",
                      .npcs = "0300 00 01 02 04 40  0400 00 02 01 04 40  0500 00 06 82 00 20"};
    draw(&maps[1], "#x######\n"
                   "#....###\n"
                   "#.......\n"
                   "#.#D###f\n"
                   "#.vH####\n");
    maps[2] = (Ff5ImageMap){.number = 6};
    maps[2].npcs = "0700 00 3f 02 00 00";
    draw(&maps[2], "####.###\n"
                   "#._,=,##\n"
                   ".r#_=.##\n"
                   "x###.###\n");
    maps[2].tiles[2 * 64 + 63] = 1;
    maps[3] = (Ff5ImageMap){.number = 7};
    draw(&maps[3], "###\n#.x\n");
    guint8 *image = ff5_image_new(maps, 4);
    memset(image + 0x113000 + 6, 1, 522);
    put_hex(image + 0x113210, "0200 40 e1");
    write_bytes("game.sfc", image, FF5_IMAGE_BYTES);
    return image;
}

static const char *output_of(const char *command)
{
    Run result = run("%s", command);
    EXPECT_STATUS(result, 0);
    return result.out;
}

static void the_player_moves_as_on_the_cartridge(void)
{
    static const char *const walks[][2] = {
        {"map_005 3 1 R", "map_006 1 1"},     /* The first record for a cell wins. */
        {"map_005 1 4 RL", "map_005 2 4"},    /* The cell being left bars a move, */
        {"map_005 3 2 DDLR", "map_005 2 4"},  /* but not on a ladder. */
        {"map_006 1 1 RRRRU", "map_006 5 1"}, /* Under the bridge. */
        {"map_006 3 1 DRDR", "map_006 4 2"},  /* Stairs keep the level of the last floor. */
        {"map_006 3 2 RD", "map_006 4 3"},    /* It is 1 at the start. */
        {"map_006 3 2 RD level=2", "map_006 4 2"},
        {"map_006 0 2 L", "map_006 63 2"},    /* Round the side. */
        {"map_006 0 2 RUL", "map_006 2 2"},   /* Pushed into a wall, whatever is pressed. */
        {"map_000 9 10 RU", "map_000 10 10"}, /* An exit leads to the world, */
        {"map_006 0 2 D", "map_000 10 10"},   /* even from an inner room. */
        {"map_006 0 2 D last=map_000:200,10", "map_000 200 10"},
        {"map_000 0 0 LU", "map_000 255 255"},
        {"map_000 63 0 R", "map_000 63 0"},
    };
    write_game();
    const char *lines = "", *expected = "";
    for (size_t i = 0; i < G_N_ELEMENTS(walks); i++) {
        lines = format("%s%s\n", lines, walks[i][0]);
        expected = format("%s%s\n", expected, walks[i][1]);
    }
    write_file("walks", lines);
    EXPECT_TEXT(output_of("mapc walk game.sfc < walks"), expected);
}

static void vehicles_are_abilities(void)
{
    write_game();
    output_of("mapc build game.sfc --emit pack --fail-on never");
    const char *route = "mapc route out/world.mappack map_000:63,0";
    EXPECT_HAS(run("%s map_000:70,0", route).out, "it needs the ability");
    EXPECT_HAS(run("%s map_000:70,0 --with ship", route).out, "moves: RRRRRRR\n");
    EXPECT_STATUS(run("%s map_000:130,0 --with ship,dragon", route), 1);
    EXPECT_HAS(run("%s map_000:65,0 --with airship", route).out, "moves: ARR\n");
    /* It cannot land on the sea, and sets off no entrance. */
    write_file("walks", "map_000 63 0 ARAR\nmap_000 9 10 ARR\nmap_000 8 10 ARAR\n");
    EXPECT_TEXT(output_of("mapc walk out/world.mappack --with airship < walks"),
                "map_000 65 0\nmap_000 11 10\nmap_005 1 1\n");
}

static void a_map_has_its_objects_and_its_art(void)
{
    write_game();
    const json_t *maps =
        json_object_get(parse_json(output_of("mapc dump game.sfc --map map_005")), "maps");
    json_t *town = json_array_get(maps, 0);
    json_object_del(town, "layers");
    EXPECT_GOLDEN(keep(json_dumps(town, JSON_INDENT(1)), free), "ff5/town.json");

    output_of("mapc build game.sfc --map map_005 --emit png,graphs --fail-on never");
    int width, height;
    const guint8 *rgba =
        keep(image_decode("out/png/map_005.png", (Loc){0}, &width, &height, &(Diags){0}), g_free);
    EXPECT_INT(width, 1024);
    CU_ASSERT(memcmp(rgba, "\xff\0\0\xff", 4) == 0);
    CU_ASSERT(memcmp(rgba + (size_t)4 * (16 * 1024 + 16), "\0\0\xff\xff", 4) == 0);

    /* The walker paces along its row. */
    const json_t *npcs =
        json_object_get(parse_json(read_file("out/graphs/map_005.json", NULL)), "npcs");
    EXPECT_INT(json_array_size(json_object_get(json_array_get(npcs, 0), "nodes")), 7);
}

static void a_walker_goes_round_the_side_of_its_map(void)
{
    write_game();
    output_of("mapc build game.sfc --map map_006 --emit graphs --fail-on never");
    const json_t *npcs =
        json_object_get(parse_json(read_file("out/graphs/map_006.json", NULL)), "npcs");
    EXPECT_HAS(json_compact(json_object_get(json_array_get(npcs, 0), "nodes")), "[0,2,1]");
}

static void a_rip_and_a_copiers_image_give_the_same_game(void)
{
    write_ff5_rip("ff5", write_game());
    output_of("head -c 512 /dev/zero | cat - game.sfc > game.smc");
    const char *build = "mapc build --emit png,graphs --map map_005 --fail-on never";
    output_of(format("%s game.sfc -o rom", build));
    const char *const sources[] = {"game.smc", "ff5", "ff5/src/field"};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        output_of(format("%s %s && diff -r -x .mapc* rom out", build, sources[i]));
}

static void a_rip_loses_only_what_its_missing_files_hold(void)
{
    write_ff5_rip("ff5", write_game());
    output_of("cd ff5/src; rm -r gfx field/map_tileset field/*.dat");
    const json_t *maps = json_object_get(parse_json(output_of("mapc dump ff5")), "maps");
    EXPECT_INT(json_array_size(maps), 3);
    EXPECT_INT(json_array_size(json_object_get(json_array_get(maps, 0), "npcs")), 3);
    EXPECT_INT(json_array_size(json_object_get(json_array_get(maps, 0), "treasures")), 0);
    EXPECT_LACKS(output_of("mapc check ff5 --all"), "bad-warp");
}

static const char *refusal(const char *source)
{
    Run result = run("mapc dump %s", source);
    EXPECT_STATUS(result, 2);
    return result.err;
}

static void damaged_images_name_the_table_and_offset(void)
{
    static const struct {
        size_t at;
        const char *bytes;
    } damage[] = {
        {0xE9C00 + 5 * 26 + 5, "17"},
        {0xE9C00 + 5 * 26 + 12, "ff03"},
        {0xB0000, "0100"},
        {0xB0290, "0020"},
        {0xFC540, "ffff"},
        {0xE36C0 + 12, "0004"},
        {0xE59C0 + 12, "0304"},
        {0xE2400 + 12, "ffff"},
        {0xE3AC2, "0002"},
        {0x113006, "ff"},
        {0x70001, "c0"},
        {0x1C2D86, "10"},
    };
    const guint8 *image = write_game();
    const char *all = "";
    for (size_t i = 0; i < G_N_ELEMENTS(damage); i++) {
        guint8 *bad = keep(g_memdup2(image, FF5_IMAGE_BYTES), g_free);
        put_hex(bad + damage[i].at, damage[i].bytes);
        write_bytes("bad.sfc", bad, FF5_IMAGE_BYTES);
        all = format("%s%s", all, refusal("bad.sfc"));
    }
    write_bytes("bad.sfc", image, FF5_IMAGE_BYTES / 2);
    EXPECT_GOLDEN(format("%s%s", all, refusal("bad.sfc")), "ff5/bad-roms.txt");
}

static void damaged_rips_say_why(void)
{
    static const char *const damage[][2] = {
        {"src/field/sub_tilemap/sub_tilemap_0001.dat", "truncate -s 100"},
        {"src/field/sub_tilemap/sub_tilemap_0001.dat", "rm"},
        {"src/field/map_prop/map_prop_0009.dat", "truncate -s 25"},
        {"src/field/trigger/npc_prop.dat", "truncate -s 20"},
        {"src/field/trigger/event_trigger.dat", "rm"},
        {"src/field/treasure_prop.dat", "truncate -s 2M"},
        {"include/field/npc_prop.inc", "sed -i '/_1 /d'"},
        {"include/field/npc_prop.inc", "sed -i '/_/d'"},
        {"include/field/npc_prop.inc", "sed -i '/_7 /s/28/0/'"},
    };
    write_ff5_rip("ff5", write_game());
    const char *all = "";
    for (size_t i = 0; i < G_N_ELEMENTS(damage); i++) {
        output_of(format("cp ff5/%s kept; %s ff5/%s", damage[i][0], damage[i][1], damage[i][0]));
        all = format("%s%s", all, refusal("ff5"));
        output_of(format("mv kept ff5/%s", damage[i][0]));
    }
    output_of("rm ff5/include/field/world_tilemap.inc");
    all = format("%s%s", all, run("mapc dump ff5").err);
    write_file("bare/src/field/field-main.asm", "");
    EXPECT_GOLDEN(format("%s%s", all, refusal("bare")), "ff5/bad-rips.txt");
}

TEST_MAIN(TEST(the_player_moves_as_on_the_cartridge), TEST(vehicles_are_abilities),
          TEST(a_map_has_its_objects_and_its_art), TEST(a_walker_goes_round_the_side_of_its_map),
          TEST(a_rip_and_a_copiers_image_give_the_same_game),
          TEST(a_rip_loses_only_what_its_missing_files_hold),
          TEST(damaged_images_name_the_table_and_offset), TEST(damaged_rips_say_why))
