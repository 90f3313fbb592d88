/* A diagram's legend, and the same lines under `things` in mapc.yaml. */
#include "harness.h"

static json_t *dumped_map(const char *source)
{
    Run result = run("mapc dump %s", source);
    EXPECT_STATUS(result, 0);
    return json_array_get(json_object_get(parse_json(result.out), "maps"), 0);
}

static const char *field(const json_t *map, const char *name)
{
    return json_compact(json_object_get(map, name));
}

static void a_glyph_takes_its_floor_or_the_one_named(void)
{
    write_file("room.txt", "#,a,#.b,#cf.1#e\n"
                           "[legend]\n"
                           "a = sign\nb = item; gives x\nc = treasure\nf = switch; on #; sets y\n"
                           "1 = exit\ne = marker; layer 11\n");
    json_t *map = dumped_map("room.txt");
    EXPECT_TEXT(field(map, "layers"), "[[0,2,2,2,0,1,3,2,0,0,0,1,17,0,11]]");
    EXPECT_TEXT(field(map, "treasures"), "[{\"x\":9,\"y\":0}]");
}

static void warps_lead_to_glyphs_and_cells(void)
{
    write_file("maps/cave.txt", "1..2\n\n[legend]\n1 = warp; to_map town; to 1\n"
                                "2 = warp; to_map town; to_x 1; to_y 0\n");
    write_file("maps/town.txt", "#..1\n\n[legend]\n1 = warp; to_map cave; to 1\n");
    EXPECT_TEXT(run("printf 'town 2 0 R\\ntown 2 0 RRRR\\n' | mapc walk maps").out,
                "cave 0 0\ntown 1 0\n");
}

static void a_walker_in_ten_lines_locks_the_player_in(void)
{
    write_file("lane.txt", "#####\n"
                           "#@.n+\n"
                           "#####\n"
                           "\n[legend]\n"
                           "@ = start\n"
                           "n = npc; name guard; movement left-right\n");
    Run result = run("mapc check lane.txt");
    EXPECT_STATUS(result, 1);
    EXPECT_HAS(result.out, "[soft-lock]");
    EXPECT_HAS(result.out, "guard");
}

static void walkers_keep_to_a_range_an_area_or_a_path(void)
{
    const char *const lines[] = {"movement wander", "movement wander; range 1",
                                 "movement wander; area a", "movement patrol; path b"};
    const int cells[] = {7, 3, 5, 4};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        write_file("hall.txt",
                   format("+.a.n.ab#\n[legend]\na = marker\nb = marker\nn = npc; %s\n", lines[i]));
        EXPECT_STATUS(run("mapc build hall.txt --emit graphs --fail-on never"), 0);
        json_t *npcs = json_object_get(parse_json(read_file("out/graphs/hall.json", NULL)), "npcs");
        EXPECT_INT((int)json_array_size(json_object_get(json_array_get(npcs, 0), "nodes")),
                   cells[i]);
    }
}

static void a_legend_is_read_as_people_paste_it(void)
{
    write_file("a/room.txt", "#k@A$\n[legend]\n@ = start\n$ = goal\nk = item; gives 2 key, map\n"
                             "A = gate; when map; takes 2 key\n");
    write_file("b/room.txt",
               "\xEF\xBB\xBFThe vault\r\n\r\n```\r\n#k@A$\r\n\r\n [Legend] \r\n# The player:\r\n"
               "@=Start;\r\n\r\n  $\u00A0=\u00A0goal\r\nk = item;Gives 2\u00A0key,map,\r\n"
               "A\t= GATE ; when Map; takes 2 KEY\r\n```\r\nThanks for looking.\r\n");
    Run clean = run("mapc progress a --format json | grep -v file");
    EXPECT_STATUS(clean, 0);
    EXPECT_TEXT(run("mapc progress b --format json | grep -v file").out, clean.out);
}

static void mistakes_in_a_legend_name_their_lines(void)
{
    const char *const lines[] = {
        "k item",
        "T = item",
        "\u00E9 = item",
        "k = itme",
        "k = item gives key",
        "k = item; give key",
        "k = item; gives",
        "k = item; gives key; gives map",
        "k = item; on floor",
        "k = warp; when key",
        "k = warp; to_map cave",
        "k = npc; movement wnader",
        "k = npc; movement patrol",
        "k = npc; movement wander; area z",
        "k = npc; movement wander; gives key",
        "k = gate; gives key",
        "k = gate; when key map",
        "k = gate; when key and",
        "k = gate; when !key",
        "k = gate; when 0 key",
        "k = item; gives key map",
        "k = item; sets 2 lit",
        "k = switch; gives key",
        "k = item; repeatable; gives key",
        "k = plate; holds down\nk = item; clears down",
        "k = sign\nmap = reset lit",
    };
    GString *all = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        write_file("room.txt", format("#.k+\n[legend]\n%s\n", lines[i]));
        Run result = run("mapc dump room.txt");
        EXPECT_STATUS(result, 2);
        g_string_append_printf(all, "%s\n%s\n", lines[i], result.err);
    }
    write_file("room.txt", "#.k+\n[legend]\nk = sign\nz = goal\n");
    g_string_append(all, run("mapc dump room.txt").err);
    EXPECT_GOLDEN(keep_text(all), "diagram/legend-mistakes.txt");
}

static void mistakes_in_the_settings_name_their_lines(void)
{
    const char *const settings[] = {
        "goal: rom",
        "goal: room:9,9",
        "things:\n  room:1,0 2: item; gives key",
        "things:\n  room: item; gives key",
        "things:\n  room:1,0: item; on #",
        "things:\n  room:1,0: item; gives surf\nderived:\n  surf: raft",
        "goal: room\nderived:\n  surf: raft\n  fly: surf",
        "derived:\n  surf: raft and",
    };
    write_file("room.txt", "#..+\n");
    GString *all = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        write_file("mapc.yaml", format("%s\nsources: room.txt\n", settings[i]));
        Run result = run("mapc dump");
        EXPECT_STATUS(result, 2);
        g_string_append_printf(all, "%s\n%s\n", settings[i], result.err);
    }
    EXPECT_GOLDEN(keep_text(all), "diagram/settings-mistakes.txt");
}

TEST_MAIN(TEST(a_glyph_takes_its_floor_or_the_one_named), TEST(warps_lead_to_glyphs_and_cells),
          TEST(a_walker_in_ten_lines_locks_the_player_in),
          TEST(walkers_keep_to_a_range_an_area_or_a_path),
          TEST(a_legend_is_read_as_people_paste_it), TEST(mistakes_in_a_legend_name_their_lines),
          TEST(mistakes_in_the_settings_name_their_lines))
