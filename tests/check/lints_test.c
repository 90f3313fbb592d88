/* Traps, warps, reach and misplaced walkers: each rule from both sides, and its words. */
#include "findings.h"

/* Each finding's first line and its remedy. */
static const char *messages(const char *arguments)
{
    return run("mapc check --all %s | grep -v '^    '", arguments).out;
}

static void a_trap_says_how_the_player_gets_in(void)
{
    stage_map("a-ledge", ">../#v#/#..", "");
    stage_map("b-push", ">.r./####", "");
    stage_map("c-push-into-wall", ">.d/###", "");
    stage_map("d-link", ">.#.", "link 1,0 to_x=3 to_y=0");
    stage_map("e-gate", ">..#/#vG#/#..#", "");
    stage_map("f-npc", ">..#/#v.#/#..#", "npc 2,1");
    stage_map("g-warp", ">..#.", "warp 2,0 to_map=g-warp to_x=4 to_y=0");
    stage_map("h-ice", "##>##/##.##/*****", "");
    EXPECT_GOLDEN(messages("stage"), "check/traps.txt");
}

static void an_ability_opens_a_trap(void)
{
    EXPECT_TEXT(list_findings(check_room(">..#/#v~#/#..#", ""), "trap"), "trap room:1,2");
    EXPECT_TEXT(list_findings(check_json("stage --with surf"), "trap"), "");
}

static void a_map_with_no_way_out_gets_one_note(void)
{
    const json_t *report = check_room(".../#v#/#..", "start 0,0; npc 2,0 movement=wander");
    EXPECT_TEXT(list_findings(report, NULL), "no-way-out room");
    EXPECT_TEXT(first_verdict(report), "unchecked");
}

static void a_map_with_no_way_out_is_a_trap_if_a_warp_leads_in(void)
{
    stage_map("a", ">..", "start 1,0; warp 2,0 to_map=cell to_x=0 to_y=0");
    stage_map("cell", "..", "");
    stage_map("spare", "..", "");
    EXPECT_TEXT(list_findings(check_json("stage"), NULL),
                "trap cell:0,0; no-return a:2,0; no-way-out spare");
}

static void a_trap_can_span_a_warp(void)
{
    stage_map("a", "#>###/#...#/#v###/#...#", "warp 3,3 to_map=b to_x=0 to_y=0");
    stage_map("b", "..", "warp 0,0 to_map=a to_x=3 to_y=3");
    const json_t *report = check_json("stage");
    EXPECT_TEXT(list_findings(report, "trap"), "trap a:1,3");
    EXPECT_HAS(text_of(first_finding(report, "trap"), "message"), "hops down to here");
    stage_map("b", "..>", "warp 0,0 to_map=a to_x=3 to_y=3");
    EXPECT_TEXT(list_findings(check_json("stage"), "trap"), "");
    stage_map("b", "...", "warp 0,0 to_map=a to_x=3 to_y=3; goal 2,0");
    EXPECT_TEXT(list_findings(check_json("stage"), "trap"), "");
}

/* With no way out of the game, a hop from the start is fine if most of the game lies beyond it. */
static void the_largest_part_of_the_game_is_no_dead_end(void)
{
    stage_map("a", "...../v####/.....", "start 0,0; warp 4,2 to_map=b to_x=0 to_y=0");
    stage_map("b", "........", "warp 0,0 to_map=a to_x=4 to_y=2");
    EXPECT_TEXT(list_findings(check_json("stage"), "trap"), "");
    stage_map("c", "..................", "warp 0,0 to_map=c to_x=0 to_y=0");
    EXPECT_TEXT(list_findings(check_json("stage"), "trap"), "trap a:0,2");
}

static void what_lies_behind_an_ability_is_searched(void)
{
    const json_t *report = check_room(">.~./###v/###.", "");
    EXPECT_TEXT(list_findings(report, "trap"), "trap room:3,2");
    EXPECT_HAS(text_of(first_finding(report, "trap"), "message"), "with surf, a player who hops");
    EXPECT_TEXT(list_findings(check_json("stage --without surf"), "trap"), "");
    EXPECT_TEXT(list_findings(check_json("stage --with surf --without surf"), "trap"), "");
}

