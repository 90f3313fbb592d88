/* What `mapc init` works out for games with each of the common habits. */
#include "scene.h"

#define SIZE "width='6' height='4'"
#define BOX(x, y) "x='" #x "' y='" #y "' width='16' height='16'"

/* A room with a gap at 0,1, whose walls are on a layer of that name. Things hang overhead. */
static void write_room(const char *path, const char *walls, const char *properties,
                       const char *objects)
{
    WRITE(path, SIZE, props(properties), TILES(""),
          layer("name='a'", "", "1,2,3,1,2,3,1,2,3,1,2,3,1,2,3,1,2,3,1,2,3,1,2,3"),
          layer(format("name='%s'", walls), "", "4,4,4,4,4,4,0,0,0,0,0,4,4,0,0,0,0,4,4,4,4,4,4,4"),
          layer("name='c'", "", "5,6,7,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0"), objects);
}

/* The rules that it writes. `check` must be able to run with them. */
static const char *guessed(void)
{
    EXPECT_STATUS(run("rm -f mapc.yaml; mapc init"), 0);
    EXPECT_STATUS(run("mapc check --fail-on never"), 0);
    return run("sed -n 's/^  - //p; /^preset/p; /: ignore$/p' mapc.yaml").out;
}

/* Two rooms with a door each. In its attributes and properties, THERE is the other room. */
static void write_pair(const char *attributes, const char *properties, const char *others)
{
    const char *const names[] = {"old_town", "inn"};
    for (int i = 0; i < 2; i++) {
        GString *objects = g_string_new(
            format("%s%s", object(format(BOX(0, 16) " %s", attributes), properties, ""), others));
        g_string_replace(objects, "THERE", names[1 - i], 0);
        write_room(format("%s.tmx", names[i]), "b", "", keep_text(objects));
    }
}

