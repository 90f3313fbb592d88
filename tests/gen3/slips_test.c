/* The usual slips in a Gen 3 tree, and the names and keys that can be misspelt. */
#include "cove.h"

static const CoveMap hut = {"Hut", ".../.m.", WARPS(WARP(1, 1, COVE, 0))};
#define DOOR WARPS(WARP(1, 0, HUT, 0))

/* The errors and warnings, each with its help. */
static const char *faults(void)
{
    return run("mapc check cove --all | grep -E '^cove|^  help' | grep --no-group-separator -A1 "
               "-E ': (error|warning):'")
        .out;
}

static void a_misspelt_name_or_key_is_reported_and_the_map_is_not_safe(void)
{
    static const char *const slips[] = {
        "'bg_events':[{'x':0,'y':0,\n'type':'sing'}]",
        "'bg_events':[{'x':0,'y':0,\n'Type':'sign'}]",
        "'coord_events':[{'x':0,'y':0,\n'type':'triger'}]",
        "'coord_events':[{'x':0,'y':0}]",
        "'objects':[" OBJECT(0, 2, BOY, STANDS) "]",
        "'conections':null",
        "'connections':[" CONNECTION(up, HUTT, 0) "]",
        "'map_type':'MAP_TYPE_UNDERWATR'",
        "'allow_cycling':'no'",
        OBJECTS(OBJECT(0, 2, BOY, STANDS ",'type':'objcet'")),
        OBJECTS(OBJECT(0, 2, BOY, MOVES(WANDER_ARUOND, 1, 1))),
        OBJECTS(OBJECT(0, 2, BOY, MOVES(DANCE, 1, 1))),
        OBJECTS(OBJECT(0, 2, BOY, MOVES(WANDER_AROUND, 'two', 1))),
        OBJECTS(OBJECT(0, 2, BOY, "'movement_type':'MOVEMENT_TYPE_WANDER_AROUND','range':2")),
        OBJECTS(OBJECT(0, 2, BOY, "'movment_type':'MOVEMENT_TYPE_FACE_DOWN'")),
        OBJECTS(OBJECT(0, 2, BOY, "'movement_type':'MOVEMENT_TYPE_FACE_DOWN','flag':'O'")),
        OBJECTS(OBJECT(0, 2, BOY, STANDS ",'elevation':16")),
        OBJECTS(OBJECT(0, 2, CUTABLE_TREE, STANDS)),
    };
    const char *headers = "==> include/constants/map_types.h\n#define MAP_TYPE_UNDERWATER 5\n"
                          "==> include/constants/event_object_movement.h\n"
                          "enum {MOVEMENT_TYPE_FACE_DOWN, MOVEMENT_TYPE_WANDER_AROUND, "
                          "MOVEMENT_TYPE_DANCE};\n";
    const char *all = "";
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        COVE_WITH(headers, {"Cove", "#D#/.../...", format(DOOR ",\n%s", slips[i])}, hut);
        all = format("%s%s\n", all, faults());
        EXPECT_TEXT(first_verdict(check_json("cove")), "unchecked");
    }
    EXPECT_GOLDEN(all, "gen3/spelling.txt");

    /* A hack's own keys are no slip, and a number may stand for a name. */
    COVE_WITH(headers,
              {"Cove", "#D#/.../...",
               DOOR ",'map_type':0,'night_music':'A'," OBJECTS(OBJECT(
                   0, 2, BOY, "'movement_type':1,'movement_range_x':1,'movement_range_y':0"))},
              hut);
    EXPECT_TEXT(first_verdict(check_json("cove")), "safe");
    EXPECT_HAS(run("mapc dump cove").out, "\"wander\"");
}

static void a_name_that_leads_nowhere_is_reported(void)
{
    COVE({"Cove", "#D#L/....",
          WARPS(WARP(1, 0, HUT, 0) ",\n" WARP(3, 0, HUTT, 0) ",\n" WARP(
              9, 9, SHED, 0)) ",\n"
                              "'bg_events':[{'type':'sign','x':0,'y':0,'script':'Cove_Sing'}]",
          "\twarp MAP_HAT, 0\n\tsetmetatile 0, 0, METATILE_Shore_Flor, TRUE"},
         hut);
    write_file("cove/src/data/heal_locations.h", "\n{MAP_GROUP(COV), MAP_NUM(COV), 1, 1}");
    EXPECT_GOLDEN(faults(), "gen3/lost-names.txt");
    EXPECT_TEXT(first_verdict(check_json("cove")), "unchecked");
}

