/* mapc under Make and Ninja, with the build files that docs/pipeline.md gives. */
#include "folders.h"
#include "stage.h"

static void the_bytes_are_the_same_at_any_j_in_any_folder_and_in_parts(void)
{
    run("cp -r \"$SOURCE/maps-src\" .");
    EXPECT_STATUS(run("mapc build -j1 -o one && mapc build -j7 -o else/where"), 0);
    EXPECT_STATUS(run("diff -r -x .mapc-outputs one else/where"), 0);
    EXPECT_STATUS(run("mapc build -o parts --map 'town,*ou?e' --map '[a-c]*'"), 0);
    EXPECT_TEXT(run("ls parts").out, "ascii\natlas\ngraphs\npng\n");
    EXPECT_SAME_FOLDERS("one/atlas", "parts/atlas");
    EXPECT_SAME_FOLDERS("one/png", "parts/png");
    EXPECT_SAME_FOLDERS("one/ascii", "parts/ascii");
    EXPECT_STATUS(run("diff -r -x world.dot one/graphs parts/graphs"), 0);

    change("touch before");
    EXPECT_STATUS(run("mapc build -o one"), 0);
    EXPECT_TEXT(run("find one -type f -newer before").out, "");
}

static void a_map_built_alone_shows_the_findings_of_the_whole_world(void)
{
    copy_broken_game();
    EXPECT_STATUS(run("mapc build " BROKEN " -o whole"), 1);
    run("cd " BROKEN " && mapc build . --emit html -o \"$OLDPWD/inside\"");
    EXPECT_STATUS(run("cmp whole/atlas.html inside/atlas.html"), 0);
    /* Whether the meadow's treasure is reached, and its warp undone, depends on the other maps. */
    run("for map in islet lane meadow shed yard; do mapc build " BROKEN
        " -o parts --map $map; done");
    EXPECT_STATUS(run("for kind in ascii atlas graphs png; do"
                      " diff -r -x world.dot whole/$kind parts/$kind || exit; done"),
                  0);

    /* These kinds show no finding, so they are the same when the checks are skipped. */
    EXPECT_STATUS(run("mapc build " BROKEN " -o bare --emit ascii,graphs,png --fail-on never"), 0);
    EXPECT_TEXT(run("diff -rq whole bare | grep -v '^Only in whole:\\|.mapc-outputs'").out, "");

    write_file("quiet.yaml", "severity: {unreachable: off}");
    run("mapc build " BROKEN " -o quiet --map meadow --emit atlas --config quiet.yaml");
    EXPECT_STATUS(run("cmp whole/atlas/meadow.png quiet/atlas/meadow.png"), 1);
}

static void a_removed_map_goes_only_in_a_whole_build_of_its_kinds(void)
{
    const char *left = "cd out; ls */room1* | tr '\\n' ' '";
    write_rooms("maps", 2, ROOM);
    run("mapc build maps; rm maps/room1.txt; touch out/png/room1-mine.png");
    run("mapc build maps --map room0");
    EXPECT_TEXT(run("%s", left).out, "ascii/room1.txt atlas/room1.png graphs/room1.json "
                                     "png/room1-mine.png png/room1.png ");
    run("rm out/png/room1-mine.png; touch out/ascii/room1.md; mapc build maps --emit ascii,png");
    EXPECT_TEXT(run("%s", left).out, "ascii/room1.md atlas/room1.png graphs/room1.json ");
}

static void the_depfile_lists_every_file_of_the_demo(void)
{
    run("cp -r \"$SOURCE/maps-src\" .");
    EXPECT_STATUS(run("mapc build --emit headers,pack --depfile deps/maps.d"), 0);
    const char *depfile = read_file("deps/maps.d", NULL);
    CU_ASSERT_TRUE(g_str_has_prefix(depfile, "out/world.mappack: \\\n"));
    /* It is complete if those files alone build the same game. */
    EXPECT_STATUS(run("mkdir copy; cp --parents $(sed -n 's/\\([^/]\\):$/\\1/p' deps/maps.d) copy;"
                      " mapc build -o whole && cd copy && mapc build -o whole"),
                  0);
    EXPECT_SAME_FOLDERS("whole", "copy/whole");
    EXPECT_STATUS(run("mapc build --depfile-target x"), 2);
}

static void the_depfile_lists_the_folder_that_a_pattern_searches(void)
{
    stage_map("map-0-0", ">.", "");
    write_file("stage/grid.world", "{\"patterns\": [{\"regexp\": \"map-(.)-(.).tmx\"}]}");
    const char *build = "mapc build stage/%s.world --emit pack --depfile maps.d >&2; cat maps.d";
    EXPECT_HAS(run(build, "grid").out, "\nstage/:\n");
}

