/* How the player moves in Gen 3. The letters of the maps are in tests/fuzz/seeds/gen3/cove.txt. */
#include "cove.h"

static void floors_meet_only_at_elevation_0(void)
{
    COVE({"Cove", "3344/3044"});
    EXPECT_TEXT(cove_walk("", "Cove 1 0 R;Cove 0 1 RRU;"), "Cove 1 0;Cove 2 0;");
}

static void a_bridge_keeps_each_of_three_floors_and_a_surfer(void)
{
    COVE({"Cove", "#5#7#~/3=====/#5#7#~/######"});
    EXPECT_TEXT(
        cove_walk("", "Cove 0 1 RD;Cove 1 0 DD;Cove 1 0 DRRD;Cove 1 0 DL;"
                      "Cove 3 1 U elevation=7;Cove 3 1 U elevation=5;"
                      "Cove 4 1 RD surf;Cove 4 1 LD surf;Cove 2 1 LL surf;"),
        "Cove 1 1;Cove 1 2;Cove 3 1;Cove 1 1;Cove 3 0;Cove 3 1;Cove 5 2;Cove 3 1;Cove 0 1;");
}

static void ledges_and_one_sided_walls(void)
{
    COVE({"Cove", "../vn/.."});
    EXPECT_TEXT(cove_walk("", "Cove 0 0 D;Cove 0 2 U;Cove 1 0 D;Cove 1 2 UU;"),
                "Cove 0 2;Cove 0 2;Cove 1 0;Cove 1 1;");
}

static void water_is_a_floor_that_surf_boards_and_elevation_0_does_not_guard(void)
{
    COVE({"Cove", ".~~./0~~4"});
    EXPECT_TEXT(cove_walk("", "Cove 0 0 R;Cove 0 1 RRUR;Cove 2 0 RL surf;"),
                "Cove 0 0;Cove 2 0;Cove 2 0;");
    EXPECT_TEXT(cove_walk("--with surf", "Cove 0 0 RRR;Cove 3 1 L;Cove 0 0 RRDR;"),
                "Cove 3 0;Cove 3 1;Cove 2 1;");
}

static void a_waterfall_is_climbed_only_with_its_ability(void)
{
    COVE({"Cove", "~/W/W/~"});
    EXPECT_TEXT(cove_walk("", "Cove 0 3 U surf;Cove 0 0 D surf;"), "Cove 0 3;Cove 0 3;");
    EXPECT_TEXT(cove_walk("--with waterfall", "Cove 0 3 U surf;"), "Cove 0 0;");
}

static void a_current_crosses_a_connection_and_goes_ashore(void)
{
    COVE({"Cove", "##/~c", "'connections':[" CONNECTION(right, BAY, 1) "]"}, {"Bay", "cc.."});
    EXPECT_TEXT(cove_walk("", "Cove 0 1 R surf;"), "Bay 2 0;");
}

static void each_neighbour_on_a_side_has_its_own_cells(void)
{
    COVE({"Cove", "....", "'connections':[" CONNECTION(up, A, -1) "," CONNECTION(up, B, 2) "]"},
         {"A", "../.."}, {"B", ".#"});
    EXPECT_TEXT(cove_walk("", "Cove 0 0 U;Cove 1 0 U;Cove 2 0 U;Cove 3 0 U;"),
                "A 1 1;Cove 1 0;B 0 0;Cove 3 0;");
}

static void ice_and_spinners_stop_at_an_npc_only_if_npcs_block(void)
{
    COVE({"Cove", ".iii./.)..u/....s/.....",
          OBJECTS(OBJECT(3, 0, BOY, STANDS) "," OBJECT(3, 1, BOY, STANDS))});
    EXPECT_TEXT(cove_walk("", "Cove 0 0 R;Cove 0 1 R;"), "Cove 4 0;Cove 4 2;");
    EXPECT_TEXT(cove_walk("--npcs", "Cove 0 0 R;Cove 0 1 R;"), "Cove 2 0;Cove 2 1;");
}