static void a_map_with_an_unknown_behaviour_is_not_safe_even_in_a_pack(void)
{
    COVE({"Cove", "#D#/..?", DOOR}, hut);
    EXPECT_TEXT(first_verdict(check_json("cove")), "unchecked");
    EXPECT_STATUS(run("mapc build cove --emit pack"), 0);
    EXPECT_TEXT(first_verdict(check_json("out/world.mappack")), "unchecked");
}

static void a_warp_beside_its_door_or_on_another_floor_is_dead(void)
{
    COVE({"Cove", "#D#/...", WARPS(WARP(2, 0, HUT, 0)), "\tapplymovement 255, Lost"}, hut);
    EXPECT_HAS(faults(), "warning: Cove:2,0: this warp is in a wall, and the door at 1,0 has none");
    EXPECT_HAS(faults(), "error: Hut:1,1: this warp lands on an obstacle");
    COVE({"Cove", "#D#/...", DOOR}, hut);
    run("sed -i.old 's/\"elevation\":0/\"elevation\":4/' cove/data/maps/Cove/map.json");
    EXPECT_HAS(faults(), "Cove:1,0: this warp has elevation 4, and the player at its door has 3");
}

static void a_mat_at_elevation_0_needs_a_floor_that_its_map_has(void)
{
    COVE({"Cove", "#D#/...", DOOR}, hut);
    const uint8_t cells[][2] = {{'.', 0x30}, {'.', 0x30}, {'.', 0x30},
                                {'.', 0x30}, {'m'},       {'.', 0x30}};
    write_bytes("cove/data/layouts/Hut/map.bin", cells, sizeof cells);
    run("sed -i.old 's/\"elevation\":0/\"elevation\":3/' cove/data/maps/Hut/map.json");
    EXPECT_TEXT(faults(), "");
    run("sed -i.old 's/\"elevation\":3/\"elevation\":4/' cove/data/maps/Hut/map.json");
    EXPECT_HAS(faults(), "error: Hut:1,1: no step or press fires this warp");
}

static void an_inserted_warp_is_no_maze_and_each_house_is_named_once(void)
{
    COVE({"Cove", "D###D###D/.........",
          WARPS(WARP(8, 0, C, 0) "," WARP(0, 0, A, 0) "," WARP(4, 0, B, 0))},
         {"A", "./m", WARPS(WARP(0, 1, COVE, 0))}, {"B", "./m", WARPS(WARP(0, 1, COVE, 1))},
         {"C", "./m", WARPS(WARP(0, 1, COVE, 2))});
    const json_t *report = check_json("cove");
    EXPECT_TEXT(list_findings(report, "door-mismatch"),
                "door-mismatch A:0,1; door-mismatch B:0,1; door-mismatch C:0,1");
    EXPECT_TEXT(text_of(first_finding(report, "door-mismatch"), "severity"), "warning");
}

static void an_npc_that_a_script_moves_is_still_misplaced_before_a_door(void)
{
    const char *hidden = "'movement_type':'MOVEMENT_TYPE_FACE_DOWN','flag':'FLAG_GONE'";
    COVE({"Cove", "#D#/...",
          format(DOOR "," OBJECTS(OBJECT(1, 1, BOY, STANDS) "," OBJECT(8, 1, MAN, "%s") "," OBJECT(
                     9, 1, GIRL, "%s")),
                 hidden, hidden),
          "\tsetobjectxyperm 1, 0, 1\n\tsetobjectxyperm 3, 2, 1"},
         hut);
    EXPECT_HAS(faults(), "'BOY' stands where the player arrives, until a script moves it");
    EXPECT_HAS(faults(), "'MAN' starts at 8,1, outside the map");
    EXPECT_LACKS(faults(), "GIRL");
}

static void a_script_may_name_an_object_by_a_constant_of_the_headers(void)
{
    COVE_WITH("==> include/constants/event_objects.h\n#define LOCALID_GUARD 1\n",
              {"Cove", "###D/....",
               WARPS(WARP(3, 0, HUT, 0)) "," OBJECTS(OBJECT(2, 1, BOY, STANDS)),
               "\tremoveobject LOCALID_GUARD"},
              hut);
    EXPECT_TEXT(faults(), "");
}

