/* The usual slips of editing, each made in the tiny tree, which has none. */
#include <string.h>

#include "isle.h"

#define OBJECTS(map) "data/maps/objects/" map ".asm"
#define HEADER(map) "data/maps/headers/" map ".asm"
#define SPECIAL "data/maps/special_warps.asm"
#define CHILD "5, 5, SPRITE_CHILD, WALK, LEFT_RIGHT"
#define FLY_POINT(row) "Flights: fly_warp_spec TOWN, .town\n.town: fly_warp " row "\nNewGameWarp:"

typedef struct Slip {
    const char *path, *old, *replacement;
} Slip;

/* The headings and helps of the findings that are of the slips' kinds. */
static const char *slips_found(void)
{
    return run("mapc check isle --all | grep -E '^isle|^  help' | grep -A1 -E "
               "'(mismatch|-connection|-warp|-door|-map|-edge|misplaced|-line)]' | grep -v '^--'")
        .out;
}

static const char *found_after(const Slip *slips, size_t count)
{
    GString *all = g_string_new(NULL);
    isle_write("");
    EXPECT_TEXT(slips_found(), "");
    for (const Slip *slip = slips; slip < slips + count; slip++) {
        const char *path = format("isle/%s", slip->path), *sound = read_file(path, NULL);
        isle_edit(slip->path, slip->old, slip->replacement);
        g_autofree char *change = g_strescape(slip->replacement, "");
        g_string_append_printf(all, "# %s: %s\n%s\n", slip->path, change, slips_found());
        write_file(path, sound);
    }
    return keep_text(all);
}

static void each_slip_is_found_on_its_line(void)
{
    static const Slip slips[] = {
        {HEADER("Town"), "LANE, -1", "LANE, 0"},
        {HEADER("Lane"), "connection south, Town, TOWN, 1", ""},
        {OBJECTS("House"), "LAST_MAP, 1", "LAST_MAP, 2"},
        {OBJECTS("Town"), "3, 6, HOUSE, 2", "3, 6, CAVE, 1"},
        {OBJECTS("Town"), "\tdef_bg_events", "\twarp_event 7, 1, CAVE, 1\n\tdef_bg_events"},
        {OBJECTS("Cave"), "6, 4, HOUSE", "5, 4, HOUSE"},
        {OBJECTS("Town"), CHILD, "9, 4, SPRITE_CHILD, STAY, DOWN"},
        {OBJECTS("Town"), CHILD, "9, 5, SPRITE_CHILD, STAY, DOWN"},
        {OBJECTS("Town"), CHILD, "5, 9, SPRITE_CHILD, STAY, DOWN"},
        {OBJECTS("Lane"), "6, 1, SPRITE_SAILOR", "1, 1, SPRITE_CHILD"},
        {OBJECTS("Town"), "bg_event 2, 2", "bg_event 20, 2"},
        {OBJECTS("Town"), "bg_event 2, 2, TEXT_TOWN_SIGN", "warp_event 3, 2, HOUSE, 1"},
        {OBJECTS("House"), "def_warps_to HOUSE", "def_warps_to TOWN"},
        {SPECIAL, "NewGameWarp:", FLY_POINT("TOWN, 2, 2")},
        {SPECIAL, "NewGameWarp:", FLY_POINT("LANE, 1, 1")},
        {SPECIAL, "HOUSE, 0, 1", "HOUSE, 0, 9"},
        {OBJECTS("House"), "db 0", "db 1"},
    };
    EXPECT_GOLDEN(found_after(slips, G_N_ELEMENTS(slips)), "gen1/slips.txt");
}

static void what_does_no_harm_is_left_alone(void)
{
    static const Slip edits[] = {
        {OBJECTS("Town"), CHILD, "4, 3, SPRITE_CHILD, STAY, DOWN"},
        {OBJECTS("Town"), "10, 1, SPRITE_BALL", "9, 4, SPRITE_BALL"},
        {OBJECTS("Town"), "\tdef_bg_events", "\twarp_event 0, 0, CAVE, 9\n\tdef_bg_events"},
        {OBJECTS("Cave"), "def_warps_to CAVE", "def_warps_to LANE"},
        {SPECIAL, "NewGameWarp:", FLY_POINT("TOWN, 1, 1")},
    };
    EXPECT_LACKS(found_after(edits, G_N_ELEMENTS(edits)), "isle/");
}

static void a_map_whose_exits_never_fire_is_an_error_unless_its_script_can_act(void)
{
    isle_write(isle_map("Shed", "ROOM", "..\n..\n..\n..\n", "\twarp_event 0, 3, TOWN, 2\n"));
    isle_edit(OBJECTS("Town"), "CAVE, 1", "SHED, 1");
    EXPECT_LACKS(slips_found(), "dead-warp");
    isle_edit(OBJECTS("Shed"), "0, 3", "1, 2");
    isle_edit("constants/map_constants.asm", "SHED, 1, 2", "SHED, 2, 2");
    run("cat isle/maps/Shed.blk isle/maps/Shed.blk > wide && mv wide isle/maps/Shed.blk");
    EXPECT_HAS(slips_found(), "Shed.asm:3: error: Shed: none of this map's warps can fire");
    write_file("isle/scripts/Shed.asm", "Shed_Script:\n\tret\n");
    EXPECT_HAS(slips_found(), "Shed.asm:3: error: Shed:1,2: no step or press fires this warp, and");
    write_file("isle/scripts/Shed.asm", "Shed_Script:\n\tld [hWarpDestinationMap], a\n\tret\n");
    EXPECT_LACKS(slips_found(), "error");
}

static void rooms_whose_wrong_turns_lead_to_one_map_are_a_maze(void)
{
    const char *turns = "\twarp_event 0, 0, CAVE, 2\n\twarp_event 5, 0, CAVE, 2\n";
    const char *blocks = "S....S....\n..........\n";
    isle_write(isle_map("Maze", "ROOM", blocks, turns));
    isle_edit(OBJECTS("House"), "CAVE, 2", "MAZE, 1");
    EXPECT_HAS(slips_found(), "warning: Maze:0,0: a player who goes into Maze");
    isle_write(format("%s%s", isle_map("Maze", "ROOM", blocks, turns),
                      isle_map("Annex", "ROOM", blocks, turns)));
    isle_edit(OBJECTS("House"), "CAVE, 2", "MAZE, 1");
    EXPECT_HAS(slips_found(), "note: Maze:0,0: a player who goes into Maze");
}

static void a_slip_on_a_map_that_nothing_leads_to_is_only_a_note(void)
{
    isle_write(isle_map("Spare", "OVERWORLD", "..\n..\n", "\tbg_event 9, 9, 1\n"));
    isle_edit(HEADER("Spare"), "\n", "\n\tconnection south, Town, TOWN, 0\n");
    EXPECT_HAS(slips_found(), "note: Spare: this sign is at 9,9");
    EXPECT_LACKS(slips_found(), "one-way-connection");
}

TEST_MAIN(TEST(each_slip_is_found_on_its_line), TEST(what_does_no_harm_is_left_alone),
          TEST(a_map_whose_exits_never_fire_is_an_error_unless_its_script_can_act),
          TEST(rooms_whose_wrong_turns_lead_to_one_map_are_a_maze),
          TEST(a_slip_on_a_map_that_nothing_leads_to_is_only_a_note))
