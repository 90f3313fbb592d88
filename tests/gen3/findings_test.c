/* What `check` finds in a Gen 3 tree, and how its objects are read. */
#include <string.h>

#include "cove.h"

static const CoveMap hut = {"Hut", ".../.m.", WARPS(WARP(1, 1, COVE, 0))};
#define DOOR WARPS(WARP(1, 0, HUT, 0))

static const char *graded(const char *code)
{
    const json_t *finding = first_finding(check_json("cove"), code);
    return format("%s %s:%d", text_of(finding, "severity"), text_of(finding, "file"),
                  number_of(finding, "line"));
}

static void a_sound_tree_has_no_finding(void)
{
    /* The floor behind the door is out of reach, and the warp off the map never fires. */
    COVE({"Cove", "#.#/#D#/...", WARPS(WARP(1, 1, HUT, 0) "," WARP(9, 9, HUT, 7))}, hut);
    write_file("cove/src/new_game.c", "f(MAP_GROUP(COVE), MAP_NUM(COVE), -1, 0, 2);");
    const json_t *report = check_json("cove --fail-on warning");
    EXPECT_TEXT(list_findings(report, "trap"), "");
    EXPECT_TEXT(list_findings(report, "bad-warp"), "");
    EXPECT_TEXT(first_verdict(report), "safe");
}

static void a_warp_into_a_wall_is_an_error_unless_a_script_may_act_there(void)
{
    const CoveMap cove = {"Cove", "#D#/...", "\n" WARPS(WARP(1, 0, HUT, 1))};
    const char *warps = WARPS(WARP(1, 1, COVE, 0) "," WARP(0, 0, COVE, 0));
    COVE(cove, {"Hut", "#../.m.", warps});
    EXPECT_TEXT(graded("bad-warp"), "error cove/data/maps/Cove/map.json:3");
    COVE(cove, {"Hut", "#../.m.", warps, "\tspecial DrawWholeMapView"});
    EXPECT_TEXT(graded("bad-warp"), "warning cove/data/maps/Cove/map.json:3");
    COVE(cove, {"Hut", "#../.m.", warps, "\tsetmetatile 0, 0, METATILE_Shore_Floor, 0"});
    EXPECT_TEXT(list_findings(check_json("cove"), "bad-warp"), "");

    /* These scripts do much, but nothing to that wall. */
    const char *busy = "\tapplymovement 255, Steps\n\tspecial DrawWholeMapView\n\tsetmetatile";
    COVE(cove, {"Hut", "#../.m.", warps, format("%s 2, 0, METATILE_Shore_Floor, 0", busy)});
    EXPECT_TEXT(graded("bad-warp"), "error cove/data/maps/Cove/map.json:3");
    /* These walk the player in, and shut the way behind. */
    COVE(cove, {"Hut", "#../.m.", warps, format("%s 0, 0, METATILE_Shore_Floor, 1", busy)});
    const json_t *report = check_json("cove");
    EXPECT_TEXT(list_findings(report, "bad-warp"), "");
    EXPECT_TEXT(list_findings(report, "unreachable"), "");
}

static void a_door_that_opens_onto_a_wall_is_a_bad_warp(void)
{
    COVE({"Cove", "D#/#.", WARPS(WARP(0, 0, HUT, 0))}, hut);
    EXPECT_TEXT(list_findings(check_json("cove"), "bad-warp"), "bad-warp Hut:1,1");
}

static void a_ledge_into_a_yard_and_a_ring_of_spinners_are_traps(void)
{
    COVE({"Cove", "#D####/....)(/v#####/.#####", DOOR}, hut);
    const char *traps = list_findings(check_json("cove"), "trap");
    EXPECT_HAS(traps, "trap Cove:0,3");
    EXPECT_INT(g_strv_length(fields_of(traps, ";")), 2);
}

static void surfacing_in_a_closed_pool_is_no_trap(void)
{
    COVE({"Cove", "#D####/..O#O.", DOOR ",'connections':[" CONNECTION(dive, DEEP, 0) "]"}, hut,
         {"Deep", "######/##....",
          "'map_type':'MAP_TYPE_UNDERWATER','connections':[" CONNECTION(emerge, COVE, 0) "]"});
    const json_t *report = check_json("cove");
    EXPECT_TEXT(list_findings(report, "trap"), "");
    EXPECT_TEXT(list_findings(report, "unreachable"), "");
}

