/* Soft-locks, pins and their fixes, on maps small enough to reason about. */
#include "findings.h"

/* The ledge drops the player behind a walker that cannot follow onto the connector. */
static const char *const LANE = "#>#####/"
                                "#.....#/"
                                "#v###_#/"
                                "#.....#/"
                                "#######";

static const char *cells_of(const json_t *report, const char *code)
{
    return list_cells(json_object_get(first_finding(report, code), "cells"));
}

static const char *fix_of(const json_t *report, const char *code)
{
    return text_of(json_object_get(first_finding(report, code), "fix"), "message");
}

static void a_walker_that_cannot_be_passed_locks_the_player_in(void)
{
    const json_t *report = check_room(LANE, "npc 3,3 name=guard movement=wander");
    EXPECT_TEXT(first_verdict(report), "soft-lock");
    const json_t *lock = first_finding(report, "soft-lock");
    EXPECT_TEXT(json_string_value(json_array_get(json_object_get(lock, "npcs"), 0)), "guard");
    EXPECT_INT(number_of(json_object_get(lock, "witness"), "x"), 1);
    EXPECT_INT(number_of(lock, "line"), 4);
    EXPECT_STATUS(run("mapc check stage/room.tmx"), 1);
}

static void a_side_cell_lets_it_be_passed(void)
{
    const json_t *report =
        check_room("#>#####/#.....#/#v###_#/#.....#/####.##", "npc 3,3 name=guard movement=wander");
    EXPECT_TEXT(first_verdict(report), "safe");
}

static void removable_npcs_are_absent(void)
{
    EXPECT_TEXT(first_verdict(check_room(LANE, "npc 3,3 movement=wander removable=true")), "safe");
    EXPECT_TEXT(list_findings(check_room(LANE, "npc 3,3 removable=true"), NULL), "");
    EXPECT_TEXT(list_findings(check_room(LANE, "npc 3,3"), NULL), "trap room:1,3");
}

static void two_walkers_can_lock_where_one_cannot(void)
{
    const char *lane = "#>#####/#.....#/#v###_#/#.....#/#####.#";
    EXPECT_TEXT(first_verdict(check_room(lane, "npc 3,3 movement=wander")), "safe");
    const json_t *report = check_room(lane, "npc 3,3 movement=wander; npc 4,3 movement=wander");
    EXPECT_TEXT(first_verdict(report), "soft-lock");
    EXPECT_INT(json_array_size(json_object_get(first_finding(report, "soft-lock"), "npcs")), 2);
}

static void the_japanese_rules_lock_what_the_english_ones_do_not(void)
{
    stage_map("centre", "#########/........./#####...#/#####.>.#",
              "npc 6,1 name=sitter movement=left-right");
    EXPECT_TEXT(first_verdict(check_json("stage --npc-rules gen1-en")), "safe");
    EXPECT_TEXT(list_findings(check_json("stage --npc-rules gen1-jp"), "soft-lock"),
                "soft-lock centre:0,1");
}

static void a_door_into_a_closet_is_no_escape(void)
{
    stage_map("a", "#>#####/#.....#/#v###_#/#.....#/#.#####",
              "npc 3,3 name=guard movement=wander; warp 1,4 to_map=b to_x=0 to_y=0");
    stage_map("b", "..", "warp 0,0 to_map=a to_x=1 to_y=4");
    const json_t *report = check_json("stage");
    EXPECT_TEXT(first_verdict(report), "soft-lock");
    EXPECT_HAS(text_of(first_finding(report, "soft-lock"), "message"), "from the way out at 1,0");
    EXPECT_TEXT(first_verdict(check_json("stage --map a")), "soft-lock");
    stage_map("b", "..>", "warp 0,0 to_map=a to_x=1 to_y=4");
    EXPECT_TEXT(first_verdict(check_json("stage")), "safe");
}

