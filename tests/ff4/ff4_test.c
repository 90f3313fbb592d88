/* Final Fantasy IV, on a tiny rip and on an image built from it. */
#include "ff4_image.h"
#include "ff4_import.h"
#include "ff4_rip.h"
#include "harness.h"
#include "image.h"

static const RipMap game[] = {
    {0x000,
     "#T#T###\n"
     "#..w.,#\n"
     "#.!_=,#\n"
     "#.ww.c#\n"
     "#sS.w##\n",
     "3,1,1,$41,1\n"    /* To map_001:1,1, facing right. */
     "3,1,2,1,1\n"      /* A second record for that cell, */
     "1,1,1,1,1\n"      /* one on plain floor, */
     "1,4,1,1,1\n"      /* and one on a save point: all dead. */
     "2,3,$ff,$2a,0\n"  /* An event. */
     "3,3,1,2,1\n"      /* To map_001:2,1. */
     "4,4,$fb,100,90\n" /* To the overworld. */
     "1,0,$fe,$80,$dd\n"
     "0,0,$fe,$80,$dd", /* A treasure that nobody can open. */
     "3,$81,2,2, 4,2,1,0, 5,2,1,3", 0},
    {0x001, "####\n#..#\n#xx#\n#..#\n", NULL, NULL, 0},
    {0x002, "..\n", NULL, NULL, 1},
    {0x100, "####\n#.w#\n", "2,1,1,1,1", "1,1,1,0", 0},
    {0x101, "####\n#.x#\n", NULL, NULL, 0},
};

static void write_game(void)
{
    write_ff4_rip("rip", "en", game, G_N_ELEMENTS(game));
}

static const char *output_of(const char *command)
{
    Run result = run("%s", command);
    EXPECT_STATUS(result, 0);
    return result.out;
}

static const char *walk(const char *line)
{
    return g_strchomp(keep(g_strdup(output_of(format("echo '%s' | mapc walk rip", line))), g_free));
}

/* Some fields of each record of a list in the dump. */
static const char *dumped(const json_t *map, const char *list, const char *fields)
{
    g_auto(GStrv) names = g_strsplit(fields, " ", -1);
    const char *text = "";
    for (size_t i = 0; i < json_array_size(json_object_get(map, list)); i++) {
        const json_t *record = json_array_get(json_object_get(map, list), i);
        for (char **name = names; *name; name++) {
            char *value = keep(json_dumps(json_object_get(record, *name), JSON_ENCODE_ANY), free);
            text = format("%s%s%s", text, value, name[1] ? " " : "; ");
        }
    }
    return text;
}

static void the_dump_has_live_warps_and_every_treasure_and_npc(void)
{
    write_game();
    const json_t *dump = parse_json(output_of("mapc dump rip"));
    EXPECT_TEXT(dumped(dump, "maps", "name"),
                "\"map_000\"; \"map_001\"; \"map_002\"; \"map_100\"; \"map_101\"; ");
    const json_t *town = json_array_get(json_object_get(dump, "maps"), 0);
    EXPECT_TEXT(dumped(town, "warps", "x y to_map to_x to_y"),
                "3 1 \"map_001\" 1 1; 3 3 \"map_001\" 2 1; 4 4 \"overworld\" 100 90; ");
    EXPECT_TEXT(dumped(town, "treasures", "x y"), "1 0; 0 0; ");
    EXPECT_TEXT(dumped(town, "npcs", "name x y movement"),
                "\"npc_003\" 1 2 \"wander\"; \"npc_004\" 2 1 \"stay\"; \"npc_005\" 2 1 \"stay\"; ");
    const json_t *row = json_array_get(json_object_get(town, "layers"), 1);
    EXPECT_INT(json_integer_value(json_array_get(row, 3)), 3);

    const json_t *cave = json_array_get(json_object_get(dump, "maps"), 3);
    EXPECT_TEXT(dumped(cave, "warps", "to_map"), "\"map_101\"; ");
    EXPECT_TEXT(dumped(cave, "npcs", "name"), "\"npc_101\"; ");
}

static void triggers_fire_as_on_the_cartridge(void)
{
    write_game();
    EXPECT_TEXT(walk("map_000 2 1 R"), "map_001 1 1");
    EXPECT_TEXT(walk("map_000 2 1 RD"), "map_000 3 1");
    EXPECT_TEXT(walk("map_001 1 1 D last=map_000:3,3"), "map_000 3 3");
    EXPECT_TEXT(walk("map_000 2 2 DR"), "map_000 3 3"); /* From one trigger to the next. */
    EXPECT_TEXT(walk("map_001 1 2 RD"), "map_001 2 3");
    EXPECT_TEXT(walk("map_000 1 3 D"), "map_000 1 4");
    EXPECT_TEXT(walk("map_000 4 3 DU"), "map_000 4 4");
    EXPECT_TEXT(walk("map_002 0 0 L last=map_000:3,1"), "map_000 3 1");
}

