/* What hacks add to a tree: their own macros, flags and scripts. */
#include <string.h>

#include "game_module.h"
#include "isle.h"

#define TOWN_OBJECTS "data/maps/objects/Town.asm"
#define LEDGES "data/tilesets/ledge_tiles.asm"

static const char *walk(const char *line, const char *options)
{
    return run("echo '%s' | mapc walk isle %s", line, options).out;
}

static bool has_npc(const char *options)
{
    return strstr(run("mapc dump isle --map Town %s", options).out, "TOWN_CHILD") != NULL;
}

static void put_child_under(const char *condition)
{
    isle_edit(TOWN_OBJECTS, "\tobject_event 5, 5", format("IF %s\n\tobject_event 5, 5", condition));
    isle_edit(TOWN_OBJECTS, "TEXT_TOWN_CHILD\n", "TEXT_TOWN_CHILD\nENDC\n");
    isle_edit(TOWN_OBJECTS, "\tconst_export TOWN_CHILD\n",
              format("IF %s\n\tconst_export TOWN_CHILD\nENDC\n", condition));
}

static void a_table_may_be_made_of_the_hacks_own_macros(void)
{
    isle_write("");
    isle_edit(LEDGES, "db SPRITE_FACING_DOWN, $01, $37, PAD_DOWN", "ledge DOWN, $01, $37");
    Run unread = run("mapc check isle --format json");
    EXPECT_STATUS(unread, 1);
    EXPECT_HAS(unread.out, "unknown-line");
    EXPECT_LACKS(unread.out, "\"safe\"");

    write_file("isle/macros/ledge.asm",
               "MACRO ledge\n\tdb SPRITE_FACING_\\1, \\2, \\3, PAD_\\1\nENDM\n");
    EXPECT_TEXT(walk("Town 2 3 D", ""), "Town 2 5\n");
    EXPECT_LACKS(run("mapc check isle").out, "unknown-line");
}

static void a_flag_may_come_from_any_file_that_the_assembler_reads(void)
{
    isle_write("==> includes.asm\nINCLUDE \"config.asm\"\n==> config.asm\n");
    put_child_under("DEF(HARD)");
    CU_ASSERT_FALSE(has_npc(""));
    write_file("isle/config.asm", "DEF HARD EQUS \"yes\"\n");
    CU_ASSERT_TRUE(has_npc(""));
    write_file("isle/config.asm", "");
    write_file("isle/scripts/Town.asm", "DEF HARD EQU 0\n");
    CU_ASSERT_TRUE(has_npc(""));
}

static void define_chooses_a_version_or_adds_a_flag(void)
{
    isle_write("==> Makefile\n$(gold_obj): RGBASMFLAGS += -D _GOLD -D _DEBUG\n");
    put_child_under("DEF(_RED) && (!DEF(_LEVEL) || _LEVEL < 2)");
    CU_ASSERT_TRUE(has_npc(""));
    CU_ASSERT_TRUE(has_npc("--define _DEBUG,_LEVEL=1"));
    CU_ASSERT_FALSE(has_npc("--define _DEBUG --define _LEVEL=2"));
    CU_ASSERT_FALSE(has_npc("--define _BLUE"));
    CU_ASSERT_FALSE(has_npc("--define _GOLD"));
    EXPECT_HAS(run("mapc dump isle --define _BLUE").out, "CATERPIE");
}

static void events_may_be_included_or_made_by_a_loop(void)
{
    isle_write("==> data/signs.asm\nFOR x, 2\n\tbg_event 4 + x, 7, TEXT_{d:x}\nENDR\n");
    isle_edit(TOWN_OBJECTS, "\tdef_bg_events", "\tdef_bg_events\nINCLUDE \"data/signs.asm\"");
    const char *dump = run("mapc dump isle --map Town").out;
    EXPECT_HAS(dump, "TEXT_1");
    EXPECT_HAS(dump, "TOWN_POTION");
}

static bool is_scripted(const char *script)
{
    isle_write(
        format("==> scripts/House.asm\n%s"
               "==> engine/gates.asm\nOpenGate::\n\tld a, 1\nSwapBlock:\n"
               "\tpredef_jump ReplaceTileBlock\nHeal::\n\tret\nDisplayTextID::\n\tjp OpenGate\n"
               "==> macros/push.asm\nMACRO push_back\n\tcall StartSimulatingJoypadStates\nENDM\n",
               script));
    return isle_find(isle_import(NULL), "House")->flags & MP_MAP_SCRIPTED;
}

