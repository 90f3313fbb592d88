/* Tile objects, such as houses and trees, are in the pictures for people and not in png/. */
#include "art.h"
#include "games.h"
#include "harness.h"
#include "import.h"
#include "shot.h"

/* A map of 2 x 2 cells of 2 x 2 pixels. Its one tile is red and green above blue and yellow. */
static const char *drawn(const char *objects, bool for_people)
{
    shot_save("tiles.png", "rg/by");
    write_file("map.tmx",
               format("<map width='2' height='2' tilewidth='2' tileheight='2'>"
                      "<tileset firstgid='1' tilewidth='2' tileheight='2'>"
                      "<image source='tiles.png'/></tileset><objectgroup>%s</objectgroup></map>",
                      objects));
    g_auto(Diags) diags = {0};
    g_autoptr(Project) project =
        project_open(&(ProjectRequest){.sources = (char *[]){"map.tmx", NULL}}, all_games, &diags);
    g_autoptr(World) world = import_world(project, 1, &diags);
    ImageCache *images = keep(image_cache_new(), (GDestroyNotify)once_cache_free);
    g_autoptr(Art) art = art_new(world_map(world, 0), 0, 0, ZOOM_NONE, ZOOM_NONE, images, &diags);
    if (for_people)
        CU_ASSERT_TRUE(art_add_objects(art, images, &diags));
    g_auto(Canvas) canvas = canvas_new((Box){0, 0, 4, 4});
    art_paint(art, &canvas);
    return shot_text(canvas);
}

static void an_object_stands_on_its_bottom_left_corner(void)
{
    EXPECT_TEXT(drawn("<object gid='1' x='1' y='3'/>", true), "..../.rg./.by./....");
    EXPECT_TEXT(drawn("<object gid='1' x='1' y='3'/>", false), "..../..../..../....");
    EXPECT_TEXT(drawn("<object gid='1' y='4' width='4' height='2'/>", true), "..../..../rrgg/bbyy");
}

static void objects_are_flipped_and_turned(void)
{
    EXPECT_TEXT(drawn("<object gid='2147483649' y='2'/>", true), "gr../yb../..../....");
    EXPECT_TEXT(drawn("<object gid='1' rotation='90'/>", true), "br../yg../..../....");
    EXPECT_TEXT(drawn("<object gid='1' x='2' rotation='180'/>", true), "yb../gr../..../....");
    EXPECT_TEXT(drawn("<object gid='2147483649' x='2' y='2' rotation='-90'/>", true),
                "rb../gy../..../....");
}

static void lower_objects_are_in_front_and_npcs_are_left_to_their_sprites(void)
{
    EXPECT_TEXT(drawn("<object gid='1' y='3'/>\n<object gid='1' y='2'/>\n"
                      "<object gid='1' x='2' y='2' visible='0'/>\n"
                      "<object gid='1' x='2' y='4' type='npc'/>",
                      true),
                "rg../rg../by../....");
}

TEST_MAIN(TEST(an_object_stands_on_its_bottom_left_corner), TEST(objects_are_flipped_and_turned),
          TEST(lower_objects_are_in_front_and_npcs_are_left_to_their_sprites))