static void legends_say_which_floor_is_the_upper(void)
{
    write_game();
    EXPECT_HAS(output_of("mapc show rip --map map_000"), ". layer 1 (upper)");
    write_file("room/room.txt", "#.=,#\n");
    EXPECT_LACKS(output_of("mapc show room"), "upper");
    write_file("room/mapc.yaml", "upper_level: 2\n");
    EXPECT_HAS(output_of("mapc show room"), ", layer 2 (upper)");
}

static void the_rock_around_a_room_is_void(void)
{
    write_game();
    const char *command = "mapc show --plain --map map_001 rip | sed 's/ *$//' | head -n 6";
    EXPECT_TEXT(output_of(command), " ##\n#..#\n#>>#\n#..#\n ##\n\n");
}

static void an_image_gives_the_same_game_as_its_rip(void)
{
    write_game();
    write_ff4_rip("rip", "jp", game, 3);
    const char *const langs[] = {"en", "jp"};
    for (int i = 0; i < 4; i++) {
        write_ff4_image("game.sfc", "rip", langs[i / 2], i % 2);
        EXPECT_TEXT(output_of("mapc dump game.sfc"),
                    output_of(format("mapc dump rip --lang %s", langs[i / 2])));
    }
    EXPECT_HAS(output_of("mapc dump rip"), "map_100");
    EXPECT_LACKS(output_of("mapc dump rip --lang JP"), "map_100");
}

static void a_disassembly_is_read_from_any_of_its_folders(void)
{
    write_ff4_rip("ff4/field/data", "jp", game, G_N_ELEMENTS(game));
    const char *dump = output_of("mapc dump ff4/field/data");
    EXPECT_TEXT(output_of("mapc dump ff4"), dump);
    EXPECT_TEXT(output_of("mapc dump ff4/field"), dump);
}

static void edited_assembly_gives_the_same_game(void)
{
    write_game();
    const char *dump = output_of("mapc dump rip");
    output_of(
        "sed -i -z 's/:\\n  */: /g' rip/*.asm && sed -i 's/.byte  /.BYTE\\t/; s/,/\u00A0, /g; "
        "s/$80/%10000000/; s/$03/3/; s/$fe/$FE/; s/$/ ; a,$ note\\r/; 1s/^/\xEF\xBB\xBF/' "
        "rip/*.asm");
    EXPECT_TEXT(output_of("mapc dump rip"), dump);
}

static void arrivals_from_the_world_maps_are_entries(void)
{
    const RipMap rooms[] = {{0x000, "###\n#.#\n", NULL, NULL, 0},
                            {0x100, "####\n#..#\n", NULL, NULL, 0}};
    write_ff4_rip("rip", "en", rooms, G_N_ELEMENTS(rooms));
    output_of("mapc build rip --emit graphs --fail-on never");
    const json_t *graph = parse_json(read_file("out/graphs/map_100.json", NULL));
    EXPECT_INT(json_array_size(json_object_get(json_object_get(graph, "player"), "nodes")), 2);
}

static void a_thirteenth_npc_is_past_the_engines_limit(void)
{
    const char *npcs = "1,1,1,0";
    for (int i = 2; i <= 13; i++)
        npcs = format("%s\n%d,1,1,0", npcs, i);
    write_ff4_rip("rip", "en", &(RipMap){0, "###\n#.x\n", NULL, npcs, 0}, 1);
    g_auto(Diags) diags = {0};
    g_autoptr(World) world = world_new();
    import_ff4(&(Source){.path = "rip"}, &(Settings){0}, world, &diags);
    const WorldLint *lint = &g_array_index(world_map(world, 0)->lints, WorldLint, 0);
    EXPECT_TEXT(format("%s:%d: %s [%s]", lint->loc.file, lint->loc.line, lint->message, lint->code),
                "rip/npc_prop_en.asm:17: the map has 13 NPCs, and the game has room for 12 "
                "[engine-limit]");
}

static void write_whole_game(void)
{
    write_ff4_rip("rip/data", "en", game, G_N_ELEMENTS(game));
    write_ff4_extras("rip");
}