static void a_map_is_scripted_only_if_its_script_can_act_or_is_missing(void)
{
    CU_ASSERT_TRUE(is_scripted(""));
    CU_ASSERT_FALSE(is_scripted("House_Script:\n\tcall Heal ; not OpenGate\n\tjp DisplayTextID\n"
                                "Unused:\n\tjp OpenGate\n"));
    CU_ASSERT_FALSE(is_scripted("House_Script:\n\tld a, [wYCoord]\n\tret\n"));
    CU_ASSERT_TRUE(is_scripted("House_Script:\n\tld [wYCoord], a\n\tret\n"));
    CU_ASSERT_TRUE(is_scripted("House_Script:\n\tret nz\nNext:\n\tfarcall OpenGate\n\tret\n"));
    CU_ASSERT_TRUE(is_scripted("House_Script:\n\tret\nHouse_TextPointers:\n\tdw Guard\n"
                               "Guard:\n\ttext_asm\n\tpush_back\n\tret\n"));
}

static void holes_and_the_last_map_are_read_from_the_script(void)
{
    isle_write("==> scripts/House.asm\nHouse_Script:\n\tld a, LANE\n\tld [wLastMap], a\n"
               "\tld a, CAVE\n\tld [wDungeonWarpDestinationMap], a\n\tld hl, .holes\n"
               "\tjp IsPlayerOnDungeonWarp\n.holes\n\tdbmapcoord 0, 2\n\tdbmapcoord 1, 1\n\tdb -1\n"
               "==> data/maps/objects/Lane.asm\n");
    isle_edit("data/maps/objects/Lane.asm", "\tdef_object_events", "\twarp_event 3, 2, HOUSE, 1");
    isle_edit("data/maps/special_warps.asm", "\tdb -1\nDungeonWarpData:\n",
              "\tdb CAVE, 2\n\tdb -1\nDungeonWarpData:\n\tfly_warp CAVE, 3, 3\n");
    EXPECT_TEXT(walk("House 0 1 R", ""), "Cave 3 3\n");
    EXPECT_TEXT(walk("House 0 1 D", ""), "House 0 2\n");
    EXPECT_TEXT(walk("House 2 2 D last=Town", ""), "Lane 3 2\n");
}

static void warps_may_say_for_themselves_how_they_fire(void)
{
    isle_write("==> constants/map_object_constants.asm\nDEF WARP_DIR_SHIFT EQU 5\n"
               "DEF WARP_DOWN EQU 1\nDEF WARP_UP EQU 2\nDEF WARP_LEFT EQU 3\n");
    run("cd isle && rm data/tilesets/warp_*tile_ids.asm && sed -i.old -E "
        "'s/(warp_event [0-9]+, [0-9]+,)/\\1 ANY_DIR,/; s/2, 3, ANY_DIR/2, 3, WARP_LEFT/' "
        "data/maps/objects/*.asm");
    EXPECT_TEXT(walk("House 2 2 DD", ""), "House 2 3\n");
    EXPECT_TEXT(walk("House 2 2 DL", ""), "Town 3 3\n");
    EXPECT_TEXT(walk("House 4 3 L", ""), "Town 3 6\n");
    EXPECT_GOLDEN(run("mapc dump isle").err, "gen1/directed-warps.txt");
}

static void ledges_may_be_in_any_tileset_and_known_by_their_own_cell(void)
{
    isle_write(format("%s==> " LEDGES
                      "\nLedgeTilesCavern:\n\tdb SPRITE_FACING_DOWN, $01, $37, PAD_DOWN\n\tdb -1\n",
                      isle_map("Pit", "CAVERN", "..\nvv\n..\n..\n", "")));
    EXPECT_TEXT(walk("Pit 0 0 D", ""), "Pit 0 2\n");
    write_file("isle/engine/overworld/ledges.asm", "HandleLedges:\n\tlda_coord 8, 10\n");
    EXPECT_TEXT(walk("Pit 0 0 D", ""), "Pit 0 0\n");
    isle_edit(LEDGES, "Cavern:\n\tdb SPRITE_FACING_DOWN, $01",
              "Cavern:\n\tdb SPRITE_FACING_DOWN, $00");
    EXPECT_TEXT(walk("Pit 0 0 D", ""), "Pit 0 2\n");
}

