/* mapc init --tiled. */
#include "harness.h"

static void a_new_game_gets_the_extension_beside_its_project(void)
{
    EXPECT_HAS(run("mapc init game").out, "mapc init --tiled");
    EXPECT_STATUS(run("mapc init game --tiled"), 0);
    EXPECT_STATUS(run("diff -r game/maps-src/extensions/mapc \"$SOURCE/compiler/editors/tiled\""),
                  0);
    EXPECT_STATUS(run("test -e game/maps-src/mapc-types.json"), 1);
    EXPECT_STATUS(run("mapc check game"), 0);
}

static void a_project_of_the_users_own_is_left_as_it_is(void)
{
    const char *project = "{\"extensionsPath\": \"../scripts\"}";
    write_file("mapc.yaml", "");
    write_file("editor/my.tiled-project", project);
    EXPECT_HAS(run("mapc init --tiled").out, "Open editor/my.tiled-project in Tiled");
    EXPECT_TEXT(read_file("editor/my.tiled-project", NULL), project);
    EXPECT_HAS(read_file("editor/mapc-types.json", NULL), "\"to_map\"");
    EXPECT_STATUS(run("test -e scripts/mapc/mapc.mjs"), 0);
}

static void a_game_with_no_project_gets_one(void)
{
    write_file("mapc.yaml", "");
    EXPECT_STATUS(run("mapc init --tiled && test -e extensions/mapc/mapc.mjs"), 0);
    EXPECT_HAS(read_file("game.tiled-project", NULL), "\"propertyTypes\"");
}

TEST_MAIN(TEST(a_new_game_gets_the_extension_beside_its_project),
          TEST(a_project_of_the_users_own_is_left_as_it_is), TEST(a_game_with_no_project_gets_one))