static void a_warp_that_cannot_fire_is_no_fault(void)
{
    EXPECT_TEXT(list_findings(check_room(">.##", "warp 3,0 to_map=room to_x=2 to_y=0"), "bad-warp"),
                "");
    EXPECT_TEXT(list_findings(check_room(">..#", "warp 2,0 to_map=room to_x=3 to_y=0"), "bad-warp"),
                "bad-warp room:2,0");
    EXPECT_HAS(run("mapc check stage").out, "0 >.+X\n    X the landing");
}

static void an_exit_may_lead_to_any_map(void)
{
    stage_map("a", "...", "start 0,0; warp 2,0 to_map=a to_x=0 to_y=0");
    stage_map("b", "...", "warp 2,0 to_map=a to_x=0 to_y=0");
    EXPECT_TEXT(list_findings(check_json("stage"), "unreachable"), "unreachable b");
    stage_map("a", "...", "start 0,0; exit 2,0");
    EXPECT_TEXT(list_findings(check_json("stage"), "unreachable"), "");
}

static void bad_warps_say_what_is_wrong(void)
{
    stage_map("inn", "#~./..>", "");
    stage_map("town", "........../..........",
              "start 0,1; warp 0,0 to_map=ihn to_x=0 to_y=1; warp 1,0 to_map=inn to_x=48 to_y=16;"
              "warp 2,0 to_map=inn to_x=0 to_y=0; warp 3,0 to_map=inn to=stairs;"
              "warp 4,0 to_map=inn to_x=1 to_y=0; warp 5,0 to_map=castle to_x=0 to_y=0;"
              "link 6,0 to_x=40 to_y=0; cutscene 7,0 to_map=inn to_x=0 to_y=0; warp 8,0;"
              "warp 9,0 to_x=1 to_y=1");
    EXPECT_GOLDEN(messages("stage"), "check/warps.txt");
}

static void a_treasure_is_not_opened_while_leaving_the_map(void)
{
    EXPECT_TEXT(list_findings(check_room("..>T", "start 0,0"), "unreachable"),
                "unreachable room:3,0");
    EXPECT_TEXT(list_findings(check_room("..>T", "start 2,0"), "unreachable"), "");
}

static void a_warp_on_a_wall_gets_a_warning(void)
{
    stage_map("room", "#.#>", "exit 0,0; exit 2,0 layer=1");
    EXPECT_GOLDEN(run("mapc check stage").out, "check/walled-warp.txt");
}

static void an_ability_opens_what_is_also_called_an_obstacle(void)
{
    stage_map("room", "....~.",
              "sign 1,0 layer=0 water=true; sign 2,0 layer=0 requires=key; sign 4,0 layer=0");
    EXPECT_TEXT(run("echo room 0 0 RRRRR | mapc walk stage --with surf,key").out, "room 3 0\n");
    EXPECT_TEXT(run("echo room 0 0 RRRRR | mapc walk stage").out, "room 0 0\n");
}

static void a_lone_map_may_lead_to_others(void)
{
    const json_t *report =
        check_room("...", "warp 0,0 to_map=inn to_x=1 to_y=1; warp 2,0 to_map=cave to_x=1 to_y=1");
    EXPECT_TEXT(list_findings(report, NULL), "not-loaded room");
    EXPECT_GOLDEN(messages("stage/room.tmx"), "check/not-loaded.txt");
}

static void a_wide_warp_is_one_fault(void)
{
    stage_map("room", "..../...>", "warp 0,0 to_map=nowhere to_x=0 to_y=0");
    run("sed -i \"/<object /s/width='2'/width='6'/\" stage/room.tmx");
    const json_t *report = check_json("stage");
    EXPECT_TEXT(list_findings(report, "bad-warp"), "bad-warp room:0,0");
    EXPECT_TEXT(list_cells(json_object_get(first_finding(report, "bad-warp"), "cells")),
                "0,0 1,0 2,0");
}

