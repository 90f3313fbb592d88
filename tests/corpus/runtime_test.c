/* Routes, bots and witnesses on real games and on the generated cases. */
#include <string.h>

#include "stage.h"

static json_t *answer(const char *command)
{
    return parse_json(run("mapc %s --format json", command).out);
}

static long long count(const json_t *object, const char *field)
{
    return json_integer_value(json_object_get(object, field));
}

static void the_polite_bot_always_gets_through_the_traffic(void)
{
    for (int seed = 0; seed < 5; seed++) {
        const char *command = format("sim '%s' traffic:13,14 traffic:8,3 --runs 1000 --seed %d",
                                     corpus_path("cases/rooms/traffic/traffic.tmx"), seed);
        EXPECT_INT(count(answer(command), "arrived"), 1000);
        CU_ASSERT_TRUE(count(answer(format("%s --bot naive", command)), "panicked") > 0);
    }
}

static void walk_follows_routes_through_a_pack_of_red(void)
{
    stage_build(format("'%s'", corpus_path("data/pokered")));
    const char *goals[] = {"PewterGym", "VermilionGym", "CinnabarIsland", "CeladonMartRoof"};
    for (size_t i = 0; i < G_N_ELEMENTS(goals); i++) {
        const char *trip = format("out/world.mappack PalletTown:5,6 %s --with surf,cut", goals[i]);
        const char *moves =
            json_string_value(json_object_get(answer(format("route %s", trip)), "moves"));
        CU_ASSERT_PTR_NOT_NULL_FATAL(moves);
        EXPECT_HAS(
            run("echo PalletTown 5 6 %s | mapc walk out/world.mappack --with surf,cut --npcs",
                moves)
                .out,
            format("%s ", goals[i]));
        EXPECT_INT(count(answer(format("sim %s --runs 10", trip)), "arrived"), 10);
    }
    EXPECT_HAS(run("mapc route out/world.mappack PalletTown:5,6 CinnabarIsland").out,
               "needs the ability 'surf'");
    json_t *tour = answer("sim out/world.mappack PalletTown:5,6 --explore world --with surf,cut");
    CU_ASSERT_TRUE(count(tour, "reachable") > 50000);
    EXPECT_INT(count(tour, "visited"), count(tour, "reachable"));
}

static const char *place_of(const json_t *item)
{
    return format("%s:%lld,%lld", json_string_value(json_object_get(item, "map")), count(item, "x"),
                  count(item, "y"));
}

static void expect_witnesses_to_lock(const char *source, size_t least)
{
    const char *reported = "", *played = "";
    size_t i;
    json_t *item;
    json_t *findings = json_object_get(answer(format("check '%s'", source)), "findings");
    json_array_foreach (findings, i, item) {
        if (strcmp(json_string_value(json_object_get(item, "code")), "soft-lock") == 0)
            reported = format("%s%s\n", reported, place_of(item));
    }
    json_t *witnesses = json_object_get(answer(format("sim '%s' --witness", source)), "witnesses");
    json_array_foreach (witnesses, i, item) {
        if (json_is_true(json_object_get(item, "locked")))
            played = format("%s%s\n", played, place_of(item));
    }
    write_file("reported", reported);
    write_file("played", played);
    EXPECT_TEXT(run("sort played").out, run("sort reported").out);
    CU_ASSERT_TRUE(json_array_size(witnesses) >= least);
}

static void every_witness_plays_to_its_locked_state(void)
{
    expect_witnesses_to_lock(corpus_path("cases/movement"), 50);
    expect_witnesses_to_lock(corpus_path("data/pokered"), 2);
}

CORPUS_TEST_MAIN(TEST(the_polite_bot_always_gets_through_the_traffic),
                 TEST(walk_follows_routes_through_a_pack_of_red),
                 TEST(every_witness_plays_to_its_locked_state))
