/* What `check` finds in a tree, and the .asm lines that it points at. */
#include "isle.h"

#define TOWN_OBJECTS "data/maps/objects/Town.asm"

/* The headings of the findings on one map that have one code. */
static const char *findings(const char *map, const char *code, const char *options)
{
    return run("mapc check isle --all --map %s %s | grep -F '[%s]'", map, options, code).out;
}

/* A dead end, up which the child can follow the player. The child is on line 4. */
static void write_shaft(void)
{
    isle_write(isle_map("Shaft", "ROOM", ".#\n.#\n.#\n.#\n.#\n.#\n..\n.S\n",
                        "\twarp_event 1, 7, CAVE, 1\n"
                        "\tobject_event 0, 7, SPRITE_CHILD, WALK, UP_DOWN, 1\n"));
}

static void a_soft_lock_is_on_its_walkers_line(void)
{
    write_shaft();
    EXPECT_HAS(findings("Shaft", "soft-lock", ""),
               "isle/data/maps/objects/Shaft.asm:4: error: Shaft:0,");
    EXPECT_STATUS(run("mapc check isle --map Shaft"), 1);
    EXPECT_STATUS(run("mapc check isle --map Shaft --npc-rules gen1-yellow"), 0);
}

static void a_walker_that_the_story_hides_still_counts(void)
{
    write_shaft();
    isle_edit("data/maps/toggleable_objects.asm", "CAVE\n\ttoggle_object_state 2",
              "SHAFT\n\ttoggle_object_state 1");
    EXPECT_HAS(run("mapc dump isle --map Shaft").out, "\"toggle\": \"off\"");
    EXPECT_HAS(findings("Shaft", "soft-lock", ""), "Shaft.asm:4: error:");
}

static void misplaced_events_are_on_their_lines(void)
{
    isle_write("");
    isle_edit(TOWN_OBJECTS, "5, 5, SPRITE_CHILD", "50, 5, SPRITE_SAILOR");
    isle_edit(TOWN_OBJECTS, "3, 2, HOUSE", "3, 20, HOUSE");
    isle_edit(TOWN_OBJECTS, "CAVE, 1", "CAVE, 3");
    EXPECT_GOLDEN(format("%s%s%s%s", findings("Town", "npc-misplaced", ""),
                         findings("Town", "engine-limit", ""), findings("Town", "bad-warp", ""),
                         findings("House", "bad-warp", "")),
                  "gen1/findings.txt");
}

static void a_warp_to_an_id_without_a_header_is_bad(void)
{
    isle_write("");
    isle_edit(TOWN_OBJECTS, "CAVE, 1", "200, 1");
    EXPECT_HAS(findings("Town", "bad-warp", ""), "'200'");
}

/* Grass is a wall indoors, but a step onto it is judged by the tileset of the map behind. */
static const char *traps_beyond(const char *field)
{
    isle_write(format("%s%s", isle_map("Field", "OVERWORLD", field, "\twarp_event 1, 1, CAVE, 1\n"),
                      isle_map("Barn", "ROOM", "\"#\n\"#\n", "")));
    isle_edit("data/maps/headers/Field.asm", "\n", "\n\tconnection east, Barn, BARN, 0\n");
    isle_edit("data/maps/headers/Barn.asm", "\n", "\n\tconnection north, Bay, BAY, 3\n");
    return findings("Barn", "trap", "");
}

static void a_connection_into_a_wall_is_a_trap_only_if_the_player_can_take_it(void)
{
    EXPECT_HAS(traps_beyond("####\n#S..\n"), "headers/Barn.asm:1: warning: Barn:0,1:");
    EXPECT_TEXT(traps_beyond("####\n#S#.\n"), "");
}

TEST_MAIN(TEST(a_soft_lock_is_on_its_walkers_line),
          TEST(a_walker_that_the_story_hides_still_counts),
          TEST(misplaced_events_are_on_their_lines), TEST(a_warp_to_an_id_without_a_header_is_bad),
          TEST(a_connection_into_a_wall_is_a_trap_only_if_the_player_can_take_it))