static void a_copied_map_must_have_its_own_name_and_scripts(void)
{
    COVE({"Cove", "#D#/...", DOOR}, hut);
    run("sed -i.old 's/\"Hut\"/\"Cove\"/' cove/data/maps/Hut/map.json");
    EXPECT_HAS(faults(),
               "Hut/map.json:1: error: Hut: its name is 'Cove', but map_groups.json lists");
    COVE({"Cove", "#D#/...", DOOR}, hut);
    run("cp cove/data/maps/Cove/scripts.inc cove/data/maps/Hut");
    EXPECT_HAS(faults(), "Hut/map.json:1: warning: Hut: no script called 'Hut_MapScripts'");
}

static void a_fly_point_must_be_on_land(void)
{
    COVE({"Cove", "#D##/...~", DOOR}, hut);
    write_file("cove/src/data/heal_locations.h", "{MAP(COVE), 0, 0},\n{MAP(COVE), 7, 1},\n"
                                                 "{MAP(COVE), 3, 1}");
    EXPECT_HAS(faults(), ".h:1: error: Cove:0,0: this fly point puts the player on an obstacle");
    EXPECT_HAS(faults(), ".h:2: error: Cove: this fly point puts the player outside the map");
    EXPECT_HAS(faults(), ".h:3: warning: Cove:3,1: this fly point puts the player on water");
}

static void a_warp_far_from_its_door_in_a_wall_is_an_error(void)
{
    COVE({"Cove", "#D####/......", WARPS(WARP(5, 0, HUT, 0)), "\tapplymovement 255, Lost"}, hut);
    EXPECT_HAS(faults(), "error: Hut:1,1: this warp lands on an obstacle");
}

static void every_kind_of_event_must_be_on_the_map(void)
{
    COVE({"Cove", "#D#/...",
          DOOR ",\n'coord_events':[{'type':'weather','x':3,'y':0},{'type':'weather','x':2,'y':1}],"
               "\n'bg_events':[{'type':'secret_base','x':0,'y':2}]"},
         hut);
    EXPECT_HAS(faults(),
               "map.json:3: warning: Cove: this weather event is at 3,0, outside the map");
    EXPECT_HAS(faults(), "map.json:4: warning: Cove: this secret_base event is at 0,2, outside");
    EXPECT_LACKS(faults(), "2,1");
}

static void a_dive_needs_a_way_back(void)
{
    const CoveMap sea = {"Cove", "#D#/..O", DOOR ",'connections':[" CONNECTION(dive, DEEP, 0) "]"};
    COVE(sea, hut, {"Deep", ".../...", "'map_type':'MAP_TYPE_UNDERWATER'"});
    EXPECT_HAS(faults(), "Dive leads from here to Deep, which has no 'emerge' connection back");
    COVE(sea, hut,
         {"Deep", ".../...", "'map_type':'MAP_TYPE_UNDERWATER'", "\tsetdivewarp MAP_COVE, 2, 1"});
    EXPECT_TEXT(faults(), "");
    COVE({"Cove", "#D#/..~", sea.fields}, hut, {"Deep", ".../..."});
    EXPECT_LACKS(faults(), "Dive");
}

/* A script takes the player into the hut, as into the professor's lab. They come out on the NPC. */
static void an_npc_blocks_a_door_that_the_player_comes_out_of(void)
{
    const char *script = "\twarp MAP_HUT, 1, 0", *door = WARPS(WARP(3, 0, HUT, 0));
    COVE({"Cove", "###D/..../....", door, script}, hut);
    run("rm -rf old && mv cove old");
    COVE({"Cove", "###D/..../....", format("%s," OBJECTS(OBJECT(3, 1, BOY, STANDS)), door), script},
         hut);
    EXPECT_HAS(faults(), "'BOY' never moves, and blocks the way to Hut at 3,0");
    Run diff = run("mapc diff old cove");
    EXPECT_STATUS(diff, 1);
    EXPECT_HAS(diff.out, "Can no longer be reached:\n  Cove:3,0: the way to Hut\nCause:");
}