/* The pit's only door leads round to the top, but a walker there always stands in the way. */
static void a_walker_on_the_next_map_can_lock_this_one(void)
{
    stage_map("a", "..>/v##/..#", "start 0,0; warp 1,2 to_map=b to_x=0 to_y=0");
    stage_map("b", "..._..",
              "warp 0,0 to_map=a to_x=1 to_y=2; warp 5,0 to_map=a to_x=1 to_y=0;"
              "npc 2,0 movement=wander");
    EXPECT_TEXT(list_findings(check_json("stage"), "soft-lock"), "soft-lock a:0,2");
}

/* The player lands on one of three like walkers, and can shuffle past them to the way back. */
static void arriving_on_a_walker_does_not_double_it(void)
{
    stage_map("a", "..>/v##/..#", "start 0,0; warp 1,2 to_map=b to_x=3 to_y=2");
    stage_map("b", "..../#.../###.",
              "warp 0,0 to_map=a to_x=1 to_y=0; start 3,1;"
              "cutscene 1,0 to_map=a to_x=1 to_y=0 repeatable=true facing=up;"
              "npc 3,1 movement=wander; npc 3,0 movement=wander; npc 3,2 movement=wander;"
              "npc 2,1 movement=left-right");
    EXPECT_TEXT(list_findings(check_json("stage --map a --npc-rules gen1-jp"), "soft-lock"), "");
}

static void a_lock_names_the_ability_that_it_takes(void)
{
    const json_t *report =
        check_room("#>#####/#.#####/#G#####/#.....#/#v###_#/#.....#", "npc 3,5 movement=wander");
    const json_t *with = json_object_get(first_finding(report, "soft-lock"), "with");
    EXPECT_TEXT(json_string_value(json_array_get(with, 0)), "key");
    EXPECT_STATUS(run("mapc sim stage --witness --format json"), 0);
    EXPECT_TEXT(first_verdict(check_json("stage --without key")), "safe");
}

static void a_walker_can_stop_a_slide_above_a_pit(void)
{
    const char *rink = "#>######/#.######/#.***..#/####v###/####.###";
    EXPECT_TEXT(list_findings(check_room(rink, "npc 6,2 movement=wander"), "soft-lock"),
                "soft-lock room:4,4");
    EXPECT_STATUS(run("mapc sim stage --witness --format json"), 0);
    EXPECT_TEXT(first_verdict(check_room(rink, "")), "safe");
}

static void every_lock_is_listed(void)
{
    const char *drawing = ">.......#", *walkers = "start 1,0";
    for (int i = 0; i < 40; i++) {
        drawing = format("%s/#.......#/#.#v##_##/#.#....##/#.#######", drawing);
        walkers = format("%s; npc 5,%d movement=wander", walkers, 3 + 4 * i);
    }
    const char *locks = list_findings(check_room(drawing, walkers), "soft-lock");
    EXPECT_INT(g_strv_length(fields_of(locks, ";")), 40);
}

static void a_crowd_is_decided_without_its_product(void)
{
    const char *drawing = "#>##################/#_.................#", *crowd = "start 1,1";
    for (int y = 2; y < 20; y++) {
        drawing =
            format("%s/%s", drawing, y == 9 ? "#.vvvv.............#" : "#..................#");
        crowd = format("%s; npc 12,%d movement=wander; npc 15,%d movement=wander", crowd, y, y);
    }
    const json_t *report = check_room(drawing, crowd);
    EXPECT_TEXT(first_verdict(report), "safe");
    CU_ASSERT(number_of(json_array_get(json_object_get(report, "maps"), 0), "states") < 1000000);
}

/* With the near door barred, the way round passes four walkers who could be anywhere along it. */
static void a_long_corridor_full_of_walkers_is_decided(void)
{
    stage_map("castle",
              "###################/#.....#...#.....###/#.....#...#.....###/#.....#...#.....###/"
              "####.##.#######.###/#.................#/#.###############.#/>.#.............#.#/"
              "#.#..#..#..#....#.#/#.#.............#.#/#.#.............#.#/#.#..#..#..#....#.#/"
              "#.#.............#.#/#.#######.#######.#/#.................#/####.####.#.#######/"
              "#.....###.#....####/#.....###.#....####/#.....###.#....####/#########>#########",
              "npc 7,7 movement=wander; npc 9,7 movement=wander; npc 1,3 movement=wander;"
              "npc 8,12 movement=wander; npc 3,3 movement=wander");
    EXPECT_TEXT(first_verdict(check_json("stage --npc-rules gen1-en --budget 1000000")), "safe");
}