static void a_slide_stops_below_a_door_that_a_press_opens(void)
{
    COVE({"Cove", "D#/i./i./..", WARPS(WARP(0, 0, HUT, 0))},
         {"Hut", "m", WARPS(WARP(0, 0, COVE, 0))});
    EXPECT_TEXT(cove_walk("", "Cove 0 3 U;Cove 0 3 UU;"), "Cove 0 1;Hut 0 0;");
}

static void each_kind_of_warp_fires_and_arrives_in_its_own_way(void)
{
    COVE({"Cove", "#D###/...../E.S.L",
          WARPS(WARP(1, 0, HUT, 0) "," WARP(0, 2, HUT, 1) "," WARP(2, 2, HUT, 2) "," WARP(4, 1, HUT,
                                                                                          0))},
         {"Hut", "...../.m.E./..d../.....",
          WARPS(WARP(1, 1, COVE, 0) "," WARP(3, 1, COVE, 1) "," WARP(2, 2, COVE, 2))});
    EXPECT_TEXT(cove_walk("", "Cove 1 1 U;Hut 1 0 D;Hut 1 0 DD;Cove 0 1 D;Cove 1 2 R;Cove 1 2 RR;"
                              "Cove 3 1 R;Cove 3 2 R;"),
                "Hut 1 1;Hut 1 1;Cove 1 1;Hut 4 1;Cove 2 2;Hut 2 3;Cove 4 1;Cove 4 2;");
}

static void a_warp_fires_only_on_its_own_elevation(void)
{
    COVE({"Cove", ".L/.L",
          WARPS("{'x':1,'y':0,'elevation':4,'dest_map':'MAP_HUT','dest_warp_id':0},"
                "{'x':1,'y':1,'elevation':3,'dest_map':'MAP_HUT','dest_warp_id':0}")},
         {"Hut", "m", WARPS(WARP(0, 0, COVE, 0))});
    EXPECT_TEXT(cove_walk("", "Cove 0 0 R;Cove 0 1 R;"), "Cove 1 0;Hut 0 0;");
}

static void a_pad_leaves_the_player_free_to_take_any_floor(void)
{
    COVE({"Cove", ".P#P4", WARPS(WARP(1, 0, COVE, 1) "," WARP(3, 0, COVE, 0))});
    EXPECT_TEXT(cove_walk("", "Cove 0 0 RR;Cove 3 0 R;Cove 3 0 R elevation=0;"),
                "Cove 4 0;Cove 3 0;Cove 4 0;");
}

static void a_dynamic_warp_leads_back_to_the_door_that_was_taken(void)
{
    COVE({"Cove", "D#D/...", WARPS(WARP(0, 0, LIFT, 0) "," WARP(2, 0, LIFT, 0))},
         {"Lift", "m", WARPS(WARP(0, 0, DYNAMIC, WARP_ID_DYNAMIC))});
    EXPECT_TEXT(cove_walk("", "Cove 0 1 UD;Cove 2 1 UD;Lift 0 0 D last=Cove:2,0;"),
                "Cove 0 1;Cove 2 1;Cove 2 1;");
}

static void dive_keeps_the_cell_or_goes_where_a_script_says(void)
{
    COVE({"Cove", "~OO", "'connections':[" CONNECTION(dive, DEEP, 5) "]"},
         {"Deep", "..k", "'map_type':'MAP_TYPE_UNDERWATER'", "\tsetdivewarp MAP_COVE, 0, 0"});
    EXPECT_TEXT(cove_walk("--with dive", "Cove 0 0 A surf;Cove 1 0 A surf;Deep 1 0 A;Deep 2 0 A;"),
                "Cove 0 0;Deep 1 0;Cove 0 0;Deep 2 0;");
    EXPECT_TEXT(cove_walk("", "Cove 1 0 A surf;"), "Cove 1 0;");
}