static void a_walker_that_cannot_get_past_the_player_locks_them_in(void)
{
    /* The ledge drops the player at the dead end of a corridor that the patrol never leaves. */
    const char *drawing = "#D###/...../.###v/.....";
    COVE({"Cove", drawing, DOOR "," OBJECTS(OBJECT(2, 3, BOY, MOVES(WANDER_LEFT_AND_RIGHT, 1, 0)))},
         hut);
    EXPECT_TEXT(first_verdict(check_json("cove")), "soft-lock");
    COVE({"Cove", drawing,
          DOOR
          "," OBJECTS(OBJECT(2, 3, BOY,
                             "'movement_type':'MOVEMENT_TYPE_WANDER_AROUND','flag':'FLAG_HIDE',"
                             "'movement_range_x':1,'movement_range_y':1"))},
         hut);
    EXPECT_TEXT(first_verdict(check_json("cove")), "safe");
}

static const char *territory(const char *drawing, const char *object)
{
    COVE({"Cove", drawing, format(OBJECTS("%s"), object)});
    run("mapc build cove --emit graphs");
    const json_t *graphs = parse_json(read_file("out/graphs/Cove.json", NULL));
    const json_t *nodes =
        json_object_get(json_array_get(json_object_get(graphs, "npcs"), 0), "nodes");
    char *picture = keep(g_strdup(drawing), g_free);
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        picture[json_integer_value(json_array_get(node, 1)) * (strcspn(drawing, "/") + 1) +
                json_integer_value(json_array_get(node, 0))] = '@';
    }
    return picture;
}

static void walkers_keep_to_their_range_floor_and_path(void)
{
    const char *field = "...../...../.....";
    EXPECT_TEXT(territory(field, OBJECT(3, 0, BOY, MOVES(WANDER_AROUND, 0, 0))),
                "..@@@/..@@@/.....");
    EXPECT_TEXT(territory(field, OBJECT(2, 0, BOY, MOVES(WANDER_DOWN_AND_UP, 9, 2))),
                "..@../..@../..@..");
    EXPECT_TEXT(territory(field, OBJECT(2, 0, BOY, MOVES(WALK_RIGHT_AND_LEFT, 2, 2))),
                "..@@@/...../.....");
    EXPECT_TEXT(territory(field, OBJECT(2, 2, BOY, MOVES(WALK_SEQUENCE_UP_RIGHT_DOWN_LEFT, 2, 2))),
                "..@@@/..@.@/..@@@");
    EXPECT_TEXT(territory(field, OBJECT(2, 2, BOY, MOVES(WALK_SEQUENCE_UP_RIGHT_LEFT_DOWN, 2, 2))),
                "..@@@/..@../..@..");
    EXPECT_TEXT(territory("..#4#/...=3/..#4#", OBJECT(3, 0, BOY, MOVES(WANDER_AROUND, 5, 5))),
                "..#@#/...@3/..#@#");
}

static void a_guard_blocks_unless_a_script_moves_him(void)
{
    const char *fields = DOOR "," OBJECTS(OBJECT(2, 1, MAN, STANDS ",'local_id':'LOCALID_GUARD'"));
    const char *face = "\tapplymovement LOCALID_GUARD, Move\n\tend\nMove:\n\twalk_in_place_down";
    COVE({"Cove", "#D##/....", fields, face}, hut);
    EXPECT_STATUS(run("mapc route cove Cove:1,1 Cove:3,1"), 1);
    COVE({"Cove", "#D##/....", fields, format("%s\n\twalk_up", face)}, hut);
    EXPECT_STATUS(run("mapc route cove Cove:1,1 Cove:3,1"), 0);
    COVE({"Cove", "#D##/....", fields, "\tmoverotatingtileobjects 0"}, hut);
    EXPECT_STATUS(run("mapc route cove Cove:1,1 Cove:3,1"), 0);
}

static void a_script_in_either_syntax_reaches_a_map(void)
{
    const CoveMap isle = {"Isle", ".L", WARPS(WARP(1, 0, COVE, 0))};
    COVE({"Cove", "#D#/...", DOOR}, hut, isle);
    EXPECT_TEXT(list_findings(check_json("cove"), "unreachable"), "unreachable Isle");
    COVE({"Cove", "#D#/...", DOOR, "\twarpsilent MAP_ISLE, 0, 0 @ the ferry"}, hut, isle);
    EXPECT_TEXT(list_findings(check_json("cove"), "unreachable"), "");
    COVE_WITH(
        "==> data/maps/Cove/scripts.pory\n"
        "mapscripts Cove_MapScripts {\n  MAP_SCRIPT_ON_FRAME_TABLE [\n    VAR_A, 0: Sail\n  ]\n}\n"
        "script(local) Sail {\n  if (flag(FLAG_A)) {\n    warp(MAP_ISLE, 0, 0) // Aye.\n  }\n}\n",
        {"Cove", "#D#/...", DOOR}, hut, isle);
    EXPECT_TEXT(list_findings(check_json("cove"), "unreachable"), "");
}