static void diff_blames_a_tree_on_its_line(void)
{
    COVE({"Cove", "###D/....", WARPS(WARP(3, 0, HUT, 0))}, hut);
    run("rm -rf old && mv cove old");
    COVE({"Cove", "###D/....",
          WARPS(WARP(3, 0, HUT, 0)) ",\n" OBJECTS(OBJECT(2, 1, CUTTABLE_TREE, STANDS))},
         hut);
    EXPECT_HAS(run("mapc diff old cove").out,
               "Cause:\n  cove/data/maps/Cove/map.json:3: Cove:2,1: the obstacle 'CUTTABLE_TREE' "
               "is new here\n");
}

static void cutting_a_map_off_mends_nothing_on_it(void)
{
    const CoveMap pocket = {"Hut", "..#./.m#.",
                            WARPS(WARP(1, 1, COVE, 0)) ",'bg_events':[{'type':'hidden_item','x':3,"
                                                       "'y':0,'item':'ITEM_GEM'}]"};
    COVE({"Cove", "###D/....", WARPS(WARP(3, 0, HUT, 0))}, pocket);
    EXPECT_HAS(faults(), "Hut:3,0: no route from the start reaches this treasure");
    run("rm -rf old && mv cove old");
    COVE({"Cove", "###D/..#.", WARPS(WARP(3, 0, HUT, 0))}, pocket);
    const char *told = run("mapc diff old cove").out;
    EXPECT_HAS(told, "the map Hut");
    EXPECT_LACKS(told, "gone");
}

static void help_and_legends_use_the_games_words(void)
{
    COVE({"Cove", "#D#/.../...", DOOR},
         {"Hut", ".m.", WARPS(WARP(0, 0, COVE, 0)) "," OBJECTS(OBJECT(1, 0, BOY, STANDS))},
         {"Box", ".."}, {"Shed", "./m", WARPS(WARP(0, 1, COVE, 0))});
    const char *report = run("mapc check cove --all").out;
    EXPECT_HAS(report, "help: add an entry to warp_events or connections");
    EXPECT_HAS(report, "add a warp to it, or take it out of map_groups.json");
    EXPECT_HAS(report, "steps aside, give it a flag");
    EXPECT_HAS(report, ". floor");
    EXPECT_LACKS(report, " layer");
}

/* One of each kind that Emerald or FireRed has. */
static void the_oddities_of_the_stock_games_are_no_fault(void)
{
    COVE({"Cove", "#D######/......O./........",
          WARPS(WARP(1, 0, HUT, 0) "," WARP(6, 0, HUT, 0) "," WARP(6, 1, HUT, 0) "," WARP(
              9, 9, HUT, 0)) ",'connections':[" CONNECTION(dive, DEEP, 0) "]"},
         hut,
         {"Deep", "########/######..",
          "'map_type':'MAP_TYPE_UNDERWATER','connections':[" CONNECTION(emerge, COVE, 0) "]"},
         {"Unused", "..", OBJECTS(OBJECT(6, 4, BOY, STANDS))});
    EXPECT_TEXT(faults(), "");
}

TEST_MAIN(TEST(a_misspelt_name_or_key_is_reported_and_the_map_is_not_safe),
          TEST(a_name_that_leads_nowhere_is_reported),
          TEST(a_map_with_an_unknown_behaviour_is_not_safe_even_in_a_pack),
          TEST(a_warp_beside_its_door_or_on_another_floor_is_dead),
          TEST(a_mat_at_elevation_0_needs_a_floor_that_its_map_has),
          TEST(an_inserted_warp_is_no_maze_and_each_house_is_named_once),
          TEST(an_npc_that_a_script_moves_is_still_misplaced_before_a_door),
          TEST(a_warp_far_from_its_door_in_a_wall_is_an_error),
          TEST(every_kind_of_event_must_be_on_the_map), TEST(a_dive_needs_a_way_back),
          TEST(an_npc_blocks_a_door_that_the_player_comes_out_of),
          TEST(diff_blames_a_tree_on_its_line), TEST(cutting_a_map_off_mends_nothing_on_it),
          TEST(help_and_legends_use_the_games_words),
          TEST(a_script_may_name_an_object_by_a_constant_of_the_headers),
          TEST(a_copied_map_must_have_its_own_name_and_scripts), TEST(a_fly_point_must_be_on_land),
          TEST(the_oddities_of_the_stock_games_are_no_fault))