static void a_search_that_gives_up_is_never_safe(void)
{
    stage_map("room", "#>#####/#.....#/#v###_#/#.....#/####.##", "npc 3,3 movement=wander");
    const json_t *report = check_json("stage --budget 3");
    EXPECT_TEXT(first_verdict(report), "undecided");
    EXPECT_TEXT(list_findings(report, "undecided"), "undecided room");
    write_file("mapc.yaml", "budget: 3\n");
    EXPECT_GOLDEN(run("mapc check stage | grep -A1 undecided").out, "check/undecided.txt");
    EXPECT_TEXT(first_verdict(check_json("stage --budget 100000")), "safe");
}

static void an_accepted_lock_hides_no_doubt(void)
{
    const char *lanes = "#>#####/#.....#/#v###_#/#.....#/#####_#/#.....#/#v###_#/#.....#";
    const char *walkers = "npc 3,3 movement=wander; npc 3,7 movement=wander";
    stage_map("room", lanes, walkers);
    int budget = 3;
    while (budget < 1000 &&
           g_str_equal(first_verdict(check_json(format("stage --budget %d", budget))), "undecided"))
        budget += 6;
    EXPECT_TEXT(first_verdict(check_json(format("stage --budget %d", budget))), "soft-lock");
    EXPECT_TEXT(list_findings(check_json(format("stage --budget %d", budget)), "undecided"), "");
    stage_map("room", lanes, format("%s; map accept=soft-lock", walkers));
    EXPECT_HAS(run("mapc check stage --budget %d", budget).out, "so there may be more [undecided]");
    EXPECT_LACKS(run("mapc check stage").out, "undecided");
}

/* Every kind of walker can be on column 2 and row 2, so no one move is open to them all. */
static void unlike_walkers_in_the_open_need_no_cases(void)
{
    const json_t *report = check_room(
        ">_......./........./........./........./.vv....../........./.........",
        "npc 2,1 movement=up-down; npc 3,1 movement=up-down; npc 4,2 movement=left-right;"
        "npc 4,3 movement=left-right; npc 6,1 movement=wander; npc 6,5 movement=wander;"
        "npc 7,5 movement=wander; npc 5,6 movement=up-down; npc 0,5 movement=left-right");
    EXPECT_TEXT(first_verdict(report), "safe");
    CU_ASSERT(number_of(json_array_get(json_object_get(report, "maps"), 0), "states") < 5000);
}

static void a_sidestep_is_no_pin(void)
{
    EXPECT_TEXT(
        list_findings(check_room("#####/>_.._/#_._>/#####", "npc 2,1 movement=wander"), "pin"), "");
}

static void touching_pin_cells_make_one_finding(void)
{
    const json_t *report =
        check_room("#>######/#_....T#/#...####", "npc 2,2 name=cat movement=wander");
    EXPECT_TEXT(list_findings(report, NULL), "pin room:4,1");
    EXPECT_TEXT(cells_of(report, "pin"), "4,1 5,1");
    EXPECT_TEXT(text_of(first_finding(report, "pin"), "message"),
                "'cat' can be pinned in the way of the treasure at 6,1, with no way round");

    uint32_t count;
    const MpPin *pins = mp_pins(stage_build("stage"), 0, &count);
    if (EXPECT_INT(count, 2))
        EXPECT_INT(pins[1].cell, 1 * 8 + 5);
}

/* Probing each of its 20,000 cells to the end would take hours. */
static void a_long_corridor_is_bisected(void)
{
    g_autofree char *floor = g_strnfill(200, '.'), *wall = g_strnfill(199, '#');
    g_autoptr(GString) drawing = g_string_new(format(">%s", floor + 1));
    for (int y = 1; y < 100; y++)
        g_string_append_printf(drawing, y % 2 ? "/%s./%s" : "/.%s/%s", wall, floor);
    const json_t *pin = first_finding(check_room(drawing->str, "npc 9,0 movement=wander"), "pin");
    /* All but the entry, and the dead end, behind which the player cannot be. */
    EXPECT_INT(json_array_size(json_object_get(pin, "cells")), 100 * 200 + 99 - 2);
}

