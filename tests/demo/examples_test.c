/* The games that come with mapc. */
#include "finding.h"
#include "harness.h"

static void the_demo_has_no_finding_at_all(void)
{
    json_t *report = parse_json(run("mapc check \"$SOURCE/maps-src\" --format json").out), *map;
    EXPECT_INT(json_array_size(json_object_get(report, "findings")), 0);
    size_t i;
    json_array_foreach (json_object_get(report, "maps"), i, map) {
        EXPECT_TEXT(json_string_value(json_object_get(map, "verdict")), "safe");
        EXPECT_INT(json_integer_value(json_object_get(map, "accepted")), 0);
    }
    EXPECT_INT(i, 4);
}

static void the_broken_game_has_every_finding_of_a_tiled_game(void)
{
    Run check = run("cd \"$SOURCE/docs/examples\" && mapc check broken");
    EXPECT_STATUS(check, 1);
    EXPECT_GOLDEN(check.out, "demo/broken.txt");

    /* Two come of how it is run, and `check` calls the unobtainable pearl unreachable. */
    Run others = run("cd \"$SOURCE/docs/examples/broken\"; mapc check . --budget 1;"
                     " mapc check meadow.tmx; mapc progress .");
    for (FindingCode code = 0; code < FINDING_INPUT; code++) {
        bool by_run =
            code == FINDING_UNDECIDED || code == FINDING_NOT_LOADED || code == FINDING_UNOBTAINABLE;
        /* Only a cartridge has limits, and this game can be won and its doors are understood. The
         * slips are made in gen1/slips. */
        bool is_slip = code >= FINDING_CONNECTION_MISMATCH && code <= FINDING_OPEN_EDGE;
        if (code != FINDING_UNWINNABLE && code != FINDING_ENGINE_LIMIT &&
            code != FINDING_NOT_UNDERSTOOD && !is_slip)
            EXPECT_HAS(by_run ? others.out : check.out, format("[%s]\n", finding_codes[code]));
    }
}

TEST_MAIN(TEST(the_demo_has_no_finding_at_all),
          TEST(the_broken_game_has_every_finding_of_a_tiled_game))