static void make_notices_new_settings_above_the_maps(void)
{
    copy_from_docs("Makefile");
    write_file("maps/plain.txt", ROOM);
    EXPECT_STATUS(run("make && make -q"), 0);
    change("echo 'fail_on: warning' >mapc.yaml");
    EXPECT_STATUS(run("make -q"), 1);
    EXPECT_HAS(run("make").err, "mapc.yaml: note: these settings apply");
}

/* `build` runs the tool, and `idle` succeeds if the tool has nothing to do. */
static void follows_changes(const char *build, const char *idle, const char *const *names)
{
    write_file("maps/plain.txt", ROOM);
    for (const char *const *name = names; *name; name++)
        write_file(format("maps/%s", *name), ROOM);
    EXPECT_STATUS(run("%s && %s", build, idle), 0);
    for (const char *const *name = names; *name; name++) {
        const char *path = keep(g_shell_quote(format("maps/%s", *name)), g_free);
        change(format("touch %s", path));
        EXPECT_STATUS(run("! (%s) && %s && %s", idle, build, idle), 0);
    }
    change("cp maps/plain.txt maps/new.txt");
    EXPECT_STATUS(run("%s && test -e out/ascii/new.txt", build), 0);
    change("find maps -type f ! -name plain.txt -delete");
    EXPECT_STATUS(run("%s && %s", build, idle), 0);
    EXPECT_TEXT(run("ls out/ascii").out, "plain.txt\n");
}

static void make_follows_any_name(void)
{
    copy_from_docs("Makefile");
    follows_changes("make", "make -q",
                    (const char *[]){"a b#c$d:é 100%.txt", "king's \"x\" (1)&.txt",
                                     "a;b=c|d\\e*[f]\t.txt", NULL});
}

static void make_tries_again_after_a_failed_build(void)
{
    write_file("Makefile",
               "out/world.mappack:\n\tmapc build stage --depfile maps.d\n-include maps.d\n");
    stage_map("room", ">..../#v###/#.###", "");
    EXPECT_STATUS(run("make"), 2);
    EXPECT_STATUS(run("make"), 2);
    stage_map("room", ">....", "");
    EXPECT_STATUS(run("make && make -q"), 0);
}

static void ninja_follows_usual_names_and_accepts_the_rest(void)
{
    write_file("build.ninja", "rule mapc\n"
                              "  command = mapc build maps --depfile maps.d\n"
                              "  depfile = maps.d\n"
                              "  restat = 1\n"
                              "build out/world.mappack: mapc\n");
    follows_changes("ninja", "ninja -n | grep 'no work'",
                    (const char *[]){"a b#c$d:é 100% (1).txt", NULL});
    write_file("maps/king's; a=\"b\" \\ [c].txt", ROOM);
    change("touch maps; ninja && cp out/world.mappack before");
    write_file("maps/king's; a=\"b\" \\ [c].txt", OTHER_ROOM);
    EXPECT_STATUS(run("ninja && ! cmp before out/world.mappack"), 0);
}

static void the_ninja_example_gives_a_whole_build(void)
{
    copy_from_docs("build.ninja");
    write_rooms("maps", 1, ROOM);
    run("cd maps; for m in town_1 town_2 route_1 cave inn; do cp room0.txt $m.txt; done; rm "
        "room0*");
    EXPECT_STATUS(run("ninja && mapc build maps -o whole"), 0);
    EXPECT_TEXT(run("diff -rq out whole | grep -v .mapc-outputs").out,
                "Only in whole: atlas.png\nOnly in whole: atlas.txt\n"
                "Only in whole/graphs: world.dot\n");
    EXPECT_HAS(run("ninja").out, "no work to do");
    change("touch maps/inn.txt");
    EXPECT_LACKS(run("ninja").out, "no work to do");
    EXPECT_HAS(run("ninja").out, "no work to do");
}

TEST_MAIN(TEST(make_tries_again_after_a_failed_build),
          TEST(the_bytes_are_the_same_at_any_j_in_any_folder_and_in_parts),
          TEST(a_map_built_alone_shows_the_findings_of_the_whole_world),
          TEST(a_removed_map_goes_only_in_a_whole_build_of_its_kinds),
          TEST(the_depfile_lists_every_file_of_the_demo),
          TEST(the_depfile_lists_the_folder_that_a_pattern_searches), TEST(make_follows_any_name),
          TEST(make_notices_new_settings_above_the_maps),
          TEST(ninja_follows_usual_names_and_accepts_the_rest),
          TEST(the_ninja_example_gives_a_whole_build))