static void scripts_lead_by_variables_new_water_other_layouts_and_subfolders(void)
{
    const char *rooms = WARPS(WARP(1, 0, HUT, 0) "," WARP(4, 1, HUT, 0));
    COVE_WITH("==> data/scripts/gym/doors.inc\nDoors::\n\twarpdoor MAP_COVE, VAR_X, VAR_Y\n",
              {"Cove", "#D####/...#m.", rooms, "\tcall Doors"}, hut);
    EXPECT_TEXT(list_findings(check_json("cove"), "unreachable"), "");

    COVE({"Cove", "#D#/..~", DOOR ",'connections':[" CONNECTION(dive, DEEP, 0) "]",
          "\tsetmetatile 2, 1, 0x4F, FALSE"},
         hut,
         {"Deep", "###/#..",
          "'map_type':'MAP_TYPE_UNDERWATER','connections':[" CONNECTION(emerge, COVE, 0) "]"});
    EXPECT_TEXT(list_findings(check_json("cove"), "unreachable"), "");

    /* The warp has the elevation of an island that only the other layout has. */
    COVE({"Cove", "..~~/..~~",
          WARPS("{'x':3,'y':0,'elevation':3,'dest_map':'MAP_HUT','dest_warp_id':0}"),
          "\tsetmaplayoutindex LAYOUT_ISLE"},
         hut, {"Isle", "..~L/..~."});
    EXPECT_STATUS(run("mapc route cove Cove:1,1 Hut --with surf,script"), 0);
}

static void checks_take_what_a_script_opens_as_open(void)
{
    COVE({"Cove", "#D#/.../v#./.#.", DOOR, "\tsetmetatile 1, 3, METATILE_Shore_Floor, FALSE"}, hut);
    EXPECT_TEXT(list_findings(check_json("cove"), "trap"), "");
    EXPECT_TEXT(list_findings(check_json("cove --without script"), "trap"), "trap Cove:0,3");
}

static void a_shore_at_elevation_0_is_reported(void)
{
    COVE({"Cove", "#D###/..0~./.##~.", DOOR}, hut);
    const json_t *report = check_json("cove");
    EXPECT_TEXT(list_findings(report, "walks-on-water"), "walks-on-water Cove:2,1");
}

static void a_folded_fault_keeps_its_cell(void)
{
    COVE({"Cove", "#D###/..0~.", DOOR}, {"Hut", "...0~/.m.##", hut.fields});
    const char *report = run("mapc check cove").out;
    EXPECT_HAS(report, "Cove:2,1: from this cell");
    EXPECT_HAS(report, "likewise: cove/data/maps/Hut/map.json:1 at 3,0\n");
}

static void what_the_engine_cannot_hold_is_reported(void)
{
    const char *crowd = OBJECT(0, 1, BOY, MOVES(WANDER_AROUND, 16, 1));
    for (int i = 0; i < 3; i++)
        crowd = format("%s,\n" OBJECT(% d, 2, BOY, STANDS), crowd, i);
    COVE_WITH("==> include/constants/global.h\n#define OBJECT_EVENT_TEMPLATES_COUNT 3\n"
              "#define OBJECT_EVENTS_COUNT 4\n#define MAX_MAP_DATA_SIZE 300\n",
              {"Cove", "#D#/..?/...",
               format(WARPS(WARP(1, 0, HUT, 1)) ",\n'connections':[" CONNECTION(
                          up, SKY, 0) "],\n" OBJECTS("%s"),
                      crowd)},
              {"Hut", "..\x80/.m.", hut.fields});
    EXPECT_GOLDEN(run("mapc check cove 2>&1 | grep '^cove\\|help:'").out, "gen3/findings.txt");
}

TEST_MAIN(TEST(a_sound_tree_has_no_finding),
          TEST(a_warp_into_a_wall_is_an_error_unless_a_script_may_act_there),
          TEST(a_door_that_opens_onto_a_wall_is_a_bad_warp),
          TEST(a_ledge_into_a_yard_and_a_ring_of_spinners_are_traps),
          TEST(surfacing_in_a_closed_pool_is_no_trap),
          TEST(a_walker_that_cannot_get_past_the_player_locks_them_in),
          TEST(walkers_keep_to_their_range_floor_and_path),
          TEST(a_guard_blocks_unless_a_script_moves_him),
          TEST(a_script_in_either_syntax_reaches_a_map),
          TEST(scripts_lead_by_variables_new_water_other_layouts_and_subfolders),
          TEST(checks_take_what_a_script_opens_as_open), TEST(a_shore_at_elevation_0_is_reported),
          TEST(a_folded_fault_keeps_its_cell), TEST(what_the_engine_cannot_hold_is_reported))