static void weak_floors_drop_the_player_but_not_the_mach_bike(void)
{
    COVE({"Cove", ".x./.t.", NULL, "\tsetholewarp MAP_PIT"}, {"Pit", ".../..."});
    EXPECT_TEXT(cove_walk("", "Cove 0 0 R;Cove 0 1 RR;Cove 0 1 RRL;"), "Pit 1 0;Cove 2 1;Pit 1 1;");
    EXPECT_TEXT(cove_walk("--with mach_bike", "Cove 0 0 BRR;Cove 0 0 R;"), "Cove 2 0;Pit 1 0;");
}

static void bicycles_need_a_map_that_allows_them(void)
{
    COVE({"Cove", "../M-/.."}, {"Hut", "../M-/..", "'allow_cycling':false"});
    const char *lines = "Cove 0 2 U;Cove 1 2 U;Hut 0 2 U;Hut 1 2 U;";
    EXPECT_TEXT(cove_walk("", lines), "Cove 0 2;Cove 1 2;Hut 0 2;Hut 1 2;");
    EXPECT_TEXT(cove_walk("--with mach_bike,acro_bike", lines),
                "Cove 0 0;Cove 1 1;Hut 0 2;Hut 1 2;");
}

static void the_expansion_has_cliffs_and_sideways_stairs(void)
{
    COVE({"Cove", "4###./%##R#/%.R##/.####"});
    EXPECT_TEXT(cove_walk("", "Cove 0 3 U;"), "Cove 0 3;");
    EXPECT_TEXT(cove_walk("--with rock_climb", "Cove 0 3 U;"), "Cove 0 0;");
    COVE({"Cove", "##R./.RR#/.R##"});
    EXPECT_TEXT(cove_walk("", "Cove 0 2 R;Cove 0 2 RRR;Cove 3 0 L;Cove 3 0 LL;"),
                "Cove 1 1;Cove 3 0;Cove 2 0;Cove 1 1;");
}

static void trees_rocks_and_boulders_each_need_their_ability(void)
{
    COVE({"Cove", "....",
          OBJECTS(OBJECT(1, 0, CUT_TREE, STANDS) "," OBJECT(
              2, 0, BREAKABLE_ROCK, STANDS) "," OBJECT(3, 0, PUSHABLE_BOULDER_FRLG, STANDS))});
    EXPECT_TEXT(cove_walk("--npcs", "Cove 0 0 RRR;"), "Cove 0 0;");
    EXPECT_TEXT(cove_walk("--npcs --with cut,strength", "Cove 0 0 RRR;"), "Cove 1 0;");
    EXPECT_TEXT(cove_walk("--npcs --with cut,rock_smash,strength", "Cove 0 0 RRR;"), "Cove 3 0;");
    EXPECT_TEXT(cove_walk("", "Cove 0 0 RRR;"), "Cove 3 0;");
}

static void an_npc_on_a_bridge_blocks_only_its_own_floor(void)
{
    COVE({"Cove", "#4#/3=3/#4#", OBJECTS(OBJECT(1, 1, BOY, STANDS ",'elevation':4"))});
    EXPECT_TEXT(cove_walk("--npcs", "Cove 0 1 RR;Cove 1 0 DD;"), "Cove 2 1;Cove 1 0;");
}

static void what_a_script_opens_needs_the_ability_script(void)
{
    COVE({"Cove", ".#./...", WARPS(WARP(2, 1, HUT, 0)),
          "\tsetmetatile 1, 0, METATILE_Shore_Floor, FALSE\n\tcall Shared"},
         {"Hut", "m", WARPS(WARP(0, 0, COVE, 0))});
    write_file(
        "cove/data/scripts/shared.inc",
        "Shared::\n\tlock\nRunsOn:\n\tsetmetatile 2, 1, METATILE_Shore_Ladder, FALSE\n\treturn\n"
        "Never:\n\tsetmetatile 0, 1, METATILE_Shore_Ladder, FALSE\n");
    EXPECT_TEXT(cove_walk("", "Cove 0 0 R;Cove 1 1 R;"), "Cove 0 0;Cove 2 1;");
    EXPECT_TEXT(cove_walk("--with script", "Cove 0 0 R;Cove 1 1 R;"), "Cove 1 0;Hut 0 0;");
}