static void an_engine_that_tests_both_ends_leashes_its_walkers(void)
{
    isle_write("==> engine/overworld/movement.asm\nCanWalkOntoTile:\n"
               "\tadd d\n\tcp 5\n\tjr c, .no\n\tcp 12\n\tjr nc, .no\n"
               "\tadd e\n\tcp 7\n\tjr c, .no\n\tcp 10\n\tjr nc, .no\n");
    const WorldMap *town = isle_find(isle_import(NULL), "Town");
    WorldBox leash = world_object(town, 3)->leash;
    EXPECT_TEXT(format("%s %d,%d %dx%d", town->npc_rules->name, leash.x, leash.y, leash.width,
                       leash.height),
                "gen1-yellow 4,2 3x7");
}

static void the_settings_can_open_a_wall_or_make_one(void)
{
    isle_write("==> mapc.yaml\nsources: [.]\nthings:\n  Town:2,2: marker; layer 1\n  Town:5,1: "
               "collision\n");
    EXPECT_TEXT(walk("Town 2 1 DD", ""), "Town 2 3\n");
    EXPECT_TEXT(walk("Town 4 1 R", ""), "Town 4 1\n");

    write_file("isle/mapc.yaml", "sources: [.]\nthings:\n  Town:2,2: marker; ledge down\n");
    EXPECT_HAS(run("mapc dump isle").err, "mapc.yaml:3: error: 'ledge' cannot be set");
}

static void the_story_goes_on_after_a_ride_in_a_lift(void)
{
    isle_write(format("%s%s==> mapc.yaml\nsources: [.]\ngoal: Town:1,1\nthings:\n"
                      "  Attic:1,1: item; gives key\n  Town:1,1: gate; when key\n",
                      isle_map("Elevator", "ROOM", "..\n..\n", "\twarp_event 0, 1, HOUSE, 3\n"),
                      isle_map("Attic", "ROOM", "S.\n..\n", "\twarp_event 0, 0, ELEVATOR, 1\n")));
    isle_edit("data/maps/objects/House.asm", "CAVE, 2", "ELEVATOR, 1");
    isle_edit("data/maps/special_warps.asm", "HOUSE, 0, 1", "TOWN, 4, 4");
    EXPECT_HAS(run("mapc progress isle").out, "the game can be won");
}

static void a_map_may_not_have_the_id_of_last_map(void)
{
    isle_write(format("==> constants/map_constants.asm\n\tconst_next $ff\n"
                      "==> data/maps/map_header_pointers.asm\nREPT 249\n\tdw House_h\nENDR\n%s",
                      isle_map("Last", "ROOM", ".S\n..\n", "\twarp_event 1, 0, CAVE, 1\n")));
    isle_edit(TOWN_OBJECTS, "CAVE, 1", "LAST, 1");
    isle_edit("data/maps/objects/House.asm", "CAVE, 2", "LAST, 1");
    EXPECT_TEXT(walk("Town 9 4 D", ""), "Last 1 0\n");
    const char *report = run("mapc check isle --all").out;
    EXPECT_HAS(report, "Last: this map's id is $ff, which the engine takes for LAST_MAP");
    EXPECT_HAS(report, "House:5,1: LAST has the id of LAST_MAP");
}

TEST_MAIN(TEST(a_table_may_be_made_of_the_hacks_own_macros),
          TEST(a_flag_may_come_from_any_file_that_the_assembler_reads),
          TEST(define_chooses_a_version_or_adds_a_flag),
          TEST(events_may_be_included_or_made_by_a_loop),
          TEST(a_map_is_scripted_only_if_its_script_can_act_or_is_missing),
          TEST(holes_and_the_last_map_are_read_from_the_script),
          TEST(warps_may_say_for_themselves_how_they_fire),
          TEST(ledges_may_be_in_any_tileset_and_known_by_their_own_cell),
          TEST(an_engine_that_tests_both_ends_leashes_its_walkers),
          TEST(the_settings_can_open_a_wall_or_make_one),
          TEST(the_story_goes_on_after_a_ride_in_a_lift),
          TEST(a_map_may_not_have_the_id_of_last_map))