static void each_habit_for_doors_is_found(void)
{
    const char *spot = object("name='mat' " BOX(32, 16), "from=THERE", "");
    const char *const habits[][3] = {
        {"type='k'", "m=THERE;cx=2;cy=1", "{class: k, is: warp, to_map: $m, to_x: $cx, to_y: $cy}"},
        {"type='k'", "m=THERE;px=40;py=24",
         "{class: k, is: warp, to_map: $m, to_x: $px, to_y: $py, pixels: true}"},
        {"", "go=THERE:2,1", "{has: {go: \"$to_map:$to_x,$to_y\"}, is: warp}"},
        {"", "act=Warp 2 1 THERE", "{has: {act: Warp $to_x $to_y $to_map}, is: warp}"},
        {"", "url=../THERE.json#mat", "{has: {url: \"$to_map#$to\"}, is: warp}"},
        {"type='k'", "m=THERE;p=mat", "{class: k, is: warp, to_map: $m, to: $p}"},
        {"type='k'", "m=THERE;at=2,1",
         "{class: k, is: warp, to_map: $m}\n{class: k, has: {at: \"${to_x},$to_y\"}}"},
        {"name='portal' type='THERE'", "",
         "{name: portal, is: warp, to_map: $class, to: {from: $map_name}}"},
        {"name='to_THERE'", "", "name: to_$to_map, is: warp"},
        {"", "door=THERE;x=2;y=1", "{has: {door: $to_map}, is: warp, to_x: $x, to_y: $y}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(habits); i++) {
        write_pair(habits[i][0], habits[i][1], spot);
        EXPECT_HAS(guessed(), habits[i][2]);
        EXPECT_TEXT(run("echo inn 1 1 L | mapc walk").out, "old_town 2 1\n");
        EXPECT_TEXT(run("mapc show --plain --map inn").out, "######\n+....#\n#....#\n######\n");
    }
}

static void lists_and_edges_on_the_map_are_doors(void)
{
    write_room("a.tmx", "Walls", "links=-1 1 b 2 1 4 2 b 3 2", "");
    write_room("b.tmx", "Walls", "links=-1 1 a 2 1;west=a", "");
    EXPECT_TEXT(guessed(),
                "{each: {links: $x $y $to_map $to_x $to_y}, is: warp}\n"
                "{has: {west: $to_map}, edge: left, is: warp}\n{tile_layer: Walls, is: wall}\n");
}

static void a_layer_of_floor_and_a_door_on_a_wall_are_found(void)
{
    for (int i = 0; i < 2; i++)
        WRITE(i ? "a.tmx" : "b.tmx", SIZE, TILES(""),
              layer("", "", "1,2,3,1,2,3,1,2,3,1,2,3,1,2,3,1,2,3,1,2,3,1,2,3"),
              layer("name='walkable'", "", "0,0,0,0,0,0,0,1,1,1,1,0,0,1,1,1,1,0,0,0,0,0,0,0"),
              object("type='door' " BOX(0, 16), format("map=%s;x=2;y=1", i ? "b" : "a"), ""));
    EXPECT_TEXT(guessed(), "{class: door, is: warp, to_map: $map, to_x: $x, to_y: $y, bump: true}\n"
                           "{tile_layer: walkable, tile: none, is: wall}\n");
}

static void walkers_get_their_words_and_leashes(void)
{
    write_room("a.tmx", "collision", "",
               format("%s%s%s", object("type='npc' " BOX(16, 16), "movement=IDLE;layer=front", ""),
                      object("type='npc' " BOX(48, 16), "movement=RANDOM;radius=1", ""),
                      object("type='exit' " BOX(0, 16), "", "")));
    EXPECT_TEXT(
        guessed(),
        "  layer: ignore\n{class: npc, movement: $movement, words: {IDLE: stay, RANDOM: wander}}\n"
        "{class: npc, range: $radius}\n");
    EXPECT_HAS(scene_objects(scene_map(".")), "dirs=15 leash=2,0+3x3");
}

static void a_start_is_known_by_its_name_whatever_its_class(void)
{
    write_room("a.tmx", "collision", "",
               format("%s%s%s", object("type='mark' name='player_start' " BOX(16, 16), "", ""),
                      object("type='mark' name='start_music' " BOX(48, 16), "", ""),
                      object("type='exit' " BOX(0, 16), "", "")));
    EXPECT_TEXT(guessed(), "{name: player_start, is: start}\n");
}

static void waypoints_on_an_npcs_own_layer_are_its_patrol(void)
{
    write_room("a.tmx", "collision", "",
               format("<objectgroup name='1'><object type='Npc' " BOX(
                          16, 16) ">%s</object>"
                                  "<object name='10' type='npc_path' " BOX(
                                      48, 32) "/>"
                                              "<object name='2' type='npc_path' " BOX(
                                                  48, 16) "/></objectgroup>",
                      props("moves=CLOCKWISE")));
    guessed();
    EXPECT_HAS(scene_objects(scene_map(".")), "via 1,1 via 3,1 via 3,2 loops");
}

static void an_engine_is_known_by_its_signs_and_its_preset_can_be_copied(void)
{
    write_room(
        "a.tmx", "Buildings", "",
        format("%s%s", layer("name='Back'", "", "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0"),
               layer("name='Front'", "", "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0")));
    EXPECT_TEXT(guessed(), "preset: stardew\n");
    const char *by_preset = run("mapc dump").out;
    EXPECT_STATUS(run("rm mapc.yaml; mapc init --preset stardew"), 0);
    EXPECT_HAS(read_file("mapc.yaml", NULL), "{tile_layer: Buildings,");
    EXPECT_TEXT(run("mapc dump").out, by_preset);
}

static void a_map_that_would_stop_the_check_is_left_out(void)
{
    write_room("a.tmx", "collision", "", "");
    write_room("b.tmx", "collision", "", object("type='link' " BOX(16, 16), "", ""));
    EXPECT_TEXT(guessed(), "./b.tmx\n");
    EXPECT_STATUS(run("rm a.tmx mapc.yaml; mapc init"), 2);
    EXPECT_STATUS(run("test -e mapc.yaml"), 1);
}

TEST_MAIN(TEST(each_habit_for_doors_is_found), TEST(lists_and_edges_on_the_map_are_doors),
          TEST(a_layer_of_floor_and_a_door_on_a_wall_are_found),
          TEST(walkers_get_their_words_and_leashes),
          TEST(a_start_is_known_by_its_name_whatever_its_class),
          TEST(waypoints_on_an_npcs_own_layer_are_its_patrol),
          TEST(an_engine_is_known_by_its_signs_and_its_preset_can_be_copied),
          TEST(a_map_that_would_stop_the_check_is_left_out))