static void the_worlds_join_the_towns_and_vehicles_are_abilities(void)
{
    write_whole_game();
    output_of("mapc build rip --emit pack --fail-on never");
    write_file("walks",
               "overworld 8 9 R\n"  /* Into a town, */
               "map_000 4 3 D\n"    /* and out of it. */
               "overworld 9 8 D\n"  /* From one trigger to the next. */
               "overworld 0 0 LU\n" /* Round the sides. */
               "moon 0 0 LU\n"
               "overworld 15 0 RRRR\n" /* Up to the river, or the sea. */
               "overworld 15 0 HRRRH\n"
               "overworld 8 9 ARRRRRRRRAR\n" /* Over the town. It cannot land on the river. */
               "underground 15 0 RR\n");
    const char *same =
        "map_000 1 1\noverworld 100 90\noverworld 9 9\noverworld 255 255\nmoon 63 63\n";
    const char *const ends[][2] = {{"surf", "overworld 15 0\noverworld 15 0\nmap_001 2 1\n"},
                                   {"chocobo", "overworld 18 0\noverworld 18 0\nmap_001 2 1\n"},
                                   {"hovercraft", "overworld 15 0\noverworld 18 0\nmap_001 2 1\n"},
                                   {"airship", "overworld 15 0\noverworld 15 0\noverworld 17 9\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        EXPECT_TEXT(output_of(format("mapc walk out/world.mappack --with %s < walks", ends[i][0])),
                    format("%s%sunderground 15 0\n", same, ends[i][1]));
    }
}

static const char *pixel_at(const char *path, size_t x, size_t y)
{
    int width, height;
    const guint8 *rgba = keep(image_decode(path, (Loc){0}, &width, &height, &(Diags){0}), g_free);
    rgba += 4 * (y * width + x);
    return format("%02x%02x%02x", rgba[0], rgba[1], rgba[2]);
}

static void a_rip_and_an_image_have_art_and_titles(void)
{
    write_whole_game();
    write_ff4_image("game.sfc", "rip/data", "en", true);
    const char *build = "mapc build --map map_000 --emit png,atlas,ascii --fail-on never";
    output_of(format("%s rip && %s game.sfc -o rom && diff -r -x '.mapc*' out rom", build, build));
    EXPECT_TEXT(pixel_at("out/png/map_000.png", 0, 0), "000000");
    EXPECT_TEXT(pixel_at("out/png/map_000.png", 16, 16), "ff0000");
    EXPECT_HAS(read_file("out/ascii/map_000.txt", NULL), "map_000 (Mt.Hobs 2F): 32 x 32");
    EXPECT_HAS(output_of("mapc dump game.sfc --map moon"), "\"width\": 64");
}

static void the_settings_give_titles(void)
{
    write_game();
    write_file("mapc.yaml", "sources: rip\ntitles:\n  map_001: The <Inn>\n  map_0001: Typo\n");
    EXPECT_HAS(output_of("mapc route map_000:2,2 map_001"), "maps:  map_000 > map_001 (The <Inn>)");
    const char *report = run("mapc check --format json").out;
    EXPECT_HAS(report, "\"name\": \"map_001\", \"title\": \"The <Inn>\"");
    EXPECT_HAS(report, "there is no map called 'map_0001'");
}

static void the_npcs_of_a_new_game_block_until_they_are_gone(void)
{
    /* In a corridor stand one who is hidden, two who share a switch, and a walker who is hidden. */
    const RipMap corridor = {0, "########\n#......#\n", NULL,
                             "2,2,1,0, 3,3,1,0, 3,4,1,0, 4,$85,1,0", 0};
    write_ff4_rip("rip", "en", &corridor, 1);
    const char *walk = "echo 'map_000 1 1 RRRRR' | mapc walk rip";
    EXPECT_TEXT(output_of(walk), "map_000 6 1\n");
    EXPECT_TEXT(output_of(format("%s --npcs", walk)), "map_000 2 1\n");
    EXPECT_TEXT(output_of(format("%s --npcs --gone all", walk)), "map_000 6 1\n");

    Run blocked = run("mapc route rip 1,1 6,1");
    EXPECT_STATUS(blocked, 1);
    EXPECT_HAS(blocked.out, "in the way at map_000:3,1, in a new game (--gone npc_003)");
    EXPECT_STATUS(run("mapc sim rip 1,1 6,1"), 1);
    output_of("mapc build rip --emit pack --fail-on never");
    EXPECT_HAS(
        output_of("mapc sim out/world.mappack 1,1 6,1 --gone npc_003 --runs 3 --format json"),
        "\"arrived\": 3");
    EXPECT_HAS(run("mapc route rip 1,1 6,1 --gone npc_009").err, "is called 'npc_009'");
}

static const char *refusal(const char *damage, const char *arguments)
{
    output_of(damage);
    Run result = run("mapc dump %s", arguments);
    EXPECT_STATUS(result, 2);
    return result.err;
}

