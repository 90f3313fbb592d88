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

static void expect_python_to_arrive(const char *trip)
{
    EXPECT_TEXT(run("LD_LIBRARY_PATH=. python3 -B \"$SOURCE/docs/examples/bot.py\""
                    " out/world.mappack %s",
                    trip)
                    .out,
                "arrived in 50 of 50 runs\n");
}

/* With a library of its own, since this build's may be instrumented. */
static void the_python_example_always_arrives(void)
{
    EXPECT_STATUS(run("cc -shared -fPIC \"$SOURCE\"/formats/mappack/*.c -o libmappack.so.1"), 0);
    stage_build(format("'%s' --fail-on never", corpus_path("cases/rooms/traffic")));
    expect_python_to_arrive("traffic:13,14 traffic:8,3");
    const MpPack *red = stage_build(format("'%s' --fail-on never", corpus_path("data/pokered")));
    expect_python_to_arrive("SSAnne3F:19,3 SSAnne3F:0,3");

    size_t size = mp_scratch_size(red, MP_NONE);
    CU_ASSERT_TRUE(size <= 2000000);
    MpQuery everywhere = {{MP_ALL_ABILITIES, MP_IGNORE_NPCS},
                          stage_place(red, "PalletTown:5,6"),
                          .flags = MP_QUERY_LEAVE_MAP};
    EXPECT_INT(mp_reachable(red, &everywhere, keep(g_malloc0(mp_cell_total(red)), g_free),
                            keep(g_malloc(size), g_free), size),
               MP_OK);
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

CORPUS_TEST_MAIN(TEST(the_python_example_always_arrives),
                 TEST(the_polite_bot_always_gets_through_the_traffic),
                 TEST(walk_follows_routes_through_a_pack_of_red),
                 TEST(every_witness_plays_to_its_locked_state))