static void reach_is_from_the_start_with_every_ability(void)
{
    stage_map("home", "..~S#ST#/..YT#..>", "start 0,0; warp 0,1 to_map=next to_x=0 to_y=0");
    stage_map("next", "..>>", "");
    stage_map("isle", "..", "warp 1,0 to_map=isle-cave to_x=0 to_y=0");
    stage_map("isle-cave", ".>", "");
    EXPECT_TEXT(list_findings(check_json("stage"), "unreachable"),
                "unreachable home:5,0; unreachable home:6,0; unreachable home:7,1; "
                "unreachable isle-cave; unreachable isle; unreachable next:3,0");
    EXPECT_GOLDEN(messages("stage"), "check/reach.txt");
}

static void with_no_start_every_entry_counts(void)
{
    EXPECT_TEXT(list_findings(check_room(">.T#.S#.>", ""), NULL), "unreachable room:5,0");
}

static void the_middle_of_a_wide_exit_is_no_target(void)
{
    EXPECT_TEXT(
        list_findings(check_room("...../.>>>./.>>>./.>>>./.....", "start 0,0"), "unreachable"), "");
    const json_t *report =
        check_room(".../.>>/.>.", "start 0,0; warp 2,2 to_map=room to_x=0 to_y=1");
    EXPECT_TEXT(list_findings(report, "unreachable"), "unreachable room:2,2");
}

static void only_the_first_one_way_warp_is_a_cause(void)
{
    stage_map("a", "...", "start 0,0; warp 2,0 to_map=b to_x=0 to_y=0");
    stage_map("b", "...", "warp 2,0 to_map=c to_x=1 to_y=0");
    stage_map("c", "...", "warp 2,0 to_map=b to_x=0 to_y=0");
    EXPECT_TEXT(list_findings(check_json("stage"), NULL), "no-return a:2,0");
    stage_map("c", "...", "warp 2,0 to_map=a to_x=0 to_y=0");
    EXPECT_TEXT(list_findings(check_json("stage"), NULL), "");
}

static void walkers_must_start_well(void)
{
    stage_map(
        "room", ">_..../#_..../#_....",
        "start 3,1; npc 1,2 name=bridger movement=wander; npc 3,1 name=greeter movement=wander");
    EXPECT_GOLDEN(messages("stage"), "check/misplaced.txt");
}

static void a_pokemon_walker_can_stray_for_good(void)
{
    stage_map("room", "._/._/._/._/._/._/._/._/._/.>", "npc 0,9 name=girl movement=up-down");
    EXPECT_TEXT(list_findings(check_json("stage --npc-rules gen1-yellow"), NULL), "");
    const json_t *stuck = first_finding(check_json("stage --npc-rules gen1-en"), "npc-stuck");
    EXPECT_TEXT(list_cells(json_object_get(stuck, "cells")), "0,1 0,2 0,3 0,4");
}

static void text_box_tiles_are_one_error(void)
{
    const json_t *report = check_room(">.X./..X.", "");
    EXPECT_TEXT(list_findings(report, NULL), "tile-range room:2,0");
    EXPECT_GOLDEN(messages("stage"), "check/tile-range.txt");
}

TEST_MAIN(TEST(a_trap_says_how_the_player_gets_in), TEST(an_ability_opens_a_trap),
          TEST(a_map_with_no_way_out_gets_one_note),
          TEST(a_map_with_no_way_out_is_a_trap_if_a_warp_leads_in), TEST(a_trap_can_span_a_warp),
          TEST(the_largest_part_of_the_game_is_no_dead_end),
          TEST(what_lies_behind_an_ability_is_searched), TEST(a_warp_that_cannot_fire_is_no_fault),
          TEST(an_exit_may_lead_to_any_map), TEST(bad_warps_say_what_is_wrong),
          TEST(a_treasure_is_not_opened_while_leaving_the_map),
          TEST(a_warp_on_a_wall_gets_a_warning),
          TEST(an_ability_opens_what_is_also_called_an_obstacle),
          TEST(a_lone_map_may_lead_to_others), TEST(a_wide_warp_is_one_fault),
          TEST(reach_is_from_the_start_with_every_ability), TEST(with_no_start_every_entry_counts),
          TEST(the_middle_of_a_wide_exit_is_no_target),
          TEST(only_the_first_one_way_warp_is_a_cause), TEST(walkers_must_start_well),
          TEST(a_pokemon_walker_can_stray_for_good), TEST(text_box_tiles_are_one_error))