static void a_pin_names_its_detour(void)
{
    const json_t *report =
        check_room("#######/>__.__>/#_###_#/#_____#", "npc 3,1 name=cat movement=wander");
    EXPECT_HAS(text_of(first_finding(report, "pin"), "message"), "with a detour of 6 steps");
    EXPECT_TEXT(text_of(first_finding(report, "pin"), "severity"), "note");
}

static void any_npc_supposes_a_walker_in_each_region(void)
{
    write_file("room.txt", "#>######\n#_....T#\n#...####\n");
    EXPECT_TEXT(list_findings(check_json("room.txt"), NULL), "");
    EXPECT_TEXT(cells_of(check_json("room.txt --any-npc"), "pin"), "4,1 5,1");
    EXPECT_GOLDEN(run("mapc show room.txt --view pins --any-npc").out, "check/any-npc.txt");
}

static void a_fix_is_offered_that_cures_the_map(void)
{
    const char *cat = "npc 2,2 name=cat movement=wander";
    EXPECT_HAS(fix_of(check_room("#>######/#_....T#/#...####", cat), "pin"),
               "make 4,1 a connector");
    EXPECT_TEXT(list_findings(check_room("#>######/#_.._.T#/#...####", cat), NULL), "");
}

/* A connector before a door of layer 17 would shut that door. */
static void a_fix_cuts_nothing_off(void)
{
    const json_t *report =
        check_room("#>#####/#_...+#/#...###", "npc 2,2 name=cat movement=wander");
    EXPECT_TEXT(cells_of(report, "pin"), "4,1");
    EXPECT_HAS(fix_of(report, "pin"), "make 3,1 a connector");
}

static void a_fix_joins_no_floors(void)
{
    const json_t *report =
        check_room("#>##,###/#_...T##/#...####", "npc 2,2 name=cat movement=wander");
    EXPECT_TEXT(cells_of(report, "pin"), "4,1");
    EXPECT_LACKS(fix_of(report, "pin"), "4,1");
}

static void a_pack_is_checked_alike_but_has_no_fixes(void)
{
    stage_room(LANE, "npc 3,3 name=guard movement=wander");
    const json_t *report = check_json("out/world.mappack");
    EXPECT_TEXT(list_findings(report, NULL), list_findings(check_json("stage"), NULL));
    EXPECT_TEXT(text_of(first_finding(report, "soft-lock"), "file"), "out/world.mappack");
    EXPECT_TEXT(fix_of(report, "soft-lock"), "(none)");
}

TEST_MAIN(TEST(a_walker_that_cannot_be_passed_locks_the_player_in),
          TEST(a_side_cell_lets_it_be_passed), TEST(removable_npcs_are_absent),
          TEST(two_walkers_can_lock_where_one_cannot),
          TEST(the_japanese_rules_lock_what_the_english_ones_do_not),
          TEST(a_door_into_a_closet_is_no_escape), TEST(a_walker_on_the_next_map_can_lock_this_one),
          TEST(a_lock_names_the_ability_that_it_takes), TEST(a_walker_can_stop_a_slide_above_a_pit),
          TEST(every_lock_is_listed), TEST(a_crowd_is_decided_without_its_product),
          TEST(a_long_corridor_full_of_walkers_is_decided),
          TEST(arriving_on_a_walker_does_not_double_it), TEST(a_search_that_gives_up_is_never_safe),
          TEST(an_accepted_lock_hides_no_doubt), TEST(unlike_walkers_in_the_open_need_no_cases),
          TEST(a_sidestep_is_no_pin), TEST(touching_pin_cells_make_one_finding),
          TEST(a_long_corridor_is_bisected), TEST(a_pin_names_its_detour),
          TEST(any_npc_supposes_a_walker_in_each_region), TEST(a_fix_is_offered_that_cures_the_map),
          TEST(a_fix_cuts_nothing_off), TEST(a_fix_joins_no_floors),
          TEST(a_pack_is_checked_alike_but_has_no_fixes))