/* Which of the two walls beside the start the map's script opens, by way of a shared one. */
static const char *opened_by(const char *own, const char *choice)
{
    COVE({"Cove", "###/#.#", NULL, format("%s\n\tcall Shared", own)});
    write_file("cove/data/scripts/shared.inc",
               format("Shared::\n%s\n\treturn\n"
                      "West:\n\tsetmetatile 0, 1, METATILE_Shore_Floor, FALSE\n\treturn\n"
                      "East:\n\tsetmetatile 2, 1, METATILE_Shore_Floor, FALSE\n\treturn\n",
                      choice));
    return cove_walk("--with script", "Cove 1 1 L;Cove 1 1 R;");
}

static void a_shared_script_opens_only_the_cells_that_it_picks_for_this_map(void)
{
    static const char *const choices[] = {
        "\tcall_if_eq VAR_TEMP_1, 1, West\n\tcall_if_eq VAR_TEMP_1, 2, East",
        "\tswitch VAR_TEMP_1\n\tcase 1, West\n\tcase 2, East",
        "\tcompare VAR_TEMP_1, 1\n\tgoto_if_eq West\n\tcompare VAR_TEMP_1, 2\n\tgoto_if_eq East",
    };
    const char *both = "Cove 0 1;Cove 2 1;", *east = "Cove 1 1;Cove 2 1;";
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        EXPECT_TEXT(opened_by("\tsetvar VAR_TEMP_1, 0x2", choices[i]), east);
        EXPECT_TEXT(opened_by("\tsetvar VAR_TEMP_10, 2", choices[i]), both);
        EXPECT_TEXT(opened_by("\tsetvar VAR_TEMP_1, 2\n\taddvar VAR_TEMP_1, 1", choices[i]), both);
    }
    /* Any map may have set a lasting variable, but this one's own test tells its value. */
    const char *lasting = "\tswitch VAR_STORM\n\tcase 1, West\n\tcase 2, East";
    EXPECT_TEXT(opened_by("\tsetvar VAR_STORM, 2", lasting), both);
    EXPECT_TEXT(opened_by("\tcall_if_eq VAR_STORM, 2, East", lasting), east);
}

TEST_MAIN(TEST(a_shared_script_opens_only_the_cells_that_it_picks_for_this_map),
          TEST(floors_meet_only_at_elevation_0),
          TEST(a_bridge_keeps_each_of_three_floors_and_a_surfer), TEST(ledges_and_one_sided_walls),
          TEST(water_is_a_floor_that_surf_boards_and_elevation_0_does_not_guard),
          TEST(a_waterfall_is_climbed_only_with_its_ability),
          TEST(a_current_crosses_a_connection_and_goes_ashore),
          TEST(each_neighbour_on_a_side_has_its_own_cells),
          TEST(ice_and_spinners_stop_at_an_npc_only_if_npcs_block),
          TEST(a_slide_stops_below_a_door_that_a_press_opens),
          TEST(each_kind_of_warp_fires_and_arrives_in_its_own_way),
          TEST(a_warp_fires_only_on_its_own_elevation),
          TEST(a_pad_leaves_the_player_free_to_take_any_floor),
          TEST(a_dynamic_warp_leads_back_to_the_door_that_was_taken),
          TEST(dive_keeps_the_cell_or_goes_where_a_script_says),
          TEST(weak_floors_drop_the_player_but_not_the_mach_bike),
          TEST(bicycles_need_a_map_that_allows_them),
          TEST(the_expansion_has_cliffs_and_sideways_stairs),
          TEST(trees_rocks_and_boulders_each_need_their_ability),
          TEST(an_npc_on_a_bridge_blocks_only_its_own_floor),
          TEST(what_a_script_opens_needs_the_ability_script))
