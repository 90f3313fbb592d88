/* What `mapc progress`, `check` and `build` say about small games. */
#include "tmx.h"

static void copy_games(void)
{
    EXPECT_STATUS(run("cp -R \"$SOURCE\"/tests/progress/games/* ."), 0);
}

static void each_fault_is_told_in_the_games_own_names(void)
{
    copy_games();
    EXPECT_GOLDEN(TRANSCRIPT(1, "mapc progress key-behind-its-door", "mapc progress wrong-door",
                             "mapc progress drop-before-key", "mapc progress ferry-sails-once",
                             "mapc progress switch-shuts-you-in",
                             "mapc progress boulder-in-corridor",
                             "mapc progress three-spheres --without cut",
                             "mapc progress three-spheres --budget 1"),
                  "progress/faults.txt");
}

static void a_sound_game_gets_a_walkthrough(void)
{
    copy_games();
    EXPECT_GOLDEN(TRANSCRIPT(0, "mapc progress three-spheres", "mapc progress boulder-resets",
                             "mapc show three-spheres", "mapc progress three-spheres --format json",
                             "mapc progress key-behind-its-door --with red_key"),
                  "progress/sound.txt");
}

static void a_name_that_nothing_gives_gets_a_suggestion(void)
{
    write_file("keep.txt", "#k@A$\n[legend]\n@ = start\n$ = goal\nk = item; gives red_key\n"
                           "A = gate; when red_kye\n");
    EXPECT_GOLDEN(TRANSCRIPT(1, "mapc progress keep.txt"), "progress/unknown-name.txt");
}

static void it_needs_a_start_and_a_goal(void)
{
    write_file("keep.txt", "#..+\n");
    EXPECT_GOLDEN(TRANSCRIPT(2, "mapc progress keep.txt"), "progress/no-goal.txt");
}

static void check_and_build_prove_it_too(void)
{
    copy_games();
    Run checked = run("mapc check wrong-door --format json");
    EXPECT_STATUS(checked, 1);
    EXPECT_HAS(checked.out, "\"moves\": \"LLRRD\"");
    EXPECT_HAS(checked.out, "\"progress\": \"dead-end\"");
    EXPECT_STATUS(run("mapc build wrong-door --emit pack"), 1);
    EXPECT_HAS(run("mapc check boulder-resets").out, "the game can be won, and has no dead end");
    EXPECT_STATUS(run("mapc check wrong-door --write-baseline known.json"), 0);
    EXPECT_STATUS(run("mapc check wrong-door --baseline known.json"), 0);
}

static void a_built_pack_gives_the_same_result(void)
{
    copy_games();
    EXPECT_STATUS(run("mapc build three-spheres --emit pack --fail-on never"), 0);
    EXPECT_TEXT(run("mapc progress out/world.mappack").out, run("mapc progress three-spheres").out);
}

static void one_map_of_a_game_is_not_called_unwinnable(void)
{
    copy_games();
    Run result = run("mapc check boulder-resets/mine.txt");
    EXPECT_STATUS(result, 0);
    EXPECT_GOLDEN(result.err, "progress/left-out.txt");
    run("sed -i 's/^@ = start/@ = sign/' boulder-resets/mine.txt");
    result = run("mapc check boulder-resets");
    EXPECT_STATUS(result, 1);
    EXPECT_HAS(result.out, "[no-start]");
}

static void the_picture_comes_only_with_a_goal(void)
{
    copy_games();
    EXPECT_STATUS(run("mapc build three-spheres --emit atlas && test -s out/progress.png"), 0);
    run("sed -i 's/= goal/= exit/' three-spheres/wood.txt");
    EXPECT_STATUS(
        run("mapc build three-spheres --emit atlas --fail-on never && test ! -e out/progress.png"),
        0);
}

static void a_goal_is_a_way_out(void)
{
    write_file("pit.txt", "#####\n#@.$#\n#v###\n#.###\n[legend]\n@ = start\n$ = goal\n");
    Run result = run("mapc check pit.txt");
    EXPECT_HAS(result.out, "note: pit:1,3: a player who hops down to here");
    EXPECT_HAS(result.out, "1 proved free of soft-locks");
    EXPECT_LACKS(result.out, "[no-way-out]");
}

static void a_condition_on_a_tiled_warp_is_not_dropped_in_silence(void)
{
    static const TmxTile floor[] = {{'.', "layer=1"}};
    const TmxTiles tiles = {floor, 1, 16, ""};
    tmx_write("hall.tmx", &tiles, "...",
              tmx_object(&tiles, "exit", "", 2, 0, TMX_PROPERTIES("when=key")));
    Run result = run("mapc check hall.tmx");
    EXPECT_STATUS(result, 1);
    EXPECT_HAS(result.out, "'when' does nothing on this exit");
}

static void a_treasure_that_is_cut_off_is_one_finding(void)
{
    write_file("keep.txt", "#@.$#p#\n[legend]\n@ = start\n$ = goal\np = treasure; gives pearl\n");
    const char *report = run("mapc check keep.txt").out;
    EXPECT_HAS(report, "[unreachable]");
    EXPECT_LACKS(report, "[unobtainable]");
    EXPECT_HAS(run("mapc progress keep.txt").out, "[unobtainable]");
    EXPECT_STATUS(run("mapc check keep.txt --write-baseline known.json"), 0);
    EXPECT_STATUS(run("mapc check keep.txt --baseline known.json --fail-on warning"), 0);

    write_file("mapc.yaml", "sources: [keep.txt]\nseverity: {unobtainable: error}\n");
    EXPECT_HAS(run("mapc check").out, "error: keep:5,0: the 'pearl'");
}

TEST_MAIN(TEST(a_treasure_that_is_cut_off_is_one_finding), TEST(a_goal_is_a_way_out),
          TEST(a_condition_on_a_tiled_warp_is_not_dropped_in_silence),
          TEST(the_picture_comes_only_with_a_goal), TEST(check_and_build_prove_it_too),
          TEST(a_built_pack_gives_the_same_result),
          TEST(one_map_of_a_game_is_not_called_unwinnable),
          TEST(each_fault_is_told_in_the_games_own_names), TEST(a_sound_game_gets_a_walkthrough),
          TEST(a_name_that_nothing_gives_gets_a_suggestion), TEST(it_needs_a_start_and_a_goal))
