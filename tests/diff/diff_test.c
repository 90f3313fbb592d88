/* mapc diff, on diagrams and on the tiny Pokémon tree. */
#include "harness.h"
#include "isle_tree.h"

#define ROOM "#######\n>.....#\n###.###\n#.....#\n#..T..#\n#######\n"

static Run diff_of(const char *before, const char *after, const char *options)
{
    write_file("old/room.txt", before);
    write_file("new/room.txt", after);
    return run("mapc diff old new %s", options);
}

/* After an edit by sed to one file of the tree. */
static Run diff_of_tree(const char *path, const char *script, const char *options)
{
    isle_write("");
    run("rm -rf old && cp -R isle old && sed -e '%s' old/%s > isle/%s", script, path, path);
    return run("mapc diff old isle %s", options);
}

static const char *list_of(Run result, const char *key)
{
    return json_compact(json_object_get(parse_json(result.out), key));
}

static void two_copies_differ_in_nothing(void)
{
    Run same = diff_of_tree("maps.asm", "", "");
    EXPECT_STATUS(same, 0);
    EXPECT_TEXT(format("%s%s", same.out, same.err), "");
    run("rm isle/data/maps/songs.asm; mapc build isle --emit pack");
    EXPECT_TEXT(run("mapc diff out/world.mappack isle").out, "");
    EXPECT_TEXT(list_of(run("mapc diff isle out/world.mappack --format json"), "lost"), "[]");
}

static void a_wall_cuts_off_what_lies_behind_it(void)
{
    const char *walled = "#######\n>.....#\n#######\n#.....#\n#..T..#\n#######\n";
    Run lost = diff_of(ROOM, walled, "");
    EXPECT_STATUS(lost, 1);
    EXPECT_STATUS(diff_of(ROOM, walled, "--fail-on never"), 0);
    Run json = diff_of(ROOM, walled, "--format json"), gained = diff_of(walled, ROOM, "");
    EXPECT_STATUS(gained, 0);
    EXPECT_GOLDEN(format("%s\n%s\n%s", lost.out, gained.out, json.out), "diff/wall.txt");
}

static void a_wall_that_cuts_nothing_off_is_no_loss(void)
{
    Run result = diff_of(ROOM, "#######\n>....##\n###.###\n#.....#\n#..T..#\n#######\n", "");
    EXPECT_STATUS(result, 0);
    EXPECT_TEXT(result.out, "");
}

static void water_makes_what_lies_behind_it_need_surf(void)
{
    const char *flooded = "#######\n>.....#\n###~###\n#.....#\n#..T..#\n#######\n";
    EXPECT_HAS(diff_of(ROOM, flooded, "").out, "room:3,4: the item, now with surf\n");
    EXPECT_HAS(diff_of(flooded, ROOM, "").out, "an area of 9 cells, now without surf\n");
    EXPECT_TEXT(diff_of(ROOM, flooded, "--with surf").out, "");
    EXPECT_HAS(diff_of(ROOM, flooded, "--without surf").out, "Can no longer be reached");
}

static void a_new_error_fails_though_nothing_is_lost(void)
{
    Run result = diff_of("#####\n>...#\n##.##\n#...#\n#####\n",
                         "#####\n>...#\n##v##\n#...#\n#####\n", "--format json");
    EXPECT_STATUS(result, 1);
    EXPECT_TEXT(list_of(result, "lost"), "[]");
    EXPECT_HAS(list_of(result, "new_findings"), "\"trap\"");
}

static void a_map_that_grows_at_its_top_left_is_the_same_map(void)
{
    const char *grown = "########\n########\n#>.....#\n####.###\n##.....#\n##..T..#\n########\n";
    EXPECT_TEXT(diff_of(ROOM, grown, "").out, "");
}

static void maps_may_come_and_go(void)
{
    write_file("old/attic.txt", ROOM);
    write_file("new/cellar.txt", ROOM);
    const char *text = diff_of(ROOM, ROOM, "").out;
    EXPECT_HAS(text, "the map attic, removed");
    EXPECT_HAS(text, "the map cellar, new");
    EXPECT_TEXT(diff_of(ROOM, ROOM, "--map room").out, "");
    EXPECT_TEXT(run("mapc diff old/attic.txt new/cellar.txt").out, "");
}

static void the_cause_may_be_an_npc_a_warp_or_a_connection(void)
{
    const char *town = "data/maps/objects/Town.asm";
    Run npc = diff_of_tree(town, "s/5, 5, SPRITE_CHILD, WALK/9, 4, SPRITE_CHILD, STAY/", "");
    Run warp = diff_of_tree(town, "s/9, 5, CAVE, 1/9, 5, HOUSE, 3/", "");
    Run connection = diff_of_tree("data/maps/headers/Town.asm", "/east/d", "");
    EXPECT_GOLDEN(format("%s\n%s\n%s", npc.out, warp.out, connection.out), "diff/causes.txt");
}

static void bad_input_on_either_side_is_named(void)
{
    write_file("room.txt", ROOM);
    EXPECT_STATUS(run("mapc diff room.txt"), 2);
    EXPECT_HAS(run("mapc diff absent.txt room.txt").err, "absent.txt");
    EXPECT_HAS(run("mapc diff room.txt absent.txt").err, "absent.txt");
}

TEST_MAIN(TEST(two_copies_differ_in_nothing), TEST(a_wall_cuts_off_what_lies_behind_it),
          TEST(a_wall_that_cuts_nothing_off_is_no_loss),
          TEST(water_makes_what_lies_behind_it_need_surf),
          TEST(a_new_error_fails_though_nothing_is_lost),
          TEST(a_map_that_grows_at_its_top_left_is_the_same_map), TEST(maps_may_come_and_go),
          TEST(the_cause_may_be_an_npc_a_warp_or_a_connection),
          TEST(bad_input_on_either_side_is_named))