static void broken_rips_say_why(void)
{
    const char *const damage[] = {
        "rm tile_prop_en.asm; sed -i '5s/$03/$103/' map_triggers1_en.asm",
        "sed -i '5s/byte/btye/' npc_prop_en.asm; sed -i 's/_0002/_0001/' map_prop_en.asm",
        "sed -i 's/_0002/_0080/' sub_tilemap2_en.asm; sed -i '100,$d' map_triggers1_en.asm",
        "sed -i '5s/,$00$//; 7s/$01,$00/$01,$09/; 9s/$00,$02/$00,$7f/' map_prop_en.asm",
        "sed -i '10d' sub_tilemap1_en.asm; sed -i '5s/,$01$//' map_triggers1_en.asm",
        "sed -i '5s/,$00$//' tile_prop_en.asm",
        "sed -i '5s/,$aa$//' init_npc_switch.asm",
        "sed -i '/_0101/,$d; /Length/d' npc*; echo 'X_0101: .byte 1,2' >> npc_prop_en.asm",
        "yes '.byte 1,1,1,1,1' | head -n 1025 >> world_triggers1.asm",
        "yes '.byte 1,1,1,1' | head -n 1025 > more; sed -i '/_0000:/r more' npc_prop_en.asm",
        "sed -i '5s/.*/.if 0\\n&\\n.endif/' map_triggers1_en.asm",
        "truncate -s 0 map_triggers2_en.asm world_triggers3.asm",
        "truncate -s 3M world_triggers2.asm",
        "sed -i /byte/d sub_tilemap*",
        "rm *; mkdir field; touch field/field_data.asm",
        "mkdir ../gfx; echo .byte 0 > ../gfx/world_pal.asm; rm tile_prop_en.asm",
        ("echo .byte 1,2 > world_tile_prop.asm; for w in overworld underground moon; do "
         "echo 'X_0000: .byte 1' > ${w}_tilemap.asm; done; rm -r ../gfx"),
        "mkdir ../text; echo .byte 66,0 > ../text/map_title_en.asm",
        ("rm -r ../text; yes .byte 0 | head -n 768 > world_tile_prop.asm; "
         "for w in overworld underground moon; do echo 'X_0000: .byte 1' > ${w}_tilemap.asm; done"),
    };
    write_game();
    const char *all =
        format("%s%s", refusal("true", "rip --lang jp"), refusal("true", "rip --lang de"));
    for (size_t i = 0; i < G_N_ELEMENTS(damage); i++)
        all = format("%s\n%s", all,
                     refusal(format("rm -rf bad; cp -r rip bad; cd bad; %s", damage[i]), "bad"));
    EXPECT_GOLDEN(all, "ff4/bad-rips.txt");
}

static void other_roms_say_why(void)
{
    const char *const damage[] = {
        "truncate -s 524288 bad.sfc",
        "printf 'ANOTHER GAME\\000\\001  ' | dd of=bad.sfc bs=1 seek=32704 conv=notrunc",
        "printf 'FINAL FANTASY 4 EASY' | dd of=bad.sfc bs=1 seek=32704 conv=notrunc",
        "printf '\\377\\377' | dd of=bad.sfc bs=1 seek=688130 conv=notrunc",
    };
    write_game();
    write_ff4_image("game.sfc", "rip", "en", false);
    const char *all = "";
    for (size_t i = 0; i < G_N_ELEMENTS(damage); i++)
        all = format("%s%s", all, refusal(format("cp game.sfc bad.sfc; %s", damage[i]), "bad.sfc"));
    EXPECT_GOLDEN(all, "ff4/bad-roms.txt");
}

TEST_MAIN(TEST(the_dump_has_live_warps_and_every_treasure_and_npc),
          TEST(triggers_fire_as_on_the_cartridge), TEST(legends_say_which_floor_is_the_upper),
          TEST(the_rock_around_a_room_is_void), TEST(an_image_gives_the_same_game_as_its_rip),
          TEST(a_disassembly_is_read_from_any_of_its_folders),
          TEST(edited_assembly_gives_the_same_game), TEST(arrivals_from_the_world_maps_are_entries),
          TEST(a_thirteenth_npc_is_past_the_engines_limit),
          TEST(the_worlds_join_the_towns_and_vehicles_are_abilities),
          TEST(a_rip_and_an_image_have_art_and_titles),
          TEST(the_npcs_of_a_new_game_block_until_they_are_gone), TEST(the_settings_give_titles),
          TEST(broken_rips_say_why), TEST(other_roms_say_why))
